"""A document's authors, as it writes them. A doubtful list is not given at all."""

import re

from memorise.browse.gist.patterns import labelled, pattern
from stages.common.chunks import Segments
from stages.common.rulebook import Rules

_FRONT = 15  # chunks, in which a line of authors stands
_MARKS = re.compile(r"\^\(?[\w,∗*†‡]+\)?|\[[^\]]*\]|[∗*†‡§¶\d]+")  # they lead to affiliations
_BETWEEN_PEOPLE = re.compile(r"\s*(?:[,;·&]|\band\b| ও | এবং )\s*")
_PARTICLES = frozenset({"de", "van", "von", "der", "den", "da", "di", "del", "la", "le", "bin", "al"})


def find_authors(segments: Segments, kind: str | None, rules: Rules) -> list[str]:
    """Those named after a label such as "Authors:", or between a paper's title and its abstract."""
    settings = rules["about"]
    front = [chunk for chunk in segments.chunks[:_FRONT] if chunk.kind in ("paragraph", "heading", "item")]
    for chunk in front:
        if label := pattern(settings["authors"]["label"]).match(chunk.text):
            rest = chunk.text[label.end() :]
            if ";" in rest:  # "Ruiz, Ana; Sen, Dev"
                return [name.strip() for name in rest.split(";") if name.strip()]
            return _people(re.split(r" (?:of|at|on) ", rest)[0].rstrip(". "), rules)
    if kind != "paper":
        return []
    names: list[str] = []
    for chunk in front:
        if labelled(settings["abstract"], chunk.text):
            return list(dict.fromkeys(names))
        if chunk.text not in segments.title and segments.title not in chunk.text:
            found = _people(chunk.text, rules)
            if not (found or names):
                break  # the first authors could not be read, and the rest alone would mislead
            # After an affiliation, "New York" would pass for a name; a marked name is safe.
            names += found if not names or _MARKS.search(chunk.text) else []
    return []


def _people(line: str, rules: Rules) -> list[str]:
    """The names of a line that holds only names, or that opens with several."""
    pieces = [" ".join(piece.split()) for piece in _BETWEEN_PEOPLE.split(_MARKS.sub(",", line))]
    names: list[str] = []
    for piece in filter(None, pieces):
        words = [word.lstrip("´¨`") for word in piece.split() if word not in _PARTICLES]
        is_name = 2 <= len(words) <= 4 and all(word[:1].isalpha() and not word[0].islower() for word in words)
        if other := pattern(rules["about"]["authors"]["not_names"]).search(piece):
            # Late in the piece, it may have run into the last author's name.
            return names if len(names) > 1 and piece.count(" ", 0, other.start()) < 2 else []
        has_acronym = not piece.isupper() and any(len(w) > 1 and w.isalpha() and w.isupper() for w in words)
        if not is_name or has_acronym or "@" in piece:
            return []
        names.append(piece)
    return names
