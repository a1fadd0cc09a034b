"""What every kind of mail shows: its subject, its envelope and its body."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from stages.common.document import Block, Span
from stages.common.mail import Mail
from stages.convert.decoding import unix_lines
from stages.convert.mail.history import mark_roles
from stages.convert.reading import Reading
from stages.convert.text.markdown import PlainText
from stages.convert.web.html import add_page

_WORD = re.compile(r"[^\W_]{2,}")
_LINK = re.compile(r"(?:https?|mailto|cid):\S+|\[image:[^\]]{0,200}\]")
_ENVELOPE = ("From", "To", "Cc", "Bcc", "Newsgroups", "Date")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MESSAGE_ID = re.compile(r"<\s*([^<>\s]+)\s*>")


def add_facts(
    reading: Reading, sender: str, recipients: Iterable[str], date: str, message_id: str, earlier: str
) -> None:
    """`earlier` is the References header, followed by In-Reply-To."""
    ids = _MESSAGE_ID.findall(earlier)
    reading.document.mail = Mail(
        " ".join(sender.split()),
        list(dict.fromkeys(filter(None, (" ".join(one.split()) for one in recipients)))),
        date if _DATE.match(date) else "",
        message_id=next(iter(_MESSAGE_ID.findall(message_id)), message_id.strip()),
        replies_to=list(dict.fromkeys(reversed(ids)))[::-1],
    )


def person(name: str, address: str) -> str:
    return f"{name} <{address}>" if name and address and name != address else name or address


def add_envelope(subject: str, fields: Iterable[tuple[str, str]], reading: Reading) -> None:
    if subject := " ".join(subject.split()):
        reading.blocks.append(Block("heading", [Span(subject)], level=1))
        reading.document.title = reading.document.title or subject
    for name, value in fields:
        if value := " ".join(value.split()):
            reading.blocks.append(
                Block("item", [Span(f"{name}: {value}")], role="envelope" if name in _ENVELOPE else "")
            )


def add_body(reading: Reading, *, plain: str = "", html: str = "", first: int | None = None) -> None:
    """Add a body that comes in one or both forms. HTML has the tables and fonts, so it is preferred.

    `first` is the block at which another form of it, already read, starts.
    """
    first = len(reading.blocks) if first is None else first
    if plain.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
        report_encrypted(reading)
        plain, html = plain.partition("-----END PGP MESSAGE-----")[2], ""
    if html.strip():
        with _marking_roles(reading):
            add_page(unix_lines(html), reading)
    shown = {word for block in reading.blocks[first:] for word in _words(block)}
    first_plain = len(reading.blocks)
    with _marking_roles(reading):
        # Blank lines keep the dashes above a signature out of the paragraphs around them.
        PlainText(unix_lines(plain).replace("\n-- \n", "\n\n-- \n\n"), reading).read()
    if first_plain > first:  # the two forms should say the same, but do not always
        plain_blocks = reading.blocks[first_plain:]
        reading.blocks[first_plain:] = [block for block in plain_blocks if _says_more(_words(block), shown)]
    for block in reading.blocks[first:]:
        block.line = None  # the lines of a decoded body are not those of the file


@contextmanager
def _marking_roles(reading: Reading) -> Iterator[None]:
    first = len(reading.blocks)
    yield
    if reading.document.format != "mht":
        mark_roles(reading.blocks[first:], reading)


def report_encrypted(reading: Reading) -> None:
    reading.problem("The mail is encrypted", "Save a decrypted copy from your mail program", "password")


def _words(block: Block) -> set[str]:
    text = _LINK.sub("", block.text).casefold()
    unmarked = re.sub(r"~~|\^", "", text)  # as the plain form has struck and raised text
    return set(_WORD.findall(f"{text} {unmarked}"))


def _says_more(words: set[str], shown: set[str]) -> bool:
    new = len(words - shown)
    return new > 1 and new * 4 > len(words)


def add_rich_text(rtf: bytes, reading: Reading) -> None:
    from stages.convert.office import rtf as reader

    with _marking_roles(reading):
        reader.read(rtf, reading)


def attach(name: str, data: bytes, reading: Reading, *, in_body: bool = False) -> None:
    """Add an attachment as a member. A picture shown in the body goes to OCR as part of the mail instead."""
    if in_body and data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        reading.scan(data, incidental=True)
    else:
        reading.blocks.append(Block("item", [Span(f"Attachment: {name}")]))
        reading.member(name, data)
        if reading.document.mail:
            reading.document.mail.attachments.append(name)
