"""The refusal that every reader gives when it lacks a password."""

from collections.abc import Sequence

from stages.common.errors import UnreadableError


def locked(passwords: Sequence[str], subject: str = "The file") -> UnreadableError:
    if passwords:
        cause = f"{subject} needs a password, and none of those given fits"
        return UnreadableError(cause, "Add the right one to the file given as --password-file", "password")
    remedy = "Put it in a file and pass --password-file"
    return UnreadableError(f"{subject} needs a password", remedy, "password")
