"""Outlook's mailboxes, .pst and .ost. Each item becomes a .msg member, since both hold MAPI properties."""

import io
import struct
from collections.abc import Iterator
from typing import Any

from stages.common.errors import UnreadableError
from stages.convert.archive.unpacking import Unpacking
from stages.convert.compound import Tree, compound_file
from stages.convert.mail import outlook
from stages.convert.members import dated_name, safe_name
from stages.convert.reading import Reading

# Types of property, from [MS-OXCDATA].
_STREAMS = (0x001E, 0x001F, 0x0102)  # text in a code page, UTF-16, bytes
_NUMBERS = (0x0003, 0x0040)  # an integer, a time
_REPAIR = "Repair it with Outlook's Inbox Repair Tool (scanpst)"


def read(data: bytes, reading: Reading) -> None:
    try:
        import pypff
    except ImportError as error:
        cause = "Outlook mailboxes need an optional package"
        raise UnreadableError(cause, "Install memorise again with its extra `outlook`", "tool") from error
    mailbox = pypff.file()
    try:
        mailbox.open_file_object(io.BytesIO(data))
    except OSError as error:
        raise UnreadableError("The Outlook mailbox is damaged or cut short", _REPAIR) from error
    unpacking = Unpacking(reading)
    for path, folder in _folders(mailbox.root_folder, "", reading):
        lost = 0
        for number in range(folder.number_of_sub_messages):
            try:
                message = folder.get_sub_message(number)
                sent = message.client_submit_time or message.delivery_time
                name = dated_name(str(sent), message.subject or "")
                unpacking.add(f"{path}{name}.msg", [_as_msg(message)])
            except OSError:
                lost += 1
        if lost:
            reading.problem(f"The folder {path or '/'} has damaged messages ({lost:,})", _REPAIR)


def _folders(folder: Any, path: str, reading: Reading) -> Iterator[tuple[str, Any]]:
    try:
        if folder.number_of_sub_messages:
            yield path, folder
        for child in folder.sub_folders:
            # The folders at the top are the store's own, such as "Top of Personal Folders".
            is_wrapper = not path and child.number_of_sub_folders and _is_wrapper(child, reading)
            yield from _folders(child, "" if is_wrapper else f"{path}{safe_name(child.name or '')}/", reading)
    except OSError:
        reading.problem(f"The folder {path or '/'} is damaged", _REPAIR)


def _is_wrapper(folder: Any, reading: Reading) -> bool:
    return (folder.name or "").startswith(tuple(reading.rules["formats"]["mail"]["outlook_roots"]))


def _as_msg(message: Any) -> bytes:
    storage = _storage(message.record_sets[0], outlook.TOP_HEADER)
    # A mailbox puts two control characters before the subject, which the library takes off.
    storage[outlook.stream_name(outlook.SUBJECT, 0x001F)] = (message.subject or "").encode("utf-16-le")
    for number, recipient in enumerate(message.recipients.record_sets if message.recipients else ()):
        storage[f"{outlook.RECIPIENT}#{number:08X}"] = _storage(recipient, outlook.CHILD_HEADER)
    for number, attachment in enumerate(message.attachments):
        storage[f"{outlook.ATTACHMENT}#{number:08X}"] = _storage(
            attachment.record_sets[0], outlook.CHILD_HEADER
        )
    return compound_file(storage)


def _storage(properties: Any, header: int) -> dict[str, bytes | Tree]:
    storage: dict[str, bytes | Tree] = {}
    table = bytes(header)
    for entry in properties.entries:
        if entry.value_type in _STREAMS:
            storage[outlook.stream_name(entry.entry_type, entry.value_type)] = entry.data or b""
        elif entry.value_type in _NUMBERS:
            table += struct.pack("<HH4x8s", entry.value_type, entry.entry_type, entry.data or b"")
    return storage | {outlook.TABLE: table}
