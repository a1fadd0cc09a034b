"""The converter: Bijoy glyphs in drawing order become Unicode in spoken order, a cluster at a time.

A slot is the Latin character at whose code a Bijoy font draws a Bengali glyph.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from stages.common.rulebook import Rules

_HASANTA, _JOINER = "\u09cd", "\u200d"
_VOWEL_SIGNS = "ািীুূৃেৈৗ"
_MARKS = "ঁংঃ"  # in the order that Unicode wants
_REPH = "র" + _HASANTA
_LONGEST = 12  # glyphs in any one part of a cluster: more than is ever typed, and it keeps the scan linear
_REMEMBERED = 50_000  # the most words, or clusters, whose conversion is cached
_SYMBOL_FONT_OFFSET = 0xF000
# Two halves each bring a hasanta, and a phala that is struck twice shows once.
_DOUBLED = re.compile(f"({_HASANTA})\\1+|({_HASANTA}[যর])\\2+")


class _Memo(dict[str, str]):
    """A function's results. Looking one up costs half of what it does with `lru_cache`."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, key: str) -> str:
        if len(self) > _REMEMBERED:
            self.clear()
        self[key] = value = self._function(key)
        return value


class Converter:
    """Built from rules/bijoy_glyphs.yaml."""

    def __init__(self, table: dict[str, Any]) -> None:
        self._groups = groups = {
            "first": table["first_halves"],
            "letter": table["letters"],
            "vowel": table["vowels"],
            "second": table["second_halves"],
            "pre": table["signs_before"],
            "post": table["signs_after"],
            "reph": {table["reph"]: ""},
            "hasanta": {table["hasanta"]: _HASANTA},
        }
        self._reph = table["reph"]
        self._drawn = drawn = {slot: text for group in groups.values() for slot, text in group.items()}
        self._letters = _keeping(drawn, lambda char: char not in _VOWEL_SIGNS + _MARKS)
        self._signs = _keeping(drawn, lambda char: char in _VOWEL_SIGNS + _MARKS)
        self._standalone = str.maketrans(table["standalone"])
        self._aliases = table["aliases"] | _misdecoded_slots()
        self._alias = re.compile(one_of(self._aliases))

        self._context_slots = frozenset(rule["slot"] for rule in table["contexts"])
        slots = self._context_slots.union(drawn)
        tail = groups["second"] | groups["post"] | groups["reph"]
        self._classes = {
            name: one_of(group) for name, group in {**groups, "any": slots, "tail": tail}.items()
        }
        self._contexts = [(rule["slot"], self._context(rule), rule["means"]) for rule in table["contexts"]]
        stand_ins = {alias for alias, meant in self._aliases.items() if meant[0] in slots}
        # A combining mark on a letter is an accent. Only after a space does it stand for a slot.
        self.word_slots = slots | {alias for alias in stand_ins if not unicodedata.combining(alias)}

        # Signs have no width, so one typed a key too early or too late, or after a space, does not show.
        self._swapped = self.pattern("((?<=<first>)(?:<pre>|<post>|<reph>){1,3})(<second>|[‘’—])")
        self._late = self.pattern("(<pre>)([vxyz~„¨ªÖ«]+)")
        self._misplaced = self.pattern("<first>(?:<pre>|<post>|<reph>)|<pre>[vxyz~„¨ªÖ«]")
        self._gap = self.pattern(
            " (?:(?=(?![t‚„])<post>|(?![øÍ])<second>)(?<=<any> )|(?<=<pre> )(?=<first>|<letter>))"
        )
        some = f"{{0,{_LONGEST}}}+"
        self._pieces = self.pattern(
            "_{3,}"  # a line to write on, not থথথ
            f"|(?:<pre>(?:<pre>|<reph>|u){some})?+(?:<letter>|<first>{{1,3}}+<letter>?)"
            f"(?:<tail>|<hasanta>{{1,3}}+<letter>?){some}"
            f"|<pre>?<vowel>(?:<tail>|<hasanta>){some}"
            "|(?s:.)"
        )
        self._piece, self._word = _Memo(self._read_piece).__getitem__, _Memo(self._read_word).__getitem__

    def pattern(self, expression: str) -> re.Pattern[str]:
        """Compile an expression in which <letter> and the like stand for the groups of slots."""
        return re.compile(re.sub(r"<([a-z]+)>", lambda name: self._classes[name[1]], expression))

    def convert(self, text: str) -> str:
        """Read all of `text` as Bijoy. What has no slot, real Bengali for one, passes through."""
        if self._alias.search(text):
            text = self._alias.sub(lambda found: self._aliases[found[0]], text)
        return " ".join(map(self._word, self._gap.sub("", text).split(" ")))

    def _context(self, rule: dict[str, str]) -> re.Pattern[str]:
        slot = re.escape(rule["slot"])  # it comes first, so that the search can skip ahead to it
        behind = f"(?<=(?:{rule['after']}){slot})" if "after" in rule else ""
        not_behind = f"(?<!(?:{rule['not_after']}){slot})" if "not_after" in rule else ""
        return self.pattern(f"{slot}{behind}{not_behind}(?={rule.get('before', '')})")

    def _read_word(self, word: str) -> str:
        if self._misplaced.search(word):
            word = self._late.sub(r"\2\1", self._swapped.sub(r"\2\1", word))
        if not self._context_slots.isdisjoint(word):
            for slot, context, meaning in self._contexts:
                if slot in word:
                    word = context.sub(meaning, word)
        return "".join(map(self._piece, self._pieces.findall(word)))

    def _read_piece(self, piece: str) -> str:
        """One cluster, or one character that belongs to none."""
        if piece[0] not in self._drawn or piece.startswith("___"):
            return piece.translate(self._standalone)
        if len(piece) == 1 and not piece.isalpha() and not self._drawn[piece][:1].isalpha():
            return piece  # with no letter to sit on, † © & are just themselves
        if piece[0] in self._groups["pre"] and piece[1:2] in self._groups["vowel"]:
            piece = piece[1:]  # a stray key: a vowel takes no such sign
        letters, signs = piece.translate(self._letters), piece.translate(self._signs)
        if len(letters) > 1:
            letters = _joined(letters.removesuffix(_HASANTA) if signs else letters)
        if len(signs) > 1:
            signs = _one_vowel(signs) + "".join(mark for mark in _MARKS if mark in signs)
        cluster = (_REPH if self._reph in piece else "") + letters + signs
        return unicodedata.normalize("NFC", cluster.replace("অা", "আ").replace("ৗ", "ৌ"))


