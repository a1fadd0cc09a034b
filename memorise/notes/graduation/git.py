"""What git knows of the project. Without git, or outside a repository, it knows nothing."""

import os
import subprocess

from memorise.notes.places import repository_of

_SECONDS = 3  # the hook may be waiting
_COMMITS = 200  # only so many of the latest commits with a rename are read


def renames(root: str) -> dict[str, str]:
    """Each path that git saw move, staged or committed, and where it last moved to."""
    options = ("--find-renames", "--diff-filter=R", "--name-status", "--relative", "-z")
    log = _git(root, "log", "--reverse", f"--max-count={_COMMITS}", "--format=", *options)
    fields = f"{log}{_git(root, 'diff', '--cached', *options)}".split("\0")
    moved: dict[str, str] = {}
    came_from: dict[str, list[str]] = {}
    for old, new in zip(fields[1::3], fields[2::3], strict=False):
        came_from[new] = [*came_from.pop(old, []), old]
        moved |= dict.fromkeys(came_from[new], new)
    return moved


def would_share(root: str, name: str) -> bool:
    """Whether a commit could take in this file."""
    return os.path.exists(os.path.join(repository_of(root), ".git")) and not _git(root, "check-ignore", name)


def _git(root: str, *arguments: str) -> str:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else os.fsdecode(done.stdout)
