"""What our own code and rule files say, comments apart, and what each module imports and reads.

The source is scanned with regular expressions, since parsing it all would add a second to a first digest.
A test checks them against Python's own parser.
"""

import json
import os
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct

import stages
from memorise.build.pipeline import python_files
from memorise.store.files import Stamp, stamp_of
from memorise.store.records import read_if_sound, write_record
from stages.common.codec import content_hash
from stages.common.rulebook import Rules, path_of

T = TypeVar("T")
_ROOT = os.path.dirname(os.path.dirname(os.path.abspath(stages.__file__)))
_LONG_STRING = r'"""(?:[^"\\]++|\\.|"(?!""))*+"""' + r"|'''(?:[^'\\]++|\\.|'(?!''))*+'''"
_SHORT_STRING = r'"(?:[^"\\]++|\\.)*+"' + r"|'(?:[^'\\]++|\\.)*+'"
_SPACE = r"(?:\s++|#[^\n]*+)*+"
# A string, which is kept, or what does not count: a docstring, a comment, an empty line.
_STRING_OR_REMARK = (
    rf"(?s)\A{_SPACE}(?:r?(?:{_LONG_STRING}))?{_SPACE}|(:)(?= *[#\n]){_SPACE}r?(?:{_LONG_STRING})"
    rf"|({_LONG_STRING}|{_SHORT_STRING})|\n *+(?:#[^\n]*+)?(?=\n)|  #[^\n]*+|#[^\n]*+"
)
_IMPORT = r"(?m)^ *(?:from ([\w.]+) )?import (\([^)]*\)|.*)"
_RULE = r"""rules\[["'](\w+)["']\](?:\[["'](\w+)["']\])?"""


class Module(Struct, array_like=True):
    hash: str
    imports: list[str]  # `from a import b` gives "a.b"
    rules: list[str]  # the rule files that it reads, or single keys as file.key


class _Scanned(Struct):
    modules: dict[str, tuple[Stamp, Module]] = {}
    rules: dict[str, tuple[Stamp, dict[str, str]]] = {}


class Code:
    """What is found in a file is kept in `cache` until the file changes."""

    def __init__(self, cache: str | None = None) -> None:
        self._cache = cache
        self._scanned = (cache and read_if_sound(cache, _Scanned)) or _Scanned()
        self._checked: set[str] = set()
        self._changed = False

    @cached_property
    def paths(self) -> dict[str, str]:
        """The file of each module and package of `stages`."""
        paths = {}
        for path in python_files(os.path.join(_ROOT, "stages")):
            name = path[len(_ROOT) + 1 : -len(".py")].replace(os.sep, ".")
            paths[name.removesuffix(".__init__")] = path
        return paths

    def module(self, name: str) -> Module:
        return self._current(self._scanned.modules, name, self.paths[name], lambda: scan(self.paths[name]))

    def reached_from(self, names: Iterable[str]) -> dict[str, Module]:
        """These modules, and all of ours that they import, directly or not."""
        found: dict[str, Module] = {}
        pending = list(names)
        while pending:
            name = pending.pop()
            name = name if name in self.paths else name.rpartition(".")[0]
            if name in self.paths and name not in found:
                found[name] = self.module(name)
                pending += [other for other in found[name].imports if other.startswith("stages.")]
        return found

    def rule_hashes(self, file: str, rules: Rules) -> dict[str, str]:
        """A hash of the value of each key of a rule file."""
        if file in rules.overrides:
            return _hashes(rules[file])
        return self._current(self._scanned.rules, file, path_of(file), lambda: _hashes(rules[file]))

    def save(self) -> None:
        if self._cache and self._changed:
            write_record(self._cache, self._scanned)

    def _current(self, known: dict[str, tuple[Stamp, T]], name: str, path: str, look: Callable[[], T]) -> T:
        if path not in self._checked:
            stamp = stamp_of(os.stat(path))
            if name not in known or known[name][0] != stamp:
                known[name], self._changed = (stamp, look()), True
            self._checked.add(path)
        return known[name][1]


def scan(path: str) -> Module:
    with open(path, encoding="utf-8") as file:
        code = without_remarks(file.read())
    imports = {
        f"{package}.{name.split()[0]}".lstrip(".")
        for package, names in re.findall(_IMPORT, code)
        for name in names.strip("()").split(",")
        if name.strip()
    }
    rules = {f"{file}.{key}".rstrip(".") for file, key in re.findall(_RULE, code)}
    return Module(short_hash(code), sorted(imports), sorted(rules))


def without_remarks(source: str) -> str:
    return re.sub(_STRING_OR_REMARK, lambda found: found[1] or found[2] or "", source).strip()


def short_hash(value: object) -> str:
    """Long enough to tell one version of something from another."""
    return content_hash(json.dumps(value, default=str).encode())[:12]


def _hashes(values: dict[str, Any]) -> dict[str, str]:
    return {key: short_hash(value) for key, value in values.items()}
