"""`memorise.yaml`: a user's sources, excludes, rule overrides and stages."""

import json
import os
import re
from dataclasses import dataclass, field
from typing import Any, NoReturn

from memorise.store.files import StrPath, text_to_path
from stages.common.errors import UsageError
from stages.common.rulebook import Rules, load_yaml
from stages.common.text.decoding import decode_text

FILE_NAME = "memorise.yaml"
_FUNCTION = re.compile(r"[^\W\d]\w*(\.[^\W\d]\w*)*:[^\W\d]\w*")


@dataclass(frozen=True)
class OwnStage:
    name: str
    function: str  # "module:function"
    options: dict[str, Any]  # its keyword arguments
    files: list[str]  # what it reads beside its module


@dataclass(frozen=True)
class Config:
    path: str = ""
    sources: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    rules: Rules = field(default_factory=Rules)
    stages: list[OwnStage] = field(default_factory=list)

    @property
    def folder(self) -> str:
        return os.path.dirname(self.path)


def load_config(path: StrPath) -> Config:
    """Read and check the file. A mistake raises UsageError with the file, the key and what was expected."""
    import yaml

    path = os.path.abspath(os.path.expanduser(path))
    try:
        with open(path, "rb") as file:
            text = decode_text(file.read())
        _refuse_repeats(yaml.compose(text, yaml.SafeLoader))
        return _parse(path, load_yaml(text) or {})
    except OSError as error:
        raise UsageError(
            f"{path}: {error.strerror}. Restore it, name another with --config, or pass --no-config."
        ) from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        raise UsageError(f"{path}{line}: not valid YAML: {getattr(error, 'problem', error)}") from None
    except (ValueError, RecursionError) as error:  # a date that does not exist, an alias inside itself
        raise UsageError(f"{path}: not valid YAML: {error}. If it is meant as text, quote it.") from None
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def _refuse_repeats(node: Any) -> None:
    """PyYAML would keep the last of two equal keys, and so drop an `exclude` without a word."""
    if node is None or node.id == "scalar":
        return
    seen = set()
    for item in node.value:
        if node.id == "mapping":
            key, item = item
            if str(key.value) in seen:
                raise UsageError(
                    f"{key.value}: given again on line {key.start_mark.line + 1}; expected it once"
                )
            seen.add(str(key.value))
        _refuse_repeats(item)


def _parse(path: str, written: Any) -> Config:
    keys = _mapping(written, "the top level", ("sources", "exclude", "rules", "stages"))
    folder = os.path.dirname(path)
    overrides = _mapping(keys.get("rules") or {}, "rules")
    for name in ("ocr", "bijoy"):  # YAML reads a bare `off` as false
        if isinstance(overrides.get(name), dict) and overrides[name].get("mode") is False:
            overrides[name]["mode"] = "off"
    if "pipeline" in overrides:
        raise UsageError("rules.pipeline: cannot be overridden; add stages of your own under `stages`")
    rules = Rules(_plain(overrides))
    rules.check()
    stages = keys.get("stages") or []
    if not isinstance(stages, list):
        _expected("stages", "a list", stages)
    return Config(
        path,
        [
            os.path.join(folder, os.path.expanduser(text_to_path(source)))
            for source in _texts(keys, "sources")
        ],
        _texts(keys, "exclude"),
        rules,
        [_stage(stage, f"stages[{number}]", folder) for number, stage in enumerate(stages)],
    )


def _stage(written: Any, where: str, folder: str) -> OwnStage:
    if isinstance(written, str):
        written = {"function": written}
    keys = _mapping(written, where, ("function", "name", "options", "files"))
    function = keys.get("function")
    if not isinstance(function, str) or not _FUNCTION.fullmatch(function):
        _expected(f"{where}.function", "module:function", function)
    if re.match(r"(stages|memorise)[.:]", function):
        raise UsageError(f"{where}.function: that module would shadow a package of memorise; rename it")
    name = keys.get("name", function.partition(":")[2])
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]*", name):
        _expected(f"{where}.name", "letters, digits, - and _", name)
    files = [os.path.join(folder, text_to_path(file)) for file in _texts(keys, "files", f"{where}.")]
    for file in files:
        if not os.path.isfile(file):
            _expected(f"{where}.files", "files that exist", file)
    return OwnStage(name, function, _plain(_mapping(keys.get("options") or {}, f"{where}.options")), files)


def _mapping(value: Any, where: str, allowed: tuple[str, ...] = ()) -> dict[str, Any]:
    if not isinstance(value, dict):
        _expected(where, "a mapping of keys to values", value)
    for key in value:
        if allowed and key not in allowed:
            raise UsageError(f"{key}: no such key in {where}; expected one of {', '.join(allowed)}")
    return value


def _texts(keys: dict[str, Any], key: str, prefix: str = "") -> list[str]:
    value = keys.get(key) or []
    if isinstance(value, str):
        value = [value]
    if not isinstance(value, list) or not all(isinstance(item, str) and item for item in value):
        _expected(prefix + key, "a list of texts", value)
    return value


def _plain(value: dict[str, Any]) -> dict[str, Any]:
    """The value after a round trip through JSON, the form in which it is stored and hashed."""
    try:
        return dict(json.loads(json.dumps(value, default=str)))
    except TypeError:
        raise UsageError("a key is a date; expected text, so quote it") from None


def _expected(where: str, what: str, found: Any) -> NoReturn:
    raise UsageError(f"{where}: expected {what}, not {found!r}")
