"""When two texts are the very same statement."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from memorise.notes.entries.parsing import ALSO, BULLET, SUPERSEDED, indent_of

CARRIED = "Also noted"  # opens a child bullet that keeps what only a merged entry said
_CARRIED_LINE = re.compile(rf"\n[ \t]+- {CARRIED}(?: \d{{4}}-\d\d-\d\d)?: .*")
CODE_SPAN = re.compile(r"(`[^`\n]+`)")
_EMPHASIS = re.compile(r"(?<![\w*/.\\])(\*{1,3})(?=[^\s*/.])([^*]{1,400}?)(?<=[^\s*/])\1(?![\w*/])")
_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")
_CAPITALISED = re.compile(r"(?<![^\s(\"'])[^\W\d_a-z][^\W\d_A-Z]{2,}(?![^\s,.:;!?)\"']|[.:]\w)")
_FULL_STOPS = ".!。।"


def unadorned(text: str) -> str:
    """The text without emphasis or our own marks, with single spaces and plain quotes and dashes."""
    text = " ".join(unicodedata.normalize("NFC", ALSO.sub("", SUPERSEDED.sub("", text))).split())
    if "*" in text:
        masked = CODE_SPAN.sub(lambda span: "x" * len(span[0]), text)
        pieces, position = [], 0
        for match in _EMPHASIS.finditer(masked):
            pieces += [text[position : match.start()], text[match.start(2) : match.end(2)]]
            position = match.end()
        text = "".join(pieces) + text[position:]
    return text if text.isascii() else _outside_code(text, lambda part: part.translate(_TYPOGRAPHY))


def normalise(text: str) -> str:
    """A statement without what cannot change its meaning.

    Beyond `unadorned`, that is the final full stop and the capitals that open plain words. Code, paths,
    acronyms, signs and question marks count as they are written.
    """
    text = _outside_code(unadorned(text), lambda part: _CAPITALISED.sub(_lower, part))
    first = text.partition(" ")[0]
    if first.istitle() and first.isalpha():
        text = first.lower() + text[len(first) :]
    bare = text.rstrip(_FULL_STOPS + " ")
    return text if bare.endswith("/") or text.endswith(" ..") else bare  # "../.." and "cd .." are no prose


def fingerprint(text: str) -> str:
    """The SHA-256 of the normalised text, whatever its bullets and its wrapping."""
    statements = "\n".join(normalise(statement) for _, statement in outline(text))
    return hashlib.sha256(statements.encode()).hexdigest()


@lru_cache(maxsize=256)
def entry_key(text: str) -> str:
    """An entry's id. It stays when the entry is moved or rewrapped, or others are merged into it."""
    return fingerprint(own_text(text))[:16]


def own_text(text: str) -> str:
    """An entry without the "Also noted" bullets that compaction added to it."""
    return _CARRIED_LINE.sub("", text) if CARRIED in text else text


def outline(text: str) -> list[tuple[int, str]]:
    """An entry's statements, unwrapped and without bullets, each with its indentation."""
    statements: list[tuple[int, list[str]]] = []
    fresh = True
    for line in text.split("\n"):
        bullet = BULLET.match(line)
        if line.strip() and (bullet or fresh):
            statements.append((indent_of(line), []))
        if line.strip():
            statements[-1][1].append(line[bullet.end() if bullet else 0 :].strip())
        fresh = not line.strip()
    return [(indent, " ".join(lines)) for indent, lines in statements]


def _lower(word: re.Match[str]) -> str:
    return word[0].lower() if word[0].istitle() else word[0]


def _outside_code(text: str, change: Callable[[str], str]) -> str:
    parts = CODE_SPAN.split(text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)
