"""What a document states about itself: a contract's opening paragraph, and its own date."""

from stages.common.chunks import Chunk
from stages.common.rulebook import Rules
from stages.common.text.dates import find_dates
from stages.segment.title import signs_of

_NEAR = 300  # characters
_TEXT = ("paragraph", "item", "heading")  # a footer has the day of filing or printing
_DATE_LINES = 12  # chunks; a later "Date:" may be an entry's or a signature's


def contract_opening(title: str, chunks: list[Chunk], rules: Rules) -> int | None:
    """The number of the paragraph in which a contract says what it is. None for any other document."""
    signs = signs_of(rules)
    if not signs.contract.search(title):
        return None
    first = None
    for number, chunk in enumerate(chunks[: signs.settings["contract"]["opening_within"]]):
        own = chunk.kind in ("paragraph", "item") and signs.this_contract.search(chunk.text)
        if own and not signs.legend.search(chunk.text, own.start(), own.end() + _NEAR // 3):
            if signs.made.search(chunk.text, max(0, own.start() - _NEAR), own.end() + _NEAR):
                return number
            first = number if first is None else first
        if first is not None and number > first + 2:  # the clauses speak of the contract too
            break
    return first


def stated_date(title: str, chunks: list[Chunk], rules: Rules) -> str | None:
    """The date in a contract's opening or on its cover, or after "Date:". "" for a contract that has none."""
    signs, opening = signs_of(rules), contract_opening(title, chunks, rules)
    if opening is None:
        places = [chunk for chunk in chunks[:_DATE_LINES] if signs.date_label.match(chunk.text)]
    else:
        places = [chunks[opening], *chunks[: min(opening, signs.settings["cover"])]]
    for chunk in places:
        text = signs.unstamped(chunk.text)[: 4 * _NEAR] if chunk.kind in _TEXT else ""
        if found := find_dates(text, years=False, day_first=rules["entities"]["day_first"]):
            return max(date.iso for date in found) if signs.amends.search(title) else found[0].iso
    return None if opening is None else ""
