"""The real names and styles of a PDF's fonts."""

import ctypes
import re
import struct

from stages.common.layout.model import Face
from stages.common.rulebook import Rules
from stages.convert.pdf import calls

_SUBSET = re.compile(r"^(?:[A-Z]{6}\+)+")
_PRIVATE = 0xF000  # symbol fonts have their slots here
_ORNAMENTS = dict.fromkeys(range(_PRIVATE + 0x21, _PRIVATE + 0x100), "•")  # symbols we cannot map
_SYMBOL_AS_ASCII = {_PRIVATE + ord(sign): sign for sign in " !#%&()+,./0123456789:;<=>?[]_{|}"}
_MADE_UP = re.compile(r"\d|^.{0,3}$")  # such as CIDFont+F3, TT1A2o00 or R12


class Fonts:
    def __init__(self, rules: Rules) -> None:
        self._patterns = {kind: re.compile(pattern) for kind, pattern in rules["pdf"]["fonts"].items()}
        self._faces: dict[tuple[bytes, int], Face] = {}
        self._symbol_fonts = rules["office"]["symbol_fonts"]
        self.signs: dict[str, dict[int, str]] = {}  # by font name: what its slots really show
        self._buffer = ctypes.create_string_buffer(256)

    def face(self, font: int | None) -> Face:
        """A font's name and style. Cached by name and data size, since pdfium reuses font addresses."""
        if not font:
            return Face()
        size = ctypes.c_size_t()
        calls.font_data(font, None, 0, ctypes.byref(size))
        self._buffer.value = b""
        calls.font_name(font, self._buffer, len(self._buffer))
        key = self._buffer.value, size.value
        if key not in self._faces:
            self._faces[key] = self._describe(font, *key)
        return self._faces[key]

    def _describe(self, font: int, written: bytes, size: int) -> Face:
        name = _SUBSET.sub("", written.decode("utf-8", "replace"))
        bold = bool(self._patterns["bold"].search(name))
        if _MADE_UP.search(name) and size and calls.is_embedded(font) == 1:
            data = ctypes.create_string_buffer(size)
            calls.font_data(font, data, size, ctypes.byref(ctypes.c_size_t()))
            family, heavy = _own_description(data.raw)
            name, bold = _SUBSET.sub("", family) or name, bold or heavy
        if signs := self._signs_of(name):
            self.signs[name] = signs
        kinds = {kind: bool(pattern.search(name)) for kind, pattern in self._patterns.items()}
        return Face(name, **kinds | {"bold": bold or kinds["bold"]})

    def _signs_of(self, name: str) -> dict[int, str]:
        """A symbol font's character map. pdfium maps only Symbol, and not its private-use characters."""
        plain = re.sub(r"[ -]|(,.*|Regular|MT)$", "", name)
        for family, table in self._symbol_fonts.items():
            if family.replace(" ", "") == plain:
                shown = dict(zip(map(ord, table["slots"]), table["shows"], strict=True))
                private = {_PRIVATE + slot: sign for slot, sign in shown.items()}
                if self._patterns["symbols"].search(name):
                    return _ORNAMENTS | private | shown
                return _SYMBOL_AS_ASCII | private
        return _ORNAMENTS if self._patterns["symbols"].search(name) else {}


def _own_description(data: bytes) -> tuple[str, bool]:
    """The family in a TrueType or OpenType font's name table, and whether its head table calls it bold."""
    family, bold = "", False
    if data[:4] not in (b"\0\1\0\0", b"true", b"OTTO"):
        return family, bold
    try:
        directory = data[12 : 12 + 16 * int.from_bytes(data[4:6])]
        tables = {tag: start for tag, _, start, _ in struct.iter_unpack(">4sIII", directory)}
        bold = bool(data[tables[b"head"] + 45] & 1)
        start = tables[b"name"]
        count, strings = struct.unpack_from(">HH", data, start + 2)
        records = struct.iter_unpack(">6H", data[start + 6 : start + 6 + 12 * count])
        for platform, _, language, meaning, length, offset in records:
            if meaning == 1 and (
                not family or language == 0x409
            ):  # the family, in English if there is a choice
                text = data[start + strings + offset :][:length]
                family = text.decode("mac-roman" if platform == 1 else "utf-16-be", "replace").strip("\0 ")
    except (struct.error, LookupError):
        pass  # subsets often lack these tables
    return family, bold
