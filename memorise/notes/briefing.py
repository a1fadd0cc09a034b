"""What a new session should hear of the notes, a line for each matter."""

import re
from datetime import datetime

from memorise.notes.entries.dating import day_in, written_on
from memorise.notes.entries.parsing import SUPERSEDED, TOPIC_BREAK, Entry, Note, is_label
from memorise.notes.entries.wording import entry_key, outline, unadorned
from memorise.notes.graduation.facts import is_pointer
from memorise.notes.graduation.ledger import Ledger
from memorise.notes.graduation.privacy import Privacy
from memorise.notes.graduation.secrets import secret_in
from memorise.notes.matching.word_lists import any_of
from memorise.notes.notebook import Notebook
from stages.common.text.plurals import count

_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_QUOTED = 75  # characters of an entry


def on_facts(book: Notebook, root: str, option: str) -> list[str]:
    """Facts that are lost, superseded, stale or ready. `option` names the folder to a command."""
    from memorise.notes.graduation.candidates import Judge
    from memorise.notes.graduation.standing import Survey
    from memorise.notes.matching.likeness import Matcher

    survey = Survey(book, root)
    judge = Judge(survey, Matcher(book.rules, model=False))
    curated = {entry_key(entry.text) for note in survey.curated.everything() for entry in note.entries}
    lost = [
        s.record
        for s in survey.standings
        if s.record.state == "promoted" and not s.facts and not (s.found and s.found.start < s.found.end)
        if entry_key(Note("", s.record.text.encode()).entries[0].text) not in curated
    ]
    lines = []
    if lost := [record for record in lost if _is_news(book, record.id, str(record.target))]:
        lines.append(
            f"{count(len(lost), 'promoted fact')} now in neither {lost[0].target} nor the notes, as "
            f"{_quote(lost[0].text)}: see `memorise notes validate{option}`."
        )
    if wrong := judge.corrections:
        lines.append(
            f"Superseded, yet still in {wrong[0].file}: {_quote(wrong[0].text)}{_more(len(wrong) - 1)}"
        )
    outdated = {correction.record for correction in wrong}
    standing = [s for s in survey.standings if (s.found or s.facts) and s.record not in outdated]
    if stale := sum(s.stale or bool(s.moves) for s in standing):
        lines.append(f"{count(stale, 'fact')} stale: /memorise:validate{option}")
    ready = sum(c.status == "ready" and not c.corrects for c in judge.candidates())
    if ready or wrong:
        job = "promote" if ready else "correct"
        lines.append(f"{count(ready or len(wrong), 'fact')} ready to {job}: /memorise:synthesize{option}")
    return lines


def _is_news(book: Notebook, fact_id: str, target: str) -> bool:
    """A loss is told for some days only, since it may be meant."""
    ledger = Ledger(book)
    noticed, promoted = ledger.latest(fact_id, "missing"), ledger.latest(fact_id, "promoted")
    if noticed and promoted and noticed["rowid"] > promoted["rowid"]:
        return bool(
            (book.now - datetime.fromisoformat(noticed["at"])).days < book.settings["briefing"]["recent_days"]
        )
    with book.db:
        ledger.note(fact_id, "missing", f"from {target}")
    return True


def on_recent_days(book: Notebook, notes: list[Note], since: str) -> list[str]:
    """The latest decisions, and the tasks that nothing has ticked off. An undated task counts as recent."""
    settings, most = book.rules["notes_facts"]["briefing"], book.settings["briefing"]["items"]
    closed, privacy = any_of(settings["closed"]), Privacy(book.rules)
    dated = sorted(
        ((_day(entry, note), entry, note) for note in notes for entry in note.entries if _is_prose(entry)),
        key=lambda found: (found[0], found[1].start),
        reverse=True,
    )
    done = {_task(entry) for _, entry, _ in dated if closed.search(entry.body)}
    lines = []
    for kind, title in (("decisions", "Decided lately"), ("tasks", "Open")):
        text, heading = (any_of(settings[kind][where]) for where in ("text", "heading"))
        quotes: dict[str, str] = {}
        for day, entry, note in dated:
            recent = since <= day <= book.today or (kind == "tasks" and not day)
            above = (*entry.titles[-1:], *filter(is_label, entry.lead))
            if not (recent and (text.search(unadorned(entry.body)) or any(map(heading.search, above)))):
                continue
            hidden = privacy.is_marked(note, entry.start, entry.end, TOPIC_BREAK.join(entry.titles))
            if not (hidden or _task(entry) in done or secret_in(entry.text, book.rules)):
                quotes.setdefault(_task(entry), _quote(entry.text))
        if quotes:
            lines.append(f"{title}: {'; '.join(list(quotes.values())[:most])}{_more(len(quotes) - most)}")
    return lines


def _day(entry: Entry, note: Note) -> str:
    return written_on(entry, note) or day_in(note.fields.get("modified", "")[:10]) or ""


def _is_prose(entry: Entry) -> bool:
    said = entry.kind in ("bullet", "step", "paragraph") and not (is_label(entry.text) or is_pointer(entry))
    return said and bool(entry.body.strip()) and not SUPERSEDED.search(entry.text)


def _task(entry: Entry) -> str:
    """The same for a task whether it is open, ticked or struck out."""
    return entry_key(_CHECKBOX.sub("", entry.body).replace("~~", ""))


def _quote(text: str) -> str:
    text = _CHECKBOX.sub("", unadorned(" ".join(statement for _, statement in outline(text))))
    return f'"{text}"' if len(text) <= _QUOTED else f'"{text[: _QUOTED - 1].rstrip()}…"'


def _more(number: int) -> str:
    return f" and {number} more" if number > 0 else ""
