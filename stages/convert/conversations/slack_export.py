"""Slack's export as a zip file. A member is read alone, so each day is given what only other files know."""

import io
import json
import re
import zipfile
import zlib
from contextlib import suppress
from typing import Any

from stages.convert.archive import zip as plain_zip
from stages.convert.archive.unpacking import Unpacking, chunks_of
from stages.convert.conversations.slack import Message, messages_of, name_of
from stages.convert.conversations.turns import parse_json
from stages.convert.reading import Reading

_DAY = re.compile(r"(.+)/\d{4}-\d\d-\d\d\.json")
_MENTION = re.compile(r"<([@#])(\w+)(?:\|[^<>]*)?>")
_LISTS = ("users.json", "org_users.json", "channels.json", "groups.json")


def read(data: bytes, reading: Reading) -> None:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if any(map(_DAY.fullmatch, archive.namelist())):
        with suppress(zipfile.BadZipFile, zlib.error, RuntimeError):  # damaged, encrypted or oddly packed
            _unpack(archive, reading)
            return
    # The zip reader keeps what it can of such a file, and says what it could not.
    reading.document.format, reading.document.members = "zip", []
    plain_zip.read(data, reading)


def _unpack(archive: zipfile.ZipFile, reading: Reading) -> None:
    entries = sorted((one for one in archive.infolist() if not one.is_dir()), key=lambda one: one.filename)
    unpacking = Unpacking(reading)
    unpacking.expect([entry.file_size for entry in entries])
    named = zip(plain_zip.names_of(entries), entries, strict=True)
    files = [(path, entry) for path, entry in named if unpacking.admits(path, entry.file_size)]
    names: dict[str, str] = {}
    for path, entry in files:
        if path in _LISTS:
            names |= _names(parse_json(archive.read(entry).decode(errors="replace")))
    openings: dict[str, dict[str, str]] = {}  # by channel, and by the time at which the thread began
    for path, entry in files:
        day = _DAY.fullmatch(path)
        if day and (messages := messages_of(archive.read(entry).decode(errors="replace"))):
            for message in messages:
                _complete(message, names, openings.setdefault(day[1], {}))
            unpacking.add(path, [json.dumps(messages).encode()])
        else:
            with archive.open(entry) as stream:
                unpacking.add(path, chunks_of(stream))


def _names(listed: Any) -> dict[str, str]:
    """Of people or channels, by id."""
    return {
        str(one.get("id")): name_of(one.get("profile") or {}) or name_of(one)
        for one in (listed if isinstance(listed, list) else ())
        if isinstance(one, dict)
    }


def _complete(message: Message, names: dict[str, str], openings: dict[str, str]) -> None:
    """Fill in names and the thread's first message, in the fields that Slack has for them."""

    def named(mention: re.Match[str]) -> str:
        return f"<{mention[1]}{mention[2]}|{names[mention[2]]}>" if mention[2] in names else mention[0]

    message["text"] = _MENTION.sub(named, message.get("text") or "")
    if name := names.get(message.get("user", "")):
        message["user_profile"] = {"real_name": name}
    if message.get("thread_ts") == message["ts"]:
        openings[message["ts"]] = message["text"]
    elif opening := openings.get(message.get("thread_ts", "")):
        message["root"] = {"text": opening}
