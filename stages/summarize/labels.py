"""Names for documents and themes, from the strongest evidence at hand: folders, titles, then entities."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

import numpy as np

from stages.common.rulebook import Rules, compile_rule
from stages.common.text.languages import ENGLISH, script_language, stem, stop_words
from stages.common.text.words import fold, words
from stages.extract.lexicon import key_of, lexicon_of
from stages.graph.files import folders_of, stem_of
from stages.graph.model import Part, Theme
from stages.graph.network import DOCUMENT, Network
from stages.graph.tables import Array
from stages.summarize.phrases import capitalised, distinct_names, keys_of, listed, shared_phrases
from stages.summarize.quoting import shorten

# What tells the mails of one subject apart: "Re:", a list's tag, a ticket's number.
_REPLY = re.compile(r"^(?:(?:re|fwd?|aw): *|\[[^]]*] *)+| ?[\[(]?#\d+[])]?$", re.IGNORECASE)
_CODED = re.compile(
    r"^[a-z]+[A-Z]\w*$|\d\S* .*\d.*[A-Z]{2}|[A-Z]{2}.*\d\S* .*\d|\d-K\b"
)  # a filing code, not words
_CONTAINER = re.compile(r"\.(?:[A-Za-z]{2,4}|7z)(?:/|$)")
_FOLDERS_IN_LABEL, _TITLES_IN_LABEL = 3, 3
_READ, _READ_OF_PILE = 40, 1000  # how many titles are read of a theme, and of the pile to compare them with
_CANDIDATES = 8  # of a theme's entities, for its label
_BENGALI_ENDINGS, _SHORTEST_STEM = ("ের", "র", "য়"), 4
_ITS_OWN = 0.4  # the share of its mentions that make an entity a theme's own
_OTHERS = " and others"
_SHOUTED = "[A-Z ]{7,}"  # too long for an acronym
_SHORT_TITLE = 32  # characters
_DWELLS, _WORDS_PER_MENTION = 3, 400  # a document dwells on what it names so often, or once in so many words
_NAMED_AFTER = 0.6  # the share of a theme's documents whose names must hold an entity for it to be the label


class Labels:
    def __init__(self, network: Network, rules: Rules) -> None:
        self.network, self.rules = network, rules
        self.settings = settings = rules["summarize"]
        self.empty_title = compile_rule(settings["empty_title"], "summarize.empty_title")

    def own_title(self, document: int) -> str:
        """The document's title, or "" if it has no informative one."""
        title = self.network.graph.profiles[document].title
        return "" if self.empty_title.fullmatch(title) else title

    def title(self, document: int) -> str:
        return self.own_title(document) or stem_of(self.network.docs[document])

    def label(self, theme: Theme, above: str = "") -> tuple[str, list[str]]:
        """The label, and the theme's subjects beyond it. A subtheme's says more than the label `above` it,
        or is "".
        """
        documents = list(dict.fromkeys(part.document for part in theme.parts))
        entities = [
            entity
            for entity in theme.entities[: _CANDIDATES if above else None]
            if self.is_subject(self.network.name(entity))
        ]
        said = keys_of(above)
        candidates = self._candidates(theme, documents, entities, above)
        label = next(
            (each for each in candidates if keys_of(each) - said), "" if above else self.title(documents[0])
        )
        label = shorten(label, self.settings["longest_label"])
        names = map(self.name, () if above else entities)  # a subtheme's are not shown
        return label, distinct_names(names, self.settings["subjects"]["theme"], label)

    def name(self, entity: int) -> str:
        """Its name, without a Bengali case ending if the pile has its last word without one."""
        name = self.network.name(entity)
        last = name.rpartition(" ")[2]
        for ending in _BENGALI_ENDINGS if self.network.types[entity] == "concept" else ():
            if last.endswith(ending) and last.removesuffix(ending) in self._bengali_words:
                return name.removesuffix(ending)
        return name

    @cached_property
    def _bengali_words(self) -> set[str]:
        spellings = (name for names in self.network.names if not names[0].isascii() for name in names)
        return {word for name in spellings for word in name.split() if len(word) > _SHORTEST_STEM}

    def is_subject(self, name: str) -> bool:
        """Whether it could be what a text is about, unlike "hereto" or "Introduction"."""
        return any(len(word) > 1 or not word.isascii() for word in keys_of(name) - self._not_subjects)

    @cached_property
    def _not_subjects(self) -> set[str]:
        return keys_of(" ".join(self.settings["not_subjects"]))

    def _candidates(
        self, theme: Theme, documents: list[int], entities: list[int], above: str
    ) -> Iterator[str]:
        """Labels, the best first. Any may be empty."""
        if theme.parts[0].start or theme.parts[0].end is not None:
            yield self._heading(theme.parts[0]) if len(theme.parts) == 1 else ""
        else:
            yield self._by_folder(documents, containers=False)
            yield self._by_title(documents)
            yield self._by_file_name(documents, entities)
            shared = self._shared(documents, entities)
            yield self._by_title_words(documents, entities, shared, above)
            if len(documents) <= _TITLES_IN_LABEL and self._is_tabular(documents):
                yield "; ".join(stem_of(self.network.docs[document]) for document in documents)
            names = list(map(self.name, shared))
            # One everyday word that a few documents share is chance, not their subject.
            if len(names) != 1 or len(documents) > _CANDIDATES or not re.fullmatch("[a-z]+", names[0]):
                yield self._joined([], shared, above)
            yield self._by_folder(documents, containers=True)
            if above:
                return
            yield self._by_members(documents)
        yield self._joined([], entities, above)

    @cached_property
    def front_pages(self) -> dict[str, int]:
        """Folder -> the document that introduces it. The top folder is ""."""
        ranks = {name: rank for rank, name in enumerate(self.settings["front_pages"])}
        found = [
            (ranks[name], doc.rpartition("/")[0], number)
            for number, doc in enumerate(self.network.docs)
            if (name := stem_of(doc).lower()) in ranks
        ]
        return {folder: number for _, folder, number in sorted(found, reverse=True)}

    @cached_property
    def front_page(self) -> int | None:
        """The document that introduces the whole pile."""
        docs = self.network.docs
        if len(docs) == 1:
            return 0
        levels = zip(
            *(doc.split("/")[:-1] for doc in (min(docs, default=""), max(docs, default=""))), strict=False
        )
        top = "/".join(first for first, _ in takewhile(lambda names: names[0] == names[1], levels))
        return self.front_pages.get(top)

    @cached_property
    def _folders(self) -> tuple[list[list[str]], Counter[str]]:
        above = folders_of(self.network.docs)
        return above, Counter(folder for folders in above for folder in folders)

    def _by_folder(self, documents: list[int], containers: bool) -> str:
        """`containers` admits archives and mailboxes, whose names seldom tell what is in them."""
        (above, sizes), least = self._folders, self.settings["folder_share"]
        held = Counter(folder for document in documents for folder in above[document])
        if not containers:
            held = Counter({name: held[name] for name in held if not _CONTAINER.search(name)})
        chosen: list[str] = []
        # Of a folder and its subfolder that hold nearly the same documents, the subfolder says more.
        for folder in sorted(
            held, key=lambda each: (-held[each] * (1 + each.count("/") / 5 * self._is_unique(each)), each)
        ):
            apart = not any(
                f"{folder}/".startswith(f"{other}/") or other.startswith(f"{folder}/") for other in chosen
            )
            if apart and held[folder] >= least * sizes[folder]:
                chosen.append(folder)
        if sum(held[folder] for folder in chosen) < least * len(documents):
            return ""
        chosen = [folder for folder in chosen if held[folder] * 4 >= held[chosen[0]]][:_FOLDERS_IN_LABEL]
        longest = self.settings["longest_label"]
        titles = [self._folder_title(folder) for folder in chosen]
        while len(", ".join(titles)) > longest and titles != list(map(stem_of, chosen)):
            at = max(range(len(titles)), key=lambda at: len(titles[at]) * (titles[at] != stem_of(chosen[at])))
            titles[at] = stem_of(chosen[at])
        return ", ".join(titles)

    def _is_unique(self, folder: str) -> bool:
        """Whether few other folders have this name, unlike "src" or "notes"."""
        return self._folder_names[stem_of(folder)] <= 1 + len(self._folders[1]) // 25

    @cached_property
    def _folder_names(self) -> Counter[str]:
        return Counter(map(stem_of, self._folders[1]))

    def _folder_title(self, folder: str) -> str:
        return (self.own_title(self.front_pages[folder]) if folder in self.front_pages else "") or stem_of(
            folder
        )

    def _by_title(self, documents: list[int]) -> str:
        """The title that most of them share, as the mails of a thread do."""
        titles = Counter(map(self._bare_titles.__getitem__, documents))
        title, count = titles.most_common(1)[0]
        if self.empty_title.fullmatch(title):
            return ""
        own = 2 * count > max(
            len(documents), self._title_counts[title]
        )  # unlike "Invoice", which others have
        return capitalised(title) if own and not _CODED.search(title) else ""

    @cached_property
    def _title_counts(self) -> Counter[str]:
        return Counter(self._bare_titles)

    @cached_property
    def _bare_titles(self) -> list[str]:
        return [each.title and _REPLY.sub("", each.title) for each in self.network.graph.profiles]

    def _by_title_words(
        self, documents: list[int], entities: list[int], shared: list[int], above: str
    ) -> str:
        """A phrase that many of its titles hold, and few others. An entity joins one that says too little."""
        titles = [
            self.own_title(each) and self._bare_titles[each]
            for each in documents[:: len(documents) // _READ + 1]
        ]
        least = max(2, self.settings["title_share"] * len(titles))
        for phrase, count in shared_phrases(titles, least, self._can_end):
            others, step = self._every_title
            in_theme = count * len(documents) / len(titles)
            in_pile = others.count(f" {key_of(phrase)} ") * step
            is_new = not above or distinct_names([phrase], 1, above)
            if in_theme >= in_pile / 2 and is_new and self._is_noun(phrase, entities):
                phrase = phrase.capitalize() if re.fullmatch(_SHOUTED, phrase) else phrase
                is_whole = 2 * count > len(titles) and (" " in phrase or phrase.isupper())
                return self._joined([phrase], [] if is_whole else shared, above)
        return ""

    @cached_property
    def _every_title(self) -> tuple[str, int]:
        """The keys of an even sample of the pile's titles, and how many documents each stands for."""
        profiles = self.network.graph.profiles
        step = len(profiles) // _READ_OF_PILE + 1
        return "".join(f" {key_of(profile.title)} " for profile in profiles[::step]), step

    def _can_end(self, word: str) -> bool:
        language = script_language(word, self.rules)
        return word[0].isalpha() and len(word) > 1 and fold(word) not in stop_words(language, self.rules)

    def _is_noun(self, phrase: str, entities: list[int]) -> bool:
        """Whether it can stand alone, unlike "how to install". A single word must be an entity."""
        lexicon, last = lexicon_of(self.rules), phrase.rpartition(" ")[2].lower()
        if " " not in phrase:
            return self._stems(phrase) in map(self._stems, map(self.name, entities))
        return self.is_subject(phrase) and not (
            last in lexicon.vague or last in lexicon.verbs or lexicon.is_modifier(last)
        )

    def _shared(self, documents: list[int], entities: list[int]) -> list[int]:
        """Those of the first entities that several of the documents dwell on.

        People come last, and before them what is mostly named outside these documents.
        """
        network, among = self.network, np.array(documents)
        enough = np.clip(self.words[among] // _WORDS_PER_MENTION, 1, _DWELLS)
        ranks = {}
        for entity in entities[:_CANDIDATES]:
            named = np.ascontiguousarray(
                network.mentions[network.starts[entity] : network.starts[entity + 1], DOCUMENT]
            )
            mentions = named.searchsorted(among, "right") - named.searchsorted(among)
            if (mentions >= enough).sum() >= min(len(documents), 2 + (len(documents) > _TITLES_IN_LABEL)):
                ranks[entity] = network.types[entity] == "person", mentions.sum() < _ITS_OWN * len(named)
        return sorted(ranks, key=ranks.__getitem__)

    @cached_property
    def words(self) -> Array:
        """Of each document."""
        return np.array([profile.words for profile in self.network.graph.profiles], int)

    def _joined(self, names: list[str], entities: list[int], above: str) -> str:
        """Two subjects as a person would write them, "Refunds and credit card": `names`, then entities."""
        said = self._stems(" ".join([above, *names]))
        for entity in entities:
            name = self.name(entity)
            if len(names) < 2 and 2 * len(self._stems(name) - said) > len(self._stems(name)):
                plural = next(
                    (each for each in self.network.names[entity] if each in (f"{name}s", f"{name}es")), name
                )
                names = [*names, plural if name.islower() and not names else name]
                said |= self._stems(name)
        if not names:
            return ""
        conjunction = self.settings["conjunctions"].get(script_language(names[-1], self.rules))
        label = listed(names, conjunction) if conjunction else ", ".join(names)
        return capitalised(label if len(label) <= self.settings["longest_label"] else names[0])

    def _stems(self, text: str) -> set[str]:
        return {stem(word, ENGLISH, self.rules) for word in words(text)}

    def _by_members(self, documents: list[int]) -> str:
        """Documents that share no subject are named one by one, by a short title or their main entity."""
        names: list[str] = []
        room = self.settings["longest_label"] - len(_OTHERS) * (len(documents) > 2)
        for document in documents[:_TITLES_IN_LABEL]:
            title = self.own_title(document)
            title = shorten(title, room // 2 - 2) if len(documents) == 2 else title
            leading = filter(self.is_subject, map(self.name, self.network.leading(document)))
            is_apt = 0 < len(title) <= _SHORT_TITLE and self._title_counts[title] < 2
            choices = distinct_names([title] * is_apt + list(leading)[:2], 3, " ".join(names))
            names += [each for each in choices if len("; ".join([*names, each])) <= room][:1]
        return capitalised("; ".join(names)) + _OTHERS * (0 < len(names) < len(documents))

    def _by_file_name(self, documents: list[int], entities: list[int]) -> str:
        """The theme's best name, if its files are called after it: "Best Buy" for BESTBUY_2023.pdf."""
        files = [_squeezed(stem_of(self.network.docs[document])) for document in documents[:200]]
        every = " ".join(files)
        for entity in entities:
            if self.network.types[entity] == "concept":
                continue
            spellings = [s for s in map(_squeezed, self.network.names[entity]) if len(s) > 3 and s in every]
            called = {at for spelling in spellings for at, file in enumerate(files) if spelling in file}
            if len(called) >= _NAMED_AFTER * len(files):
                return self.network.name(entity)
        return ""

    def _is_tabular(self, documents: list[int]) -> bool:
        """Whether they are all tables: the names of columns make a poor label."""
        profiles, kinds = self.network.graph.profiles, self.settings["formats"]
        return all(kinds.get(profiles[each].format) in ("spreadsheet", "table") for each in documents)

    def _heading(self, part: Part) -> str:
        chunk = self.network.segments(part.document).chunks[part.start]
        title = " ".join(chunk.text.split()) if chunk.kind == "heading" else ""
        return "" if self.empty_title.fullmatch(title) else title


def _squeezed(text: str) -> str:
    return key_of(text).replace(" ", "")
