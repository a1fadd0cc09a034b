"""An mbox mailbox. Each message is a member, so when a mail arrives only that one is converted."""

import re
from collections.abc import Iterator
from email.message import Message
from itertools import chain, islice, pairwise

from stages.convert.archive.unpacking import Unpacking
from stages.convert.mail import mime
from stages.convert.members import dated_name
from stages.convert.reading import Reading

# A body's own "From " at the start of a line should be escaped, but is not always. So a separator has a
# time and a header after it. Thunderbird's may be bare, and then two headers must follow.
_SEPARATOR = re.compile(
    rb"From \S* +[^\n]*\d:\d\d[^\n]*\n(?=>?[!-9;-~]+[: ])"
    rb"|From [ -]*\r?\n(?=[\w-]+:.*\n(?:[ \t].*\n)*[\w-]+:)"
)
# Thunderbird keeps a deleted mail until the folder is compacted, with a bit set in one of these headers.
_DELETED_BITS = {"X-Mozilla-Status": 0x0008, "X-Mozilla-Status2": 0x00200000}


def read(data: bytes, reading: Reading) -> None:
    messages = _messages(data if b"\n" in data else data.replace(b"\r", b"\n"))  # as on old Macs
    first = list(islice(messages, 2))
    if len(first) == 1 and not _is_deleted(_headers(first[0])):  # many programs save a single mail this way
        mime.read(first[0], reading)
        return
    unpacking, deleted = Unpacking(reading), 0
    for message in chain(first, messages):
        headers = _headers(message)
        if _is_deleted(headers):
            deleted += 1
        else:
            name = dated_name(mime.date_of(headers), mime.header(headers, "Subject"))
            unpacking.add(f"{name}.eml", [message])
    if deleted:
        cause = f"Messages that are marked as deleted were left out ({deleted:,})"
        reading.problem(cause, "Nothing needs doing; compacting the folder removes them", "empty")


def _headers(message: bytes) -> Message:
    return mime.parse(re.split(rb"\n\r?\n", message, maxsplit=1)[0], headers_only=True)


def _is_deleted(headers: Message) -> bool:
    """X-Status is the same mark as mutt and Dovecot write it."""
    return bool(re.fullmatch("[AFT]*D[AFT]*", headers.get("X-Status", "").strip())) or any(
        re.fullmatch("[0-9A-Fa-f]+", flags := headers.get(name, "").strip()) and int(flags, 16) & bit
        for name, bit in _DELETED_BITS.items()
    )


def _messages(data: bytes) -> Iterator[bytes]:
    starts = sorted({data.find(b"From "), *(found.start() + 1 for found in re.finditer(rb"\nFrom ", data))})
    separators = [found for start in starts if (found := _SEPARATOR.match(data, start))]
    for separator, following in pairwise([*separators, None]):
        if separator:
            message = data[separator.end() : following.start() if following else None]
            # Trailing blank lines are dropped, so that a message's hash stays when another is appended.
            yield re.sub(rb"\n>(>*From )", rb"\n\1", message.rstrip(b"\r\n") + b"\n")
