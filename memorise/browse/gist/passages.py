"""The passages of a document that a person would pick to tell what it is."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from memorise.browse.gist.contracts import opening_of
from memorise.browse.gist.patterns import labelled, pattern
from memorise.browse.opened import shortened
from stages.common.chunks import Chunk, Segments
from stages.common.rulebook import Rules
from stages.common.text.plurals import count

_PROSE = ("paragraph", "item", "quote")
_BELOW = 6  # chunks under a heading, in which its text is sought
_TABLES = 5  # of a workbook; its outline lists every sheet


class Passage(NamedTuple):
    about: str  # "abstract", "term", ...
    text: str
    page: int | None
    locator: str | None


class Passages:
    def __init__(self, segments: Segments, rules: Rules) -> None:
        self.segments, self.chunks, self.rules = segments, segments.chunks, rules
        self.settings = rules["about"]

    def pick(self, kind: str | None) -> list[Passage]:
        """The first is the summary."""
        if kind == "spreadsheet" and (tables := list(self._tables())):
            return tables[:_TABLES]
        if kind == "mail":
            return [message] if (message := self.message("message")) else []
        lead: Passage | None
        if kind == "contract":
            lead = self._quote("opening", opening_of(self.segments, self.rules))
        else:
            leads = self.settings["lead"].get(kind) or self.settings["lead"]["other"]
            lead = next(filter(None, map(self._named, leads)), None)
        if not lead and kind != "filing":  # whose first paragraphs are the form's own
            lead = self.opening() or next(self._tables(), None)
        more = filter(None, map(self._named, self.settings["more"].get(kind, ())))
        return [lead, *(each for each in more if each.text not in lead.text)] if lead else list(more)

    def opening(self) -> Passage | None:
        """The first paragraph of prose, or else, where there is no table, the first text of any kind."""
        own = [chunk for chunk in self.chunks[: 4 * self.settings["opening"]] if self._is_own(chunk)]
        texts = [chunk.text for chunk in own[: self.settings["opening"]]]
        if self.segments.title in texts[:-1]:  # above the title are banners and letterheads
            own = own[texts.index(self.segments.title) + 1 :]
        prose = [chunk for chunk in own if self._is_prose(chunk)]
        chosen = [chunk for chunk in prose if chunk.kind == "paragraph"] or prose
        if not chosen and any(chunk.kind == "header" for chunk in own):
            return None
        chosen = chosen or [each for each in own if each.kind != "heading" and not self._is_stock(each.text)]
        most = self.rules["summarize"]["sentences"]["document"]
        return self._quote("opening", chosen[0], most=most) if chosen else None

    def message(self, about: str) -> Passage | None:
        """What a mail's sender wrote, after the greeting; or, as "question", the first thing asked."""
        courtesy, quoted = pattern(self.settings["courtesy"]), None
        for chunk in self.chunks:
            if self._is_own(chunk) and chunk.kind in _PROSE:
                for start, end in _spans(chunk):
                    sentence = chunk.text[start:end].strip()
                    if about == "question" and sentence.endswith("?") and not courtesy.match(sentence):
                        is_near = end < self.settings["longest_quote"]
                        return self._quote(about, chunk, 0 if is_near else start)
                    if not quoted and not courtesy.match(sentence):
                        quoted = self._quote("first mail" if about == "question" else about, chunk, start)
        return quoted

    def _named(self, about: str) -> Passage | None:
        """The passage that `passages` in the rules describes under this name."""
        rule = self.settings["passages"][about]
        below = self._under(rule["under"]) if "under" in rule else ()
        if "says" not in rule:
            prose = ((chunk, start) for chunk, start in below if self._is_prose(chunk, start))
            return next((self._quote(about, chunk, start) for chunk, start in prose), None)
        says, most = pattern(rule["says"]), 2 if "under" in rule else 1
        # Under the right heading, a weaker sign will do.
        places = chain(
            ((chunk, start, pattern(rule["hint"])) for chunk, start in below if chunk.kind in _PROSE),
            ((chunk, 0, says) for chunk in self.chunks if self._is_own(chunk)),
        )
        for chunk, first, sign in places:
            for start, end in _spans(chunk):
                if end > first and (found := sign.search(chunk.text[max(start, first) : end].strip())):
                    quote = self._quote(about, chunk, max(start, first), most)
                    return quote._replace(text=found[0]) if rule.get("only_that") else quote
        return None

    def _under(self, label: str) -> Iterator[tuple[Chunk, int]]:
        """The chunks after each such heading or label, with the place where their text starts."""
        for number, chunk in enumerate(self.chunks):
            if chunk.kind in ("heading", *_PROSE) and (found := labelled(label, chunk.text[:200])):
                if found.end() < len(chunk.text):
                    yield chunk, found.end()
                else:
                    yield from ((below, 0) for below in self.chunks[number + 1 : number + 1 + _BELOW])

    def _tables(self) -> Iterator[Passage]:
        """Each table's header, with the number of rows under it."""
        sizes: dict[int, int] = {}
        header = None
        for number, chunk in enumerate(self.chunks):
            if chunk.kind == "header":
                header = number
            elif chunk.kind == "row" and chunk.header and header is not None:
                sizes[header] = sizes.get(header, 0) + 1
        for number, size in sizes.items():
            chunk = self.chunks[number]
            text = shortened(chunk.text, self.settings["longest_quote"])
            yield Passage(f"columns, over {count(size, 'row')}", text, chunk.page, chunk.locator)

    def _is_own(self, chunk: Chunk) -> bool:
        return not chunk.role and chunk.kind not in ("furniture", "note")

    def _is_prose(self, chunk: Chunk, start: int = 0) -> bool:
        text = chunk.text[start:]
        return bool(
            chunk.kind in _PROSE
            and len(text.split(maxsplit=self.settings["shortest_prose"])) >= self.settings["shortest_prose"]
            and re.search(r"\w\w[)\"”]?[.!?।。](\s|$)", text)
            and not text.isupper()
            and not self._is_stock(text)
        )

    def _is_stock(self, text: str) -> bool:
        return bool(pattern(self.settings["boilerplate"]).search(text))

    def _quote(self, about: str, chunk: Chunk, start: int = 0, most: int | None = None) -> Passage:
        """Whole sentences from `start` on, as many as fit."""
        longest = self.settings["longest_quote"]
        ends = [end for end in chunk.sentences if end > start][:most]
        end = max((end for end in ends if end - start <= longest), default=ends[0])
        start += len(chunk.text[start:end]) - len(chunk.text[start:end].lstrip())
        locator = chunk.locator_after(chunk.text.count("\n", 0, start))
        return Passage(about, shortened(chunk.text[start:end], longest), chunk.page, locator)


def _spans(chunk: Chunk) -> Iterator[tuple[int, int]]:
    return zip([0, *chunk.sentences], chunk.sentences, strict=False)
