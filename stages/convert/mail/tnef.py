"""The winmail.dat in which Outlook wraps a mail's rich body and its attachments."""

import logging

from tnefparse import TNEF

from stages.convert.mail import letter
from stages.convert.mail.charsets import decode
from stages.convert.reading import Reading

logging.getLogger("tnefparse").addHandler(logging.NullHandler())  # or it prints every property it skips


def read(data: bytes, reading: Reading) -> None:
    wrapper = TNEF(data)

    def text(value: str | bytes | None) -> str:
        decoded = decode(value, wrapper.codepage or "") if isinstance(value, bytes) else value
        return (decoded or "").rstrip("\0")

    if wrapper.body or wrapper.htmlbody:
        letter.add_body(reading, plain=text(wrapper.body), html=text(wrapper.htmlbody))
    elif rich_text := wrapper.rtfbody:
        letter.add_rich_text(rich_text, reading)
    for number, attachment in enumerate(wrapper.attachments, 1):
        letter.attach(text(attachment.long_filename()) or f"attachment-{number}", attachment.data, reading)
