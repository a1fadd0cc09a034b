"""The well-known tools that a text names."""

import re
from collections.abc import Iterator
from itertools import pairwise

from memorise.notes.matching.details import URL
from stages.common.rulebook import Rules

_TOKEN = re.compile(r"(?<![\w/.-])[^\W\d][\w#+]*(?:\.(?:js|net|NET))?(?![\w/]|[.-]\w)")


class Tools:
    def __init__(self, rules: Rules) -> None:
        names = [name.strip() for name in ",".join(rules["notes_tags"]["tools"]).split(",")]
        self._names = {name.lstrip("=").lower(): name for name in names}

    def has(self, name: str) -> bool:
        return name.lower() in self._names

    def named_in(self, text: str) -> Iterator[str]:
        tokens = _TOKEN.findall(URL.sub(" ", text) if "://" in text else text)
        for written in (*tokens, *map(" ".join, pairwise(tokens))):
            name = self._names.get(written.lower())
            if name and (name[0] != "=" or name[1:] == written):
                yield name.lstrip("=")
