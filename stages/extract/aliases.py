"""Within one document, join short forms to their full names, but only where no second name would fit."""

import re

from stages.extract.candidates import CUE, GUESS, Candidate, Tally
from stages.extract.model import CERTAIN, SURE, WEAK, Term
from stages.extract.sentences import Sentence

_HUSBAND, _WIFE = "mr", "mrs"
_WOMEN = {_WIFE, "ms", "miss"}
_GENERATIONS = ("jr", "sr")
_FAR_MORE = 5  # times as many mentions

Owners = dict[str, list[str]]  # a short form's key -> the keys of the names that it may stand for


class Aliases:
    def __init__(self, tally: Tally, sentences: list[Sentence]) -> None:
        self.lexicon, self.candidates, self.sentences = tally.lexicon, tally.candidates, sentences
        self.joined: dict[str, str] = {}
        for short, full in tally.short_forms:
            if short not in self.joined and not self.candidates[short].incorporated:
                self.join(short, full)

    def join(self, short: str, full: str) -> None:
        short, full = self.final(short), self.final(full)
        both = short != full and short in self.candidates and full in self.candidates
        if both and not self.candidates[short].name.decreed:
            self.candidates[full].absorb(self.candidates.pop(short))
            self.joined[short] = full

    def final(self, key: str) -> str:
        while key in self.joined:
            key = self.joined[key]
        return key

    def resolve(self, subject: str) -> dict[str, Term]:
        """The terms by key, in order of first mention."""
        firms = {key.partition(" ")[0] for key, each in self.candidates.items() if each.incorporated}
        for key, candidate in self.candidates.items():
            unknown = " " in key and not candidate.votes and key.partition(" ")[0] not in firms
            if unknown and self._looks_personal(key, candidate):
                candidate.vote("person", GUESS)
        self._join_middle_names()
        owners = self._owners()
        self._join_addressed(owners)
        self._join_short_forms(owners, self.final(subject))
        lexicon, subject = self.lexicon, self.final(subject)
        return {
            key: candidate.term(key, lexicon)
            for key, candidate in self.candidates.items()
            if key and key not in lexicon.ignored and (key == subject or candidate.is_worth_keeping(lexicon))
        }

    def _looks_personal(self, key: str, candidate: Candidate) -> bool:
        words, lexicon = candidate.name.text.split(), self.lexicon
        if (
            not 1 < len(words) <= 3
            or candidate.articles
            or candidate.is_generic()
            or words[0] in lexicon.peoples
        ):
            return False
        if words[-1].endswith(lexicon.ordinary_endings) or not lexicon.famous.keys().isdisjoint(key.split()):
            return False
        return all(
            word.istitle() and word.replace("-", "").isalpha() and word.lower() not in lexicon.common
            for word in words
            if word not in lexicon.particles
        )

    def _people(self) -> list[tuple[str, list[str]]]:
        return [
            (key, key.split())
            for key, each in self.candidates.items()
            if " " in key and each.type == "person"
        ]

    def _join_middle_names(self) -> None:
        """Join "Ana Maria Lee" and "A. Lee" to "Ana Lee"."""
        longer: Owners = {}
        for key, words in self._people():
            if len(words) > 2:
                longer.setdefault(f"{words[0]} {words[-1]}", []).append(key)
        for plain, keys in longer.items():
            if len(keys) == 1:
                self.join(keys[0], plain)
        initials: Owners = {}
        for key, words in self._people():
            if len(words[0]) > 1 and words[0].title() not in self.lexicon.honorifics:
                initials.setdefault(f"{key[0]} {words[-1]}", []).append(key)
        for short, keys in initials.items():
            if len(keys) == 1:
                self.join(short, keys[0])

    def _owners(self) -> Owners:
        """A person may go by a surname or a given name, and a company by its first word."""
        owners: Owners = {}
        lexicon = self.lexicon
        for key, candidate in self.candidates.items():
            if " " not in key or candidate.certainty < SURE:
                continue
            words, kind, shorts = key.split(), candidate.type, []
            if kind == "person" and words[0].title() not in lexicon.honorifics:
                shorts = [words[0], words[-2] if words[-1] in _GENERATIONS else words[-1]]
            elif kind == "organization" and words[0] not in lexicon.common and "of" not in words:
                shorts = [] if words[-1].title() in lexicon.named_after_places else words[:1]
            for short in dict.fromkeys(shorts):
                owners.setdefault(short, []).append(key)
        return owners

    def _join_addressed(self, owners: Owners) -> None:
        """Ms Lee is Ana Lee. But beside a Mr Lee, either might be; and Mrs Lee may well be Sam Lee's wife."""
        addressed: Owners = {}
        for key, candidate in self.candidates.items():
            if candidate.name.honorific and key.startswith(
                candidate.name.honorific.rstrip(".").lower() + " "
            ):
                addressed.setdefault(key.rpartition(" ")[2], []).append(key)
        for key, candidate in self.candidates.items() if addressed else ():
            words = key.split()
            untyped = not candidate.votes and 1 < len(words) < 4 and words[0] not in self.lexicon.common
            if untyped and words[-1] in addressed:
                candidate.vote("person", CUE)
                candidate.certainty = CERTAIN
                owners.setdefault(words[-1], []).append(key)
        for surname, keys in addressed.items():
            titles, full = {key.split()[0] for key in keys}, owners.setdefault(surname, [])
            clear = len(full) == 1 and not (_HUSBAND in titles and titles & _WOMEN)
            if clear and (_WIFE not in titles or self.candidates[full[0]].name.honorific.startswith("Mrs")):
                for key in keys:
                    self.join(key, full[0])
            else:
                full += keys

    def _join_short_forms(self, owners: Owners, subject: str) -> None:
        for short, keys in owners.items():
            candidate = self.candidates.get(short)
            if not candidate or short in self.lexicon.famous or candidate.name.text in self.lexicon.peoples:
                continue
            if candidate.name.ordinary and (candidate.certainty == WEAK or candidate.articles):
                continue
            if len(keys) == 1 and not self._stands_alone(candidate, self.candidates[self.final(keys[0])]):
                self.join(short, keys[0])
            elif subject in keys and subject.endswith(short):  # a biography calls its subject by the surname
                self.join(short, subject)

    def _stands_alone(self, short: Candidate, full: Candidate) -> bool:
        """Acme Ltd is not short for the Acme Group, nor Cholera for a reference's "Snow J. Cholera"."""
        if short.incorporated:
            return True
        if short.count < _FAR_MORE * full.count:
            return False
        is_guess = full.votes == {"person": GUESS} and full.name.key.startswith(short.name.key)
        if is_guess or (full.type == "person" and all(map(str.isupper, short.forms))):
            return True
        in_lower_case = re.compile(rf" {re.escape(short.name.key)}\b").search
        return not full.incorporated and any(in_lower_case(each.text) for each in self.sentences)
