"""A chat that WhatsApp exported as text. The phone's system and language decide how dates are written."""

import re
from datetime import datetime

from stages.convert.conversations.turns import Turn, add_turns
from stages.convert.reading import Reading

# iOS: "[12/03/2025, 18:04:11] Ana: ...". Android: "3/12/25, 6:04 PM - Ana: ...". A notice has no speaker.
_MESSAGE = re.compile(
    r"""^[\u200e\u200f]*(?P<ios>\[)?
    (?P<date>(\d{1,4})[./-]\ ?(\d\d?)[./-]\ ?(\d{1,4}))\.?(?P<comma>,)?\ (?:(?:à|um|om|kl\.)\ )?
    (?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.]\d\d)?(?:\s?(?P<half>[ap])\.?\s?m\.?)?
    (?(ios)\]|\ [-–])\ (?:(?P<speaker>[^:\n"“]{1,60}):(?:\ |$))?""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_SURE_SIGN = re.compile("\u200e|<Media omitted>|end-to-end encrypt")
_PROGRAM = re.compile(r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL)\b|[\[=/]|^[a-z][a-z\d_.-]*$")
_LEVELS = {"debug", "info", "warning", "error"}


def read(text: str, reading: Reading) -> bool:
    text = text.lstrip().replace("\xa0", " ")
    messages = list(_MESSAGE.finditer(text))
    if not messages or messages[0].start():
        return False
    # A message may hold lines that were pasted from another kind of phone.
    messages = [message for message in messages if message["ios"] == messages[0]["ios"]]
    times = _times(messages, reading) if _is_chat(messages, text) else None
    if not times:
        return False
    ends = [*(message.start() for message in messages[1:]), len(text)]
    turns = (
        Turn((message["speaker"] or "").lstrip("~\u200e\u202f "), text[message.end() : end], when)
        for message, end, when in zip(messages, ends, times, strict=True)
    )
    add_turns(turns, reading)
    return True


def _is_chat(messages: list[re.Match[str]], text: str) -> bool:
    """A program's log can have the same shape, with levels or modules in place of people."""
    speakers = [message["speaker"] for message in messages if message["speaker"]]
    if _SURE_SIGN.search(text):
        return bool(speakers)
    first, names = messages[0], set(speakers)
    if len(first[3]) == 4 and not first["comma"]:
        return False
    is_log = any(_PROGRAM.search(name) or name.lower() in _LEVELS for name in names)
    return len(names) > 1 and len(speakers) * 2 > len(messages) and not is_log


def _times(messages: list[re.Match[str]], reading: Reading) -> list[datetime] | None:
    """Day or month first: whichever gives real dates throughout, and then whichever keeps them in order."""
    day_first = reading.rules["entities"]["day_first"] or "." in messages[0]["date"]
    readings = [times for order in (day_first, not day_first) if (times := _read_as(messages, order))]
    if len(readings) < 2 or readings[0] == readings[1] or "." in messages[0]["date"]:
        return next(iter(readings), None)
    usual, other = (sum(map(datetime.__gt__, times, times[1:])) for times in readings)
    if usual == other:
        reading.problem(
            f"The chat does not show whether dates such as {messages[0]['date']} start with the day or the "
            f"month, and the {'day' if day_first else 'month'} was assumed",
            f"If that is wrong, set `rules: {{entities: {{day_first: {str(not day_first).lower()}}}}}` "
            "in memorise.yaml",
            "unsupported",
        )
    return readings[other < usual]


def _read_as(messages: list[re.Match[str]], day_first: bool) -> list[datetime] | None:
    try:
        return [_time(message, day_first) for message in messages]
    except ValueError:
        return None


def _time(message: re.Match[str], day_first: bool) -> datetime:
    first, second, third, hour, minute = map(int, message.group(3, 4, 5, "hour", "minute"))
    if message["half"]:
        hour = hour % 12 + 12 * (message["half"].lower() == "p")
    if len(message[3]) == 4:
        return datetime(first, second, third, hour, minute)
    day, month = (first, second) if day_first else (second, first)
    return datetime(third + 2000 * (third < 100), month, day, hour, minute)
