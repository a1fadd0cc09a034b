"""The one way to give a long list: some of its items, how many there are, and where the rest begins."""

from collections.abc import Callable, Sequence
from typing import TypedDict, TypeVar

from stages.common.errors import UsageError, require_positive

T = TypeVar("T")
U = TypeVar("U")
LIMIT = 20  # items in a reply, unless the caller asks for another number


class Paged(TypedDict):
    """The keys that stand beside a list's items."""

    total: int
    next: int | None  # the offset of the rest


def paged(
    items: Sequence[T], offset: int, limit: int | None, present: Callable[[T], U], default: int = LIMIT
) -> tuple[list[U], Paged]:
    """`present` for each item that is asked for, and only for those: it may be costly."""
    if isinstance(offset, bool) or not isinstance(offset, int) or offset < 0:
        raise UsageError(f"offset: expected a whole number from 0, not {offset!r}.")
    stop = offset + require_positive("limit", default if limit is None else limit)
    shown = [present(item) for item in items[offset:stop]]
    return shown, {"total": len(items), "next": stop if stop < len(items) else None}


def describe_paging(reply: Paged, shown: int, noun: str) -> str:
    """A list's last line. `noun` is singular, with a plural in -s."""
    total, rest = reply["total"], reply["next"]
    counted = f"{total:,} {noun}{'s' * (total != 1)}"
    if shown == total:
        return f"{counted}."
    if not shown:
        return f"The offset is past the end of the {counted}."
    last = total if rest is None else rest
    more = "" if rest is None else f" For the rest, add --offset {rest}"
    return f"{last - shown + 1:,} to {last:,} of {counted}.{more}"
