"""Outlook's .msg: an OLE file with a stream for each MAPI property, as [MS-OXMSG] lays out."""

import io
import struct
from datetime import datetime, timedelta
from typing import Any

import compressed_rtf
import olefile

from stages.convert.compound import compound_file, tree_of
from stages.convert.mail import letter, mime
from stages.convert.mail.charsets import decode
from stages.convert.members import safe_name
from stages.convert.reading import Reading

# Property numbers, from [MS-OXPROPS].
SUBJECT, _TRANSPORT_HEADERS = 0x0037, 0x007D
_SENT, _DELIVERED, _STARTS, _ENDS = 0x0039, 0x0E06, 0x0060, 0x0061
_SENDER_NAMES, _SENDER_ADDRESSES = (0x0042, 0x0C1A), (0x5D02, 0x0065, 0x5D01, 0x0C1F)
_RECIPIENT_KIND, _DISPLAY_NAME, _ADDRESSES = 0x0C15, 0x3001, (0x39FE, 0x3003)
_RECIPIENTS = {1: ("To", 0x0E04), 2: ("Cc", 0x0E03), 3: ("Bcc", 0x0E02)}  # kind: label, property
_PLAIN, _RICH_TEXT, _HTML = 0x1000, 0x1009, 0x1013
_CODE_PAGE, _INTERNET_CODE_PAGE = 0x3FFD, 0x3FDE
_ATTACHED, _FILE_NAMES, _CONTENT_ID = 0x3701, (0x3707, 0x3704, _DISPLAY_NAME), 0x3712
_MEDIA_TYPE = 0x370E
_THREAD = {"Message-ID": 0x1035, "References": 0x1039, "In-Reply-To": 0x1042}
_CONTACT = {"Company": 0x3A16, "Job title": 0x3A17, "Phone": 0x3A08, "Mobile": 0x3A1C, "Address": 0x3A15}

_CODE_PAGES = {
    20127: "ascii",
    20866: "koi8-r",
    28591: "cp1252",
    28592: "iso8859-2",
    51932: "euc-jp",
    65001: "utf-8",
}
RECIPIENT, ATTACHMENT = "__recip_version1.0_", "__attach_version1.0_"  # how their storages' names start
# The table of numeric properties starts after a header, whose size depends on what it belongs to.
TABLE = "__properties_version1.0"
TOP_HEADER, _EMBEDDED_HEADER, CHILD_HEADER = 32, 24, 8


def stream_name(number: int, kind: int) -> str:
    return f"__substg1.0_{number:04x}{kind:04x}"


