"""The refusals that the office readers share."""

from collections.abc import Sequence

from stages.errors import UnreadableError
from stages.rulebook import Rules

RESAVE = "Open it in the program that made it, let that repair it, and save it again"


def damaged(cause: str) -> UnreadableError:
    return UnreadableError(cause, RESAVE)


def past_limit(limit: str, subject: str, rules: Rules) -> UnreadableError:
    """Like `limits.exceeded`, for a limit of `rules/office.yaml`."""
    return UnreadableError(
        f"{subject} is past the limit {limit} ({rules['office'][limit]:,})",
        f"Raise it with `rules: {{office: {{{limit}: ...}}}}` in memorise.yaml",
        "limit",
    )


def locked(passwords: Sequence[str]) -> UnreadableError:
    if passwords:
        cause = "It is protected by a password, and none of those given opens it"
        return UnreadableError(cause, "Add its password to the file named by --password-file", "password")
    remedy = "Put the password in a file, and name that with --password-file"
    return UnreadableError("It is protected by a password", remedy, "password")
