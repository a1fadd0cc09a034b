"""The conversations.json of ChatGPT's export."""

import re
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct

from stages.convert.conversations.assistants import branch, read_export
from stages.convert.conversations.turns import Turn, add_title, add_turns
from stages.convert.reading import Reading

_SPEAKERS = {"user": "User", "assistant": "ChatGPT"}
# Private characters enclose what the app draws: a name, which is part of the sentence, or a citation.
_ENTITY = re.compile('\ue200entity\ue202\\["[^"]*", ?"([^"]*)"[^\ue201]*\ue201')
_CITATION = re.compile("\ue200[^\ue200\ue201]*\ue201|[\ue203-\ue206]|【[\\d:]+†[^】]*】")


class _Message(Struct):
    author: dict[str, Any]
    content: dict[str, Any]
    create_time: float | None = None
    recipient: str | None = None  # "all", or a tool
    metadata: dict[str, Any] | None = None

    def turn(self) -> Turn | None:
        role, details = self.author.get("role", ""), self.metadata or {}
        is_hidden = self.recipient not in (None, "all") or details.get("is_visually_hidden_from_conversation")
        if role in ("system", "tool") or is_hidden:
            return None
        # A part that is no string is a picture, or speech with its transcript. Reasoning has no parts.
        parts = [
            part.get("text") if isinstance(part, dict) else part for part in self.content.get("parts") or ()
        ]
        parts += [f"(file: {file['name']})" for file in details.get("attachments") or () if file.get("name")]
        text = _CITATION.sub("", _ENTITY.sub(r"\1", "\n\n".join(filter(None, parts))))
        return Turn(_SPEAKERS.get(role, role), text, _time(self.create_time))


class _Node(Struct):
    message: _Message | None = None
    parent: str | None = None


class _Conversation(Struct):
    mapping: dict[str, _Node]
    create_time: float | None
    title: str | None = None
    current_node: str | None = None

    def day_and_title(self) -> tuple[str, str]:
        return str(_time(self.create_time)), self.title or ""

    def add_to(self, reading: Reading) -> None:
        add_title(self.title or "", reading)
        last = self.current_node if self.current_node in self.mapping else next(reversed(self.mapping), None)
        nodes = branch(self.mapping, last, lambda node: node.parent)
        turns = (node.message.turn() for node in nodes if node.message)
        add_turns(filter(None, turns), reading, markdown=True)


def read(text: str, reading: Reading) -> bool:
    return read_export(text, reading, _Conversation)


def _time(seconds: float | None) -> datetime | None:
    """Some messages count in milliseconds."""
    return datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC) if seconds else None
