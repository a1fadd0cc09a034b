"""How the replies about whole documents read as plain text."""

from typing import TYPE_CHECKING

from memorise.query.gaps import describe_gaps
from memorise.query.paging import describe_paging
from memorise.store.freshness import describe_freshness

if TYPE_CHECKING:
    from memorise.browse.about import MailFacts
    from memorise.browse.comparing import Change, Comparison
    from memorise.browse.documents import Documents, Listed
    from memorise.browse.finding import Findings, Found
    from memorise.browse.opened import Named
    from memorise.browse.outline import Outline
    from memorise.browse.reading import Reading


def describe_documents(reply: "Documents") -> str:
    lines = []
    shared = len({each["source"] for each in reply["documents"]}) > 1
    for each in reply["documents"]:
        pages = each["pages"] and _counted(each["pages"], "page")
        facts = _commas(each["kind"], each["type"], each["date"], pages, describe_freshness(each))
        title = f": {each['title']}" if each["title"] else ""
        details = _mail(each)
        if versions := each.get("versions"):
            more = each.get("versions_count", len(versions)) - len(versions)
            details.append(f"Versions: {', '.join(versions)}" + f" and {more:,} more" * bool(more))
        if "partly_read" in each:
            details.append(f"Partly read: {each['partly_read']}")
        lines += [f"{_name(each, shared)} ({facts}){title}", *(f"  {detail}" for detail in details)]
    return "\n".join(
        [*lines, describe_paging(reply, len(reply["documents"]), "document"), *describe_gaps(reply)]
    )


def describe_findings(reply: "Findings") -> str:
    shared = len({each["source"] for each in reply["documents"]}) > 1
    quotes = [
        f"[{each['id']}] {_commas(_name(each, shared), _place(each['page'], each['locator']))} "
        f"({_commas(_counted(each['count'], 'passage'), describe_freshness(each))})\n{each['text']}"
        for each in reply["documents"]
    ]
    found = describe_paging(reply, len(quotes), "matching document")
    return "\n\n".join(
        [*quotes, "\n".join([f"Searched {reply['searched']:,}: {found}", *describe_gaps(reply)])]
    )


def describe_outline(reply: "Outline") -> str:
    lines = [_commas(reply["doc"], reply["title"], reply["kind"], reply["date"]), *_mail(reply)]
    for label, names in (("Authors", reply.get("authors")), ("Parties", reply.get("parties"))):
        lines += [f"{label}: {'; '.join(names)}"] if names else []
    if "summary_from" in reply:
        lines.append(f"{reply['summary']} ({reply['summary_from']})")
    for quote in reply.get("quotes", ()):
        other = quote["doc"] != reply["doc"] and quote["doc"]
        place = _place(quote["page"], quote["locator"])
        lines.append(f"{quote['text']} ({_commas(quote['about'], other, place)})")
    lines.append("")
    for each in reply["sections"]:
        folded = "folded" in each and f"{each['folded']:,} folded"
        facts = _commas(_place(each["page"], None), f"{each['characters']:,} characters", folded)
        lines.append(f"{'  ' * (each['level'] - 1)}{each['heading']} ({facts}) [{each['id']}]")
    lines.append(describe_paging(reply, len(reply["sections"]), "section"))
    if any("folded" in each for each in reply["sections"]):
        lines.append("To open a folded section: memorise outline ID")
    if thread := reply.get("thread"):
        lines += [
            "",
            "Thread, partly by subject alone:" if "thread_by_subject" in reply else "Thread:",
            *(f"  {_commas(mail['sent'], mail['sender'])}: {mail['doc']}" for mail in thread),
        ]
    if "thread_count" in reply:
        lines.append(f"The thread has {reply['thread_count']:,} mails. Outline the first or last for more.")
    return "\n".join([*lines, *_cautions(reply)])


def describe_reading(reply: "Reading") -> str:
    citation = _commas(reply["doc"], _place(reply["page"], reply["locator"]), reply.get("ocr") and "by OCR")
    notes = _cautions(reply)
    if "earlier" in reply:
        notes.append(f"What comes before: memorise read {reply['earlier']}")
    if reply["next"]:
        notes.append(f"The rest: memorise read {reply['next']}")
    return "\n\n".join(filter(None, [citation + _under(reply["heading"]), reply["text"], "\n".join(notes)]))


def describe_comparison(reply: "Comparison") -> str:
    counts = ", ".join(f"{count:,} {kind}" for kind, count in reply["counts"].items())
    opening = f"{reply['old']['doc']} -> {reply['new']['doc']}: {counts or 'the same text'}."
    cautions = dict.fromkeys([*_cautions(reply["old"]), *_cautions(reply["new"])])
    closing = "\n".join([describe_paging(reply, len(reply["changes"]), "change"), *cautions])
    return "\n\n".join([opening, *map(_change, reply["changes"]), closing])


def _change(change: "Change") -> str:
    lines = [change["kind"].capitalize() + _under(change["heading"])]
    if "header" in change:
        lines.append(f"  {change['header']}")
    for sign, text, at in (("-", change["old"], change["old_at"]), ("+", change["new"], change["new_at"])):
        if at:
            lines.append(f"{sign} {text} [{_commas(at['id'], _place(at['page'], at['locator']))}]")
    if "words" in change:
        lines.append("  " + "; ".join(f'"{old}" -> "{new}"' for old, new in change["words"]))
    if change.get("truncated"):
        lines.append("  Shortened; `memorise read ID` gives all of it.")
    return "\n".join(lines)


def _mail(facts: "MailFacts") -> list[str]:
    sender, attachments = _commas(facts.get("sender"), facts.get("sent")), facts.get("attachments", [])
    return [f"From: {sender}"] * bool(sender) + [f"Attached: {', '.join(attachments)}"] * bool(attachments)


def _cautions(named: "Named") -> list[str]:
    lines = (
        [f"{named['doc']} was read only in part: {named['partly_read']}"] if "partly_read" in named else []
    )
    if caution := describe_freshness(named):
        lines.append(f"{named['doc']} is {caution}.")
    return lines + (describe_gaps({"pending": named["pending"]}) if "pending" in named else [])


def _name(each: "Listed | Found", with_source: bool) -> str:
    project = f"{each['project']}: " if "project" in each else ""
    return project + f"{each['source']}/" * with_source + each["doc"]


def _place(page: int | None, locator: str | None) -> str:
    return _commas(page and not (locator or "").startswith("slide") and f"page {page}", locator)


def _under(heading: str) -> str:
    return f" § {heading}" if heading else ""


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _commas(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)
