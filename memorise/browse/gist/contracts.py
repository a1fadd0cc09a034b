"""A contract's opening sentence and its parties."""

import re

from memorise.browse.gist.patterns import pattern
from stages.common.chunks import Chunk, Segments
from stages.common.rulebook import Rules
from stages.segment.stated import contract_opening
from stages.segment.title import signs_of

_FOLLOWING = 12  # paragraphs, over which an opening sentence may run
_ENDED = re.compile(r"[.।][\"”)]*$")
_RECITALS = re.compile(r"\b(?:WHEREAS|RECITALS|WITNESSETH|BACKGROUND)\b")
_BRACKETS = re.compile(r"\s*\((?:[^()]|\([^()]*\))*\)")
_DEFINED = "\0"  # stands for a short name in brackets, which ends what is said of a party
_WORD = r"(?:[A-ZÀ-Þ]|\d+[A-Z]|[a-z]+[A-Z])[\w&.'’/-]*"


def opening_of(segments: Segments, rules: Rules) -> Chunk:
    """Without the notices that have run into its paragraph, and whole where each party has a paragraph."""
    number = contract_opening(segments.title, segments.chunks, rules) or 0
    chunk, signs = segments.chunks[number], signs_of(rules)
    own = signs.this_contract.search(chunk.text)
    ends = [end for end in chunk.sentences if own and end <= own.start()]
    start = ends[-1] if ends and signs.legend.search(chunk.text, 0, ends[-1]) else 0
    text, ends = chunk.text[start:], [end - start for end in chunk.sentences if end > start]
    for below in segments.chunks[number + 1 : number + 1 + _FOLLOWING]:
        if _ENDED.search(text) or below.kind not in ("paragraph", "item") or _RECITALS.match(below.text):
            break
        text = f"{text} {below.text}"
        ends[-1] = len(text)
    return Chunk(text, ends, page=chunk.page, locator=chunk.locator_after(chunk.text.count("\n", 0, start)))


def find_parties(segments: Segments, rules: Rules) -> list[str]:
    """Those that the opening names after "between", or else those under labels such as "First party:"."""
    names = _between(" ".join(opening_of(segments, rules).text.split()), rules)
    if not names:
        label = pattern(rules["about"]["parties"]["label"])
        labels = (label.match(chunk.text) for chunk in segments.chunks[: rules["about"]["opening"]])
        names = [re.split(r"[,।(\n]", found.string[found.end() :])[0].strip() for found in labels if found]
    names = list(dict.fromkeys(filter(None, names)))
    return names if len(names) > 1 else []


def _between(opening: str, rules: Rules) -> list[str]:
    """Empty where the list might lack one."""
    settings = rules["about"]["parties"]
    start = pattern(settings["before"]).search(opening)
    if not start:
        return []
    suffix = rf"(?i:{'|'.join(settings['suffixes'])})\b\.?"
    name = re.compile(
        rf"(?i:[\s,;:]|and\b|on the \w+ hand|\(?\w\) |\d\. )*(?:the )?"
        rf"({_WORD}(?: (?:(?:of|the|de|for|&) )*{_WORD}|,? {suffix}| \d[\w-]*)*)(?=[,;\0]| [a-z]|$)"
    )
    text = _BRACKETS.sub(_mark_if_defined, opening[start.end() :])
    text = re.split(rf"(?<=\0)\.|(?<=[a-z]{{5}})\. (?=[A-Z])|{_RECITALS.pattern}", text)[0]
    # Each party is followed by its short name; without those, only "A and B" is plain enough.
    parts = text.split(_DEFINED) if _DEFINED in text else re.split(r",? and ", text)
    if _DEFINED not in text and len(parts) != 2:
        return []
    names = []
    for part in parts:
        found = name.match(part)
        if found:
            names.append(found[1])
        # A party may have no short name, or more may be said of it after that; then "and" leads to the next.
        rest = part[found.end() :] if found else part
        following = (name.match(rest, word.start()) for word in re.finditer(r"\band (?=[A-Z])", rest))
        companies = [each[1] for each in following if each and re.search(rf"\b{suffix}$", each[1])]
        if not (found or companies) and re.search(rf"\w,? {suffix}", part):
            return []
        names += companies
    return [each if re.search(rf"\b{suffix}$", each) else each.rstrip(".") for each in names]


def _mark_if_defined(brackets: re.Match[str]) -> str:
    return _DEFINED if re.search(r"[“\"]|herein", brackets[0]) else ""
