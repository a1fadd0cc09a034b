"""One writer at a time for each project. Readers take no lock."""

import contextlib
import os
from collections.abc import Callable, Iterator

from memorise.store.files import remove
from memorise.store.home import Project, make_private_folder
from stages.common.errors import BusyError

_POLL_SECONDS = 0.1


@contextlib.contextmanager
def locked(project: Project, waiting: Callable[[str], None] | None = None) -> Iterator[None]:
    """Hold the project's lock, which the system frees if this process dies.

    While another holds it, `waiting` is called again and again with who that is; without one, BusyError.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(project.lock, mode=0o600, thread_local=False)
    holder = project.lock + ".pid"
    while not lock.is_locked:
        make_private_folder(project.folder)  # each time, as `forget` may have taken it away
        try:
            lock.acquire(timeout=_POLL_SECONDS if waiting else 0)
        except Timeout:
            message = f"Project {project.name!r} is being changed by {_describe(holder)}"
            if not waiting:
                raise BusyError(f"{message}. Try again when that has finished.") from None
            waiting(message)
    try:
        # The holder's name only improves a message, and `forget` must work on a full disk.
        with contextlib.suppress(OSError), open(holder, "w", encoding="ascii") as file:
            file.write(str(os.getpid()))
        yield
    finally:
        remove(holder)
        lock.release()


def _describe(holder: str) -> str:
    try:
        with open(holder, encoding="ascii") as file:
            return f"process {int(file.read())}"
    except (OSError, ValueError):
        return "another process"
