"""The route of one document through extract."""

from collections import Counter
from zlib import crc32

from stages.chunks import Chunk, Segments
from stages.extract.aliases import Names
from stages.extract.concepts import Concepts, concepts_of, written
from stages.extract.lexicon import lexicon_of
from stages.extract.model import SURE, WEAK, Extraction, Term
from stages.extract.relations import relations_of
from stages.extract.sentences import Sentence, read_sentences, worth
from stages.extract.subject import DEFINES, mark_subject
from stages.rulebook import Rules

# What a mention adds to its sentence's worth as a fact about the term.
_OPENS, _IS_DEFINED, _IS_RELATED = 25, 50, 30
_OPENING = len("The ")
_HEADING_WEIGHT, _TITLE_WEIGHT = 3, 6  # in mentions
_SECTION_WORDS, _MOST_SECTIONS = 150, 200


def read_document(segments: Segments, rules: Rules) -> Extraction:
    sentences = list(read_sentences(segments, rules))
    found = Extraction(
        segments.title, segments.format, segments.language, sections=_sections(segments.chunks)
    )
    numbers = _add_names(found, sentences, rules)
    concepts = concepts_of(rules, segments.language)
    reduced = _reduce(found, sentences, concepts)
    by_last_word = _add_concepts(found, sentences, reduced, concepts, numbers)
    for sentence, words in zip(sentences, reduced, strict=True):
        bonuses = _name_mentions(found, sentence, numbers, rules) if sentence.names else {}
        for word in by_last_word.keys() & words.split():
            for phrase, term in by_last_word[word]:
                if term not in bonuses and phrase in words:
                    bonuses[term] = _concept_bonus(phrase, sentence.text)
                    if found.terms[term].type == "concept" and phrase[1:-1] in sentence.text:
                        found.terms[term].support = 1
        if bonuses:
            _add_mentions(found, sentence, bonuses)
    return found


def _add_names(found: Extraction, sentences: list[Sentence], rules: Rules) -> dict[str, int]:
    """Returns the term's number for the key of each mention that has one."""
    subject, other_name = mark_subject(found.title, sentences, lexicon_of(rules))
    names = Names(rules)
    for sentence in sentences:
        if sentence.names:
            names.add(sentence)
    names.join(other_name, subject)
    terms = names.resolve(subject)
    found.terms = list(terms.values())
    numbers = {key: number for number, key in enumerate(terms)}
    numbers |= {short: numbers[names.final(short)] for short in names.joined if names.final(short) in numbers}
    found.subject = numbers.get(subject)
    return numbers


def _reduce(found: Extraction, sentences: list[Sentence], concepts: Concepts) -> list[str]:
    """Each sentence as the words that a concept may consist of. Notes the words in lower case too."""
    reduced, seen = [], set()
    for sentence in sentences:
        text = sentence.text
        if sentence.names:
            pieces, done = [], 0
            for start, end, name in sentence.names:
                if name.certainty >= SURE:
                    pieces.append(text[done:start])
                    done = end
            text = " | ".join([*pieces, text[done:]]) if pieces else text
        tokens = text.split()
        seen.update(tokens)
        found.words += len(tokens)
        reduced.append(concepts.reduce(tokens))
    bare = {token.rstrip(".,") for token in seen if token.islower()}
    found.lower_case = " ".join(sorted(filter(str.isalpha, bare - concepts.breaks)))
    return reduced


def _add_concepts(
    found: Extraction,
    sentences: list[Sentence],
    reduced: list[str],
    concepts: Concepts,
    numbers: dict[str, int],
) -> dict[str, list[tuple[str, int]]]:
    """Returns each spelling, between spaces, with its term's number; filed under its last word."""
    headings = [words for words, each in zip(reduced, sentences, strict=True) if each.kind == "heading"]
    by_last_word: dict[str, list[tuple[str, int]]] = {}
    for key, spellings in concepts.choose(reduced, headings + headings[:1], found.words):
        if key in concepts.lexicon.ignored:
            continue
        number = numbers.get(key, len(found.terms))
        if number == len(found.terms) or found.terms[number].certainty < SURE:
            number = len(found.terms)
            name, *aliases = map(written, spellings)
            famous = concepts.lexicon.famous.get(key)
            if famous and key not in concepts.lexicon.common and key not in numbers:
                found.terms.append(Term(key, name.title(), famous, SURE, 1))
            else:
                found.terms.append(Term(key, name, "concept", WEAK, aliases=aliases))
        elif found.terms[number].name.lower() in concepts.lexicon.common:
            continue  # an apple is not Apple
        for spelling in spellings:
            by_last_word.setdefault(spelling.rpartition(" ")[2], []).append((f" {spelling} ", number))
    return by_last_word


def _name_mentions(
    found: Extraction, sentence: Sentence, numbers: dict[str, int], rules: Rules
) -> dict[int, int]:
    """Each term in the sentence, with its bonus. Adds the sentence's relations."""
    bonuses: dict[int, int] = {}
    spans = []
    for start, end, name in sentence.names:
        term = numbers.get(name.key)
        if term is None or (
            name.certainty == WEAK
            and name.ordinary
            and " " not in name.key
            and sentence.is_prose
            and found.terms[term].type != "person"
            and not DEFINES.match(sentence.text, end)
        ):
            continue
        bonuses.setdefault(term, 0)
        if start <= _OPENING:
            bonuses[term] = _OPENS + _IS_DEFINED * bool(DEFINES.match(sentence.text, end))
        if found.terms[term].topical and found.terms[term].certainty > WEAK:
            spans.append((start, end, term))
    if spans and sentence.is_prose and (len(spans) > 1 or found.subject is not None):
        about = (
            found.subject
            if found.subject is not None and found.terms[found.subject].certainty >= SURE
            else None
        )
        related = set()
        for relation in relations_of(rules).find(sentence, spans, found.terms, about):
            found.relations.append(relation)
            related |= {relation.subject, relation.object}
        for term in related:
            bonuses[term] = bonuses.get(term, 0) + _IS_RELATED
    return bonuses


def _concept_bonus(phrase: str, text: str) -> int:
    start = text[: _OPENING + len(phrase)].lower().find(phrase[1:-1])
    if start < 0:
        return 0
    return _OPENS + _IS_DEFINED * bool(DEFINES.match(text, start + len(phrase) - 2))


def _add_mentions(found: Extraction, sentence: Sentence, bonuses: dict[int, int]) -> None:
    score, weight = worth(sentence), 1
    if sentence.kind == "heading":
        weight = _TITLE_WEIGHT if sentence.text == found.title else _HEADING_WEIGHT
    checksum = crc32(sentence.text.encode(errors="replace")) >> 1
    for term in sorted(bonuses):
        found.terms[term].weight += weight
        found.mentions += (
            term,
            sentence.chunk,
            sentence.number,
            score + bonuses[term] * score // 100,
            checksum,
        )


def _sections(chunks: list[Chunk]) -> list[int]:
    """Where its main parts begin: at the highest headings that recur, or else at even distances."""
    depths = Counter(len(chunk.heading) for chunk in chunks if chunk.kind == "heading")
    depth = min((depth for depth, count in depths.items() if count > 2), default=None)
    least = sum(len(chunk.text) for chunk in chunks) // _MOST_SECTIONS
    least = max(least, 6 * _SECTION_WORDS if depth is None else 1)
    starts, size = [0], 0
    for number, chunk in enumerate(chunks):
        if size >= least and (depth is None or (chunk.kind == "heading" and len(chunk.heading) <= depth)):
            starts.append(number)
            size = 0
        size += len(chunk.text) * (chunk.kind != "heading")
    return starts
