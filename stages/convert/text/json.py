"""JSON and JSON Lines.

It is read token by token, not with `json.loads`, so that values know their line and keep their spelling,
and so that comments, trailing commas, repeated keys and any depth of nesting are borne.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from stages.convert.reading import Reading
from stages.convert.text.outline import Outline

_TOKEN = re.compile(
    r"""[\s,]*+(?:
        (?P<string>"(?:[^"\\]++|\\.)*+")(?P<key>\s*+:)?
      | (?P<literal>-?\d[\d.eE+-]*+|true|false|NaN|-?Infinity)
      | (?P<null>null) | (?P<open>[\[{]) | (?P<close>[\]}])
      | (?P<comment>//[^\n]*+|/\*.*?\*/)
      | (?P<other>.)|$)""",
    re.VERBOSE | re.DOTALL,
)
_LONGEST_PATH = 120


@dataclass(slots=True)
class _Container:
    is_list: bool
    path: str  # the keys that lead here from the record that holds it
    level: int
    is_record: bool = False
    has_records: bool = False


def read(text: str, reading: Reading) -> bool:
    first_block = len(reading.blocks)
    try:
        _read(text, Outline(reading))
    except ValueError:
        del reading.blocks[first_block:]
        return False
    return True


def _read(text: str, outline: Outline) -> None:
    stack = [_Container(True, "", 0)]
    key = ""
    named = None  # the list whose name has been given already
    for kind, value, line in _tokens(text):
        top = stack[-1]
        if kind == "key":
            key = value
            continue
        path = f"{top.path}.{key}"[-_LONGEST_PATH:] if top.path and key else key or top.path
        if kind == "open":
            stack.append(_opened(value == "[", top, path, line, outline))
        elif kind == "close":
            if len(stack) == 1:
                raise ValueError("a bracket too many")
            if stack.pop().is_record:
                outline.close()
        elif kind == "comment":
            outline.add("", value.strip("/* \n"), line, top.level)
            continue
        elif value.strip():
            outline.add("" if top is named else path, value.strip(), line, top.level)
            named = top if top.is_list else None
        key = ""
    outline.close()


def _opened(is_list: bool, parent: _Container, path: str, line: int, outline: Outline) -> _Container:
    """Open a container. Inside a list it starts a new item; otherwise it continues its parent's item."""
    if not parent.is_list:
        return _Container(is_list, path, parent.level)
    if path and not parent.has_records:
        outline.add(path, "", line, parent.level)
    parent.has_records = True
    outline.close()
    return _Container(is_list, "", parent.level + bool(path), is_record=True)


def _tokens(text: str) -> Iterator[tuple[str, str, int]]:
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "other":
            raise ValueError("not JSON")
        if kind:
            start = token.start(kind)
            line += text.count("\n", counted, start)
            counted = start
            value = token["string"] or ("" if kind == "null" else token[kind])
            if token["string"]:
                value = json.loads(value, strict=False) if "\\" in value else value[1:-1]
            yield kind, value, line
