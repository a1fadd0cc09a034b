# How the documents' terms become one graph, and how its themes are found.

shard: 96  # documents whose terms are gathered, and cached, together

names:
  # A word with a capital within a sentence is no name if this many times more documents have it in lower case.
  lower_case_ratio: 2
  # An acronym on its own joins its long form if this share of the documents that spell it out agree.
  acronym_agreement: 0.66
  two_letter_acronyms_up_to: 50  # documents; in a larger pile two letters mean too many things

concepts:
  least_weight: 4  # a concept that only one document has needs this weight (2 for a mention), or
  leading: 4       # a place among that document's first few

boilerplate_documents: 3  # a sentence in this many different documents counts for less, the more have it
crowd: 16                 # the entities of a sentence with more than this are a list: they do not co-occur

themes:
  seed: 1
  resolution: 1.3        # higher gives more and smaller themes
  by_section_up_to: 2    # in a pile of so few documents, their sections are grouped instead
  # Documents are compared by their commonest words: [in a pile of up to so many documents, so many words].
  words: [[600, 256], [1500, 128], [.inf, 80]]
  terms: 20              # the most ties from a document to those whose words are most like its own
  least_likeness: 0.03   # the cosine below which two documents are not tied
  same_subject: 0.8      # two groups are one if they are this much as like each other as like themselves
  ubiquitous: 0.8        # a word or entity in more than this share of the documents counts for little
  folders: [0.35, 0.2]   # the pull of a document's first and second folder, against 1 for all its words
  file_words: 0.15       # the pull of the words that its file name shares with a few others
  sample: 640            # documents that are grouped; each of the rest joins the group that it is most like
  # In a `pile` of so many documents, a `theme` of so many is divided again, into groups of at `least` so many.
  subthemes: {pile: 200, theme: 24, least: 4, sample: 100}
  lone_up_to: 40         # in a pile of more documents, one that is like no other makes no theme
  entities: 24           # named for each theme
  # How much an entity of each kind says about a document's subject. A phrase is a concept of several words.
  weights: {person: 0.8, organization: 1.2, place: 0.8, other: 1.0, concept: 0.75, phrase: 1.3}
