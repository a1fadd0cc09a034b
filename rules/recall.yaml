# How passages are indexed, ranked, packed and declined. One configuration serves every pile.
# A memory carries these rules, so a change takes effect at the next digest.

# What gets ranked, in characters.
units:
  whole_chunk: 200       # a chunk up to this size is never split
  whole_turn: 400        # nor is a speaker's turn up to this
  shortest: 60           # a shorter sentence is joined with the next
  part: 2000             # where there are no pages, a section is scored in stretches of about this size
  longest_page: 20000    # and so is a page that is longer than this
  references: [references, bibliography, works cited, literature cited]   # headings over what is seldom an answer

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
  personal:   # people tell of themselves in the first person
    asks: [i, my, me]
    words: [i my me]
  correction:   # such a passage goes before an earlier one on its subject, whatever is asked
    asks: []
    words: [correction corrected erratum postponed rescheduled supersedes]
yes_or_no: [is, are, was, were, does, did, will, do, has, have]   # in a question that opens so, "when" asks for no time
correction_shares: 0.4   # of the question's words in the earlier passage, by their rarity

# What a match counts for, where the word itself counts 1.
question:
  most_words: 64         # a longer question is searched by its rarest words
  framing: 0.3           # a word that only frames the question, or spells a date
  also: 0.7              # a word of another wording; a word of a translation counts 1
  kindred: 0.6           # the same root with another ending
  misspelt: 0.7          # a word one slip away from one that the memory lacks
  alias: 0.7             # another name of the same entity
  same: 0.9              # these three are the lists of vocabulary.yaml
  similar: 0.6
  related: 0.5
  phrase: 0.7            # words in a row, beside the words themselves,
  longest_phrase: 6      # if they are so many at most
  near_date: 0.6         # a date up to `days_after` the one asked for
  days_after: 7
  field_marks: 0.015     # a glossary applies to a document if more than this share of its words are the glossary's marks
  initials_within: 500   # units; in a larger pile, words have an acronym's initials too often by chance

# In letters.
spelling:
  shortest_root: 4       # kindred words share this much,
  longest_ending: 3      # and differ in this much at most
  shortest_word: 4       # that gets near spellings offered
  shortest_slip: 6       # that is searched under a near spelling
  # Languages that join words, or fix particles to them, and the shortest stem that is sought inside others.
  joining: {ar: 3, he: 3, fa: 4, bn: 4, da: 4, de: 4, et: 4, fi: 4, hu: 4, nl: 4, "no": 4, sv: 4}
  offers: 3              # spellings for each word

candidates: 150          # units that are weighed closely, with their neighbours

# A unit's score is the sum of its signals by these weights; a difference of 1 is a factor of e in the odds.
weights:
  # The question's words, each by its rarity, as a share of the most that any passage has of them.
  with_context: 2.6      # those that the unit, its headings or its document's name hold
  many_words: 0.8        # those that it holds, rare or not
  subject: 1.6           # those that it holds and that are rare in its document, less any in the document's name
  special: 1.1           # those that it holds, less everyday words, figures and any in the document's name
  figure_words: -0.6     # the figures among those that it holds: a year says little about the subject
  headings: 1.4          # those in the headings above it
  whole_heading: 0.4     # those of its heading, if the question holds all of that
  whole_label: 1.3       # those of a row's first cell, if the question holds all of that
  before: 1              # those that only the unit before it holds
  replies: 1.5           # those in the unit before it, if that is a question, a label or a heading
  dense: 1.1             # BM25 of it and the two units on either side
  part: 1.4              # BM25 of its page or stretch of a section, by words that are rare in the document
  document: 1.4          # BM25 of its document
  phrase_part: 2.2       # pairs of words that stand in its part as they do in the question
  close: 1.3             # pairs that stand close, in any order, within two units
  # The other wording that it matches best.
  wording: 2             # the share of it in the unit,
  wording_around: 1.5    # and the share within two units, or in its headings or name
  # Its document, against the best of the candidates'.
  name: 1.2              # the title or path holds words of the question,
  proper_name: 1.4       # or its names
  whole_title: 1.5       # the question holds all of the title
  defines: 0.5           # the question is just its title or file name, and the unit is its first
  about: 0.8             # the text mentions the question's names often
  # What the unit is.
  speaker: 1.2           # a turn of someone whom the question names,
  first_speaker: 1.3     # or names first
  first_person: 2.6      # it is in the first person, as the question is
  time: 1.9              # it has the cue that the question asks for
  number: 1.5
  row: 1.7               # a table's row,
  figures: 1.5           # when the question names a measure that a glossary relates to others
  header: 0.9            # a table's header row,
  header_time: 1.3       # when the question asks for a time
  signpost: -0.5         # a heading, a label or a header row, which only leads on to what follows
  opens_paragraph: 0.5
  late: -0.23            # the logarithm of the number of units before it in its document

# Added to the score in the same way, but set by judgement: few question sets hold mail or revised text.
penalties:
  aside: -6              # a running header or footer, a mail's envelope or signature, a reference
  quoted: -4             # an earlier mail, quoted in a reply
  struck: -5             # text that is mostly struck out

# `recall --each`
each:
  budget: 500            # characters for each document
  least_share: 0.45      # of one wording, in one unit; a document with less is listed as having nothing
  doubt_below: 0.65      # a hit that scores less is listed as doubtful
  candidates: 20         # units of each document that are weighed closely, with their neighbours
  names: 50              # of documents that have nothing

hops:
  reach: 5               # names within so many units of a passage lead on from it
  most_mentions: 60      # a commoner name leads only to the documents that are about it

