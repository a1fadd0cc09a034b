"""The rules: the YAML files of `rules/`, with a user's overrides laid over them."""

import contextlib
import marshal
import os
import re
import sys
from collections.abc import Mapping
from functools import cache
from typing import Any

from stages.common.errors import UsageError

_STAGES = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_PACKAGED = os.path.join(_STAGES, "rules")
FOLDER = _PACKAGED if os.path.isdir(_PACKAGED) else os.path.join(os.path.dirname(_STAGES), "rules")

_KIND_NAMES = {
    bool: "true or false",
    int: "a number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "a mapping",
}


class Rules:
    """`rules["limits"]` is `limits.yaml`, read on first use. Never change what it returns.

    Instances hash by identity, so `functools.cache` can keep what is compiled from them.

    Overrides are `{file: {key: value}}`. Mappings merge, anything else replaces, and `key+` adds to a
    list. A key must exist already, except below the keys that a file lists as `extensible`.
    Keys listed in `retired.yaml` are accepted and ignored.
    """

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        self.overrides = dict(overrides or {})
        self._ignored: list[str] = []  # the retired keys among the overrides
        for key in _shipped("retired") if self.overrides else ():
            kept = _without(self.overrides, key.split("."))
            if kept != self.overrides:
                self.overrides = kept
                self._ignored.append(key)
        self._merged: dict[str, dict[str, Any]] = {}

    def __getitem__(self, name: str) -> dict[str, Any]:
        if name not in self._merged:
            shipped = _shipped(name)
            extensible = {f"{name}.{key}" for key in shipped.get("extensible", ())}
            self._merged[name] = _merge(shipped, self.overrides.get(name, {}), name, extensible)
        return self._merged[name]

    def check(self) -> None:
        """Raise UsageError, naming the key and what was expected, if an override is wrong."""
        for key in self._ignored:
            _warn_retired(key)
        for name in self.overrides:
            if not os.path.isfile(path_of(str(name))):
                known = sorted(file.removesuffix(".yaml") for file in os.listdir(FOLDER) if ".yaml" in file)
                raise UsageError(f"rules.{name}: no such rule file; expected one of {', '.join(known)}")
            self[name]


def compile_rule(pattern: object, where: str, flags: int = 0) -> re.Pattern[str]:
    """A regular expression that a user may have written."""
    try:
        return re.compile(pattern, flags)  # type: ignore[call-overload,no-any-return]
    except (re.error, TypeError) as error:
        raise UsageError(f"rules.{where}: expected a regular expression, not {pattern!r} ({error})") from None


def path_of(name: str) -> str:
    return os.path.join(FOLDER, f"{name}.yaml")


def load_yaml(text: str | bytes) -> Any:
    import yaml

    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def _shipped(name: str) -> dict[str, Any]:
    """Parsing YAML would be the slowest part of starting, so the result is kept as Python keeps bytecode."""
    with open(path_of(name), "rb") as file:
        text = file.read()
    kept = os.path.join(FOLDER, "__pycache__", f"{name}.{sys.implementation.cache_tag}.marshal")
    with contextlib.suppress(OSError, EOFError, ValueError, TypeError), open(kept, "rb") as file:
        source, parsed = marshal.loads(file.read())
        if source == text:
            return dict(parsed)
    parsed = dict(load_yaml(text))
    if not sys.dont_write_bytecode:
        with contextlib.suppress(OSError, ValueError):
            os.makedirs(os.path.dirname(kept), exist_ok=True)
            with open(partial := f"{kept}.{os.getpid()}", "wb") as written:
                written.write(marshal.dumps((text, parsed)))
            os.replace(partial, kept)
    return dict(parsed)


@cache  # once is enough, though a command may load its configuration several times
def _warn_retired(key: str) -> None:
    import logging

    reason = _shipped("retired")[key]
    logging.getLogger("memorise").warning("rules.%s no longer has an effect: %s. Remove it.", key, reason)


def _without(overrides: dict[str, Any], path: list[str]) -> dict[str, Any]:
    """A copy of `overrides` that lacks the key at `path`, also where it is written as `key+`."""
    key, *below = path
    if not below:
        return {name: value for name, value in overrides.items() if name not in (key, f"{key}+")}
    if not isinstance(overrides.get(key), dict):
        return overrides
    return overrides | {key: _without(overrides[key], below)}


def _check_like(shipped: Any, override: Any, where: str) -> None:
    expected = _KIND_NAMES.get(type(shipped))
    if expected and expected != _KIND_NAMES.get(type(override)):
        raise UsageError(f"rules.{where}: expected {expected}, not {override!r}")
    if expected == "a number" and override < 0 <= shipped:
        raise UsageError(f"rules.{where}: expected a number from 0, not {override!r}")
    if expected == "a list" and len(set(map(type, shipped))) == 1:
        for number, item in enumerate(override):
            _check_like(shipped[0], item, f"{where}[{number}]")


def _merge(shipped: Any, override: Any, where: str, extensible: set[str]) -> Any:
    if not isinstance(shipped, dict):
        _check_like(shipped, override, where)
        return override
    if not isinstance(override, dict):
        raise UsageError(f"rules.{where}: expected a mapping of keys to values, not {override!r}")
    merged = dict(shipped)
    numbered = {str(key): key for key in shipped if isinstance(key, int)}  # overrides travel as JSON
    for given, value in override.items():
        written = numbered.get(given, given)
        key = written if written in shipped else str(written).removesuffix("+")
        if key in shipped:
            value = _merge(shipped[key], value, f"{where}.{key}", extensible)
            merged[key] = merged[key] + value if key != written and isinstance(value, list) else value
        elif where in extensible or not shipped:
            merged[key] = value
        else:
            known = ", ".join(list(map(str, shipped))[:30])
            raise UsageError(f"rules.{where}.{key}: no such key; expected one of {known}")
    return merged
