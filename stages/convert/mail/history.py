"""Gives a role to the parts of a body that are not the sender's new words. No text is removed."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import quotequail

from stages.common.document import Block
from stages.convert.reading import Reading

_HEADERS = ("from", "to", "date", "subject")
_STEP = 20  # lines; quotequail is given a few at a time, as its work grows with the square of their number


def mark_roles(blocks: list[Block], reading: Reading) -> None:
    """Mark one form of a body, plain or HTML, as "quoted", "forwarded" or "signature" where it is so."""
    settings, mail = reading.rules["formats"]["mail"], reading.document.mail
    if re.match(settings["forward_subject"], reading.document.title):
        role = "forwarded"
    elif re.match(settings["reply_subject"], reading.document.title) or (mail and mail.replies_to):
        role = "quoted"
    else:
        role = ""  # unless the body says otherwise, a quotation is the sender's own
    _mark_quotes(blocks, _mark_introduced(blocks, role, settings))
    for marked, run in groupby(blocks, lambda block: block.role):
        if not marked:
            _mark_signature(list(run), settings)


def _mark_introduced(blocks: list[Block], role: str, settings: dict[str, Any]) -> str:
    """Mark what "On Monday, Ana wrote:" or an older mail's header introduces. Return the role of quotes."""
    lines = [(at, line) for at, block in enumerate(blocks) if block.kind != "quote" for line in _lines(block)]
    for start, kind in _introductions([line for _, line in lines]):
        at, line = lines[start]
        if start and lines[start - 1][0] == at:  # the block starts with the sender's own words
            at += 1
        if kind == "forward":
            role = "forwarded" if re.search(settings["forward_line"], line) else role or "forwarded"
        elif quote := next(
            (n for n, block in enumerate(blocks[at : at + 3], at) if block.kind == "quote"), 0
        ):
            role = role or "quoted"
            _mark(blocks[at:quote], role)
            continue  # answers may stand between the quotes and below them
        elif not (role and re.search(r"\d:\d\d|@", line)):  # "On this point the judge wrote:"
            continue
        _mark(blocks[at:], role)
        break
    return role


def _introductions(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The number of each line that starts an older mail, with quotequail's "reply" or "forward"."""
    start = 0
    while start < len(lines):
        found = quotequail.unwrap("\n".join(lines[start : start + 2 * _STEP]))
        if not found:
            start += _STEP
        elif "text_top" in found:
            start += found["text_top"].count("\n") + 1
        else:
            if _is_introduction(found, *lines[start : start + 2]):
                yield start, found["type"]
            start += 1


def _is_introduction(found: dict[str, str], line: str, following: str = "") -> bool:
    """quotequail also takes in the line above an introduction, and any two fields, as of a journey."""
    if quotequail.unwrap(line):
        return bool(line.strip("_"))
    if quotequail.unwrap(following):
        return False
    if found["type"] == "reply":  # wrapped over two lines
        return not line.endswith((".", "!", "?"))
    value = line.partition(":")[2].strip("* ")
    is_header = value and any(text.startswith(value) for key, text in found.items() if key in _HEADERS)
    return bool(is_header) and ("subject" in found or "@" in found.get("from", ""))


def _mark_quotes(blocks: list[Block], role: str) -> None:
    """A table has no kind that says it is quoted, so it counts as such when only quotes border on it."""
    runs = [list(run) for _, run in groupby(blocks, lambda block: block.kind)]
    kinds = ["", *(run[0].kind for run in runs), "quote"]
    for run, before, kind, after in zip(runs, kinds, kinds[1:], kinds[2:], strict=False):
        if kind == "quote" or (kind == "row" and before == after == "quote"):
            _mark(run, role)


def _mark_signature(blocks: list[Block], settings: dict[str, Any]) -> None:
    """A signature ends a stretch of the sender's own text, and is short."""
    tail: list[str] = []
    for at in reversed(range(len(blocks))):
        tail = _lines(blocks[at]) + tail
        if len(tail) > settings["signature_lines"] or any(
            re.match(settings["postscript"], line) for line in tail
        ):
            return
        if tail and (tail[0] == "--" or (at and _is_closing(tail, settings))):
            _mark(blocks[at:], "signature")


def _is_closing(lines: list[str], settings: dict[str, Any]) -> bool:
    """Whether these are a farewell, then perhaps a name and an address, but no more sentences."""
    return (
        bool(re.fullmatch(settings["farewell"], lines[0]))
        and all(len(line.split()) <= 4 and not re.search(r"\d", line) for line in lines[1:2])
        and not any(re.search(settings["sentence"], line) for line in lines[1:])
    )


def _mark(blocks: list[Block], role: str) -> None:
    for block in blocks:
        block.role = block.role or role


def _lines(block: Block) -> list[str]:
    """Without any ">" at the start, which quotequail would take for a quote that the reader missed."""
    lines = (" ".join(line.split()).lstrip("> ") for line in block.text.split("\n"))
    return list(filter(None, lines))
