"""An mbox mailbox. Each message is a member, so when a mail arrives only that one is converted."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from stages.convert.archive.unpacking import Unpacking
from stages.convert.mail import mime
from stages.convert.members import safe_name
from stages.convert.reading import Reading

# A body's own "From " at the start of a line should be escaped, but is not always.
_SEPARATOR = re.compile(rb"From \S* +[^\n]*\d:\d\d[^\n]*\n(?=>?[!-9;-~]+[: ])")
_LONGEST_SUBJECT = 60


def read(data: bytes, reading: Reading) -> None:
    messages = _messages(data)
    first, second = next(messages), next(messages, None)
    if second is None:  # many programs save a single mail this way
        mime.read(first, reading)
        return
    unpacking = Unpacking(reading)
    for message in chain([first, second], messages):
        headers = mime.parse(re.split(rb"\n\r?\n", message, maxsplit=1)[0], headers_only=True)
        day = re.match(r"\d{4}-\d\d-\d\d", mime.date_of(headers))
        subject = re.sub(r'[\s<>:"|?*/\\]+', " ", mime.header(headers, "Subject"))
        name = safe_name(f"{day[0] if day else 'undated'} {subject.strip()[:_LONGEST_SUBJECT]}")
        unpacking.add(f"{name}.eml", [message])


def _messages(data: bytes) -> Iterator[bytes]:
    starts = sorted({data.find(b"From "), *(found.start() + 1 for found in re.finditer(rb"\nFrom ", data))})
    separators = [found for start in starts if (found := _SEPARATOR.match(data, start))]
    for separator, following in pairwise([*separators, None]):
        if separator:
            message = data[separator.end() : following.start() if following else None]
            # Trailing blank lines are dropped, so that a message's hash stays when another is appended.
            yield re.sub(rb"\n>(>*From )", rb"\n\1", message.rstrip(b"\r\n") + b"\n")
