"""The steps of the extract stage for one document."""

from collections import Counter
from functools import reduce
from operator import iadd
from zlib import crc32

from stages.common.chunks import Chunk, Segments
from stages.common.rulebook import Rules
from stages.extract.aliases import Aliases
from stages.extract.candidates import Tally
from stages.extract.capitals import Name
from stages.extract.concepts import Concept, Words, concepts_of, written
from stages.extract.lexicon import lexicon_of
from stages.extract.model import NAME_TYPES, POSSIBLE, SURE, WEAK, Extraction, Term
from stages.extract.relations import relations_of
from stages.extract.sentences import Sentence, read_sentences, unsampled_rows, worth
from stages.extract.subject import DEFINES, mark_subject

# What a mention adds to its sentence's worth as a fact about the term, in percent.
_OPENS, _IS_DEFINED, _IS_RELATED = 25, 50, 30
_OPENING = len("The ")
# What a mention adds to its term's weight. In prose it is 2 if the sentence reads well, and 0 if it is poor.
_WEIGHTS = {"title": 12, "heading": 6, "row": 1, "header": 0}
_POOR, _READABLE = 35, 50
_LONGEST_LINE = 120  # characters
_SECTION_SIZE = 900  # characters
_EVEN_SECTIONS, _MOST_SECTIONS = 30, 200

# A spelling of a concept: minus its length, so that the longest sorts first; itself, between spaces;
# its first word; and its term.
_Phrase = tuple[int, str, str, int]


def read_document(segments: Segments, rules: Rules) -> Extraction:
    reading = _Reading(segments, rules)
    reading.find_names()
    reading.find_concepts()
    reading.note_mentions()
    reading.found.title = segments.title or _first_line(reading.sentences)
    return reading.found