# After the best passage, further pages and documents are picked one by one, by the sum of these signals.
trail:
  places: 5
  least_odds: -4         # the logarithm of the odds below which a place is left out
  weights:
    score: 2.7           # its best unit's score, from 0 (far behind the best) to 1,
    page_score: 3        # the same if it is a page or a slide,
    rival: 1.5           # and how nearly that ties with the best
    document: 1.9        # BM25 of its document, if that has no pages
    likeness: 1.1        # it reads like the other good matches
    topic_document: 1.9  # those two again, for a question that names nobody and so asks about a subject
    topic_likeness: 2.1
    title: 3.5           # the question holds all of its title or file name,
    new_title: 2.4       # and no earlier pick did
    subject: 4.9         # it is about a name in an earlier pick
    shared_name: 6.1     # it shares a rare name with one
    linked_adds: 5.3     # it is linked so, and holds words that no earlier pick has
    linked_score: -6.1   # it is linked so, but scores well anyway: the two are no separate evidence
    step: -0.9           # the logarithm of the number picked so far
    base: -7.1

# A question is broad when it has one of `asks`, and nothing else but `fillers` and stop words.
broad:
  asks:
    - about this these here overview summary summarise summarize synopsis outline gist themes theme topics topic subjects
    - contain contains contents cover covers tldr everything
    - worum zusammenfassung themen trata tratan resumen temas parle parlent résumé sujets
    - чем обзор темы সারাংশ সারসংক্ষেপ বিষয় বিষয়ে সম্পর্কে
  fillers:
    - document documents docs file files folder pile collection corpus archive memory project library material text texts
    - main key major general overall big picture high level brief briefly short quick whole entire points ideas stuff things
    - give tell show list describe explain know say talk discuss discussed covered mention mentioned kind kinds sort
    - geht dokumente documentos esto principales
    - документы এগুলো নথি নথিগুলো নথিগুলোর মূল প্রধান
  # These may name a subject instead, as in "Tell me about the library", if the pile has the word, it follows
  # one of `before_subject`, and the question has only the asks that are `vague`.
  subjects: [library archive collection project memory material folder text picture key major general level list show talk cover]
  before_subject: [the our a about]
  vague: [about here contain contains cover covers everything]
  themes: 10
  quotes: 6

# The logarithm of the odds that the memory speaks of a question is the sum of these signs, in its best passages.
verdict:
  decline_below: 0.3     # as probabilities
  doubt_below: 0.9
  by_wording_alone: 0.8  # the most, when only another wording matches beyond doubt
  weights:
    base: -5.5
    own: 3.1             # the share of the question that one unit holds,
    around: 2.1          # that stands around one, with everyday words counting less,
    named: 4.4           # and that a document's name holds
    all: 3.2             # every word stands around one unit
    whole_title: 1.9     # the question holds all of a title
    speaker: 2.3         # or names someone who speaks
    matched: 2           # the logarithm of how many words stand together,
    matched_special: 1.2 # and of how many of them are not everyday words
    close: 1.9           # neighbouring words stand close
    recurring: 1.9       # its words recur within documents, as their subjects do,
    subject: 0.8         # and the most that a matched one does
    lacking: -1.7        # words that the memory lacks, up to two, less everyday ones
    borrowed: 4          # in a script without spaces, a Latin word (so a name) stands with some of the rest
    lacks_name: -0.5     # the memory lacks one of its names
    small: 1             # in a small pile a word is often missing by chance,
    large: -2.3          # and in a large one words often meet by chance

packing:
  margin: 7              # a unit that scores so much under the best is left out
  brevity: 1.3           # at 1, a unit twice as long must be twice as likely
  places_first: 5        # so many documents or pages get a hit each, before any gets its second
  shortest_cut: 80       # characters; a leading passage is cut short rather than left out, if this much fits

reply:
  budget: 2000           # characters of quoted text
  budget_per_hit: 200    # unless told, a reply has a hit at most for so many characters of its budget, or 5
  heading: 80            # characters; of the headings above a hit, the nearest that fit
  names: 5               # of documents in one list
  language_names: {bn: Bengali, he: Hebrew, ja: Japanese, ko: Korean, th: Thai, uk: Ukrainian, vi: Vietnamese, zh: Chinese}

# A question that names a year.
years:
  open_ended: [since before after until till]  # a year after one of these is not asked about
  period_words: [fiscal financial calendar fy year years quarter end ended ending]  # these are no subject
  leading: 0.25          # a hit with this share of the best score may be the answer
  other_year: 0.3        # what is left of the score of a hit that is of another year

# Of several versions of a document the latest answers, unless the question has these words.
versions:
  earliest: [original earliest oldest first]
  latest: [latest newest current currently recent version]
  several: [versions drafts history changed differ difference differences compare previous earlier older]
  marks: [v ver version rev revision draft final signed copy]  # in a name, they only tell versions apart
  last_marks: [final signed]

# Which numbers in a path or a title are years.
dating:
  years: [1900, 2039]
  numbered:              # a number after one of these is not
    - invoice inv receipt order po quote ticket issue bug case claim no nr number ref id item part model form room unit
    - flat img image dsc scan page rfc iso rechnung facture factura

# Listing, outlining, reading, finding and comparing. Sizes are in characters.
browse:
  read: 4000             # of text in one reply
  excerpt: 300           # a summary, a found passage, or one side of a change
  label: 80              # a section's heading in an outline
  sections: 50           # an outline folds its deeper levels to stay within so many
  mail_formats: [eml, msg]
  versions: 0.5          # documents are versions if each has this share of its text in the other
  reworded: 55           # of 100: sentences in the same place that are so alike are one, changed
  moved_and_reworded: 85 # the same for sentences in different places
