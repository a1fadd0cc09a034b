"""Evernote's export (.enex): notes whose content is a kind of HTML, each with its attachments."""

import base64
import re
from collections.abc import Iterator

from lxml import etree

from stages.common.document import Block, Span
from stages.convert.archive.unpacking import Unpacking
from stages.convert.members import safe_name
from stages.convert.reading import Reading
from stages.convert.text.xml import Element, parse
from stages.convert.web.html import add_page

_TASK = re.compile(r"<en-todo\b[^<>]*>|(<li\b[^<>]*--en-checked:[^<>]*>)")
_ENCRYPTED = re.compile(r"<en-crypt\b.*?</en-crypt>", re.DOTALL)
_TIME = re.compile(r"(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)\d\dZ")
_FIELDS = {
    "Created": "created",
    "Updated": "updated",
    "Tags": "tag",
    "Author": "note-attributes/author",
    "Source": "note-attributes/source-url",
}


def read(text: str, reading: Reading) -> bool:
    root = parse(text)
    if root is None:
        return False
    notes = root.findall("note")
    if len(notes) == 1:
        _add_note(notes[0], reading)
        return True
    unpacking = Unpacking(reading)
    for note in notes:
        name = safe_name(note.findtext("title") or "").lstrip(".") or "Untitled"
        unpacking.add(
            f"{name}.enex", [b"<en-export>", etree.tostring(note, with_tail=False), b"</en-export>"]
        )
    return True


def _add_note(note: Element, reading: Reading) -> None:
    title = reading.document.title = (note.findtext("title") or "").strip()
    reading.blocks.append(Block("heading", [Span(title)], level=1))
    reading.blocks += [Block("item", [Span(field)]) for field in _fields(note)]
    content, encrypted = _ENCRYPTED.subn("", note.findtext("content") or "")
    if encrypted:
        reading.problem(
            "Part of the note is encrypted", "Decrypt it in Evernote and export again", "password"
        )
    add_page(_TASK.sub(lambda task: (task[1] or "") + _box("true" in task[0]), content), reading)
    for task in note.iterfind("task"):
        box = _box(task.findtext("taskStatus") == "completed")
        reading.blocks.append(Block("item", [Span(f"{box}{task.findtext('title') or ''}")]))
    for block in reading.blocks:
        block.line = None  # the lines of the content are not those of the file
    for number, resource in enumerate(note.iterfind("resource"), 1):
        suffix = (resource.findtext("mime") or "bin").rpartition("/")[2]
        name = safe_name(
            resource.findtext("resource-attributes/file-name") or f"attachment-{number}.{suffix}"
        )
        reading.blocks.append(Block("item", [Span(f"Attachment: {name}")]))
        reading.member(name, base64.b64decode((resource.findtext("data") or "") + "=="))


def _fields(note: Element) -> Iterator[str]:
    for name, path in _FIELDS.items():
        if value := ", ".join(element.text for element in note.iterfind(path) if element.text):
            yield f"{name}: " + _TIME.sub(r"\1-\2-\3 \4:\5 UTC", value)


def _box(ticked: bool) -> str:
    return "[x] " if ticked else "[ ] "
