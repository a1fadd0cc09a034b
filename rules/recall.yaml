# How passages are indexed, ranked, packed and declined. One configuration serves every pile.
# A memory carries these rules, so a change takes effect at the next digest.

# What gets ranked, in characters.
units:
  whole_chunk: 200   # a chunk up to this size is never split
  whole_turn: 400    # nor is a speaker's turn up to this
  shortest: 60       # a shorter sentence is joined with the next
  part: 2000         # where there are no pages, a section is scored in stretches of about this size

# A question that starts with or holds one of `asks` favours passages that hold one of `words`.
# Years and dates count as time, and other figures as numbers.
cues:
  time:
    asks: [when, what year, which year, what date, what day, what month, which month, what time, what century, what decade,
           how long, wann, welchem jahr, cuándo, qué año, quand, quelle année, quando, когда, каком году, متى, أي عام,
           कब, किस वर्ष, কবে, কখন, কত সালে, কোন সালে, কত তারিখে, 何时, 时候, 哪一, 哪年, いつ]
    words:
      - january february march april june july august september october november december century
      - monday tuesday wednesday thursday friday saturday sunday yesterday today tonight tomorrow ago last next
      - recently week weeks weekend month months year years
  number:
    asks: [how many, how much, how long, how old, how far, how big, how large, how tall, how high, how fast, what percentage,
           what percent, population, wie viele, wie viel, cuántos, cuántas, cuánto, combien, quanti, quantos, сколько, كم,
           कितने, कितना, कितनी, কত, কতটি, কয়টি, কতজন, 多少, 几]
    words: [two three four five six seven eight nine ten eleven twelve twenty dozen hundred thousand million billion half twice]
  personal:   # in a conversation, people tell of themselves in the first person
    asks: []
    words: [i my me we our]

# What a match counts for, where the word itself counts 1.
question:
  most_words: 64     # a longer question is searched by its rarest words
  framing: 0.3       # a word that only frames the question, or spells a date
  kindred: 0.5       # the same root with another ending
  misspelt: 0.7      # a word one slip away from one that the memory lacks
  alias: 0.7         # another name of the same entity
  same: 0.9          # these three are the lists of vocabulary.yaml
  similar: 0.5
  related: 0.5
  near_date: 0.6     # a date up to `days_after` the one asked for
  days_after: 7

# In letters.
spelling:
  shortest_root: 4   # kindred words share this much,
  longest_ending: 3  # and differ in this much at most
  shortest_word: 4   # that gets near spellings offered
  shortest_slip: 6   # that is searched under a near spelling
  offers: 3          # spellings for each word

candidates: 100      # units that are weighed closely, with their neighbours
weights:
  unit: 0.7
  chunk: -0.6
  near: 0.3
  part: 0.7
  document: 1.4
  named: 1.3
  phrase: -0.3
  heading_kind: -2.1
  own: -0.0
  own_flat: 0.9
  local: 2.2
  own_named: -0.6
  own_or_context: 2.1
  before: 1.1
  asked: 2.0
  after: 0.1
  around: 2.2
  wide: 0.5
  part_holds: 0.5
  document_holds: -0.8
  headed: 0.1
  path: 0.7
  titled: -0.6
  phrase_near: 0.9
  phrase_part: 1.5
  close: 0.6
  close_near: -0.3
  speaker: 0.9
  first_speaker: 1.3
  personal: 0.3
  told_time: -0.0
  time: 1.9
  number: 1.5
  asks: -0.5
  replies: 0.2
  row: 2.3
  opening: 0.5
  early: 0.5
  length: -0.1
  whole_title: 3.0

verdict:
  decline_below: 0.1
  doubt_below: 0.5
  project_gap: 10

packing:
  places: 5
  place_margin: 4
  margin: 8
  brevity: 1
  shortest_cut: 80

reply:
  budget: 2000          # characters of quoted text
  budget_per_hit: 140   # unless told, a reply has at most one hit for so many characters of its budget
  headings: 3           # of those above a hit, the nearest
  names: 5              # of documents in one list
