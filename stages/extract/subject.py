"""What a document is about: its title where that is a name, or else the name that it opens by defining."""

import re

from stages.extract.capitals import Name
from stages.extract.lexicon import Lexicon
from stages.extract.model import CERTAIN, NAME_TYPES, WEAK
from stages.extract.sentences import Sentence, without_overlaps

DEFINES = re.compile(r"(?: ?\([^()]{0,160}\))?(?:,[^,]{0,100},)? (?:is|was|are|were) (?:an?|the|one of)\b")
_QUALIFIER = re.compile(r" \([^()]*\)$")
_LONGEST_TITLE = 12  # words
_OPENING = 3  # sentences


def mark_subject(title: str, sentences: list[Sentence], lexicon: Lexicon) -> tuple[str, str]:
    """Add the title to the sentences' names. Returns its key, and that of another name for it; or ""."""
    opening = next((sentence for sentence in sentences[: _OPENING + 3] if sentence.is_prose), None)
    first = (
        next((placed for placed in opening.names[:1] if placed[0] <= len("The ")), None) if opening else None
    )
    defined = bool(opening and first and DEFINES.match(opening.text, first[1]))
    opener = first[2].key if first and first[2].type in ("", *NAME_TYPES) else ""
    title = _QUALIFIER.sub("", title).strip()
    key = lexicon.name_key(title)
    if (
        not key
        or title.count(" ") >= _LONGEST_TITLE
        or title[0].islower()
        or not any(map(str.isalpha, title))
    ):
        return (opener if defined else ""), ""

    if defined and key.endswith((f" of {opener}", f" in {opener}")):  # "History of Leeds" is not Leeds
        return opener, ""
    shares = bool(opener) and not set(opener.split()).isdisjoint(key.split())
    repeated = bool(opening and title in opening.text[: len(title) + 40])
    plain = all(word in lexicon.common for word in key.split())
    named = (repeated and (not plain or bool(opening and DEFINES.search(opening.text)))) or (
        shares and defined
    )
    name = Name(title, key, lexicon.famous.get(key, ""), CERTAIN if named else WEAK, ordinary=plain)
    for sentence in sentences if named else sentences[:_OPENING]:
        start = sentence.text.find(title)
        end = start + len(title)
        whole = start >= 0 and not (sentence.text[end : end + 1].isalnum() and title[-1] < "\u0530")
        if whole and (named or sentence.kind == "heading"):
            _add(sentence, start, end, name)
    return key, (opener if shares and defined and not repeated else "")


def _add(sentence: Sentence, start: int, end: int, title: Name) -> None:
    for at, (first, last, name) in enumerate(sentence.names):
        if name.key == title.key:
            sentence.names[at] = first, last, name._replace(certainty=max(name.certainty, title.certainty))
            return
        if first <= start and last >= end:
            return
    if title.certainty == WEAK:  # the names within it still count
        sentence.names.append((end, end, title))
        sentence.names.sort()
    else:
        sentence.names = without_overlaps([(start, end, title), *sentence.names])