def _joined(letters: str) -> str:
    letters = _DOUBLED.sub(lambda found: found[1] or found[2], letters).replace("্য্র", "্র্য")
    # Without the joiner, র with a য-phala would read as a reph on য.
    return "র" + _JOINER + letters[1:] if letters.startswith("র্য") else letters


def _one_vowel(signs: str) -> str:
    """A cluster has one vowel. Two signs are the halves of ো or ৌ, or else a slip."""
    if "ৗ" in signs:
        return "ৌ"
    if "ে" in signs and "া" in signs:
        return "ো"
    return next((sign for sign in signs if sign in _VOWEL_SIGNS), "")


def _keeping(drawn: dict[str, str], wanted: Callable[[str], bool]) -> dict[int, str]:
    """A table for `str.translate` that gives only some of what each slot draws."""
    return {ord(slot): "".join(filter(wanted, text)) for slot, text in drawn.items()}


def _misdecoded_slots() -> dict[str, str]:
    """Read as Latin-1 rather than cp1252, the slots from 0x80 to 0x9F turn into control characters."""
    return {chr(byte): bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}


def from_symbol_font(text: str) -> str:
    """A font that is marked as a symbol font has its slots in the private use area."""
    return re.sub("[\uf020-\uf0ff]", lambda found: chr(ord(found[0]) - _SYMBOL_FONT_OFFSET), text)


def one_of(characters: Iterable[str]) -> str:
    """A regular expression for any one of them."""
    return f"[{re.escape(''.join(sorted(characters)))}]"


@cache
def converter(rules: Rules) -> Converter:
    return Converter(rules["bijoy_glyphs"])
