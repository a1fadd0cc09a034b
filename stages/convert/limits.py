"""The refusal that every reader gives past one of its limits."""

from stages.common.errors import UnreadableError
from stages.common.rulebook import Rules


def exceeded(limit: str, subject: str, rules: Rules) -> UnreadableError:
    """The error to raise when `subject`, such as "The archive", is past a limit of the rules."""
    file = "limits" if limit in rules["limits"] else "office"
    return UnreadableError(
        f"{subject} is past the limit {limit} ({rules[file][limit]:,})",
        f"Raise it with `rules: {{{file}: {{{limit}: ...}}}}` in memorise.yaml",
        "limit",
    )
