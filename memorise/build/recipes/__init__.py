"""A recipe is a hash of what decides a piece of work, beside its input. It is the same on any machine."""

import os
import sys
import unicodedata
from collections.abc import Iterable

from memorise.build.hashes import FileHashes
from memorise.build.pipeline import Stage
from memorise.build.recipes.code import Code, short_hash
from memorise.build.recipes.versions import Versions
from stages.common.rulebook import Rules

Ingredients = dict[str, str]  # a file, rule, library or program -> its hash or version
_PROGRAMS = "stages.common.programs."


class Recipes:
    def __init__(self, rules: Rules, folder: str | None = None) -> None:
        """What is slow to find out is kept in `folder`."""
        self._rules = rules
        self.code = Code(folder and os.path.join(folder, "code.json"))
        self._versions = Versions(folder and os.path.join(folder, "programs.json"))
        self._whole: dict[str, Ingredients] = {}
        self._made: dict[tuple[str, ...], str] = {}

    def ingredients(self, stage: Stage) -> Ingredients:
        """All that may decide any of the stage's work, limits apart."""
        if stage.options is not None:
            files = {os.path.basename(path): FileHashes().of(path) for path in stage.files}
            return files | {"its options": short_hash([stage.function, stage.options, stage.files])}
        if stage.name not in self._whole:
            inside = [name for name in self.code.paths if name.startswith(f"{stage.package}.")]
            self._whole[stage.name] = self._of_modules(stage, inside)
        return self._whole[stage.name]

    def of(self, stage: Stage, readers: Iterable[str] = ()) -> str:
        """The recipe of one job. A file's has only the `readers` that were tried on it."""
        key = (stage.name, *readers)
        if key not in self._made:
            found = self._of_modules(stage, key[1:]) if stage.per == "file" else self.ingredients(stage)
            if stage.per == "page":  # hours of OCR must outlast a new library or a tidied module
                found = {name: found[name] for name in found if name in stage.keyed_on}
                settings = self.code.rule_hashes(stage.name, self._rules)
                found |= settings | {"mode": "", "revision": str(stage.revision)}
            self._made[key] = short_hash(sorted(found.items()))
        return self._made[key]

    def conditions(self, stage: Stage) -> str:
        """When this changes, work that met a limit or lacked a program is worth another try."""
        return short_hash([self.ingredients(stage), self.code.rule_hashes("limits", self._rules)])

    def save(self) -> None:
        self.code.save()
        self._versions.save()

    def _of_modules(self, stage: Stage, names: Iterable[str]) -> Ingredients:
        modules = self.code.reached_from([stage.package, *names])
        found = {name: module.hash for name, module in modules.items()}
        found["Unicode"] = unicodedata.unidata_version
        for rule in {rule for module in modules.values() for rule in module.rules}.union(stage.rules):
            file, _, key = rule.partition(".")
            if file != "limits":
                hashes = self.code.rule_hashes(file, self._rules)
                found[f"rules.{rule}"] = hashes.get(key, "") if key else short_hash(hashes)
        imported = {name.partition(".")[0] for module in modules.values() for name in module.imports}
        libraries = self._rules["pipeline"]["libraries"]
        for name in imported - sys.stdlib_module_names - {"stages"}:
            found |= {package: self._versions.library(package) for package in libraries.get(name, [name])}
        for name in modules:
            if name.startswith(_PROGRAMS):
                found[name.removeprefix(_PROGRAMS)] = self._versions.program(name.removeprefix(_PROGRAMS))
        return dict(sorted(found.items()))
