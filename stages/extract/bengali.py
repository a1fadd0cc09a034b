"""Names in Bengali sentences. With no capitals to go by, they come from lists, suffixes and neighbours."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import takewhile

from stages.common.rulebook import Rules
from stages.common.text.bengali import fold, spelling, stop_words

Name = tuple[int, int, str, str]  # start, end, the name without its case ending, and its type
_Found = tuple[int, int, str, str]  # first word, last word, the last word's bare form, and the type

_WORD = re.compile("[\u0980-\u09e5\u200c\u200d]+")
_VOWEL_AT_END = re.compile("[অ-ঔা-ৌ]ঁ?$")
_AGE = re.compile(r" ?\([০-৯]{1,2}\)")
_PLAIN_ENDINGS = ("ের", "ে", "ায়", "সহ", "ির")  # case endings that are rarely part of a name itself
_MOST_WORDS = 5


def find_names(sentence: str, rules: Rules) -> list[Name]:
    """The names in order. A span covers the name as it is written, with its case ending."""
    words = _Sentence(sentence, _lexicon(rules))
    taken: set[int] = set()
    names = []
    for finder, places in words.searches():
        for place in places:
            if place not in taken and (found := finder(place, taken)):
                taken.update(range(found[0], found[1] + 1))
                names.append(words.name(*found))
    return sorted(names)


def is_everyday(word: str, rules: Rules) -> bool:
    """Whether a word is a stop word, a common verb or the like, and so no name and no subject."""
    return _lexicon(rules).word(word).everyday


@dataclass(frozen=True, slots=True)
class _Word:
    key: str  # in the spelling of the lists
    forms: tuple[str, ...]  # the key, and whatever it may be without an ending
    kinds: dict[str, str]  # each list that has one of the forms, and that form
    everyday: bool
    inflected: bool  # it plainly has a case ending, so a name cannot go on after it

    def is_bare(self, kind: str) -> bool:
        return self.kinds.get(kind) == self.key


class _Lexicon:
    """The lists of rules/entities_bengali.yaml."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        lists = rules["entities_bengali"]
        people, organizations, places = lists["people"], lists["organizations"], lists["places"]
        self.listed = {
            entry: kind
            for kind, entries in (
                ("other", lists["other"]),
                ("organization", organizations["names"]),
                ("place", places["names"]),
            )
            for entry in self._keys(entries)
        }
        self.openers = {entry.split("_")[0] for entry in self.listed if "_" in entry}
        self._kinds = {
            "listed": set(self.listed),
            "title": self._keys(people["titles"]),
            "role": self._keys(people["roles"]),
            "speaks": self._keys(people["speaks"]),
            "prefix": self._keys(people["prefixes"]),
            "name": self._keys(people["family_names"] + people["given_names"] + people["opening_names"]),
            "part": self._keys(people["family_parts"] + people["parts"]),
            "family": self._keys(people["family_names"] + people["family_parts"]),
            "given": self._keys(people["opening_names"]),
            "letter": self._keys(organizations["letters"]),
            "organization_head": self._keys(organizations["heads"]),
            "place_head": self._keys(places["heads"]),
            "everyday": self._keys(lists["everyday"]) | self._keys(organizations["not_acronyms"]),
        }
        self._shapes = {
            "name": re.compile(f".+(?:{self._any(people['suffixes'])})"),
            "first_name": re.compile(f".{{3,}}(?:{self._any(people['first_suffixes'])})"),
            "place": re.compile(f"(?:[অ-হ][^অ-হ]*+){{2,}}?(?:{self._any(places['suffixes'])})"),
            "acronym": re.compile(f"(?:{self._any(organizations['letters'])}){{3,7}}"),
        }
        verbs = {key: self._keys(entries) for key, entries in lists["verbs"].items()}
        self._grammar = self._keys(stop_words(rules)) | verbs["irregular"]
        for roots, endings in (("roots", "root_endings"), ("vowel_roots", "vowel_root_endings")):
            self._grammar |= {root + ending for root in verbs[roots] for ending in verbs[endings]}
        self._grammar_suffix = re.compile(f".{{2,}}(?:{self._any(lists['grammar_suffixes'])})")
        self._endings = {key: sorted(self._keys(entries)) for key, entries in lists["endings"].items()}
        self.word = lru_cache(maxsize=50_000)(self._word)

    def _keys(self, entries: Iterable[str]) -> set[str]:
        return set(spelling(fold(" ".join(entries)), self._rules).split())

    def _any(self, entries: list[str]) -> str:
        return "|".join(sorted(self._keys(entries)))

    def _word(self, written: str) -> _Word:
        key = spelling(fold(written), self._rules)
        plain = [key, *(key[:-1] for particle in self._endings["particles"] if key.endswith(particle))]
        forms = (*plain, *sorted({bare for form in plain for bare in self._bare(form)}, key=_longest_first))
        kinds = {kind: form for form in forms[::-1] for kind, keys in self._kinds.items() if form in keys}
        grammar = any(form in self._grammar for form in plain)
        everyday = (grammar or "everyday" in kinds) and not {"name", "listed"} & {
            kind for kind, form in kinds.items() if form == key
        }
        if everyday:
            kinds = {kind: form for kind, form in kinds.items() if form == key or not grammar}
        elif len(key) < 30:
            for form in forms:
                for kind, shape in self._shapes.items():
                    if shape.fullmatch(form):
                        kinds.setdefault(kind, form)
        if kinds.keys() <= {"first_name"}:
            inflected = key.endswith(_PLAIN_ENDINGS) or bool(self._grammar_suffix.fullmatch(key))
        else:
            inflected = key not in kinds.values()
        return _Word(key, forms, kinds, everyday, inflected)

    def _bare(self, form: str) -> list[str]:
        return [
            bare
            for after, endings in self._endings.items()
            for ending in endings
            if after != "particles"
            and len(bare := form.removesuffix(ending)) in range(2, len(form))
            and (after == "after_vowel") == bool(_VOWEL_AT_END.search(bare))
        ]


