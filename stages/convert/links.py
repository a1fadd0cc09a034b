"""The addresses of links. They follow their paragraph or cell, so that its sentences stay whole."""

import re
from collections.abc import Sequence

from stages.common.document import Span, plain
from stages.common.rulebook import Rules

_ADDRESS = re.compile(r"(?:https?|ftp)://(?:www\.)?(\S+?)/?|mailto:([^\s?]+@[^\s?]+)(?:\?.*)?", re.IGNORECASE)


def with_addresses(spans: list[Span], targets: Sequence[str], rules: Rules) -> list[Span]:
    """`spans`, followed by the web and mail addresses among `targets` that the text does not show."""
    if not spans or not targets:
        return spans
    settings = rules["formats"]["links"]
    found = [match for target in dict.fromkeys(targets) if (match := _ADDRESS.fullmatch(target.strip()))]
    if len(found) > settings["most"]:
        return spans
    text = plain(spans).lower()
    hidden = [match[2] or match[0] for match in found if (match[1] or match[2]).lower() not in text]
    kept = [address for address in hidden if len(address) <= settings["longest"]]
    return [*spans, Span(f" ({' '.join(kept)})")] if kept else spans
