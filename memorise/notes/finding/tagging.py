"""An entry's importance and categories: by the rules, and by hand."""

import re
from collections import defaultdict
from typing import NamedTuple

from memorise.notes.entries.parsing import Entry
from memorise.notes.entries.wording import entry_key, unadorned
from memorise.notes.finding.tools import Tools
from memorise.notes.journal.changes import Journal
from memorise.notes.matching.word_lists import any_of
from memorise.notes.notebook import Notebook
from stages.common.text.words import words

IMPORTANCE = ("critical", "important", "routine", "trivial")
FALLBACK, TECHNICAL = "context", "technical"
_LEAD = 80  # how many characters at the end of a heading or introducing paragraph are matched


class Tags(NamedTuple):
    importance: str
    categories: list[str]
    by_hand: list[str]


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


class Tagger:
    def __init__(self, book: Notebook) -> None:
        self.settings = settings = book.rules["notes_tags"]
        self.hand, self._tools = HandTags(book), Tools(book.rules)
        self._categories = {
            name: (any_of(patterns.get("text", ())), any_of(patterns.get("heading", ())))
            for name, patterns in settings["categories"].items()
        }
        self._importance: dict[str, re.Pattern[str]] = {
            name: any_of(patterns) for name, patterns in settings["importance"].items()
        }

    def tags(self, entry: Entry) -> Tags:
        """A hand tag that names an importance overrules the rules, and one that names a category adds it."""
        text = unadorned(entry.body)
        above = "\n".join(title[-_LEAD:] for title in (*entry.titles, *entry.lead))
        hand = self.hand.of(entry)
        found = {TECHNICAL} if entry.kind == "code" or any(self._tools.named_in(text)) else set()
        for name, (in_text, in_heading) in self._categories.items():
            if entry.kind != "code" and (in_text.search(text) or in_heading.search(above)):
                found.add(name)
        categories = [name for name in self._categories if name in found or name in hand]
        importance = next((name for name in IMPORTANCE if name in hand), None)
        if not categories or FALLBACK in hand:
            categories.append(FALLBACK)
        return Tags(importance or self._rate(entry, text, categories), categories, hand)

    def is_key_event(self, tags: Tags) -> bool:
        event = not set(tags.categories).isdisjoint(self.settings["timeline_categories"])
        return tags.importance in ("critical", "important") or (event and tags.importance != "trivial")

    def _rate(self, entry: Entry, text: str, categories: list[str]) -> str:
        if entry.kind == "code":
            return "routine"
        if matched := next(
            (name for name, pattern in self._importance.items() if pattern.search(text)), None
        ):
            return matched
        if len(words(text[:200])) <= self.settings["trivial_words"]:
            return "trivial"
        return "routine" if set(categories).isdisjoint(self.settings["important_categories"]) else "important"
