"""Whether a file that is no longer there was deleted, or is only out of reach."""

import os
from collections.abc import Iterable
from functools import cache

from memorise.build.inputs.listing import File, Listing
from memorise.build.inputs.marks import stub_of
from memorise.store.files import is_within
from stages.common.document import Problem

_CONFIRM = "or confirm the deletion with `memorise remove --deleted PATH`"
ZEROED = Problem("The file is suddenly empty, as a placeholder is", f"Restore it, {_CONFIRM}", "unavailable")
_HOLLOW = Problem(
    "It suddenly shows no documents, as when a disk or share is not mounted",
    f"Bring them back, {_CONFIRM}",
    "unavailable",
)
_UNMOUNTED = Problem("The disk or share that was here is not mounted", f"Mount it, {_CONFIRM}", "unavailable")


def is_gone(path: str) -> bool:
    """Whether the system says that there is no such file. A disk that fails to answer says no such thing."""
    try:
        os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return not os.path.lexists(stub_of(path))
    except OSError:
        return False
    return False


class Absence:
    """Judges by today's listing. A place is a source, or a disk that is mounted in one."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._lives = cache(self._any_file_stands)

    def suspects(self, earlier_mounts: Iterable[File]) -> list[File]:
        """The places from which a file's absence proves nothing, each with the reason."""
        mounted = {mount.path for mount in self._listing.mounts}
        unmounted = [m._replace(problem=_UNMOUNTED) for m in earlier_mounts if m.path not in mounted]
        empty_mounts = [mount for mount in self._listing.mounts if not self._lives(mount.path)]
        return unmounted + [place._replace(problem=_HOLLOW) for place in empty_mounts + self._listing.hollow]

    def was_deleted_meanwhile(self, file: File, folder: str) -> bool:
        """Whether a listed file has gone since, while others of its place stand. `folder` is its source's."""
        mounts = [mount.path for mount in self._listing.mounts if is_within(file.path, mount.path)]
        return is_gone(file.path) and self._lives(max([folder, *mounts], key=len))

    def _any_file_stands(self, folder: str) -> bool:
        return any(
            stamp[0] and is_within(path, folder) and os.path.exists(path)
            for path, stamp in self._listing.stamps.items()
        )
