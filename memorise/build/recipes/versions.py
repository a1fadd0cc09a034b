"""The versions of the libraries and programs that the stages use, found without starting any of them."""

import importlib
import os
import re
import sys
from functools import cached_property
from types import ModuleType

from msgspec import Struct

from memorise.store.files import Stamp, path_to_text, stamp_at, text_to_path
from memorise.store.records import read_if_sound, write_record


class _Probed(Struct):
    found: str
    version: str
    stamps: dict[str, Stamp | None]


class Versions:
    """Programs are slow to ask, so their answers are kept in `cache` until their files change."""

    def __init__(self, cache: str | None = None) -> None:
        self._cache = cache
        self._probed = (cache and read_if_sound(cache, dict[str, _Probed])) or {}
        self._checked: set[str] = set()
        self._changed = False

    def library(self, name: str) -> str:
        """Its version, or "" if it is not installed."""
        return self._packages.get(_normalised(name), "")

    def save(self) -> None:
        if self._cache and self._changed:
            write_record(self._cache, self._probed)

    def program(self, name: str) -> str:
        if name not in self._checked:
            self._checked.add(name)
            found = path_to_text(f"{program(name).find()} {os.environ.get('TESSDATA_PREFIX', '')}")
            known = self._probed.get(name)
            if not known or known.found != found or known.stamps != _stamps(list(known.stamps)):
                probe = program(name).probe()
                self._probed[name] = _Probed(
                    found, probe.version, _stamps(list(map(path_to_text, probe.files)))
                )
                self._changed = True
        return self._probed[name].version

    @cached_property
    def _packages(self) -> dict[str, str]:
        """From the names of the .dist-info folders, which is twenty times quicker than reading them."""
        versions: dict[str, str] = {}
        for folder in filter(os.path.isdir, sys.path):
            for entry in os.listdir(folder):
                if entry.endswith((".dist-info", ".egg-info")):
                    name, _, version = entry.rpartition(".")[0].partition("-")
                    versions.setdefault(_normalised(name), version)
        return versions


def program(name: str) -> ModuleType:
    return importlib.import_module(f"stages.common.programs.{name}")


def _normalised(package: str) -> str:
    return re.sub(r"[-_.]+", "_", package).lower()


def _stamps(paths: list[str]) -> dict[str, Stamp | None]:
    return {path: stamp_at(text_to_path(path)) for path in paths}
