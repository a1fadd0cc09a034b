"""The memory as linked Markdown notes, which open in Obsidian and in any other Markdown viewer."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from memorise.portable.filenames import note_paths
from memorise.portable.graph import Graph, Item, neighbours, place, verb
from stages.common.text.plurals import count

T = TypeVar("T")
OVERVIEW, DOCUMENTS = "Overview.md", "Documents.md"

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_MARKUP = re.compile(
    r"""[\\`*\[\]<>#|~$^]             # Markdown's marks, and Obsidian's for tags, maths and blocks
      | (?<![^\W_])_ | _(?![^\W_])    # inside a word, an underscore is plain
      | &(?=\#?\w{1,32};) | =(?==) | %(?=%) | \{(?=[{%])
      | ^[-+=]                        # at the start of a line, a list or a rule""",
    re.VERBOSE,
)
_NUMBERING = re.compile(r"^(\d+)([.)](?: |$))")


def literal(text: str) -> str:
    """One line of Markdown that shows exactly this text."""
    line = " ".join(_CONTROLS.sub(" ", text).split())
    return _NUMBERING.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


class Vault:
    """`notes` has what `document_note` gives for each of the graph's documents."""

    def __init__(self, graph: Graph, notes: Sequence[Item], rules: Mapping[str, int]) -> None:
        self._graph, self._notes, self._listed = graph, notes, rules["listed"]
        self._entities = {entity["id"]: entity for entity in graph["entities"]}
        self._themes = {theme["id"]: theme for theme in graph["themes"]}
        self._many_sources = len({note["source"] for note in notes}) > 1

        noted = self._worth_a_note()[: rules["entity_notes"]]
        names = {(note["source"], note["doc"]): self._name(note).split("/") for note in notes}
        self._document_paths = note_paths("documents", names, rules)
        self._theme_paths = note_paths("themes", {k: [t["label"]] for k, t in self._themes.items()}, rules)
        self._entity_paths = note_paths("entities", {k: [self._entities[k]["name"]] for k in noted}, rules)

        self._relations: dict[str, list[Item]] = defaultdict(list)
        for relation in graph["relations"]:
            for end in dict.fromkeys((relation["subject"], relation["object"])):
                self._relations[end].append(relation)
        self._neighbours = neighbours(graph)

    def files(self) -> Iterator[tuple[str, bytes]]:
        yield _file(OVERVIEW, self._overview())
        yield _file(DOCUMENTS, ["# Documents", _list(map(self._document_line, self._notes))])
        for key, path in self._theme_paths.items():
            yield _file(path, self._theme(self._themes[key]))
        for key, path in self._entity_paths.items():
            yield _file(path, self._entity(self._entities[key]))
        for note in self._notes:
            yield _file(self._document_paths[note["source"], note["doc"]], self._document(note))

    def _worth_a_note(self) -> list[str]:
        """The themes' key entities, then the others that a document's note names, most widespread first."""
        key = [entity for theme in self._themes.values() for entity in theme["entities"]]
        named = {entity["id"] for note in self._notes for entity in note["entities"]}
        return list(dict.fromkeys(key + [entity for entity in self._entities if entity in named]))

    def _overview(self) -> Iterator[str]:
        yield "# Overview"
        yield literal(self._graph["synopsis"]["text"])
        yield from map(self._quote, self._graph["synopsis"]["quotes"])
        themes = (
            f"{self._theme_link(key)}: {count(len(theme['documents']), 'document')}"
            + "".join(
                f"\n  - {literal(each['label'])}: {len(each['documents']):,}"
                for each in theme.get("subthemes", ())
            )
            for key, theme in self._themes.items()
        )
        yield from _section("Themes", _list(themes))
        yield "## In this export"
        yield (
            f"A note for each of the {_link(count(len(self._notes), 'document'), DOCUMENTS)}, and for "
            f"{len(self._entity_paths):,} of the {len(self._entities):,} entities. "
            "The graph files have them all."
        )

    def _theme(self, theme: Item) -> Iterator[str]:
        yield _properties(type="theme")
        yield f"# {literal(theme['label'])}"
        yield f"A theme of the {_link('overview', OVERVIEW)}."
        yield from map(self._quote, theme["summary"])
        yield from _section("Key entities", ", ".join(map(self._entity_link, theme["entities"])))
        divided = {number for each in theme.get("subthemes", ()) for number in each["documents"]}
        rest = [number for number in theme["documents"] if number not in divided]
        sections = [(literal(each["label"]), each["documents"]) for each in theme.get("subthemes", ())]
        for heading, documents in [*sections, ("Other documents" if sections else "Documents", rest)]:
            yield from _section(heading, _list(self._document_line(self._notes[n]) for n in documents))

    def _entity(self, entity: Item) -> Iterator[str]:
        yield _properties(type=entity["type"], aliases=entity["aliases"])
        yield f"# {literal(entity['name'])}"
        yield f"{count(entity['mentions'], 'mention')} in {count(len(entity['documents']), 'document')}."
        if entity["theme"] in self._themes:
            yield f"Theme: {self._theme_link(entity['theme'])}"
        yield from _section("Facts", "\n\n".join(map(self._quote, entity["facts"])))
        yield from _section("Relations", _list(self._first(self._relations[entity["id"]], self._relation)))
        near = self._first(self._neighbours[entity["id"]], self._entity_link)
        yield from _section("Occurs with", ", ".join(near))
        documents = [self._notes[number] for number in entity["documents"]]
        yield from _section("Documents", _list(self._first(documents, self._document_link)))

    def _document(self, note: Item) -> Iterator[str]:
        facts = {key: note[key] for key in ("kind", "date", "authors", "parties")}
        yield _properties(type="document", source=note["source"], doc=note["doc"], **facts)
        yield f"# {literal(note['title'] or note['doc'])}"
        if lines := [
            f"{key.title()}: {literal(value if isinstance(value, str) else '; '.join(value))}"
            for key, value in facts.items()
            if value
        ]:
            yield _list(lines)
        if note["theme"]:
            yield f"Theme: {self._theme_link(note['theme']['id'])}"
        for quote in note["sentences"]:
            is_own = (quote["source"], quote["doc"]) == (note["source"], note["doc"])
            where = literal(place(quote)) if is_own else self._citation(quote)
            yield f"> {literal(quote['text'])} ({', '.join(filter(None, (quote['about'], where)))})"
        yield from _section("Entities", ", ".join(self._entity_link(each["id"]) for each in note["entities"]))

    def _relation(self, relation: Item) -> str:
        subject, target = self._entity_link(relation["subject"]), self._entity_link(relation["object"])
        evidence = "".join(f" ({self._citation(quote)})" for quote in relation["evidence"][:1])
        return f"{subject} {literal(verb(relation))} {target}{evidence}"

    def _quote(self, quote: Item) -> str:
        return f"> {literal(quote['text'])} ({self._citation(quote)})"

    def _citation(self, quote: Item) -> str:
        return ", ".join(filter(None, (self._document_link(quote), literal(place(quote)))))

    def _first(self, items: Sequence[T], write: Callable[[T], str]) -> Iterator[str]:
        yield from map(write, items[: self._listed])
        if len(items) > self._listed:
            yield f"and {len(items) - self._listed:,} more in the graph files"

    def _name(self, document: Item) -> str:
        return f"{document['source']}/{document['doc']}" if self._many_sources else str(document["doc"])

    def _document_line(self, note: Item) -> str:
        return self._document_link(note) + (f": {literal(note['title'])}" if note["title"] else "")

    def _document_link(self, document: Item) -> str:
        return _link(self._name(document), self._document_paths[document["source"], document["doc"]])

    def _theme_link(self, key: str) -> str:
        return _link(self._themes[key]["label"], self._theme_paths[key])

    def _entity_link(self, key: str) -> str:
        name, path = self._entities[key]["name"], self._entity_paths.get(key)
        return _link(name, path) if path else literal(name)


_TOP = "\0"  # a placeholder for the relative path to the export's root; `_file` fills it in


def _file(path: str, paragraphs: Iterable[str]) -> tuple[str, bytes]:
    text = "\n\n".join(filter(None, paragraphs)) + "\n"
    return path, text.replace(_TOP, "../" * path.count("/")).encode()


@lru_cache(maxsize=8192)
def _link(text: str, path: str) -> str:
    return f"[{literal(text)}]({_TOP}{path.replace(' ', '%20')})"


def _properties(**properties: str | list[str]) -> str:
    lines = (
        f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in properties.items() if value
    )
    # Written as escapes, these stay text to YAML and to plug-ins that search a note for HTML or links.
    escaped = (re.sub(r"[\x7f-\x9f\u2028\u2029\ufffe\uffff<]|(?<=\[)\[", _escape, line) for line in lines)
    return "\n".join(("---", *escaped, "---"))


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"


def _section(heading: str, body: str) -> list[str]:
    return [f"## {heading}", body] if body else []


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
