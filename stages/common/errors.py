"""One family of errors. Each message gives the cause and the remedy; each class has an exit code."""


class MemoriseError(Exception):
    """An operation failed."""

    exit_code = 1


class UsageError(MemoriseError):
    """An argument or a configuration file is wrong."""

    exit_code = 2


class NoMemoryError(MemoriseError):
    """The project has not been digested yet."""


class PendingError(NoMemoryError):
    """The first digest has published its text, but not yet the graph."""


class BusyError(MemoriseError):
    """Another process holds the lock."""


class CancelledError(MemoriseError):
    """The caller stopped the work. What was finished is kept."""


class DamagedError(MemoriseError):
    """A stored file is missing, cut short or garbled."""


class NewerFormatError(MemoriseError):
    """Stored data comes from a later release, and is left untouched."""


class UnreadableError(MemoriseError):
    """One document or picture cannot be read. The build adds its name and carries on with the others.

    `code` is one of `stages.common.document.Problem`'s.
    """

    exit_code = 3

    def __init__(self, cause: str, remedy: str, code: str = "damaged") -> None:
        super().__init__(cause, remedy, code)
        self.cause, self.remedy, self.code = cause, remedy, code

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}."


def require_positive(name: str, value: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise UsageError(f"{name}: expected a whole number of 1 or more, not {value!r}.")
    return value
