"""A [[link]] leads to a note, and so leads nowhere from a curated file."""

import re

from memorise.notes.entries.parsing import fenced_code
from memorise.notes.entries.wording import CODE_SPAN

_LINK = re.compile(r"!?\[\[(?=[^\W\d]|\d{4}-)([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]")
_LABEL = r"[*_]*(?:see(?: also)?|related|cf\.?|details in|more in)\b[*_:]*"
# A sentence or a bracket that only points the way.
_SIGNPOST = re.compile(
    rf" ?\({_LABEL} \[\[[^()`\n]*\)|(?:^(?:\s*[-*+] )?|(?<=[.!?]) ){_LABEL} \[\[[^.;`\n]*(?:\.(?!\S)|$)",
    re.IGNORECASE,
)


def unlinked(text: str) -> str:
    """The text without its signposts to notes, and with any other [[link]] as plain words. Code stays."""
    if "[[" not in text:
        return text
    code = {at for start, end, _ in fenced_code(text) for at in range(start, end)}
    lines = []
    for at, line in enumerate(text.split("\n")):
        plain = line if at in code or "[[" not in line else _unlinked_line(line)
        if plain.strip() or not line.strip():
            lines.append(plain)
    return "\n".join(lines).rstrip() or text


def _unlinked_line(line: str) -> str:
    parts = CODE_SPAN.split(line)
    for at in range(0, len(parts), 2):
        # Beside a code span, where a sentence ends cannot be told from this part alone.
        part = parts[at] if at < len(parts) - 1 else _SIGNPOST.sub("", parts[at])
        parts[at] = _LINK.sub(lambda link: link[2] or link[1], part)
    plain = "".join(parts)
    return plain if line[0].isspace() else plain.lstrip()
