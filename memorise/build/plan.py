"""What is to be built: from which files, by which stages, under which rules."""

import os
from functools import cached_property

from msgspec.structs import replace

from memorise.build.config import Config, load_config
from memorise.build.hashes import FileHashes
from memorise.build.inputs.listing import Listing, list_sources
from memorise.build.inputs.sources import parse_source, refreshed
from memorise.build.pipeline import load_pipeline
from memorise.build.recipes import Recipes
from memorise.store.files import path_to_text, text_to_path
from memorise.store.home import Project
from memorise.store.settings import Settings
from stages.common.errors import MemoriseError, UsageError
from stages.common.rulebook import FOLDER, Rules

MODES = ("auto", "off", "force")
_first_seen: dict[str, object] = {}  # the versions of our own code and rules at this process's first digest


class Plan:
    """Making one writes nothing and needs no lock."""

    def __init__(self, project: Project, settings: Settings) -> None:
        self.config = load_config(text_to_path(settings.config)) if settings.config else Config()
        self.settings = _with_declared_sources(settings, self.config)
        self.sources = self.settings.all_sources
        self.rules = _effective_rules(self.config, settings)
        self.pipeline = load_pipeline(self.config)
        self.hashes = FileHashes(project.hashes)
        self.recipes = Recipes(self.rules, project.build)

    @cached_property
    def listing(self) -> Listing:
        listing = list_sources(self.sources, self.config, self.rules, self.settings.password_files)
        if os.name != "nt":  # there a listing's stats lack the inode, and may be out of date
            self.hashes.stamps = listing.stamps
        return listing

    def refuse_upgraded_code(self) -> None:
        """After an upgrade, a running server would cache the old code's output under the new recipe."""
        code = self.recipes.code
        now: dict[str, object] = {path: code.module(name).hash for name, path in code.paths.items()}
        for folder in (FOLDER, os.path.join(FOLDER, "glossaries")):
            now |= {entry.path: entry.stat().st_mtime_ns for entry in os.scandir(folder) if entry.is_file()}
        for path, version in now.items():
            if _first_seen.setdefault(path, version) != version:
                raise MemoriseError(f"memorise was changed while it ran ({path}). Start it again.")


def _with_declared_sources(settings: Settings, config: Config) -> Settings:
    found = {path_to_text(path): parse_source(path) for path in config.sources}
    return replace(
        settings, declared={path: refreshed(settings.declared.get(path), now) for path, now in found.items()}
    )


def _effective_rules(config: Config, settings: Settings) -> Rules:
    """The shipped rules, overridden by the configuration file and then by the command line."""
    overrides = {name: dict(keys) for name, keys in config.rules.overrides.items()}
    for dotted, value in sorted(settings.options.items()):
        name, _, key = dotted.partition(".")
        overrides.setdefault(name, {})[key] = value
    for name in ("ocr", "bijoy"):
        mode = overrides.get(name, {}).get("mode", "auto")
        if mode not in MODES:
            where = name if f"{name}.mode" in settings.options else f"{config.path}: rules.{name}.mode"
            raise UsageError(f"{where}: expected one of {', '.join(MODES)}, not {mode!r}")
        if mode == "auto" and name in overrides:  # saying the default must not rerun anything
            overrides[name].pop("mode", None)
    return Rules({name: keys for name, keys in overrides.items() if keys})
