"""What a list must add so as not to pass for complete."""

from typing import NotRequired, TypedDict

from memorise.query.filters import Filters
from memorise.query.index import SearchIndex
from memorise.store.memory import Memory


class Gaps(TypedDict):
    unread: NotRequired[list[str]]  # a few of the project's files that were not read, or only in part
    unread_count: NotRequired[int]  # how many there are
    skipped: NotRequired[int]  # files that were passed over, such as videos, or pictures while OCR is off
    undated: NotRequired[int]  # documents that `since` or `until` left out because they have no date
    near_docs: NotRequired[list[str]]  # names like a `doc` filter that no document has
    pending: NotRequired[str]  # what a digest that is running, or was stopped, has yet to add


def gaps_of(opened: dict[SearchIndex, Memory], filters: Filters) -> Gaps:
    gaps: Gaps = {}
    indexes = list(opened)
    if unread := [name for index in indexes for name in index.unread]:
        gaps["unread"], gaps["unread_count"] = unread[: indexes[0].settings["reply"]["names"]], len(unread)
    if skipped := sum(p.status == "skipped" and p.expected for m in opened.values() for p in m.problems):
        gaps["skipped"] = skipped
    if filters.since or filters.until:
        others = Filters(filters.docs, filters.folders, filters.types)
        if undated := sum(not index.dates[slot] for index in indexes for slot in others.slots(index)):
            gaps["undated"] = undated
    if near := filters.near_docs(indexes):
        gaps["near_docs"] = near
    if pending := [
        f"{memory.project}: " * (len(opened) > 1) + memory.pending
        for memory in opened.values()
        if memory.pending
    ]:
        gaps["pending"] = "; ".join(pending)
    return gaps


def describe_gaps(gaps: Gaps) -> list[str]:
    lines = []
    if "unread" in gaps:
        count, names = gaps["unread_count"], gaps["unread"]
        more = f" and {count - len(names):,} more" * (count > len(names))
        lines.append(f"Not read, or only in part: {', '.join(names)}{more}. `memorise status` says why.")
    if "skipped" in gaps:
        lines.append(f"Files skipped, with no text read: {gaps['skipped']:,}. `memorise status` says why.")
    if "undated" in gaps:
        lines.append(f"Left out for having no date: {gaps['undated']:,}.")
    if "near_docs" in gaps:
        lines.append(f"No document has that name. Near names: {', '.join(gaps['near_docs'])}")
    if "pending" in gaps:
        lines.append(f"Pending until a digest finishes: {gaps['pending']}.")
    return lines
