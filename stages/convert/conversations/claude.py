"""The conversations.json of Claude's export."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from stages.convert.conversations.assistants import branch, read_export
from stages.convert.conversations.turns import Turn, add_title, add_turns
from stages.convert.reading import Reading


class _Message(Struct):
    sender: str
    created_at: datetime | None = None
    uuid: str = ""
    parent_message_uuid: str | None = None
    text: str | None = None  # all that older exports have; in newer ones it has the reasoning mixed in
    content: list[dict[str, Any]] | None = None
    attachments: list[dict[str, Any]] | None = None
    files: list[dict[str, Any]] | None = None

    def turn(self) -> Turn:
        said = [part.get("text") for part in self.content or () if part.get("type") == "text"]
        names = dict.fromkeys(file.get("file_name") for file in (self.attachments or []) + (self.files or []))
        parts = [*(said if self.content else [self.text]), *(f"(file: {name})" for name in names if name)]
        speaker = "Claude" if self.sender == "assistant" else "User"
        return Turn(speaker, "\n\n".join(filter(None, parts)), self.created_at)


class _Conversation(Struct):
    uuid: str
    chat_messages: list[_Message]
    name: str | None = None
    created_at: datetime | None = None

    def day_and_title(self) -> tuple[str, str]:
        return str(self.created_at), self.name or ""

    def add_to(self, reading: Reading) -> None:
        messages = self.chat_messages
        if messages and messages[-1].parent_message_uuid:
            by_id = {message.uuid: message for message in messages}
            messages = branch(by_id, messages[-1].uuid, lambda message: message.parent_message_uuid)
        add_title(self.name or "", reading)
        add_turns((message.turn() for message in messages), reading, markdown=True)
        for name, text in _documents(messages):
            reading.member(f"{name}.txt", text.encode(errors="replace"))


def read(text: str, reading: Reading) -> bool:
    return read_export(text, reading, _Conversation)


def _documents(messages: list[_Message]) -> list[tuple[str, str]]:
    """The text of the files that the user attached, and the last version of each artifact."""
    files = [file for message in messages for file in message.attachments or ()]
    found = [(file.get("file_name") or "pasted", file.get("extracted_content")) for file in files]
    artifacts: dict[str, str] = {}
    for part in (part for message in messages for part in message.content or ()):
        if part.get("name") == "artifacts" and (edit := part.get("input")):
            name = edit.get("id") or "artifact"
            edited = artifacts.get(name, "").replace(edit.get("old_str") or "", edit.get("new_str") or "", 1)
            artifacts[name] = edit.get("content") or edited
    return [(name, text) for name, text in (*found, *artifacts.items()) if text]
