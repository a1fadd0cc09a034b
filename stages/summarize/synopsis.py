"""The synopsis: a few plain statements about the pile as a whole, counted rather than composed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from stages.graph.files import words_in
from stages.graph.network import Network
from stages.graph.tables import Array, shares
from stages.summarize.labels import Labels
from stages.summarize.model import ThemeSummary
from stages.summarize.period import period
from stages.summarize.phrases import distinct_names, listed
from stages.summarize.quoting import shorten

_NAMED_KINDS = 4
_LONGEST_LIST = 150
_RARE = 0.03  # a format or a language below this share goes unmentioned
_SAMPLE, _HUGE = 24, 500_000  # how many documents' openings are read, and their most words
_OPENING_CHUNKS, _LONGEST_LINE = 8, 45
_NOT_LETTERS = re.compile(r"^[\W\d]+")
_OFTEN = 0.3  # the share of the pile that names someone who is often named
_SHARED_NAME = 0.15  # the share of the files that a word must name
_LONG = 1.5  # times the usual length
_MAIN_THEMES, _MAIN = 3, 0.1  # the synopsis names so many themes at most, each with this share of the pile


def synopsis(labels: Labels, themes: Sequence[ThemeSummary], dates: list[str]) -> Iterator[str]:
    """`themes` are in the order of their share, and `dates` are the documents' own."""
    network, settings, share = labels.network, labels.settings, shares(labels.words)
    said = " ".join(theme.label for theme in themes).lower()
    if not network.docs:
        yield "No documents."
        return
    yield _extent(labels, share)
    if network.caveat:
        yield network.caveat
    if labels.front_page is not None:
        title = labels.title(0) if len(network.docs) == 1 else labels.own_title(labels.front_page)
        yield from [f"Titled “{shorten(title, 2 * settings['longest_label'])}”."] if title else []
    if main := _main_themes(labels, themes):
        yield main
    lines = [line for line in _shared_openings(network) if line.lower().removeprefix("re: ") not in said]
    if (lines := list(filter(labels.is_subject, lines))) and len(network.docs) > 1:
        yield f"Many open with “{' / '.join(lines)}”."
    throughout = filter(labels.is_subject, map(labels.name, network.graph.throughout))
    shared = distinct_names(throughout, settings["subjects"]["synopsis"], main)
    if shared:
        yield f"Recurring: {_brief(shared)}."
    if named := distinct_names(
        _most_named(network, share), settings["subjects"]["names"], " ".join([*shared, said])
    ):
        yield from [f"Often named: {_brief(named)}."] if len(named) > 1 else []
    if words := _file_name_words(labels, said):
        yield f"Common in file names: {', '.join(words)}."
    if dated := period(network, dates, share):
        yield dated


def _main_themes(labels: Labels, themes: Sequence[ThemeSummary]) -> str:
    """The themes that make up much of the pile, by their words if their documents are long."""
    documents, words = len(labels.words), max(int(labels.words.sum()), 1)
    if len(themes) < 2 or documents <= labels.rules["graph"]["themes"]["by_section_up_to"]:
        return ""
    named, covered, last = [], 0.0, ""
    for theme in themes[:_MAIN_THEMES]:
        by_words, by_documents = theme.words / words, len(theme.documents) / documents
        if by_words + by_documents >= 2 * _MAIN:
            is_long = by_words > _LONG * by_documents
            part, measure = (by_words, " of the words") if is_long else (by_documents, " of the documents")
            named.append(f"“{theme.label}” ({min(part, 0.99):.0%}{measure * (measure != last)})")
            covered, last = covered + (by_words + by_documents) / 2, measure
    if covered > 0.5:
        return f"Mainly {listed(named)}."
    return f"{len(themes):,} themes, " + (f"led by {named[0]}." if named else "none of them dominant.")


def _brief(names: list[str]) -> str:
    """As many of the names as fit. Bytes are counted, because other scripts take more tokens."""
    while len(names) > 1 and len(", ".join(names).encode(errors="replace")) > _LONGEST_LIST:
        names = names[:-1]
    return ", ".join(names)


def _most_named(network: Network, share: Array) -> Iterator[str]:
    """The people and organizations that much of the pile names, outside headers and signatures."""
    entity, document = network.holders(network.worths > 0)
    held = np.bincount(entity, share[document], len(network.names))
    mentions = np.diff(network.starts)
    enough = (held > _OFTEN) & (network.spread > 1 if len(network.docs) > 1 else mentions > 2)
    for each in sorted(np.flatnonzero(enough).tolist(), key=lambda each: (-held[each], -mentions[each])):
        if network.types[each] in ("person", "organization"):
            yield network.name(each)


def _extent(labels: Labels, share: Array) -> str:
    profiles, settings = labels.network.graph.profiles, labels.settings
    kinds = [settings["formats"].get(each.format, each.format) for each in profiles]
    formats, counts = _main(kinds, share), Counter(kinds)
    if len(counts) > 1:
        rest = len(profiles) - sum(map(counts.__getitem__, formats))
        formats = [f"{counts[kind]:,} {kind}" for kind in formats] + [f"{rest:,} other"] * (rest > 0)
    languages = _main([settings["languages"].get(each.language, each.language) for each in profiles], share)
    text = f"{len(profiles):,} document{'s' * (len(profiles) != 1)}"
    text += f" ({', '.join(formats)})" if formats else ""
    text += f" in {listed(languages)}" if languages else ""
    return f"{text}, about {float(f'{labels.words.sum():.2g}'):,.0f} words."


def _main(values: list[str], share: Array) -> list[str]:
    """Of the documents' values, those with the largest shares of the pile."""
    held: dict[str, float] = defaultdict(float)
    for value, part in zip(values, share.tolist(), strict=True):
        held[value] += part
    ranked = sorted(held, key=lambda each: (-held[each], each))
    return [each for each in ranked if each and held[each] >= _RARE][:_NAMED_KINDS]


def _shared_openings(network: Network) -> list[str]:
    """Lines such as "INVOICE" or "Minutes of the board", which say what kind of documents these are."""
    profiles = network.graph.profiles
    sample = [
        each for each in range(0, len(profiles), len(profiles) // _SAMPLE + 1) if profiles[each].words < _HUGE
    ]
    counts: Counter[str] = Counter()
    for document in sample:
        chunks = network.segments(document).chunks[:_OPENING_CHUNKS]
        lines = [" ".join(chunk.text[:200].split()) for chunk in chunks if chunk.kind == "heading"]
        counts.update(
            dict.fromkeys((shorten(_NOT_LETTERS.sub("", line), _LONGEST_LINE) for line in lines), 1)
        )
    lines = [line for line, count in counts.most_common() if count >= max(3, len(sample) / 4) and line]
    return lines[:_NAMED_KINDS]


def _file_name_words(labels: Labels, said: str) -> list[str]:
    """Such as "invoice" or "10K", which say what kind of documents these are."""
    docs = labels.network.docs
    counts = Counter(word for doc in docs for word in sorted(set(words_in(doc))))
    least = max(3, _SHARED_NAME * len(docs))
    return [
        f"{word} ({count})"
        for word, count in counts.most_common(_NAMED_KINDS)
        if count >= least and word.lower() not in said and labels.is_subject(word)
    ]
