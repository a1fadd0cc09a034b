"""What a document is. Every reply takes a title, a kind or a date from here; gist/ has the rest."""

import re
from typing import NotRequired, TypedDict

from memorise.browse.gist.kinds import find_kind
from memorise.browse.opened import OpenDocument
from memorise.store.memory import Memory
from stages.common.mail import Mail


class MailFacts(TypedDict):
    sender: NotRequired[str]
    sent: NotRequired[str]
    attachments: NotRequired[list[str]]


def title_of(document: OpenDocument) -> str | None:
    """The title that the segment stage settled on, if it says something."""
    title = document.segments.title
    return None if re.fullmatch(document.memory.rules["summarize"]["empty_title"], title) else title


def date_of(document: OpenDocument) -> str | None:
    """The date that the filters go by."""
    return document.index.dates[document.slot] or None


def kind_of(document: OpenDocument) -> str | None:
    return find_kind(document.segments, document.memory.rules)


def add_mail_facts(reply: MailFacts, mail: Mail | None) -> None:
    if mail:
        reply.update({"sender": mail.sender, "sent": mail.date, "attachments": mail.attachments})


def mail_of(document: OpenDocument) -> Mail | None:
    """Like `segments.mail`, but quick enough to ask of every document, and kept with the memory."""
    if document.index.formats[document.slot] not in document.settings["mail_formats"]:
        return None
    known = document.memory.derived(_known_mails)
    if document.number not in known:
        mail = document.index.mail(document.slot)
        known[document.number] = mail or Mail(attachments=_members(document))
    return known[document.number]


def _known_mails(_: Memory) -> dict[int, Mail]:
    return {}


def _members(document: OpenDocument) -> list[str]:
    """Format 1 kept no facts of a mail, but its attachments are documents under its name."""
    return document.memory.derived(_members_by_container).get((document.source, document.doc), [])


def _members_by_container(memory: Memory) -> dict[tuple[str, str], list[str]]:
    members: dict[tuple[str, str], list[str]] = {}
    names = [*zip(memory.sources, memory.docs, strict=True), *((p.source, p.doc) for p in memory.problems)]
    for source, doc in dict.fromkeys(names):
        container, _, name = doc.rpartition("/")
        members.setdefault((source, container), []).append(name)
    return members
