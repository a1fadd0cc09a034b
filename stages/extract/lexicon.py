"""The word lists of the rules as sets, and the key that decides when two spellings are one thing."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from stages.common.errors import UsageError
from stages.common.rulebook import Rules, compile_rule
from stages.common.text.words import fold, without_accents
from stages.extract.model import TYPES

_PUNCTUATION = re.compile(r"[\s\-–—_,:;/()\"“”]+")
_SILENT = re.compile(r"[.'’]")
_SINGULAR_ENDINGS = ("ss", "us", "is", "ics", "ies", "news", "ias", "gas", "lens")


def key_of(name: str) -> str:
    """The key that spellings of a name share. It ignores case, accents, punctuation and a first "the"."""
    plain = name.isascii() and name.replace(" ", "").isalnum()
    words = (name.lower() if plain else _PUNCTUATION.sub(" ", _SILENT.sub("", fold(name)))).split()
    if len(words) > 1 and words[0] == "the":
        del words[0]
    return " ".join(words if plain else map(without_accents, words))


def singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4 and word not in ("series", "species", "movies", "cookies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "tches", "shes", "nches", "rches")):
        return word[:-2]
    return (
        word[:-1] if word.endswith("s") and len(word) > 3 and not word.endswith(_SINGULAR_ENDINGS) else word
    )


def words_of(lines: Iterable[object]) -> frozenset[str]:
    return frozenset(" ".join(map(str, lines)).split())


class Lexicon:
    """English words are held in lower case, parts of names as written, whole names by their key."""

    def __init__(self, rules: Rules) -> None:
        english, names, entities = rules["english"], rules["names"], rules["entities"]
        verbs = words_of(english["verbs"])
        self.function_words = words_of(english["function_words"])
        self.verbs = words_of(english["irregular_verbs"]).union(*map(_finite_forms, verbs))
        self.gerunds = frozenset(stem + "ing" for verb in verbs for stem in _stems(verb))
        self.vague = words_of(english["vague_words"])
        self.adjectives = words_of(english["adjectives"])
        general = words_of(english["general_nouns"])
        self.general = general.union(map(_plural, general))
        nouns = words_of(english["common_words"]) | general | self.adjectives
        self.common = self.function_words.union(
            self.verbs, self.gerunds, self.vague, *map(_finite_forms, nouns)
        ).union(stem + "ing" for noun in nouns for stem in _stems(noun))
        self.modifier_endings = tuple(english["modifier_endings"])
        self.not_modifiers = words_of(english["nouns_with_modifier_endings"])
        self.ordinary_endings = tuple(english["ordinary_endings"])

        self.given_names = words_of(names["given_names"])
        peoples = words_of(names["peoples"])
        self.peoples = peoples.union(people + "s" for people in peoples)
        self.regions = frozenset(_keys(names["regions"]))
        self.famous = dict.fromkeys([*self.regions, *_keys(names["cities"])], "place")
        self.famous |= dict.fromkeys(_keys(names["organizations"]), "organization")
        self.companies = frozenset(_keys(names["companies"]))
        self.same = {short: name for name, shorts in names["same"].items() for short in shorts}
        self.same |= {short.removesuffix("."): name for short, name in self.same.items()}

        self.honorifics = words_of(entities["honorifics"])
        self.titles = words_of(entities["titles"]) | self.honorifics
        self.name_suffixes = words_of(entities["name_suffixes"])
        self.particles = words_of(entities["particles"])
        self.legal_forms = words_of(entities["legal_forms"])
        self.heads: dict[str, str] = {
            word: kind for kind, lines in entities["heads"].items() for word in words_of(lines)
        }
        self.weak_heads = words_of(entities["weak_heads"])
        self.no_organization = compile_rule(entities["no_organization"], "entities.no_organization")
        self.lettered = words_of(entities["lettered"])
        self.heads_before_of = words_of(entities["heads_before_of"]).union(self.heads)
        self.named_after_places = words_of(entities["named_after_places"])
        self.sentence_openers = words_of(english["sentence_openers"])
        self.small_words = words_of(english["small_words"])
        self.name_adjectives = words_of(english["name_adjectives"])
        self.place_openers = words_of(entities["place_openers"])
        self.abbreviations = words_of(entities["abbreviations"])
        self.calendar = words_of(entities["calendar"])
        self.plain_abbreviations = words_of(entities["plain_abbreviations"])
        self.code_name = compile_rule(entities["code_name"], "entities.code_name")
        self.ignored = frozenset(key_of(str(name)) for name in entities["ignore"])
        self.known = dict(_known(entities["known"]))
        self._legal_keys = frozenset(form.lower() for form in self.legal_forms)

    def name_key(self, name: str) -> str:
        """Like `key_of`, but "Acme Ltd" is "Acme", "CPUs" is "CPU" and "U.S." is "United States"."""
        if name.endswith("s") and (name[:-1].isupper() or name[:-1] in self.peoples) and len(name) > 2:
            name = name[:-1]
        key = key_of(self.same.get(name, name))
        stem, _, last = key.rpartition(" ")
        while stem and (last in self._legal_keys or (last == "company" and " " in stem)):
            key = stem.removesuffix(" &")
            stem, _, last = key.rpartition(" ")
        return key

    def is_legal_form(self, word: str) -> bool:
        """Such as "Ltd", "LTD." or "L.L.C."."""
        word = word.replace(".", "")
        return word in self.legal_forms or word.title() in self.legal_forms

    def is_modifier(self, word: str) -> bool:
        return word in self.adjectives or (
            word.endswith(self.modifier_endings) and word not in self.not_modifiers
        )


@cache
def lexicon_of(rules: Rules) -> Lexicon:
    return Lexicon(rules)


def _known(entries: dict[str, Any]) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each spelling of the user's own names, with the name and its type."""
    for name, entry in entries.items():
        entry = {"type": entry} if isinstance(entry, str) else entry or {}
        if (
            not isinstance(entry, dict)
            or entry.keys() - {"type", "aliases"}
            or entry.get("type", "other") not in TYPES
            or not isinstance(entry.get("aliases", []), list)
        ):
            raise UsageError(
                f"rules.entities.known.{name}: expected `type` (one of {', '.join(TYPES)}) "
                f"and a list of `aliases`, not {entry!r}"
            )
        for spelling in (name, *entry.get("aliases", ())):
            if str(spelling).strip():
                yield " ".join(str(spelling).split()), (str(name), entry.get("type", "other"))


def _keys(lines: Iterable[object]) -> Iterator[str]:
    return (key_of(name.strip()) for line in lines for name in str(line).split(","))


def _plural(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh", "go")) else "s")


def _stems(word: str) -> tuple[str, ...]:
    """What -ed and -ing may be added to. Forms that do not exist do no harm."""
    return (word[:-1],) if word.endswith("e") else (word, word + word[-1])


def _finite_forms(word: str) -> list[str]:
    past = [word[:-1] + "ied"] if word.endswith("y") else []
    return [word, _plural(word), *past, *(stem + "ed" for stem in _stems(word))]


def either(words: Iterable[str]) -> str:
    """A pattern for any of these words, which tries the longest first."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))
