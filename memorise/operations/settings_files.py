"""Changing one entry of another program's settings, so that every other byte stays as it was.

Each function raises ValueError if the text is not what it should be.
"""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

ServerSettings = Mapping[str, Any]
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    """Where a `"name": value` stands in a JSON text."""

    name: str
    start: int
    value: int
    end: int


def read_entry(text: str, key: str, name: str, *, toml: bool) -> ServerSettings | None:
    import tomllib

    settings = tomllib.loads(text) if toml else json.loads(text if text.strip() else "{}")
    if not isinstance(settings, dict) or not isinstance(settings.get(key, {}), dict):
        raise ValueError(f"{key} is not a table of servers")
    entry = settings.get(key, {}).get(name)
    if name in settings.get(key, {}) and not isinstance(entry, dict):
        raise ValueError(f"{key}.{name} is not a table")
    return entry  # type: ignore[no-any-return]


def write_entry(text: str, key: str, name: str, entry: ServerSettings | None, *, toml: bool) -> str:
    """The text with `key.name` set to `entry`, or without it if that is None."""
    crlf = "\r\n" in text and "\n" not in text.replace("\r\n", "")
    plain = text.replace("\r\n", "\n") if crlf else text
    changed = (_write_toml if toml else _write_json)(plain, key, name, entry)
    if read_entry(changed, key, name, toml=toml) != entry:
        raise ValueError(f"{key}.{name} is written in a way that cannot be changed safely")
    return changed.replace("\n", "\r\n") if crlf else changed


def _write_toml(text: str, key: str, name: str, entry: ServerSettings | None) -> str:
    import tomlkit

    settings: Any = tomlkit.parse(text)
    if entry is None:
        del settings[key][name]
    elif key not in settings:
        settings[key] = {name: entry}
    elif name in settings[key]:
        ours = settings[key][name]
        ours.update({field: value for field, value in entry.items() if ours.get(field) != value})
    else:
        settings[key][name] = entry
    return tomlkit.dumps(settings)


def _write_json(text: str, key: str, name: str, entry: ServerSettings | None) -> str:
    text = text if text.strip() else "{}\n"
    indent = found[1] if (found := re.search(r'\n([ \t]+)"', text)) else "  "
    top = _skip_space(text, 0)
    servers = [member for member in _members(text, top) if member.name == key]
    if not servers:
        return _set_member(text, top, key, {name: entry}, indent, depth=1)
    return _set_member(text, servers[-1].value, name, entry, indent, depth=2)


def _set_member(
    text: str, brace: int, name: str, value: ServerSettings | None, indent: str, depth: int
) -> str:
    """Set or delete a member of the object that opens at `brace`."""
    members = _members(text, brace)
    line = "\n" + indent * depth
    written = json.dumps({name: value}, ensure_ascii=False, indent=indent)[2 + len(indent) : -2]
    written = written.replace("\n" + indent, line)
    place = next((number for number, member in enumerate(members) if member.name == name), None)
    if place is None and members:
        return f"{text[: members[-1].end]},{line}{written}{text[members[-1].end :]}"
    if place is None:
        close = _skip_space(text, brace + 1)
        return f"{text[: brace + 1]}{line}{written}\n{indent * (depth - 1)}{text[close:]}"
    ours = members[place]
    if value is not None:
        return text[: ours.start] + written + text[ours.end :]
    if place:
        return text[: members[place - 1].end] + text[ours.end :]
    if members[1:]:
        return text[: ours.start] + text[members[1].start :]
    return text[: brace + 1] + text[_skip_space(text, ours.end) :]


def _members(text: str, brace: int) -> list[_Member]:
    members = []
    position = _skip_space(text, brace + 1)
    while text[position] != "}":
        name, after_name = _DECODER.raw_decode(text, position)
        value = _skip_space(text, _skip_space(text, after_name) + 1)
        _, end = _DECODER.raw_decode(text, value)
        members.append(_Member(name, position, value, end))
        position = _skip_space(text, end)
        if text[position] == ",":
            position = _skip_space(text, position + 1)
    return members


def _skip_space(text: str, position: int) -> int:
    found = _SPACE.match(text, position)
    return found.end() if found else position
