"""One day of a channel in Slack's export: a JSON list of messages."""

import html
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from textwrap import shorten
from typing import Any

from stages.convert.conversations.turns import Turn, add_turns, parse_json
from stages.convert.reading import Reading

Message = dict[str, Any]

_TIMESTAMP = re.compile(r"\d{9,10}\.\d{6}")
_MARKUP = re.compile(r"<([@#!]|(?=\w+:))([^<>|]+)(?:\|([^<>]*))?>")
_SUPERSEDED = ("message_changed", "message_deleted")  # the log of edits; a message has its latest text
_LONGEST_OPENING = 80  # characters of a thread's first message that name the thread


def read(text: str, reading: Reading) -> bool:
    if not (messages := messages_of(text)):
        return False
    names = {one.get("user", ""): name_of(one["user_profile"]) for one in messages if one.get("user_profile")}
    live = [message for message in messages if message.get("subtype") not in _SUPERSEDED]
    by_time = {message["ts"]: message for message in live}
    turns = []
    # Within a day the channel's own messages come first, and then each thread.
    for message in sorted(live, key=lambda one: (_time(one).date(), one.get("thread_ts") or "", _time(one))):
        thread = ""
        if started := message.get("thread_ts"):
            opening = _said(by_time.get(started) or message.get("root") or {}, names)
            thread = f"Thread: {shorten(opening, _LONGEST_OPENING, placeholder='…') or 'begun earlier'}"
        turns.append(Turn(_speaker(message, names), _said(message, names), _time(message), thread))
    add_turns(turns, reading)
    return True


def messages_of(text: str) -> list[Message]:
    """Empty unless the whole text is a list of Slack's messages."""
    found = parse_json(text)
    is_slack = isinstance(found, list) and all(
        isinstance(one, dict) and one.get("type") == "message" and _TIMESTAMP.fullmatch(str(one.get("ts")))
        for one in found
    )
    return found if is_slack else []


def name_of(profile: Mapping[str, Any]) -> str:
    return str(profile.get("real_name") or profile.get("display_name") or profile.get("name") or "")


def _time(message: Message) -> datetime:
    return datetime.fromtimestamp(float(message["ts"]), UTC)


def _speaker(message: Message, names: Mapping[str, str]) -> str:
    user = message.get("user") or ""
    bot = message.get("username") or name_of(message.get("bot_profile") or {})
    return names.get(user) or bot or user


def _said(message: Message, names: Mapping[str, str]) -> str:
    def spelt_out(markup: re.Match[str]) -> str:
        sign, target, label = markup.groups()
        if sign == "@":
            return names.get(target) or label or f"@{target}"
        if sign:
            return f"#{label or target}" if sign == "#" else label or f"@{target}"
        return f"{label} ({target})" if label and label not in target else label or target

    # `blocks` says the same as `text`, except in an app's message, whose `text` is only the notification.
    blocks = [block for block in message.get("blocks") or () if block.get("type") != "rich_text"]
    parts = [message.get("text") or "", *_texts(blocks if message.get("text") else message.get("blocks"))]
    for attachment in message.get("attachments") or ():
        parts += list(_texts(attachment)) or [attachment.get("fallback") or ""]
    parts += [f"(file: {file['name']})" for file in message.get("files") or () if file.get("name")]
    return html.unescape(_MARKUP.sub(spelt_out, "\n".join(dict.fromkeys(filter(None, parts)))))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if isinstance(item, str) and key in ("pretext", "title", "text", "value"):
                yield item
            elif key != "message_blocks":  # a shared message's text once more
                yield from _texts(item)
