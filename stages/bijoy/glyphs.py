"""The converter: Bijoy glyphs in drawing order become Unicode in spoken order, a cluster at a time."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from stages.rulebook import Rules

HASANTA, JOINER = "\u09cd", "\u200d"
_VOWEL_SIGNS = "ািীুূৃেৈৗ"
_MARKS = "ঁংঃ"  # in the order that Unicode wants
_LONGEST = 12  # glyphs in any one part of a cluster: more than is ever typed, and it keeps the scan linear
_SYMBOL_FONT_OFFSET = 0xF000


class Converter:
    """Built from rules/bijoy_glyphs.yaml."""

    def __init__(self, table: dict[str, Any]) -> None:
        groups = {
            "first": table["first_halves"],
            "letter": table["letters"],
            "vowel": table["vowels"],
            "second": table["second_halves"],
            "pre": table["signs_before"],
            "post": table["signs_after"],
            "reph": {table["reph"]: ""},
            "hasanta": {table["hasanta"]: HASANTA},
        }
        self._reph, self._before, self._vowels = table["reph"], groups["pre"], groups["vowel"]
        self._drawn = {slot: text for group in groups.values() for slot, text in group.items()}
        self._standalone = str.maketrans(table["standalone"])
        self._aliases = table["aliases"] | _misdecoded_slots()
        self._alias = re.compile("|".join(map(re.escape, table["aliases"])) + "|[\x80-\x9f]")
        parts = {rule["slot"] for rule in table["contexts"]}
        self.word_slots = frozenset({*self._drawn, *parts, *table["aliases"]} - {" \u0308", "\u2010"})
        self._classes = {name: one_of(group) for name, group in groups.items()}
        self._classes["any"] = one_of({*self._drawn, *parts})

        self._contexts = [(rule["slot"], self._context(rule), rule["means"]) for rule in table["contexts"]]
        # Signs have no width, so a sign typed too early or too late, or a space typed before it, does not show.
        self._early_sign = self.pattern("(<first>)((?:<pre>|<post>|<reph>){1,3})(<second>|[‘’—])")
        self._late_sign = self.pattern("(<pre>)((?:[vxyz~„]|[¨ªÖ«])+)")
        self._gap = self.pattern(
            " (?:(?<=<any> )(?=(?![t‚„])<post>|(?!ø|Í)<second>)|(?<=<pre> )(?=<first>|<letter>))"
        )
        some = f"{{0,{_LONGEST}}}+"
        self._pieces = self.pattern(
            "_{3,}|"  # a line to write on, not থথথ
            f"(?:<pre>(?:<pre>|<reph>|u){some})?+"
            f"(?:<letter>|<first>{{1,3}}+<letter>?)(?:<hasanta>{{1,3}}+<letter>|<second>|<post>|<reph>|<hasanta>){some}"
            f"|<pre>?<vowel>(?:<second>|<post>|<reph>|<hasanta>){some}"
            "|(?s:.)"
        )
        self._read = lru_cache(maxsize=50_000)(self._read_piece)

    def pattern(self, expression: str) -> re.Pattern[str]:
        """Compile an expression in which <letter> and the like stand for the groups of slots."""
        return re.compile(re.sub(r"<([a-z]+)>", lambda name: self._classes[name[1]], expression))

    def convert(self, text: str) -> str:
        """Read all of `text` as Bijoy. What has no slot, real Bengali for one, passes through."""
        if not text.isascii():
            text = self._alias.sub(lambda found: self._aliases.get(found[0], found[0]), text)
            text = self._early_sign.sub(r"\1\3\2", text)
        text = self._late_sign.sub(r"\2\1", self._gap.sub("", text))
        for slot, context, meaning in self._contexts:
            if slot in text:
                text = context.sub(meaning, text)
        return "".join(map(self._read, self._pieces.findall(text)))

    def _context(self, rule: dict[str, str]) -> re.Pattern[str]:
        slot = re.escape(rule["slot"])  # it comes first, so that the search can skip ahead to it
        behind = f"(?<=(?:{rule['after']}){slot})" if "after" in rule else ""
        not_behind = f"(?<!(?:{rule['not_after']}){slot})" if "not_after" in rule else ""
        return self.pattern(f"{slot}{behind}{not_behind}(?={rule.get('before', '')})")

    def _read_piece(self, piece: str) -> str:
        """One cluster, or one character that belongs to none."""
        if piece.startswith("___"):
            return piece
        if piece[0] not in self._drawn:
            return piece.translate(self._standalone)
        drawn = "".join(self._drawn[slot] for slot in piece)
        if len(piece) == 1 and not drawn[:1].isalpha() and not piece.isalpha():
            return piece  # with no letter to sit on, † © & are just themselves
        if piece[0] in self._before and piece[1:2] in self._vowels:
            return self._read_piece(piece[1:])  # a stray key: a vowel takes no such sign
        letters = "".join(char for char in drawn if char not in _VOWEL_SIGNS + _MARKS)
        marks = "".join(mark for mark in _MARKS if mark in drawn)
        vowel = _one_vowel([char for char in drawn if char in _VOWEL_SIGNS])
        letters = _join(letters.removesuffix(HASANTA) if vowel or marks else letters)
        if letters == "অ" and vowel == "া":
            letters, vowel = "আ", ""
        reph = "র" + HASANTA if self._reph in piece else ""
        return unicodedata.normalize("NFC", reph + letters + vowel + marks)


def _join(letters: str) -> str:
    letters = re.sub(f"{HASANTA}+", HASANTA, letters)  # two halves each bring one
    letters = re.sub(f"({HASANTA}[যর])\\1+", r"\1", letters)  # a phala struck twice
    letters = letters.replace("্য্র", "্র্য")
    if letters.startswith("র্য"):  # without the joiner it would read as reph and য
        return "র" + JOINER + letters[1:]
    return letters


def _one_vowel(signs: list[str]) -> str:
    """A cluster has one vowel. Two signs are the halves of ো or ৌ, or else a slip."""
    if "ৗ" in signs:
        return "ৌ"
    if "ে" in signs and "া" in signs:
        return "ো"
    return signs[0] if signs else ""


def _misdecoded_slots() -> dict[str, str]:
    """Read as Latin-1 rather than cp1252, the slots from 0x80 to 0x9F turn into control characters."""
    return {chr(byte): bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}


def from_symbol_font(text: str) -> str:
    """A font that is marked as a symbol font has its slots in the private use area."""
    return re.sub("[\uf020-\uf0ff]", lambda found: chr(ord(found[0]) - _SYMBOL_FONT_OFFSET), text)


def one_of(characters: Iterable[str]) -> str:
    return f"[{re.escape(''.join(sorted(characters)))}]"


@cache
def converter(rules: Rules) -> Converter:
    return Converter(rules["bijoy_glyphs"])
