"""Combining our change to a file with what somebody else did to it meanwhile, line by line."""

import codecs
from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import Indel

from memorise.notes.entries.editing import join_lines


class Merged(NamedTuple):
    data: bytes
    clean: bool  # False if both sides changed the same line; then both versions stand in `data`


class _Difference(NamedTuple):
    kept: dict[int, bytes]  # a line's number in the base -> that line, with this side's line ending
    added: dict[int, list[bytes]]  # a line's number in the base -> the lines that this side put before it


def merge(base: bytes, ours: bytes, theirs: bytes, *, only_add: bool = False) -> Merged:
    """Apply to `theirs` what `ours` did to `base`. No line that they wrote is ever dropped.

    Applying it twice gives the same as once, so a crash in between does no harm.
    """
    if theirs == ours or (theirs == base and not only_add):
        return Merged(ours, True)
    old = _lines(base)
    mine, other = _difference(old, _lines(ours)), _difference(old, _lines(theirs))
    written = Counter(line.strip() for lines in other.added.values() for line in lines)
    newline = b"\r\n" if b"\r\n" in (theirs or ours) else b"\n"
    result: list[bytes] = []
    for number in range(len(old) + 1):
        block = mine.added.get(number, [])
        wanted = Counter(line.strip() for line in block)
        del wanted[b""]
        if wanted and all(written[line] >= count for line, count in wanted.items()):
            written.subtract(wanted)
        elif wanted or number not in other.added:
            result += [line.rstrip(b"\r\n") + newline if line[-1:] in b"\r\n" else line for line in block]
        result += other.added.get(number, [])
        if number in other.kept and (only_add or number in mine.kept):
            result.append(other.kept[number])
    clean = all(at in mine.kept or at in other.kept or not old[at].strip() for at in range(len(old)))
    bom = codecs.BOM_UTF8 if theirs.startswith(codecs.BOM_UTF8) else b""
    return Merged(bom + join_lines(result, newline), clean)


def only_grew(base: bytes, theirs: bytes) -> bool:
    """Whether every line of `base` still stands, and no entry was continued or given a child."""
    old = _lines(base)
    kept, added = _difference(old, _lines(theirs))
    continued = any(lines[0][:1] in b" \t" and lines[0].strip() for lines in added.values())
    return len(kept) == len(old) and not continued


def _lines(data: bytes) -> list[bytes]:
    return data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)


def _difference(old: list[bytes], new: list[bytes]) -> _Difference:
    numbers: dict[bytes, int] = {}
    sides = [[numbers.setdefault(line.rstrip(b"\r\n"), len(numbers)) for line in side] for side in (old, new)]
    difference = _Difference({}, {})
    for step in Indel.opcodes(*sides):
        lines = new[step.dest_start : step.dest_end]
        if step.tag == "equal":
            difference.kept.update(enumerate(lines, step.src_start))
        elif lines:
            difference.added.setdefault(step.src_start, []).extend(lines)
    return difference
