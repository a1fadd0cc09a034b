"""Bengali words as search keys: one spelling, a light stemmer, and stop words."""

import re
import unicodedata
from functools import cache

from stages.common.rulebook import Rules

_KHANDA_TA, _HASANTA = "\u09ce", "\u09cd"
_LONGEST_WORD = 64
_FOLDED = {
    "\u200c": "",
    "\u200d": "",
    _KHANDA_TA: "ত" + _HASANTA,  # as it was written before it had a code point
    "অ\u09be": "আ",  # two keystrokes that look like the one letter
    **{chr(ord("০") + digit): str(digit) for digit in range(10)},
}
_UNFOLDED = re.compile("|".join(_FOLDED))


def fold(text: str) -> str:
    """One form for text that looks the same: NFC, no joiners, no khanda ta, ASCII digits."""
    return unicodedata.normalize("NFC", _UNFOLDED.sub(lambda found: _FOLDED[found[0]], text))


def spelling(text: str, rules: Rules) -> str:
    """Folded text with one letter for each set of letters that sound alike."""
    return text.translate(_same_sound(rules))


def stem(word: str, rules: Rules) -> str:
    """A folded word without case endings and classifiers. It is a key to match on, not always a word."""
    word = spelling(word, rules)
    if short := _short_words(rules).get(word):
        return short
    while len(word) <= _LONGEST_WORD and (found := _ending(rules).fullmatch(word)):
        word = found[1]
    return word


@cache
def stop_words(rules: Rules) -> frozenset[str]:
    """Folded words that say nothing about a subject, question words among them."""
    return frozenset(fold(" ".join(rules["bengali"]["stop_words"])).split())


@cache
def _same_sound(rules: Rules) -> dict[int, str]:
    return {ord(letter): same for letter, same in rules["bengali"]["same_sound"].items()}


@cache
def _ending(rules: Rules) -> re.Pattern[str]:
    anywhere, after_vowel = (
        "|".join(spelling(fold(" ".join(rules["bengali"]["endings"][kind])), rules).split())
        for kind in ("anywhere", "after_vowel")
    )
    two_letters = "(?:[অ-হ]়?+(?:্[ক-হ])*+[^অ-হ]*?){2}"
    return re.compile(f"({two_letters}.*)(?<!্)(?:{anywhere}|(?<=[অ-ঔা-ৌ])(?:{after_vowel}))")


@cache
def _short_words(rules: Rules) -> dict[str, str]:
    return {
        form: spelling(word, rules)
        for word, forms in rules["bengali"]["short_words"].items()
        for form in spelling(fold(forms), rules).split()
    }
