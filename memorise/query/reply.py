"""What recall returns, and how it reads as plain text. Keys that would say nothing are left out."""

from typing import Literal, NotRequired, TypedDict

from memorise.store.freshness import Freshness, describe_freshness


class Hit(Freshness):
    id: str
    text: str
    doc: str
    source: str
    page: int | None
    locator: str | None
    heading: str  # the headings above it, joined by " > "
    score: float  # from 0 to 1
    project: NotRequired[str]  # when several were asked
    header: NotRequired[str]  # its table's header row, or its note's origin
    caption: NotRequired[str]  # its table's title, unit and period
    sender: NotRequired[str]  # of its mail
    sent: NotRequired[str]
    quoted: NotRequired[bool]  # the mail only quotes or forwards these words
    ocr: NotRequired[bool]
    truncated: NotRequired[bool]  # the budget ended inside it
    also: NotRequired[list[str]]  # other documents that hold the same words
    also_count: NotRequired[int]  # how many, when there are more than those listed
    differs_in: NotRequired[list[str]]  # versions of its document that lack these words, the latest first
    differs_count: NotRequired[int]
    origin: NotRequired[Literal["document", "note", "curated"]]  # when the notes were asked too
    date: NotRequired[str]
    archived: NotRequired[bool]  # this and the next are as in a hit of `notes search`
    superseded_by: NotRequired[str]  # for a document: its latest version, if that differs


class Reply(TypedDict):
    declined: bool
    hits: list[Hit]
    low_confidence: NotRequired[bool]
    reason: NotRequired[str]  # why it was declined
    advice: NotRequired[str]  # what to beware of, or to try next
    languages: NotRequired[list[str]]  # the memory's, when the question is in another
    missing_years: NotRequired[list[str]]  # years that were asked about, and that the hits are not of
    missing: NotRequired[list[str]]  # words of the question that the memory lacks
    spellings: NotRequired[dict[str, list[str]]]  # near spellings of those that it has
    unread: NotRequired[list[str]]  # files that could not be read in full, which may hold the answer
    unread_count: NotRequired[int]
    near_docs: NotRequired[list[str]]  # names like a `doc` filter that no document has
    pending: NotRequired[str]  # what a digest that is running, or was stopped, has yet to add
    unsearched: NotRequired[list[str]]  # with the notes: a side that is absent, or a note that is unreadable
    synopsis: NotRequired[str]  # for a broad question
    themes: NotRequired[list[str]]


def describe(reply: Reply) -> str:
    lines = []
    if reply["declined"]:
        lines.append(f"{reply['reason'][:1].upper()}{reply['reason'][1:]}.")
    elif reply.get("low_confidence"):
        lines.append("Low confidence: these passages match only part of the question.")
    if "advice" in reply:
        lines.append(reply["advice"])
    if missing := reply.get("missing"):
        spellings = reply.get("spellings", {})
        listed = (
            f"{word} (near: {', '.join(spellings[word])})" if word in spellings else word for word in missing
        )
        lines.append(f"Not in the memory: {', '.join(listed)}.")
    if unread := reply.get("unread"):
        lines.append(f"Not read in full: {_some(unread, reply.get('unread_count'))}.")
    if "near_docs" in reply:
        lines.append(f"No document has that name. Near names: {', '.join(reply['near_docs'])}")
    if "pending" in reply:
        lines.append(f"Pending until a digest finishes: {reply['pending']}.")
    lines += [f"Not searched: {what.rstrip('.')}." for what in reply.get("unsearched", ())]
    if "synopsis" in reply:
        lines.append(reply["synopsis"])
    if themes := reply.get("themes"):
        lines.append(f"Themes: {'; '.join(themes)}")
    return "\n\n".join(filter(None, ["\n".join(lines), *map(describe_hit, reply["hits"])]))


def describe_hit(hit: Hit) -> str:
    doc = f"{hit['project']}: {hit['doc']}" if "project" in hit else hit["doc"]
    place = [doc, hit["page"] and f"page {hit['page']}", hit["locator"], hit.get("ocr") and "by OCR"]
    if "origin" in hit:
        place[0] = f"{hit['origin']}: {doc}"
        place += [hit.get("date"), hit.get("archived") and "archived"]
    place += ["superseded_by" in hit and f"superseded by {hit['superseded_by']}"]
    citation = ", ".join(part for part in place if part) + (f" § {hit['heading']}" if hit["heading"] else "")
    mail = ", ".join(filter(None, [hit.get("sender"), hit.get("sent")]))
    lines = [
        f"[{hit['id']}] {citation}",
        mail and f"{'Quoted by' if hit.get('quoted') else 'From'}: {mail}",
        hit.get("caption"),
        hit.get("header"),
        hit["text"] + "…" * hit.get("truncated", False),
    ]
    if caution := describe_freshness(hit):
        lines.append(f"({caution})")
    if "differs_in" in hit and "superseded_by" not in hit:
        lines.append(f"(other versions differ: {_some(hit['differs_in'], hit.get('differs_count'))})")
    if "also" in hit:
        lines.append(f"(also in {_some(hit['also'], hit.get('also_count'))})")
    return "\n".join(filter(None, lines))


def _some(names: list[str], count: int | None) -> str:
    return ", ".join(names) + (f" and {count - len(names)} more" if count else "")
