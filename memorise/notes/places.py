"""Where a project is, and where Claude Code keeps its auto-memory for it."""

import json
import os
import re

from stages.common.errors import UsageError

DEFAULT_FOLDER = "memory"
_LONGEST_NAME = 200  # Claude Code cuts a longer name here, and adds a hash
StrPath = str | os.PathLike[str]


def find_project(named: StrPath | None = None) -> str:
    """The folder that was named, or else the top of the repository that the agent works in."""
    if named is not None:
        if not os.path.isdir(os.path.expanduser(named)):
            raise UsageError(f"--project-root {os.fspath(named)} is not a folder. Name the project's folder.")
        return os.path.realpath(os.path.expanduser(named))
    return repository_of(os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd())


def repository_of(folder: str) -> str:
    """The nearest folder with a .git, or the folder itself."""
    folder = above = os.path.realpath(folder)
    while not os.path.exists(os.path.join(above, ".git")):
        if above == os.path.dirname(above):
            return folder
        above = os.path.dirname(above)
    return above


def find_notes(named: StrPath | None, project: str | None = None) -> str:
    """The named folder, or else `memory/` or the auto-memory. With `project`, the auto-memory goes first."""
    if named is not None:
        if not os.path.isdir(os.path.expanduser(named)):
            raise UsageError(f"{os.fspath(named)} is not a folder. Name the notes folder with --dir.")
        return os.path.realpath(os.path.expanduser(named))
    if project:
        places = [auto_memory(project), os.path.join(project, DEFAULT_FOLDER)]
    else:
        places = [os.path.abspath(DEFAULT_FOLDER), auto_memory(find_project())]
    for place in places:
        if os.path.isdir(place):
            return os.path.realpath(place)
    raise UsageError(f"There are no notes in {places[0]} or {places[1]}. Name the notes folder with --dir.")


def auto_memory(project: str) -> str:
    """The folder of Claude Code's auto-memory for a project. It need not exist."""
    moved = os.environ.get("CLAUDE_CONFIG_DIR")
    config = os.path.expanduser(moved or os.path.join("~", ".claude"))
    local = os.path.join(project, ".claude")
    for folder, name in ((local, "settings.local.json"), (local, "settings.json"), (config, "settings.json")):
        chosen = os.path.expanduser(_setting(os.path.join(folder, name), "autoMemoryDirectory"))
        if os.path.isabs(chosen):
            return chosen
    projects = os.path.join(config, "projects")
    name = (moved and os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME")) or _folder_name(
        projects, _main_worktree(repository_of(project))
    )
    return os.path.join(projects, name, "memory")


def _folder_name(projects: str, repository: str) -> str:
    names = [re.sub(pattern, "-", repository) for pattern in (r"[^A-Za-z0-9]", r"[\W_]")]
    if len(names[0]) > _LONGEST_NAME and os.path.isdir(projects):
        cut = [name for name in os.listdir(projects) if name.startswith(names[0][:_LONGEST_NAME])]
        names += cut if len(cut) == 1 else []  # the hash is not documented, so two cannot be told apart
    return next((name for name in names if os.path.isdir(os.path.join(projects, name))), names[0])


def _main_worktree(repository: str) -> str:
    """All worktrees of a repository share one memory."""
    try:
        with open(os.path.join(repository, ".git"), encoding="utf-8") as file:
            own = os.path.join(repository, file.read().removeprefix("gitdir:").strip())
        with open(os.path.join(own, "commondir"), encoding="utf-8") as file:
            return os.path.dirname(os.path.realpath(os.path.join(own, file.read().strip())))
    except (OSError, ValueError):
        return repository


def _setting(path: str, key: str) -> str:
    try:
        with open(path, "rb") as file:
            value = json.load(file).get(key)
    except (OSError, ValueError, AttributeError):  # Claude Code would not obey such a file either
        return ""
    return value if isinstance(value, str) else ""
