"""Names for documents and themes, from the strongest evidence at hand: folders, titles, then entities."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

from stages.common.rulebook import compile_rule
from stages.extract.lexicon import key_of, singular
from stages.graph.files import folders_of, stem_of
from stages.graph.model import Part, Theme
from stages.graph.network import Network
from stages.summarize.quoting import shorten

_REPLY = re.compile(r"^(?:(?:re|fwd?|aw): *)+", re.IGNORECASE)
_CODED = re.compile(
    r"^[a-z]+[A-Z]\w*$|\d\S* .*\d.*[A-Z]{2}|[A-Z]{2}.*\d\S* .*\d|\d-K\b"
)  # a filing code, not words
_FOLDERS_IN_LABEL, _TITLES_IN_LABEL = 4, 3
_LONGEST_NAME = 45  # characters
_PROSE = 40  # a mention with at least this worth is in prose, never in a table row
_NAMED_AFTER = 0.6  # the share of a theme's documents whose names must hold an entity for it to be the label


class Labels:
    def __init__(self, network: Network, settings: dict[str, Any]) -> None:
        self.network, self.settings = network, settings
        self.empty_title = compile_rule(settings["empty_title"], "summarize.empty_title")

    def own_title(self, document: int) -> str:
        """The document's title, or "" if it has no informative one."""
        title = self.network.graph.profiles[document].title
        return "" if self.empty_title.fullmatch(title) else title

    def title(self, document: int) -> str:
        return self.own_title(document) or stem_of(self.network.docs[document])

    def label(self, theme: Theme) -> tuple[str, list[str]]:
        """The label, and the theme's subjects beyond it."""
        documents = list(dict.fromkeys(part.document for part in theme.parts))
        names = [self.network.name(entity) for entity in theme.entities]
        whole = theme.parts[0].start == 0 and theme.parts[0].end is None
        if whole:
            label = self._by_folder(documents) or self._by_title(documents)
            label = label or self._by_file_name(documents, theme.entities) or self._by_titles(documents)
        else:
            label = self._heading(theme.parts[0]) if len(theme.parts) == 1 else ""
        if not label and whole and len(documents) <= _TITLES_IN_LABEL and self._is_tabular(theme):
            label = "; ".join(stem_of(self.network.docs[document]) for document in documents)
        best = distinct_names(names, 2)
        fitting = best[: 1 + (len(", ".join(best)) <= self.settings["longest_label"])]
        label = label or ", ".join(fitting) or self.title(documents[0])
        label = shorten(label, self.settings["longest_label"])
        return label, distinct_names(names, self.settings["subjects"]["theme"], label)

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

    def _by_folder(self, documents: list[int]) -> str:
        (above, sizes), least = self._folders, self.settings["folder_share"]
        held = Counter(folder for document in documents for folder in above[document])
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
        titles = Counter(_REPLY.sub("", self.own_title(document)) for document in documents)
        title, count = titles.most_common(1)[0]
        own = 2 * count > max(
            len(documents), self._title_counts[title]
        )  # unlike "Invoice", which others have
        return title if own and not _CODED.search(title) else ""

    @cached_property
    def _title_counts(self) -> Counter[str]:
        return Counter(_REPLY.sub("", profile.title) for profile in self.network.graph.profiles)

    def _by_titles(self, documents: list[int]) -> str:
        """A very few documents are best described by their own titles."""
        titles = list(map(self.own_title, documents)) if len(documents) <= _TITLES_IN_LABEL else [""]
        label = "; ".join(titles)
        fits = (
            all(title and self._title_counts[title] < 2 for title in titles)
            and len(label) <= self.settings["longest_label"]
        )
        return label if fits and not any(map(_CODED.search, titles)) else ""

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

    def _is_tabular(self, theme: Theme) -> bool:
        """Whether its best entities stand in no prose: the names of columns make a poor label."""
        worths = self.network.worths
        return all(worths[self.network.rows(entity)].max() < _PROSE for entity in theme.entities[:2])

    def _heading(self, part: Part) -> str:
        chunk = self.network.segments(part.document).chunks[part.start]
        title = " ".join(chunk.text.split()) if chunk.kind == "heading" else ""
        return "" if self.empty_title.fullmatch(title) else title


def distinct_names(names: Iterable[str], count: int, said: str = "") -> list[str]:
    """The first names that say something new. Names with capitals may share a word, as relatives do."""
    chosen: list[str] = []
    seen = _words(said)
    for name in names:
        words = _words(name)
        if len(words - seen) * 2 + name.istitle() > len(words) and len(name) <= _LONGEST_NAME:
            chosen.append(name)
            seen |= words
            if len(chosen) == count:
                break
    return chosen


def _words(text: str) -> set[str]:
    return set(map(singular, key_of(text).split()))


def _squeezed(text: str) -> str:
    return key_of(text).replace(" ", "")


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
