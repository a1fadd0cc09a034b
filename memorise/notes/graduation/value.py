"""What a fact is worth in a file that every conversation pays for."""

from memorise.notes.entries.parsing import is_label
from memorise.notes.graduation.facts import Fact
from memorise.notes.graduation.tiers import Sorter, prose_of
from memorise.notes.matching.word_lists import any_of
from stages.common.rulebook import Rules


class Appraiser:
    def __init__(self, rules: Rules, sorter: Sorter) -> None:
        self._settings, self._sorter = rules["notes_facts"]["value"], sorter
        self._start = rules["notes"]["life"]["start"]
        self._signs = [
            (sign["points"], sign["in"], any_of(sign["patterns"]))
            for sign in self._settings["signs"].values()
        ]
        self._order = any_of(rules["notes_facts"]["procedural"]["text"])
        self._rule = any_of(self._settings["signs"]["rule"]["patterns"])
        self._perishable = any_of(rules["notes_facts"]["perishable"])

    def value(self, fact: Fact, confidence: int) -> float:
        """Points for its kind, its wording and its confidence, less some for its length."""
        settings, prose = self._settings, prose_of(fact)
        first, second, *_ = [*prose.split("\n"), ""]
        opening = f"{first} {second}" if is_label(first) else first
        places = {"opening": opening, "text": prose, "heading": fact.topic}
        points = settings["types"].get(fact.note.type, 0)
        points += settings["order"] * bool(self._order.search(opening))
        points += settings["command"] * self._sorter.is_command(fact)
        points += sum(worth for worth, place, pattern in self._signs if pattern.search(places[place]))
        points += settings["confidence"] * (confidence - self._start)
        return float(round(points - len(fact.text.encode()) / settings["bytes_per_point"], 2))

    def is_perishable(self, text: str) -> bool:
        return bool(self._perishable.search(text))

    def states_a_rule(self, text: str) -> bool:
        return bool(self._rule.search(text))
