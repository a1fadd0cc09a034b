"""An entry's importance and categories: by the rules, and by hand."""

import re
from collections import defaultdict
from typing import NamedTuple

from memorise.notes.entries.parsing import Entry, is_label, without_code_blocks
from memorise.notes.entries.wording import CODE_SPAN, entry_key, unadorned
from memorise.notes.finding.tools import Tools
from memorise.notes.graduation.facts import is_pointer
from memorise.notes.journal.changes import Journal
from memorise.notes.matching.word_lists import any_of
from memorise.notes.notebook import Notebook
from stages.common.text.words import words

IMPORTANCE = ("critical", "important", "routine", "trivial")
FALLBACK, TECHNICAL = "context", "technical"
_LEAD = 80  # how many characters at the end of a heading or introducing paragraph are matched
_INLINE_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_COLOUR = re.compile(r"[0-9a-f]{6}(?:[0-9a-f]{2})?|([0-9a-f])\1\1|[a-f]\d[0-9a-f]|[a-f]{2}\d")


class Tags(NamedTuple):
    importance: str
    categories: list[str]
    by_hand: list[str]  # given with `notes tag`, or written in the entry as #tags

    @property
    def names(self) -> set[str]:
        return {name.casefold() for name in (self.importance, *self.categories, *self.by_hand)}


class HandTags:
    """Tags given by hand. A file's tags apply to its entries; a merged entry's pass to the one kept."""

    def __init__(self, book: Notebook) -> None:
        self._tags: dict[tuple[str, str], set[str]] = defaultdict(set)  # (file, entry key or "") -> tags
        journal = Journal(book)
        given = journal.rows("hand_tags")
        for row in sorted([*given, *(journal.rows("moves") if given else ())], key=lambda row: row["change"]):
            tags = self._tags[row["file"], row["key"]]
            if "tag" not in row.keys():  # noqa: SIM118 - a row is no dict
                if row["to_key"]:
                    self._tags[row["to_file"], row["to_key"]] |= tags | self._tags[row["file"], ""]
            elif row["given"]:
                tags.add(row["tag"])
            else:
                tags.discard(row["tag"])

    def of_file(self, name: str) -> list[str]:
        return sorted(self._tags.get((name, ""), ()))

    def of(self, entry: Entry) -> list[str]:
        own = self._tags.get((entry.file, entry_key(entry.text)), set()) if self._tags else set()
        return sorted(own.union(self.of_file(entry.file)))


def _inline_tags(entry: Entry) -> list[str]:
    if entry.kind == "code" or "#" not in entry.text:
        return []
    prose = CODE_SPAN.sub(" ", without_code_blocks(entry.text)).casefold()
    return [tag for tag in _INLINE_TAG.findall(prose) if not _COLOUR.fullmatch(tag)]


class Tagger:
    def __init__(self, book: Notebook) -> None:
        self.settings = settings = book.rules["notes_tags"]
        self.hand, self._tools = HandTags(book), Tools(book.rules)
        self._categories = {
            name: (any_of(patterns.get("text", ())), any_of(patterns.get("heading", ())))
            for name, patterns in settings["categories"].items()
        }
        self._data_row = any_of(settings["data_rows"])
        self._importance: dict[str, re.Pattern[str]] = {
            name: any_of(patterns) for name, patterns in settings["importance"].items()
        }

    def tags(self, entry: Entry, note_type: str = "") -> Tags:
        """A hand tag that names an importance overrules the rules, and one that names a category adds it."""
        text = unadorned(entry.body)
        # The title of a whole note says little of an entry in one of its sections.
        titles = [heading.title for heading in entry.headings if heading.level > 1] or entry.titles
        prose = CODE_SPAN.sub("`", text)
        above = "\n".join(title[-_LEAD:] for title in (*titles, *filter(is_label, entry.lead)))
        hand = sorted({*self.hand.of(entry), *_inline_tags(entry)})
        found = {TECHNICAL} if entry.kind == "code" or any(self._tools.named_in(text)) else set()
        if (
            entry.kind in ("paragraph", "bullet")
            and note_type in self.settings["decision_types"]
            and not entry.lead
        ):
            found.add("decision")
        for name, (in_text, in_heading) in self._categories.items():
            if entry.kind != "code" and (in_text.search(prose) or in_heading.search(above)):
                found.add(name)
        if entry.kind == "paragraph" and is_label(text):  # what it introduces has the tags
            found.intersection_update([TECHNICAL])
        categories = [name for name in self._categories if name in found or name in hand]
        importance = next((name for name in IMPORTANCE if name in hand), None)
        if not categories or FALLBACK in hand:
            categories.append(FALLBACK)
        return Tags(importance or self._rate(entry, text, categories), categories, hand)

    def is_key_event(self, tags: Tags) -> bool:
        event = not set(tags.categories).isdisjoint(self.settings["timeline_categories"])
        return tags.importance in ("critical", "important") or (event and tags.importance != "trivial")

    def _rate(self, entry: Entry, text: str, categories: list[str]) -> str:
        if entry.kind in ("code", "table") or is_pointer(entry) or self._data_row.search(text):
            return "routine"
        if matched := next(
            (name for name, pattern in self._importance.items() if pattern.search(text)), None
        ):
            return matched
        if len(words(text[:200])) <= self.settings["trivial_words"]:
            return "trivial"
        return "routine" if set(categories).isdisjoint(self.settings["important_categories"]) else "important"