class _Sentence:
    """Each finder takes a word's number and the words already in a name, and gives the name there."""

    def __init__(self, text: str, lexicon: _Lexicon) -> None:
        self._text, self._lexicon = text, lexicon
        self._spans = [found.span() for found in _WORD.finditer(text)]
        self.words = [lexicon.word(text[start:end]) for start, end in self._spans]

    def searches(self) -> list[tuple[Callable[[int, set[int]], _Found | None], Iterable[int]]]:
        """The finders in order of precedence, each with the words at which it might find something."""
        having: defaultdict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            for kind in word.kinds:
                having[kind].append(place)
        openers = [place for place, word in enumerate(self.words) if word.key in self._lexicon.openers]
        # A person's name holds a part of a name, or follows a title or a role.
        people = {place + 1 for kind in ("title", "role") for place in having[kind]} - {len(self.words)}
        for place in (*having["name"], *having["part"], *having["prefix"]):
            people.update(range(max(0, place - _MOST_WORDS), place + 1))
        return [
            (self.organization, having["organization_head"]),
            (self.listed, sorted({*having["listed"], *openers})),
            (self.person, sorted(people)),
            (self.place, sorted({*having["place"], *(place - 1 for place in having["place_head"] if place)})),
            (self.acronym, having["acronym"]),
        ]

    def name(self, first: int, last: int, bare: str, kind: str) -> Name:
        start, end = self._spans[first][0], self._spans[last][1]
        ending = len(self.words[last].key) - len(bare)
        written = self._text[start:end].replace("\u09df", "য\u09bc")  # decomposed, as in the key
        return start, end, written[: len(written) - ending], kind

    def organization(self, last: int, taken: set[int]) -> _Found | None:
        """A head word such as "bank", with the words that describe it."""
        head = self.words[last].kinds.get("organization_head")
        following = self.words[last + 1] if self._joined(last) else None
        if not head or (
            following and "organization_head" in following.kinds and head == self.words[last].key
        ):
            return None
        first = last
        while last - first < _MOST_WORDS - 1 and first - 1 not in taken and self._describes(first - 1):
            first -= 1
            if self._is_complete(first, last, head):
                break
        while first < last and self.words[first].kinds.keys() & {"organization_head", "title"}:
            first += 1
        return (first, last, head, "organization") if first < last else None

    def listed(self, first: int, taken: set[int]) -> _Found | None:
        """The longest name from the lists."""
        word, listed = self.words[first], self._lexicon.listed
        found = None
        if bare := word.kinds.get("listed"):
            found = (first, first, bare, listed[bare])
        opening, last = word.key, first
        while word.key in self._lexicon.openers and last - first < 3 and self._joined(last):
            last += 1
            if last in taken:
                break
            for form in self.words[last].forms:
                if kind := listed.get(f"{opening}_{form}"):
                    found = (first, last, form, kind)
            opening += "_" + self.words[last].key
        return found

    def person(self, first: int, taken: set[int]) -> _Found | None:
        """A run of words that could be a name, with enough to show that it is one."""
        run: list[_Word] = []
        for place in range(first, min(first + _MOST_WORDS + 1, len(self.words))):
            if place in taken or not self._fits_person(place, run):
                break
            run.append(self.words[place])
            if run[-1].inflected or not self._joined(place):
                break
        while run and not self._ends_person(first, run):
            run.pop()
        if not run or not self._is_person(first, run):
            return None
        return first, first + len(run) - 1, _name_form(run[-1]) or _guess_bare(run[-1]), "person"

    def place(self, place: int, taken: set[int]) -> _Found | None:
        """By its suffix, or by a word such as "village" after it."""
        word = self.words[place]
        if bare := word.kinds.get("place"):
            return place, place, bare, "place"
        if self._joined(place) and "place_head" in self.words[place + 1].kinds and self._is_unknown(place):
            return place, place, word.key, "place"
        return None

    def acronym(self, place: int, taken: set[int]) -> _Found | None:
        bare = self.words[place].kinds.get("acronym")
        return (place, place, bare, "organization") if bare else None

    def _joined(self, place: int) -> bool:
        """Whether the next word follows with no punctuation, but for a hyphen or an abbreviation's stop."""
        if not 0 <= place < len(self.words) - 1:
            return False
        gap = self._text[self._spans[place][1] : self._spans[place + 1][0]]
        short = not {"prefix", "letter", "title"}.isdisjoint(self.words[place].kinds)
        return (
            gap == " "
            or (gap == "-" and self.words[place].is_bare("part"))
            or (short and gap.strip() in ".:")
        )

    def _is_complete(self, first: int, last: int, head: str) -> bool:
        """An organization's name begins at a listed name, or is one."""
        whole = "_".join([*(word.key for word in self.words[first:last]), head])
        return self.words[first].is_bare("listed") or whole in self._lexicon.listed

    def _describes(self, place: int) -> bool:
        if not self._joined(place):
            return False
        word = self.words[place]
        return not (word.everyday or word.inflected or word.is_bare("role"))

    def _is_unknown(self, place: int) -> bool:
        word = self.words[place]
        return not word.everyday and not word.inflected and word.kinds.keys() <= {"first_name", "acronym"}

    def _before(self, place: int, kind: str) -> bool:
        return self._joined(place - 1) and self.words[place - 1].is_bare(kind)

    def _after(self, place: int) -> bool:
        """Whether what follows this word marks it as a person's name: "said", or an age."""
        speaks = self._joined(place) and "speaks" in self.words[place + 1].kinds
        return speaks or bool(_AGE.match(self._text, self._spans[place][1]))

    def _fits_person(self, place: int, run: list[_Word]) -> bool:
        word = self.words[place]
        if _name_form(word) or word.is_bare("prefix"):
            return True
        if word.is_bare("letter"):  # an initial, unless it is one of the words এ, ও, কে and আর
            letters = takewhile(lambda other: other.is_bare("letter"), self.words[place : place + 4])
            plain = any(not other.everyday for other in (*run[-1:], *letters))
            return plain and not any(map(_name_form, run))
        if not run and not (self._before(place, "title") or self._before(place, "role")):
            following = self.words[place + 1] if self._joined(place) else None
            surname = following and ("name" in following.kinds or "part" in following.kinds)
            return self._is_unknown(place) and bool(surname) and self._may_open(word, following)
        return not word.everyday and word.kinds.keys() <= {"first_name", "acronym"}

    def _may_open(self, word: _Word, following: _Word | None) -> bool:
        """An unknown word opens a name if it is shaped like a first name, or a family name follows it."""
        return "first_name" in word.kinds or (following is not None and "family" in following.kinds)

    def _ends_person(self, first: int, run: list[_Word]) -> bool:
        last = first + len(run) - 1
        if _name_form(run[-1]):
            return True
        if {"prefix", "letter"} & run[-1].kinds.keys():
            return False
        if len(run) == 1:
            return self._before(first, "title") or self._after(last)
        if run[-1].inflected:
            return False
        opened = len(run) == 2 and not {"prefix", "given"}.isdisjoint(run[0].kinds)
        return opened or self._after(last) or (len(run) <= 3 and not self._joined(last))

    def _is_person(self, first: int, run: list[_Word]) -> bool:
        if any("name" in word.kinds or "prefix" in word.kinds for word in run) or self._before(
            first, "title"
        ):
            return True
        if len(run) == 1:
            return self._before(first, "role") and self._after(first)
        return self._before(first, "role") or any("part" in word.kinds for word in run[1:])


def _name_form(word: _Word) -> str:
    return word.kinds.get("name") or word.kinds.get("part", "")


def _guess_bare(word: _Word) -> str:
    """An unlisted name without its case ending, if that ending is never part of a name."""
    return next((form for form in word.forms if word.key in (form + "ের", form + "কে")), word.key)


def _longest_first(form: str) -> tuple[int, str]:
    return -len(form), form


@cache
def _lexicon(rules: Rules) -> _Lexicon:
    return _Lexicon(rules)
