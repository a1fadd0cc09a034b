"""RTF's syntax: from bytes to a tree of groups."""

import binascii
import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

_DEEPEST = 150  # groups nested deeper are merged into their parent
_TOKEN = re.compile(
    r"(?P<word>\\[A-Za-z]{1,32}(?:-?[0-9]{1,10})? ?)|(?P<text>(?:[^\\{}]++|\\'[0-9A-Fa-f]{2}|\\[\\{}])++)"
    r"|(?P<brace>[{}])|\\(?P<symbol>.)",
    re.DOTALL,
)
_WORD = re.compile(r"\\([A-Za-z]+)(-?[0-9]+)?")
_ESCAPE = re.compile(r"\\'(..)|\\(.)")


class Word(NamedTuple):
    """A control word or symbol. The value is 1 where none is written, which switches a property on."""

    name: str
    value: int = 1


class Group(list["Token"]):
    """What stands between two braces. Text is undecoded, a character for each byte; `bytes` are binary."""

    __slots__ = ()

    @property
    def optional(self) -> bool:
        """Whether a reader that does not know this group must skip it."""
        return bool(self) and self[0] == Word("*")

    @property
    def name(self) -> str:
        """Its first control word."""
        for token in self[:3]:
            if isinstance(token, Word) and token.name != "*":
                return token.name
            if not isinstance(token, Word) and not (isinstance(token, str) and token.isspace()):
                break
        return ""

    def words(self) -> dict[str, int]:
        return {token.name: token.value for token in self if isinstance(token, Word)}

    def groups(self) -> Iterator["Group"]:
        return (token for token in self if isinstance(token, Group))

    def find(self, name: str) -> "Group":
        """The first group of this name inside. Of one that is given twice, the Unicode version."""
        inner = (group.find("ud").find(name) if group.name == "upr" else group for group in self.groups())
        return next((group for group in inner if group.name == name), Group())

    def raw(self) -> str:
        return "".join([token for token in self if isinstance(token, str)])

    def binary(self) -> bytes:
        """The data of a picture or an object."""
        digits = re.sub(r"[^0-9A-Fa-f]", "", self.raw())
        raw = (token for token in self if isinstance(token, bytes))
        return next(raw, None) or binascii.a2b_hex(digits[: len(digits) & ~1])


Token: TypeAlias = Word | Group | str | bytes


def parse(data: bytes) -> tuple[Group, bool]:
    """The outermost group, and whether it was closed."""
    source = data.decode("latin-1")
    words: dict[str, Word] = {}
    root = Group()
    stack, depth, position = [root], 1, source.find("{") + 1
    last_brace = source.rfind("}")
    while match := _TOKEN.match(source, position):
        position, kind, token = match.end(), match.lastgroup, match[0]
        if kind == "word":
            word = words.get(token) or words.setdefault(token, _word(token))
            if word.name == "bin":
                stack[-1].append(data[position : (position := position + max(word.value, 0))])
            else:
                stack[-1].append(word)
        elif kind == "text":
            if text := _unescape(token):
                stack[-1].append(text)
        elif kind == "symbol":
            stack[-1].append(Word("par" if token[1] in "\r\n" else token[1]))
        elif token == "{":
            depth += 1
            if depth <= _DEEPEST:
                stack[-1].append(group := Group())
                stack.append(group)
        elif depth > 1:
            depth -= 1
            del stack[depth:]
        elif position > last_brace:  # only the file's last brace ends the document
            return root, True
    return root, depth == 1 and source.rstrip("\0\r\n ").endswith("}")


def _word(token: str) -> Word:
    name, value = _WORD.findall(token)[0]
    return Word(name, int(value) if value else 1)


def _unescape(text: str) -> str:
    text = text.replace("\r", "").replace("\n", "").replace("\0", "")
    return _ESCAPE.sub(lambda match: match[2] or chr(int(match[1], 16)), text) if "\\" in text else text
