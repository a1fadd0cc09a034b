"""The mails that belong with one mail."""

import re
from typing import NotRequired, TypedDict

from msgspec import Struct

from memorise.browse.about import mail_of
from memorise.browse.opened import OpenDocument
from memorise.query.naming import full_name
from memorise.query.paging import LIMIT
from memorise.store.memory import Memory
from stages.common.mail import Mail


class ThreadMail(TypedDict):
    doc: str
    sender: str
    sent: str


class Thread(TypedDict):
    thread: NotRequired[list[ThreadMail]]  # in order of date, this mail among them
    thread_count: NotRequired[int]  # how many, when only those nearest to this mail are listed
    thread_by_subject: NotRequired[bool]  # some are there for their subject alone, and may be strangers


class _Titled(Struct):
    """`Segments` without its text, which is slow to decode."""

    title: str = ""


def add_thread(reply: Thread, document: OpenDocument) -> None:
    index = document.index
    if not mail_of(document):
        return
    others = (OpenDocument(index, document.memory, slot) for slot in range(index.slots))
    opened = {other.number: other for other in others}
    mails = {number: mail for number, other in opened.items() if (mail := mail_of(other))}
    links = {number: _ids(mail) for number, mail in mails.items()}
    certain = _linked({document.number}, links)
    thread = _linked(certain | _same_subject(document, opened, mails), links)
    if len(thread) == 1:
        return
    order = sorted(thread, key=lambda n: (*_turn(mails[n]), n))
    start = max(0, min(order.index(document.number) - LIMIT // 2, len(order) - LIMIT))
    reply["thread"] = [
        {"doc": full_name(index, number), "sender": mails[number].sender, "sent": mails[number].date}
        for number in order[start : start + LIMIT]
    ]
    if len(order) > LIMIT:
        reply["thread_count"] = len(order)
    if thread != certain:
        reply["thread_by_subject"] = True


def answered_thread(document: OpenDocument) -> list[OpenDocument]:
    """The mails that message ids join to this one, in order. Quick enough to ask of every mail."""
    index, memory = document.index, document.memory
    if not _ids(mail_of(document)):
        return []
    by_id = memory.derived(_slots_by_id)
    if not by_id:
        found: dict[str, list[int]] = {}
        for slot in range(index.slots):
            for message_id in _ids(mail_of(OpenDocument(index, memory, slot))):
                found.setdefault(message_id, []).append(slot)
        by_id.update(found)  # in one step, as a server asks from several threads
    mails, seen, waiting = {}, set[str](), {document.slot}
    while waiting:
        slot = waiting.pop()
        mails[slot] = mail_of(OpenDocument(index, memory, slot)) or Mail()
        new = _ids(mails[slot]) - seen
        seen |= new
        waiting.update(other for message_id in new for other in by_id[message_id] if other not in mails)
    order = sorted(mails, key=lambda slot: (*_turn(mails[slot]), slot))
    return [OpenDocument(index, memory, slot) for slot in order]


def _slots_by_id(_: Memory) -> dict[str, list[int]]:
    return {}


def _ids(mail: Mail | None) -> set[str]:
    return {mail.message_id, *mail.replies_to} - {""} if mail else set()


def _turn(mail: Mail) -> tuple[str, int, str]:
    """Depth comes before the time of day, which each sender gives in a zone of their own."""
    return mail.date[:10], len(mail.replies_to), mail.date


def _linked(start: set[int], links: dict[int, set[str]]) -> set[int]:
    """These mails, and all that message ids lead to from them."""
    thread, ids = set(start), set[str]().union(*(links[number] for number in start))
    while joining := [number for number in links.keys() - thread if not ids.isdisjoint(links[number])]:
        thread.update(joining)
        ids.update(*(links[number] for number in joining))
    return thread


def _same_subject(
    document: OpenDocument, opened: dict[int, OpenDocument], mails: dict[int, Mail]
) -> set[int]:
    """The mails with this one's subject, provided that one of them is a reply that lost its reply headers."""
    prefixes = re.compile(document.memory.rules["formats"]["mail"]["reply_subject"])

    def bare(subject: str) -> str:
        while prefix := prefixes.match(subject):
            subject = subject[prefix.end() :].lstrip()
        return subject.casefold()

    if not (own := bare(_subject(document))):
        return set()
    subjects = {number: _subject(opened[number]) for number, mail in mails.items() if not mail.replies_to}
    same = {number for number, subject in subjects.items() if bare(subject) == own}
    return same if any(prefixes.match(subjects[number]) for number in same) else set()


def _subject(mail: OpenDocument) -> str:
    return mail.memory.artifact("segment", mail.number, _Titled).title