class _Storage:
    """The properties of a message, a recipient or an attachment."""

    def __init__(self, file: Any, entry: Any, path: list[str], header: int, charset: str) -> None:
        self._file, self._path = file, path
        self._entries = {kid.name.lower(): kid for kid in entry.kids}
        table = self.stream(TABLE)[header:]
        rows = struct.iter_unpack("<HH4xQ", table[: len(table) // 16 * 16])
        self.numbers = {number: value & 0xFFFFFFFF if kind == 3 else value for kind, number, value in rows}
        self.charset = (
            _charset(self.numbers.get(_CODE_PAGE) or self.numbers.get(_INTERNET_CODE_PAGE)) or charset
        )

    def binary(self, number: int, kind: int = 0x0102) -> bytes:
        return self.stream(stream_name(number, kind))

    def text(self, *numbers: int) -> str:
        """The first of these properties that has a value."""
        for number in numbers:
            text = self.binary(number, 0x001F).decode("utf-16-le", "replace")
            text = text or decode(self.binary(number, 0x001E), self.charset)
            if text := text.rstrip("\0"):
                return text
        return ""

    def children(self, prefix: str, header: int = CHILD_HEADER) -> list["_Storage"]:
        return [
            _Storage(self._file, entry, [*self._path, entry.name], header, self.charset)
            for name, entry in sorted(self._entries.items())
            if name.startswith(prefix)
        ]

    def stream(self, name: str) -> bytes:
        if name not in self._entries or self._entries[name].entry_type != olefile.STGTY_STREAM:
            return b""
        return bytes(self._file.openstream([*self._path, name]).read())

    def as_message(self) -> bytes:
        """An attached message as a .msg file, which differs only in the header of its table."""
        table = bytes(TOP_HEADER - _EMBEDDED_HEADER) + self.stream(TABLE)
        return compound_file(tree_of(self._file, self._path) | {self._entries[TABLE].name: table})


def read(data: bytes, reading: Reading) -> None:
    with olefile.OleFileIO(io.BytesIO(data)) as file:
        message = _Storage(file, file.root, [], TOP_HEADER, "")
        _add_envelope(message, reading)
        _add_attachments(message, _add_body(message, reading), reading)


def _add_attachments(message: _Storage, html: str, reading: Reading) -> None:
    for number, attachment in enumerate(message.children(ATTACHMENT), 1):
        name = safe_name(attachment.text(*_FILE_NAMES)) or f"attachment-{number}"
        inner = attachment.children(stream_name(_ATTACHED, 0x000D), _EMBEDDED_HEADER)
        if inner and inner[0].stream(TABLE):
            name = safe_name(inner[0].text(SUBJECT)).lstrip(".") or name.removesuffix(".msg")
            letter.attach(f"{name}.msg", inner[0].as_message(), reading)
            continue
        # Any other storage is an object that was pasted into the body.
        content = (
            inner[0].stream("contents") or inner[0].stream("package")
            if inner
            else attachment.binary(_ATTACHED)
        )
        if content and (name.lower() == "smime.p7m" or attachment.text(_MEDIA_TYPE) == "multipart/signed"):
            mime.read_signed(content, reading)
        elif content:
            in_body = f"cid:{attachment.text(_CONTENT_ID) or ' '}" in html
            letter.attach(name, content, reading, in_body=in_body)
        else:
            cause = f"The attachment {name} is empty, a link or an object"
            reading.problem(cause, "Save it as a file and digest that", "unsupported")


def _add_body(message: _Storage, reading: Reading) -> str:
    """Add the best of its three forms, and return the HTML one."""
    charset = _charset(message.numbers.get(_INTERNET_CODE_PAGE))
    html = decode(message.binary(_HTML), charset) or message.text(_HTML)
    plain = message.text(_PLAIN)
    letter.add_body(reading, plain=plain, html=html)
    if not (plain.strip() or html) and (packed := message.binary(_RICH_TEXT)):
        try:
            letter.add_rich_text(compressed_rtf.decompress(packed), reading)
        except Exception:  # the library raises plain Exception; the attachments may still be readable
            reading.problem("The body of the message is damaged", "Save the message again from Outlook")
    return html


def _add_envelope(message: _Storage, reading: Reading) -> None:
    sender = _person(message, _SENDER_NAMES, _SENDER_ADDRESSES)
    fields, everyone = [("From", sender)], []
    recipients = message.children(RECIPIENT)
    for kind, (name, shown) in _RECIPIENTS.items():
        people = [one for one in recipients if one.numbers.get(_RECIPIENT_KIND, 1) & 3 == kind]
        listed = [_person(one, (_DISPLAY_NAME,), _ADDRESSES) for one in people]
        fields.append((name, ", ".join(listed) or message.text(shown)))
        everyone += listed or message.text(shown).split(";")
    headers = mime.parse(message.text(_TRANSPORT_HEADERS).encode(errors="replace"), headers_only=True)
    date = mime.date_of(headers) or _moment(message.numbers.get(_SENT) or message.numbers.get(_DELIVERED))
    fields += [
        ("Date", date),
        ("Starts", _moment(message.numbers.get(_STARTS))),
        ("Ends", _moment(message.numbers.get(_ENDS))),
        *((name, message.text(number)) for name, number in _CONTACT.items()),
    ]
    letter.add_envelope(message.text(SUBJECT), fields, reading)
    message_id, references, answered = (
        message.text(number) or mime.header(headers, name) for name, number in _THREAD.items()
    )
    letter.add_facts(reading, sender, everyone, date, message_id, references + answered)


def _person(storage: _Storage, names: tuple[int, ...], addresses: tuple[int, ...]) -> str:
    name = storage.text(*names).strip("'")
    address = next((text for number in addresses if "@" in (text := storage.text(number))), "")
    return letter.person(name, address)


def _moment(ticks: int | None) -> str:
    """A Windows FILETIME (tenths of a microsecond since 1601) as a date and time."""
    if not ticks or ticks >= 2**61:
        return ""
    return (datetime(1601, 1, 1) + timedelta(microseconds=ticks // 10)).strftime("%Y-%m-%d %H:%M +0000")


def _charset(code_page: int | None) -> str:
    return _CODE_PAGES.get(code_page, f"cp{code_page}") if code_page else ""
