"""The refusals that the office readers share."""

from stages.common.errors import UnreadableError

RESAVE = "Open it in the program that made it, let that repair it, and save it again"


def damaged(cause: str) -> UnreadableError:
    return UnreadableError(cause, RESAVE)
