"""Where a project is, and where Claude Code keeps its auto-memory for it."""

import json
import os
import re

from stages.common.errors import UsageError

DEFAULT_FOLDER = "memory"
_LONGEST_NAME = 200  # Claude Code cuts a longer name here, and adds a hash
# These are no rules, since the rules are read from the folder that they help to find.
_PACKAGE_FILES = ("__init__.py", "package.json", "Cargo.toml", "go.mod", "pyproject.toml", "CMakeLists.txt")
_SOURCE_FILE = re.compile(
    r"\.(?:pyi?|[cm]?[jt]sx?|go|rs|java|kt|swift|[ch](?:pp)?|cc|cs|rb|php|scala|exs?|lua|dart|zig)$"
)
_SURELY_A_NOTE = re.compile(r"MEMORY\.md|.*\d{4}-\d\d-\d\d.*\.md")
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
    """The named folder, or else the default one. It must exist."""
    if named is not None:
        if not os.path.isdir(os.path.expanduser(named)):
            raise UsageError(f"{os.fspath(named)} is not a folder. Name the notes folder with --dir.")
        return os.path.realpath(os.path.expanduser(named))
    folder = default_notes(project)
    if not os.path.isdir(folder):
        root = project or find_project()
        own = os.path.join(root, DEFAULT_FOLDER)
        raise UsageError(
            f"There are no notes in {own}{', which holds code,' * _is_code(own)} or {auto_memory(root)}. "
            "Name the notes folder with --dir, or start one with `memorise notes remember`."
        )
    return folder


def default_notes(project: str | None = None) -> str:
    """`memory/`, here or at the top of the project, or else the auto-memory. It need not exist yet."""
    root = project or find_project()
    here = [os.getcwd()] if root == find_project() else []
    own = [os.path.join(folder, DEFAULT_FOLDER) for folder in (*here, root)]
    auto = auto_memory(root)
    usable = [folder for folder in own if os.path.isdir(folder) and not _is_code(folder)]
    found = [*filter(holds_notes, usable), *filter(os.path.isdir, [auto]), *usable]
    # A new memory/ would hide the auto-memory that Claude Code is about to start.
    new = auto if os.path.lexists(own[-1]) or os.path.isdir(os.path.dirname(auto)) else own[-1]
    return os.path.realpath(found[0] if found else new)


def holds_notes(folder: str) -> bool:
    return any(name.lower().endswith(".md") for name in _file_names(folder)) and not _is_code(folder)


def _is_code(folder: str) -> bool:
    """A package has its manifest, or source files and neither an index nor a daily note."""
    if any(os.path.isfile(os.path.join(folder, name)) for name in _PACKAGE_FILES):
        return True
    names = _file_names(folder)
    return any(map(_SOURCE_FILE.search, names)) and not any(map(_SURELY_A_NOTE.fullmatch, names))


def _file_names(folder: str) -> list[str]:
    names = []
    for _, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name != "node_modules"]
        names += files
    return names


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
    units = re.sub("[\U00010000-\U0010ffff]", "--", repository)  # JavaScript counts in UTF-16 units
    names = [re.sub(pattern, "-", units) for pattern in (r"[^A-Za-z0-9]", r"[\W_]")]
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
