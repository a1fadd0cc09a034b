"""Internet mail (.eml, .emlx) and saved web pages (.mht), which are both MIME."""

import base64
import binascii
import quopri
import re
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from email.utils import getaddresses, parsedate_to_datetime

from stages.convert.decoding import unix_lines
from stages.convert.mail import letter
from stages.convert.mail.charsets import decode
from stages.convert.members import safe_name
from stages.convert.reading import Reading

_SHOWN = ("From", "To", "Cc", "Bcc", "Newsgroups")
_TRANSPORT = ("Message-ID", "Received", "MIME-Version", "Content-Type", "Return-Path")
_ENCODED_WORD = re.compile(r"=\?([\w-]+)(?:\*[\w-]+)?\?([bBqQ])\?([^?]*)\?=(?:\s+(?==\?))?")
_ENCODED_RUN = re.compile(f"(?:{_ENCODED_WORD.pattern})++")
_SIGNATURES = ("pgp-signature", "pkcs7-signature", "applefile")
_SUFFIXES = {"plain": "txt", "calendar": "ics", "rfc822": "eml", "jpeg": "jpg", "octet-stream": "bin"}


class _Raw(Compat32):
    """The lenient parser, with headers left as they came, 8-bit ones too. `header` decodes them."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


def parse(data: bytes, *, headers_only: bool = False) -> Message:
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if length := re.match(rb"(\d{1,12}) *\n", data):  # Apple Mail: a length, the message, then its settings
        data = data[length.end() : length.end() + int(length[1])]
    return BytesParser(policy=_Raw()).parsebytes(data, headersonly=headers_only)


def read(data: bytes, reading: Reading) -> None:
    message = parse(data)
    is_page = message.get_content_type() == "multipart/related" and not (message["To"] or message["Received"])
    reading.document.format = "mht" if is_page and not message["Message-ID"] else "eml"
    if any(name in message for name in _TRANSPORT):
        fields = [(name, header(message, name)) for name in _SHOWN]
    else:  # a memo that someone typed, all of whose fields matter
        typed = [(name, value) for name, value in message.items() if name.lower() not in ("subject", "date")]
        fields = [(name, _decoded(value, "")) for name, value in typed]
    letter.add_envelope(header(message, "Subject"), [*fields, ("Date", date_of(message))], reading)
    if reading.document.format == "eml":
        letter.add_facts(
            reading,
            ", ".join(_people(message, "From")),
            _people(message, "To", "Cc", "Bcc"),
            date_of(message),
            header(message, "Message-ID"),
            header(message, "References") + header(message, "In-Reply-To"),
        )
    _Parts(reading).read(message)


def read_signed(data: bytes, reading: Reading, name: str = "") -> None:
    """Read the body and attachments inside an S/MIME wrapper. The signature is not verified."""
    from asn1crypto.cms import ContentInfo

    if data.startswith(b"\x30"):  # PKCS #7; otherwise Outlook has kept a clear-signed mail as it came
        try:
            wrapper = ContentInfo.load(data)
            if wrapper["content_type"].native != "signed_data":
                letter.report_encrypted(reading)
                return
            data = wrapper["content"]["encap_content_info"]["content"].native or b""
        except (ValueError, TypeError):
            reading.problem("The signed or encrypted part of the mail is damaged", "Save the mail again")
            return
    if name and not name.lower().startswith("smime."):  # a signed file, such as contract.pdf.p7m
        letter.attach(name.removesuffix(".p7m"), data, reading)
    else:
        _Parts(reading).read(parse(data))


def header(message: Message, name: str) -> str:
    return ", ".join(_decoded(value, _charset(message)) for value in message.get_all(name, []))


def _people(message: Message, *names: str) -> list[str]:
    """A list is split before it is decoded, since a name may hold a comma. A malformed one stays whole."""
    people = []
    for value in (value for name in names for value in message.get_all(name, [])):
        pairs = getaddresses([" ".join(value.split())])
        is_sound = all("@" in address for _, address in pairs)
        people += [letter.person(*pair) for pair in pairs] if is_sound else value.split(";")
    return [_decoded(person, _charset(message)) for person in people]


def date_of(message: Message) -> str:
    """The mail's date in ISO form, in the sender's own time zone."""
    written = header(message, "Date")
    try:
        return parsedate_to_datetime(written).strftime("%Y-%m-%d %H:%M %z").strip()
    except (ValueError, OverflowError):
        return written


class _Parts:
    """Reads the bodies in order, and then hands on the attachments."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._attachments: list[tuple[Message, bool]] = []

    def read(self, message: Message) -> None:
        self._visit(message)
        for number, (part, in_body) in enumerate(self._attachments, 1):
            if content := _content(part):
                letter.attach(self._name(part, number), content, self._reading, in_body=in_body)

    def _visit(self, part: Message, related: bool = False) -> None:
        kind = part.get_content_type()
        if kind == "multipart/encrypted":
            letter.report_encrypted(self._reading)
        elif kind.endswith("pkcs7-mime") or _filename(part).lower() == "smime.p7m":
            read_signed(_content(part), self._reading, _decoded(_filename(part), _charset(part)))
        elif any(type(defect).__name__ == "CloseBoundaryNotFoundDefect" for defect in part.defects):
            self._reading.problem("The mail is cut short", "Save it again from your mail program")
            self._visit_children(part)
        elif kind.startswith("multipart/") and part.is_multipart():
            self._visit_children(part)
        elif kind in ("message/delivery-status", "message/disposition-notification"):
            letter.add_body(self._reading, plain=self._text(part))
        elif _is_body(part) and kind == "text/html":
            letter.add_body(self._reading, html=self._text(part))
        elif _is_body(part):
            letter.add_body(self._reading, plain=self._text(part))
        elif not kind.endswith(_SIGNATURES) and not (related and _is_page_resource(kind)):
            self._attachments.append((part, related))

    def _visit_children(self, parent: Message) -> None:
        children = _children(parent)
        if parent.get_content_subtype() != "alternative":
            for child in children:
                self._visit(child, related=parent.get_content_subtype() == "related")
            return
        bodies = {child.get_content_type(): child for child in children if _is_body(child)}
        plain, html = bodies.get("text/plain"), bodies.get("text/html")
        first = len(self._reading.blocks)
        for child in children:
            if child is not plain and child is not html:
                self._visit(child)
        letter.add_body(self._reading, plain=self._text(plain), html=self._text(html), first=first)

    def _text(self, part: Message | None) -> str:
        if part is None:
            return ""
        text = decode(_content(part), _charset(part))
        if str(part.get_param("format")).lower() == "flowed":
            joiner = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = _unflowed(text, joiner)
        return text

    def _name(self, part: Message, number: int) -> str:
        name = _decoded(_filename(part), _charset(part)).replace("\\", "/").rpartition("/")[2]
        if not name and part.get_content_type() == "message/rfc822":
            subject = header(parse(_content(part), headers_only=True), "Subject")
            name = subject and f"{safe_name(subject).lstrip('.')}.eml"
        subtype = part.get_content_subtype()
        return " ".join(name.split()) or f"attachment-{number}.{_SUFFIXES.get(subtype, subtype[-20:])}"


