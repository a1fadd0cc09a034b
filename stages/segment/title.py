"""A document's real title: a filing's company and form, a contract's own name, or else what stands first."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from stages.common.chunks import Chunk
from stages.common.cleanup import clean
from stages.common.rulebook import Rules, compile_rule

_START = 1500  # the characters of a chunk that are looked at
_EARLY = 3  # lines; a later heading is a section's
_EDGE = r"(?<![\w\u0980-\u09ff])(?:{})(?![\w\u0980-\u09ff])"  # \b would part a Bengali letter from its vowel
_NUMBERED = re.compile(
    r"(?i)\(?(\d+|[ivx]+|[a-z])[.)]\s|\d\d?(\.\d+)*\s|(article|section|clause)\s+[\divx]+\b"
)
_ENDS_SENTENCE = re.compile(r"[.।。,;:!][\"”’)]?$")
_CAPITALS = re.compile(r"(?:[A-Z][A-Z\d&,'’/-]*\s+){2,}(?=(?:This|THIS)\s)")
_YEAR_FIRST = re.compile(r"(?:19|20)\d\d \w")
_NOTE_MARK = re.compile(r"(?<=\w)[∗*†‡]+$")


class Line(NamedTuple):
    text: str
    is_heading: bool = False
    is_printed: bool = False  # on a page, where one title may have been read as several lines


class Signs:
    """rules/titles.yaml, compiled."""

    def __init__(self, rules: Rules) -> None:
        def pattern(source: str, key: str) -> re.Pattern[str]:
            return compile_rule(clean(source), f"titles.{key}", re.IGNORECASE)

        self.settings = settings = rules["titles"]
        contract, filing = settings["contract"], settings["filing"]
        name = any_word(contract["names"])
        self.stamps = pattern(rf"(?:[\[(*]*(?:{'|'.join(settings['stamps'])})[\s\])*:.–—-]*)+", "stamps")
        self.legend, self.parts = pattern(settings["legend"], "legend"), pattern(settings["parts"], "parts")
        self.no_title = pattern(settings["no_title"], "no_title")
        self.contract = pattern(name, "contract.names")
        # "this Flour Supply Agreement" and "this supply agreement", but not "this study of a contract"
        words_before = r"(?:(?:(?-i:[^\Wa-z])[^\s.()]*(?:\. \d+)?|and|of|to|for|&)\s+){0,12}?(?:\w+\s+)??"
        this_contract = rf'(?:{contract["this"]})\s*[“"]?(?P<name>{words_before}{name})'
        self.this_contract = pattern(this_contract, "contract.this")
        self.made = pattern(contract["made"], "contract.made")
        self.amends = pattern(contract["amends"], "contract.amends")
        self.qualifiers = pattern(contract["qualifiers"], "contract.qualifiers")
        self.after_name = pattern(contract["after_name"], "contract.after_name")
        self.date_label = pattern(settings["date_label"], "date_label")
        self.form = pattern(filing["form"], "filing.form")
        self.under_company = pattern(filing["under_company"], "filing.under_company")
        self.joining = frozenset(map(str, settings["joining_words"]))

    def unstamped(self, text: str) -> str:
        text = " ".join(text.split())
        return text[stamp.end() :] if (stamp := self.stamps.match(text)) else text

    def is_prose(self, text: str) -> bool:
        return text.count(" ") >= self.settings["prose"] and not is_capitalised(text)


signs_of = cache(Signs)


def any_word(patterns: list[str]) -> str:
    """A pattern for any of these as whole words, in English or Bengali."""
    return _EDGE.format("|".join(patterns))


def is_capitalised(text: str) -> bool:
    """Whether it is written as titles and names are. A script without capitals never is."""
    words = [word for word in text.split() if len(word) > 3 and word[0].isalpha()]
    return bool(words) and 4 * sum(word[0].isupper() for word in words) >= 3 * len(words)


def find_title(given: str, chunks: list[Chunk], is_styled: bool, rules: Rules) -> str:
    """Empty if there is none. `given` is the file's own. Unless `is_styled`, headings are mere clauses."""
    signs = signs_of(rules)
    lines = list(islice(_lines(chunks, signs), signs.settings["cover"]))
    given = given if signs.unstamped(given) and not signs.parts.fullmatch(given) else ""
    if signs.contract.search(given):
        return given
    first = given or _first_line(lines, is_styled, signs)
    return _filing(lines, signs) or _contract(lines, first, signs) or first


def _lines(chunks: list[Chunk], signs: Signs) -> Iterator[Line]:
    for chunk in islice(chunks, 3 * signs.settings["cover"]):
        if chunk.kind in ("furniture", "code", "note"):
            continue
        text = signs.unstamped(chunk.text[:_START])
        is_boxed = chunk.page and chunk.kind in ("row", "header") and "|" not in text
        if (chunk.kind in ("row", "header", "item") and not is_boxed) or chunk.speaker:
            yield Line(f"| {text}")  # marked, so that it passes for no title
        elif any(map(str.isalnum if chunk.kind == "heading" else str.isalpha, text)):
            yield Line(text, chunk.kind == "heading", chunk.page is not None)


def _filing(lines: list[Line], signs: Signs) -> str:
    form, above = None, ""
    for line in lines:
        form = form or signs.form.search(line.text)
        if form and (label := signs.under_company.search(line.text)):
            company = (line.text[: label.start()].strip("| ") or above).strip("| ")
            is_name = company and len(company) <= signs.settings["longest"] // 2 and ":" not in company
            return f"{company} (Form {form[0].split()[-1].upper()})" if is_name else ""
        above = line.text
    return ""


