"""`serve --root`: which files, and which projects, the tools may touch."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import PurePath

from stages.common.errors import MemoriseError, UsageError


class OutsideRootError(MemoriseError):
    """A tool was asked for something that `--root` puts out of reach."""


class Roots:
    """The folders that the tools are confined to. Without any, everything is in reach."""

    def __init__(self, folders: Sequence[str] = ()) -> None:
        self.folders = [os.path.realpath(os.path.expanduser(folder)) for folder in folders]
        for folder in self.folders:
            if not os.path.isdir(folder):
                raise UsageError(f"--root {folder}: no such folder. Name one that exists.")
        self._base = self.folders[0] if folders else os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd()

    def confine(self, path: str | os.PathLike[str]) -> str:
        """The absolute form of a path or glob, provided that it stays within the roots."""
        path = os.fspath(path)
        if not path.strip() or "\0" in path:
            raise UsageError(f"{path!r} is not a path. Give the full path of a file or folder.")
        absolute = os.path.join(self._base, os.path.expanduser(path))
        if not self.holds(absolute):
            raise OutsideRootError(f"{path} is outside {self.reach}. Use a path in there, or ask the user.")
        return absolute

    def confine_project(self, project: str) -> str:
        """The project's name, provided that its memory tells nothing of files outside the roots."""
        if not self.allows_project(project):
            raise OutsideRootError(
                f"The project {project!r} holds documents from outside {self.reach}. Use another project."
            )
        return project

    def confine_projects(self, projects: str | Sequence[str]) -> None:
        for project in [projects] if isinstance(projects, str) else projects:
            self.confine_project(project)

    def source(self, written: str) -> str:
        """A source's path or name. It needs no confining: a project in reach has none outside the roots."""
        if not written.strip() or "\0" in written:
            raise UsageError(f"{written!r} is not a source. memory_status lists the project's sources.")
        absolute = os.path.join(self._base, os.path.expanduser(written))
        return absolute if os.path.lexists(absolute) else written

    def projects(self) -> list[str]:
        """The names of the projects in reach."""
        from memorise.store.memory import all_projects

        names = []
        for place in all_projects():
            with contextlib.suppress(MemoriseError):  # damaged, so where its documents lie is unknown
                names.append(self.confine_project(place.name))
        return sorted(names)

    def allows_project(self, project: str) -> bool:
        if not self.folders:
            return True
        from memorise.operations.digesting import sources_of

        return all(map(self.holds, sources_of(project)))

    def holds(self, path: str) -> bool:
        if not self.folders:
            return True
        parts = PurePath(path).parts
        wild = next((number for number, part in enumerate(parts) if set(part) & set("*?[")), len(parts))
        if ".." in parts[wild:]:  # where it leads depends on what the wildcard matches
            return False
        # "link/.." is one folder to the system and another to code that tidies the path first.
        readings = {os.path.realpath(path), os.path.realpath(os.path.abspath(path))}
        return all(any(map(PurePath(real).is_relative_to, self.folders)) for real in readings)

    @property
    def reach(self) -> str:
        return f"what this server may reach ({', '.join(self.folders)})"
