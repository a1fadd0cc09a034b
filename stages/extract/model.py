"""What extract emits: one document's terms, and the sentences in which they stand."""

from msgspec import Struct

NAME_TYPES = ("person", "organization", "place", "other")
TYPES = (*NAME_TYPES, "concept", "date", "amount", "identifier")

# How far a document's own text shows that a term is a name. The graph weighs this against the whole pile.
WEAK = 0  # a name only if it surely is one elsewhere: ordinary words in a heading
POSSIBLE = 1  # a name unless it stands in lower case elsewhere: a sentence's first word
SURE = 2  # a name unless it nearly always stands in lower case
CERTAIN = 3


class Term(Struct, array_like=True, gc=False):
    """An entity as far as one document can tell."""

    key: str  # equal for the same thing in any document
    name: str
    type: str
    certainty: int = CERTAIN
    support: int = 0  # how much speaks for `type`; for a concept, 1 if it stands in lower case
    weight: int = 0  # about 2 for each mention, and more for one in a heading
    aliases: list[str] = []
    acronym: str = ""  # the key of the short form that this document gives it
    topical: bool = True  # false for what is never a document's subject matter, such as "French"


class Relation(Struct, array_like=True, gc=False):
    subject: int
    type: str
    object: int
    chunk: int
    sentence: int


class Extraction(Struct, omit_defaults=True):
    """Terms are numbered by their position. Sentences are not copied: they stay in the segments."""

    title: str = ""
    format: str = ""
    language: str = ""
    words: int = 0
    terms: list[Term] = []
    # Rows of (term, chunk, sentence, its worth as a fact about the term, a checksum of its text).
    mentions: list[int] = []
    relations: list[Relation] = []
    subject: int | None = None  # the term that the document is about
    sections: list[int] = []  # the first chunk of each
    lower_case: str = ""  # the words that stand in lower case, with spaces between them
    unread_rows: int = 0  # rows of huge tables, outside the sample that was read