def _unflowed(text: str, joiner: str) -> str:
    """A line that ends in a space goes on in the next, if that is quoted as deeply (RFC 3676)."""
    pieces: list[str] = []
    open_depth = None
    for line in unix_lines(text).split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if depth == open_depth and words not in ("", "-- "):
            pieces[-1] = pieces[-1][:-1] + joiner
            pieces.append(words)
        else:
            pieces.append(f"\n{line}")
        open_depth = depth if words.endswith(" ") and words != "-- " else None
    return "".join(pieces)[1:]


def _children(part: Message) -> list[Message]:
    return [child for child in part.get_payload() if isinstance(child, Message)]


def _is_body(part: Message) -> bool:
    """Whether a part is body text. A multipart whose boundary never appears counts as text too."""
    if part.is_multipart() or part.get_content_disposition() == "attachment":
        return False
    kind = part.get_content_type()
    return kind.startswith("multipart/") or (
        kind in ("text/plain", "text/html", "text/enriched") and not _filename(part)
    )


def _is_page_resource(kind: str) -> bool:
    return (
        kind.endswith(("css", "javascript", "svg+xml", "icon", "webp", "x-mso", "officetheme"))
        or "font" in kind
    )


def _filename(part: Message) -> str:
    try:
        return part.get_filename("")
    except (ValueError, LookupError, TypeError):  # a malformed RFC 2231 parameter
        return ""


def _charset(part: Message) -> str:
    found = re.search(
        r"""charset\s*=\s*(?:3D)?["']?([\w.:-]+)""", part.get("Content-Type", ""), re.IGNORECASE
    )
    return found[1] if found else ""


def _content(part: Message) -> bytes:
    transfer = part.get("Content-Transfer-Encoding", "").strip().lower()
    if part.is_multipart():  # a message within the message
        content = b"\n".join(child.as_bytes(policy=_Raw(max_line_length=0)) for child in _children(part))
        return _from_base64(content) if transfer == "base64" and b":" not in content else content
    if transfer:
        part.replace_header("Content-Transfer-Encoding", transfer)
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _decoded(value: str, charset: str) -> str:
    if not value.isascii() or "\x1b" in value:
        value = decode(value.encode("utf-8", "surrogateescape"), charset)

    def decode_run(run: re.Match[str]) -> str:
        """Some programs split a character over two words, so neighbours are decoded together."""
        pieces: list[tuple[str, bytes]] = []
        for encoding, method, payload in _ENCODED_WORD.findall(run[0]):
            raw = payload.encode()
            raw = _from_base64(raw) if method in "bB" else quopri.decodestring(raw, header=True)
            if pieces and pieces[-1][0] == encoding:
                raw = pieces.pop()[1] + raw
            pieces.append((encoding, raw))
        return "".join(decode(raw, encoding) for encoding, raw in pieces)

    return _ENCODED_RUN.sub(decode_run, value)


def _from_base64(payload: bytes) -> bytes:
    try:
        return base64.b64decode(payload + b"==")
    except binascii.Error:
        return payload
