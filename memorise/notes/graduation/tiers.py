"""Which kind of fact this is, and whom it is for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal

from memorise.notes.entries.parsing import TOPIC_BREAK, fenced_code, without_code_blocks
from memorise.notes.entries.wording import outline, unadorned
from memorise.notes.graduation.facts import POINTER, Fact
from memorise.notes.matching.details import URL
from memorise.notes.matching.word_lists import any_of, word_set
from memorise.notes.notebook import INDEX_NOTE
from stages.common.rulebook import Rules
from stages.common.text.words import words

Tier = Literal["episodic", "semantic", "procedural"]


class Sorter:
    def __init__(self, rules: Rules, facts: Sequence[Fact]) -> None:
        self._settings = settings = rules["notes_facts"]
        self._text = {
            kind: any_of(settings[kind]["text"]) for kind in ("episodic", "procedural", "for_claude")
        }
        self._heading = {kind: any_of(settings[kind]["heading"]) for kind in ("episodic", "procedural")}
        self._command = any_of(settings["procedural"]["commands"])
        self._link_words = word_set(settings["link_words"])
        self._about_the_notes = any_of(settings["about_the_notes"])
        self._tiers = {fact.entries[0]: self._own_tier(fact) for fact in facts}
        for _, of_note in groupby(facts, key=lambda fact: fact.note):
            self._keep_together(list(of_note))
        self._tiers |= {fact.entries[0]: "procedural" for fact in facts if self.is_command(fact)}

    def tier(self, fact: Fact) -> Tier:
        return self._tiers[fact.entries[0]]

    def is_command(self, fact: Fact) -> bool:
        """Whether it says how to build, test or run the project, which holds wherever it stands."""
        opening = prose_of(fact).partition("\n")[0]
        given = self._command.match(f"{opening}\n```" if self._has_shell_code(fact) else opening)
        return bool(given) and not self._text["episodic"].search(opening)

    def _has_shell_code(self, fact: Fact) -> bool:
        return any(
            language in self._settings["procedural"]["shells"] for *_, language in fenced_code(fact.text)
        )

    def is_bare_link(self, fact: Fact) -> bool:
        rest = URL.sub(" ", POINTER.sub(" ", fact.text))
        return rest != fact.text and self._link_words.issuperset(words(rest))

    def _keep_together(self, facts: list[Fact]) -> None:
        """A topic file that tells a story stays whole, and the prose under one heading is not parted."""
        if "type" not in facts[0].note.fields:
            return
        sizes = self._sizes(facts)
        opens_so = self.tier(facts[0]) == "episodic" and facts[0].entries[0].kind == "paragraph"
        if opens_so or sizes["episodic"] > self._settings["episodic"]["share"] * sizes.total():
            self._tiers |= {fact.entries[0]: "episodic" for fact in facts}
        lasting = (f for f in facts if self.tier(f) != "episodic" and f.entries[0].kind != "bullet")
        for _, section in groupby(lasting, key=lambda fact: fact.topic):
            prose = list(section)
            self._tiers |= dict.fromkeys(
                (f.entries[0] for f in prose), self._sizes(prose).most_common(1)[0][0]
            )

    def _sizes(self, facts: Iterable[Fact]) -> Counter[Tier]:
        sizes: Counter[Tier] = Counter()
        for fact in facts:
            sizes[self.tier(fact)] += len(fact.text)
        return sizes

    def _own_tier(self, fact: Fact) -> Tier:
        """Judged by its first statement, so an instruction that gives a story as its reason is no episode."""
        settings, opening = self._settings["procedural"], prose_of(fact).partition("\n")[0]
        if fact.note.type in settings["types"]:
            return "procedural"
        titles = fact.topic.split(TOPIC_BREAK)
        if self._text["episodic"].search(opening) or any(map(self._heading["episodic"].search, titles)):
            return "episodic"
        procedural = (
            fact.entries[-1].kind == "step"
            or self._has_shell_code(fact)
            or self.is_procedural_heading(fact.topic)
            or self._text["procedural"].search(opening)
            or self._text["for_claude"].match(opening)
        )
        return "procedural" if procedural else "semantic"

    def is_procedural_heading(self, title: str) -> bool:
        return bool(self._heading["procedural"].search(title))

    def is_for_claude(self, fact: Fact) -> bool:
        typed = fact.note.type in self._settings["for_claude"]["types"]
        named = self._text["for_claude"].search(f"{prose_of(fact)}\n{fact.topic}")
        return self.tier(fact) == "procedural" and bool(typed or named)

    def is_about_the_notes(self, fact: Fact) -> bool:
        return fact.note.name == INDEX_NOTE and bool(self._about_the_notes.search(prose_of(fact)))


def prose_of(fact: Fact) -> str:
    return "\n".join(unadorned(statement) for _, statement in outline(without_code_blocks(fact.text)))