def _contract(lines: list[Line], first: str, signs: Signs) -> str:
    """The line of the cover that names a contract, or else the name by which its opening calls it."""
    is_cover = True
    for at, line in enumerate(lines):
        name = signs.after_name.sub("", line.text)
        if _names_contract(name, signs):
            # After a printed cover the contents may come next, and the text much later.
            is_plain = is_cover and (not first or (line.is_printed and " " in name))
            if not is_plain and not any(signs.this_contract.search(each.text) for each in lines[at:]):
                return ""
            whole = _whole_name(lines, at, signs)
            name = signs.after_name.sub("", whole).rstrip(" ,:")
            return whole if " " not in name and is_capitalised(whole) and _fits(whole, "", signs) else name
        if run_in := _run_in_name(line.text, signs):
            return first if signs.contract.search(first) else run_in
        if signs.is_prose(line.text) and not signs.legend.search(line.text):
            if first or signs.this_contract.search(line.text):
                break
            is_cover = False  # unless it was a notice in words that the rules lack
    return ""


def _names_contract(text: str, signs: Signs) -> bool:
    is_cased = text.lower() != text.upper()
    return bool(
        len(text) <= signs.settings["longest"]
        and signs.contract.search(text)
        and (
            is_capitalised(text) if is_cased else not signs.is_prose(text) and not _ENDS_SENTENCE.search(text)
        )
        and not (text.startswith("|") or _NUMBERED.match(text) or signs.legend.search(text))
        and not signs.this_contract.search(text)
    )


def _run_in_name(text: str, signs: Signs) -> str:
    """As in `SUPPLY AGREEMENT This Agreement is made…` and `This Supply Agreement is made…`."""
    for capitals in _CAPITALS.finditer(text):
        if _names_contract(name := capitals[0].strip(), signs):
            return name
    found = signs.this_contract.match(text)
    name = found["name"] if found else ""
    return name if " " in name and is_capitalised(name) and not signs.legend.search(text[:200]) else ""


def _whole_name(lines: list[Line], at: int, signs: Signs) -> str:
    """With the lines above that begin it, such as "AMENDED AND RESTATED"."""
    name = _continued(lines, at, signs)
    for above in reversed(lines[:at]):
        begins = _is_unfinished(above.text, signs) or signs.qualifiers.fullmatch(above.text)
        is_bare = " " not in name or name.split()[0].lower() in signs.joining - {"the", "a", "an"}
        is_alike = above.text.isupper() == name.isupper() and not signs.no_title.search(above.text)
        # In print, a heading in capitals is often two lines.
        is_upper_half = (
            above is lines[at - 1] and above.is_printed and above.is_heading and lines[at].is_heading
        )
        is_upper_half = is_upper_half and name.isupper() and not signs.contract.search(above.text)
        if not (begins or (is_alike and (is_bare or is_upper_half))) or not _fits(above.text, name, signs):
            break
        name = f"{above.text} {name}"
    return name


def _first_line(lines: list[Line], is_styled: bool, signs: Signs) -> str:
    """An early heading, or else a first line that stands alone like a title."""
    early = [at for at, line in enumerate(lines) if line.is_heading or not signs.legend.search(line.text)]
    for at in early[:_EARLY]:
        if lines[at].is_heading and is_styled:
            is_section = at > early[0] and _NUMBERED.match(lines[at].text)
            if not is_section and not signs.parts.fullmatch(lines[at].text.rstrip(":")):
                whole = _continued(lines, at, signs) if lines[at].is_printed else lines[at].text
                return _NOTE_MARK.sub("", whole)
            break
    if not early or not any(signs.is_prose(line.text) for line in lines[early[0] + 1 :]):
        return ""
    text = lines[early[0]].text
    stands_alone = (
        signs.settings["fewest_words"] <= text.count(" ") + 1
        and len(text) <= 2 * signs.settings["longest"]
        and (text[0].isalpha() or (_YEAR_FIRST.match(text) and "," not in text))  # no address
        and not signs.this_contract.search(text)
        and not (text[0].islower() or _ENDS_SENTENCE.search(text) or _NUMBERED.match(text))
        and not re.search(r"[a-z]{3}\. [A-Z]|। ", text)
    )
    return _continued(lines, early[0], signs) if stands_alone and not signs.no_title.search(text) else ""


def _continued(lines: list[Line], at: int, signs: Signs) -> str:
    """A line, with those after it where it plainly breaks off."""
    title = lines[at].text
    for below in lines[at + 1 : at + 1 + _EARLY]:
        first = below.text.split()[0]
        goes_on = first.lower() in signs.joining - {"the", "a", "an"} and first.isupper() == title.isupper()
        # In title case, "For Beginners" may as well be the first section.
        goes_on = goes_on and (not first.istitle() or bool(signs.contract.search(below.text)))
        if not (goes_on or _is_unfinished(title, signs)) or not _fits(below.text, title, signs):
            break
        if re.search(r"\w-$", title):
            hyphened = f"{title.split()[-1]}{first}".lower()
            keeps_hyphen = any(hyphened in line.text.lower() for line in lines)
            title = (title if keeps_hyphen else title[:-1]) + below.text
        else:
            title = f"{title} {below.text}"
    return title


def _is_unfinished(text: str, signs: Signs) -> bool:
    last = text.split()[-1]
    return (last.lower() in signs.joining and last != "A") or bool(re.search(r"\w[-,]$", last))


def _fits(part: str, title: str, signs: Signs) -> bool:
    is_text = part.startswith("|") or part.endswith((".", "।")) or signs.is_prose(part)
    is_other = signs.legend.search(part) or signs.parts.fullmatch(part)
    return not (is_text or is_other) and len(part) + len(title) < signs.settings["longest"]
