"""What the exports of ChatGPT and Claude share: a list of conversations, each a tree of messages."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

import msgspec

from stages.convert.archive.unpacking import Unpacking
from stages.convert.conversations.turns import parse_json
from stages.convert.members import dated_name
from stages.convert.reading import Reading


class Conversation(Protocol):
    def day_and_title(self) -> tuple[str, str]: ...

    def add_to(self, reading: Reading) -> None: ...


Node = TypeVar("Node")


def read_export(text: str, reading: Reading, kind: Callable[..., Conversation]) -> bool:
    """Each conversation of a list is a member, so that a later export converts only those that changed."""
    found = parse_json(text)
    shape: Any = kind
    try:
        listed = [msgspec.convert(one, shape) for one in (found if isinstance(found, list) else [found])]
    except msgspec.ValidationError:
        return False
    if not isinstance(found, list):
        listed[0].add_to(reading)
        return True
    unpacking = Unpacking(reading)
    for conversation in listed:
        content = json.dumps(msgspec.to_builtins(conversation)).encode()
        unpacking.add(f"{dated_name(*conversation.day_and_title())}.json", [content])
    return True


def branch(nodes: Mapping[str, Node], last: str | None, parent: Callable[[Node], str | None]) -> list[Node]:
    """The path from the root to `last`. Editing a question or asking again leaves other branches behind."""
    path: dict[str, Node] = {}
    while last and last in nodes and last not in path:
        path[last] = nodes[last]
        last = parent(nodes[last])
    return list(path.values())[::-1]
