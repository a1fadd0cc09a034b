"""Dates, amounts and identifiers, each normalised so that two spellings of it are one entity."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from stages.common.errors import UsageError
from stages.common.rulebook import Rules, compile_rule
from stages.common.text.dates import find_dates
from stages.extract.capitals import Name, Placed
from stages.extract.lexicon import either
from stages.extract.model import CERTAIN

_YEAR_OR_SLASH = re.compile(r"\d(?:\d{3}|/\d\d?/)")
_FOLDS: dict[str, Callable[[str], str]] = {
    "none": str,
    "lower": str.lower,
    "upper": str.upper,
    "digits": lambda text: re.sub(r"[^\d+]", "", text),
}
_LONGEST_SIGN = 6


class Identifier(NamedTuple):
    clue: re.Pattern[str]
    pattern: re.Pattern[str]
    normalise: Callable[[str], str]


class Values:
    def __init__(self, rules: Rules) -> None:
        settings = rules["entities"]
        self.day_first = settings["day_first"]
        self.identifiers = [_identifier(name, entry) for name, entry in settings["identifiers"].items()]
        self.currencies = {_nfc(sign): str(code) for sign, code in settings["currencies"].items()}
        self.scales = {_nfc(word): power for word, power in settings["scales"].items()}
        leading = [sign for sign in self.currencies if not sign.islower() and self.currencies[sign] != "%"]
        self.sign_before = re.compile(rf"(?<![A-Za-z])({either(leading)})\.? ?$")
        self.sign_ends = frozenset(sign[-1] for sign in leading) | {"."}
        self.number = re.compile(
            r"(\d(?<![\d.,]\d)\d{0,17}+(?:,\d{2,3}(?!\d)){0,6}+(?:\.\d{1,6})?+)"
            rf"(?: ?({either(self.scales)})(?![A-Za-z]))?"
            rf"(?: ?({either(self.currencies)})(?![A-Za-z])(?! ?\d))?"
        )
        # A digit of a year or of a date with slashes, or one beside a sign or a scale.
        sign_end = f"[{re.escape(''.join(sorted({sign[-1] for sign in leading})))}]" if leading else "[$]"
        self.clue = re.compile(
            rf"\d(?:\d{{3}}|/\d\d?/|(?<={sign_end}.)|(?<={sign_end}[. ].)|(?<={sign_end}\. .)"
            rf"| ?(?:(?:{either(self.scales)}) ?)?(?:{either(self.currencies)}))"
        )

    def find(self, sentences: list[str]) -> dict[int, list[Placed]]:
        """The values of each sentence, by its position, in order of precedence; they may overlap.

        Few sentences have any, so all are searched at once for clues.
        """
        document, ends = "\n".join(sentences), list(accumulate([len(each) + 1 for each in sentences]))

        def holding(clue: re.Pattern[str]) -> Iterator[tuple[int, str]]:
            start = 0
            while start < len(document) and (match := clue.search(document, start)):
                at = bisect(ends, match.start())
                yield at, sentences[at]
                start = ends[at]

        found: dict[int, list[Placed]] = {}
        for clue, pattern, normalise in self.identifiers:
            for at, sentence in holding(clue):
                found.setdefault(at, []).extend(
                    _value(*each.span(), normalise(each[0]), "identifier")
                    for each in pattern.finditer(sentence)
                    if each[0].strip()
                )
        for at, sentence in holding(self.clue):
            found.setdefault(at, []).extend((*self._amounts(sentence), *self._dates(sentence)))
        return found

    def _dates(self, sentence: str) -> Iterator[Placed]:
        if _YEAR_OR_SLASH.search(sentence):
            for start, end, iso in find_dates(sentence, day_first=self.day_first):
                if len(iso) > 4 or _reads_as_year(sentence, start, int(iso)):
                    yield _value(start, end, iso, "date")

    def _amounts(self, sentence: str) -> Iterator[Placed]:
        for match in self.number.finditer(sentence):
            start, (digits, scale, sign) = match.start(), match.groups()
            end, lead = match.end(), sentence[max(0, start - 2) : start].rstrip()[-1:]
            if lead in self.sign_ends and (
                before := self.sign_before.search(sentence, max(0, start - _LONGEST_SIGN), start)
            ):
                start, sign, end = before.start(), before[1], match.end(2 if scale else 1)
            elif not sign or sentence[start - 1 : start].isalpha():
                continue
            value = Decimal(digits.replace(",", "")).scaleb(self.scales.get(scale, 0))
            unit = self.currencies[sign]
            yield _value(start, end, f"{value.normalize():f}{'' if unit == '%' else ' '}{unit}", "amount")


@cache
def values_of(rules: Rules) -> Values:
    return Values(rules)


def _value(start: int, end: int, normal: str, kind: str) -> Placed:
    return start, end, Name(normal, f"{kind}:{normal}", kind, CERTAIN)


def _reads_as_year(sentence: str, start: int, year: int) -> bool:
    """1024 and 2048 are more often sizes, so away from our own time a year needs a word that announces it."""
    return 1900 <= year <= 2040 or sentence.endswith((" in ", "In ", "since ", "year "), 0, start)


def _identifier(name: str, entry: Any) -> Identifier:
    where = f"entities.identifiers.{name}"
    entry = entry if isinstance(entry, dict) else {"pattern": entry}
    if entry.keys() - {"with", "pattern", "fold"} or entry.get("fold", "none") not in _FOLDS:
        raise UsageError(f"rules.{where}: expected `pattern`, `with` and `fold` ({', '.join(_FOLDS)})")
    pattern = compile_rule(entry.get("pattern"), where)
    clue = compile_rule(str(entry.get("with", "")), f"{where}.with", re.MULTILINE)
    return Identifier(clue, pattern, _FOLDS[entry.get("fold", "none")])


def _nfc(text: object) -> str:
    return unicodedata.normalize("NFC", str(text))
