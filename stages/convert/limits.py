"""The refusal that every reader gives past one of `rules/limits.yaml`."""

from stages.errors import UnreadableError
from stages.rulebook import Rules


def exceeded(limit: str, subject: str, rules: Rules) -> UnreadableError:
    """The error to raise when `subject`, such as "The archive", is past the named limit."""
    return UnreadableError(
        f"{subject} is past the limit {limit} ({rules['limits'][limit]:,})",
        f"Raise it with `rules: {{limits: {{{limit}: ...}}}}` in memorise.yaml",
        "limit",
    )