class _Reading:
    def __init__(self, segments: Segments, rules: Rules) -> None:
        self.rules, self.lexicon, self.relations = rules, lexicon_of(rules), relations_of(rules)
        self.concepts = concepts_of(rules, segments.language or "en")
        unread = unsampled_rows(segments.chunks, int(rules["entities"]["most_rows"]))
        self.sentences = read_sentences(segments, unread, rules)
        self.found = Extraction(
            segments.title, segments.format, segments.language, sections=_sections(segments.chunks)
        )
        self.found.unread_rows = len(unread)
        self.found.words = sum([segments.chunks[row].text.count(" ") + 1 for row in unread])
        self.numbers: dict[str, int] = {}  # a name's key -> its term
        self.generic: set[int] = set()  # the terms that name a role or a kind of thing
        self.topic: int | None = None  # the name that last opened a sentence
        self.reduced: list[Words] = []  # each sentence as the words that a concept may consist of
        self.phrases: dict[str, list[_Phrase]] = {}  # by last word

    def find_names(self) -> None:
        subject, other_name = mark_subject(self.found.title, self.sentences, self.lexicon)
        tally = Tally(self.rules, self.found.language)
        for sentence in self.sentences:
            if sentence.names:
                tally.add(sentence)
        names = Aliases(tally, self.sentences)
        names.join(other_name, subject)
        terms = names.resolve(subject)
        self.found.terms = list(terms.values())
        numbers = self.numbers = {key: number for number, key in enumerate(terms)}
        numbers |= {
            short: numbers[names.final(short)] for short in names.joined if names.final(short) in numbers
        }
        self.found.subject = self.topic = numbers.get(subject)
        self.generic = {
            numbers[key] for key in terms if key != subject and tally.candidates[key].is_generic()
        }
        self._mark_everyday_openers()

    def find_concepts(self) -> None:
        concepts, found = self.concepts, self.found
        as_written: set[str] = set()
        spaced, words_of = found.language not in ("zh", "ja"), concepts.__getitem__
        for sentence in self.sentences:
            tokens = (self._without_names(sentence) if sentence.names else sentence.text).split()
            as_written.update(tokens)
            found.words += len(tokens) if spaced else len(sentence.text) // 2
            self.reduced.append((*reduce(iadd, map(words_of, tokens), []), ""))  # faster than `chain`
        headings = [
            words for words, each in zip(self.reduced, self.sentences, strict=True) if each.kind == "heading"
        ]
        chosen, words = concepts.choose(self.reduced, headings + headings[:1], found.words)
        found.lower_case = " ".join(filter(as_written.__contains__, words))
        for concept in chosen:
            if concept.key not in self.lexicon.ignored:
                self._add_concept(concept)

    def note_mentions(self) -> None:
        terms, mentions, last_words = self.found.terms, self.found.mentions, frozenset(self.phrases)
        said: set[int] = set()
        for sentence, words in zip(self.sentences, self.reduced, strict=True):
            bonuses = self._named_in(sentence) if sentence.names else {}
            if heads := last_words.intersection(words):
                self._concepts_in(sentence.text, words, heads, bonuses)
            if not bonuses:
                continue
            encoded = sentence.text.encode(errors="replace")
            score, checksum = worth(sentence, encoded), crc32(encoded) >> 1
            weight = (
                0 if checksum in said else _WEIGHTS.get(sentence.kind, (score > _POOR) + (score >= _READABLE))
            )
            if sentence.text == self.found.title and weight:
                weight = _WEIGHTS["title"]
            said.add(checksum)
            chunk, number, is_row = sentence.chunk, sentence.number, sentence.kind == "row"
            for term in sorted(bonuses):
                if not (is_row and _is_code(terms[term].name)):
                    terms[term].weight += weight
                mentions += (term, chunk, number, score + bonuses[term] * score // 100, checksum)

    def _concepts_in(self, text: str, words: Words, heads: frozenset[str], bonuses: dict[int, int]) -> None:
        line, present = f" {' '.join(words)}", []
        for head in heads:
            for each in self.phrases[head]:
                if each[1] in line:
                    present.append(each)
        if not present:
            return
        present.sort()
        done, opener = "", words[0] or words[1]
        for _, phrase, first, number in present:
            # "Grace" in "grace period" is not meant, but "boundary layer" in "thin boundary layer" is.
            if number in bonuses or (phrase in done and not (phrase + "|" in done and phrase.count(" ") > 2)):
                continue
            done += phrase + "|"
            bonuses[number] = _concept_bonus(phrase, text) if first == opener and line.find(phrase) < 2 else 0
            term = self.found.terms[number]
            if not term.support and term.type == "concept":
                _note_spelling(term, phrase[1:-1], text)

    def _mark_everyday_openers(self) -> None:
        """Once "Apple" has proved to be a name here, it is one at the start of a sentence too."""
        proven = [
            key
            for key in self.lexicon.common.intersection(self.numbers)
            if self.found.terms[self.numbers[key]].certainty > WEAK
        ]
        openers = {key.title() + ending: key for key in proven for ending in ("", "'s", "’s")}
        for sentence in self.sentences if openers else ():
            key = openers.get(sentence.text.partition(" ")[0])
            if key and sentence.is_prose and not (sentence.names and sentence.names[0][0] < len(key)):
                sentence.names.insert(0, (0, len(key), Name(key.title(), key, "", POSSIBLE)))

    def _without_names(self, sentence: Sentence) -> str:
        pieces, done = [], 0
        for start, end, name in sentence.names:
            term = self.numbers.get(name.key)
            if name.certainty >= SURE or (term is not None and self.found.terms[term].certainty >= SURE):
                pieces.append(sentence.text[done:start])
                done = end
        return " | ".join([*pieces, sentence.text[done:]])

    def _add_concept(self, concept: Concept) -> None:
        key, terms, lexicon = concept.key, self.found.terms, self.lexicon
        number = self.numbers.get(key)
        if number is None or terms[number].certainty < SURE:
            name, *aliases = map(written, concept.spellings)
            if key in lexicon.famous and key not in lexicon.common and number is None:
                terms.append(Term(key, name.title(), lexicon.famous[key], SURE, 1))
            else:
                noun = self.concepts.nouns_capitalised
                terms.append(
                    Term(key, name.title() if noun else name, "concept", WEAK, int(noun), aliases=aliases)
                )
            number = len(terms) - 1
        elif key in lexicon.common:
            return  # an apple is not Apple
        for spelling in concept.spellings:
            words = spelling.split()
            self.phrases.setdefault(words[-1], []).append((-len(spelling), f" {spelling} ", words[0], number))

    def _named_in(self, sentence: Sentence) -> dict[int, int]:
        """Each name and value in the sentence, with its bonus. Notes the sentence's relations."""
        terms, about = self.found.terms, self.found.subject
        bonuses: dict[int, int] = {}
        spans = []
        for start, end, name in sentence.names:
            if (term := self.numbers.get(name.key)) is not None:
                bonuses.setdefault(term, 0)
                if start <= _OPENING:
                    bonuses[term] = _OPENS + _IS_DEFINED * bool(DEFINES.match(sentence.text, end))
                if terms[term].topical and terms[term].certainty > WEAK and term not in self.generic:
                    spans.append((start, end, term))
        if spans and spans[0][0] <= _OPENING and terms[spans[0][2]].type in NAME_TYPES:
            self.topic = spans[0][2]
        if about is not None and (about != self.topic or terms[about].certainty < SURE):
            about = None
        if sentence.is_prose and len(spans) + (about is not None) > 1:
            relations = list(self.relations.find(sentence, spans, terms, about))
            self.found.relations += relations
            for term in {end for relation in relations for end in (relation.subject, relation.object)}:
                bonuses[term] = bonuses.get(term, 0) + _IS_RELATED
        return bonuses


def _is_code(name: str) -> bool:
    """Such as "QtyMax" or "SKU", which in a table names a column or a value rather than a subject."""
    return " " not in name and name[1:] != name[1:].lower()


def _note_spelling(term: Term, phrase: str, text: str) -> None:
    """A concept is spelt in lower case if the document ever does so, and otherwise as the document does."""
    start = text.lower().find(phrase)
    spelt = text[start : start + len(phrase)]
    if start >= 0 and spelt.lower() == phrase:
        term.support = int(spelt == phrase)
        if term.name.lower() == phrase:
            term.name = phrase if spelt in (phrase.capitalize(), phrase.upper()) else spelt


def _concept_bonus(phrase: str, text: str) -> int:
    start = text[: _OPENING + len(phrase)].lower().find(phrase[1:-1])
    if start < 0:
        return 0
    return _OPENS + _IS_DEFINED * bool(DEFINES.match(text, start + len(phrase) - 2))


def _first_line(sentences: list[Sentence]) -> str:
    """A short opening line without a full stop serves as a title."""
    text = sentences[0].text if sentences and sentences[0].kind == "paragraph" else ""
    return text if len(text) <= _LONGEST_LINE and not text.endswith(tuple(".,:;!?।。")) else ""


def _sections(chunks: list[Chunk]) -> list[int]:
    """Where its main parts begin: at the highest headings that recur, and wherever a part has grown long."""
    depths = Counter([len(chunk.heading) for chunk in chunks if chunk.kind == "heading"])
    depth = min((depth for depth, count in depths.items() if count > 2), default=0)
    total = sum([len(chunk.text) for chunk in chunks])
    least, long = total // _MOST_SECTIONS + 1, max(_SECTION_SIZE, total // _EVEN_SECTIONS)
    unbroken = max(4 * _SECTION_SIZE, 2 * long) if depths.total() > 2 else long
    starts, size = [0], 0
    for number, chunk in enumerate(chunks):
        if chunk.kind == "heading":
            begins = size >= (least if len(chunk.heading) <= depth else long)
        else:
            begins = size >= unbroken
        if begins:
            starts.append(number)
            size = 0
        if chunk.kind != "heading":
            size += len(chunk.text)
    return starts
