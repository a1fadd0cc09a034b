"""The synopsis: a few plain statements about the pile as a whole, counted rather than composed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from stages.common.rulebook import Rules
from stages.graph.files import stem_of, words_in
from stages.graph.network import Network
from stages.index.dating import dates_in_name
from stages.summarize.labels import Labels, distinct_names, listed
from stages.summarize.quoting import shorten

_NAMED_KINDS = 4
_LONGEST_LIST = 150
_RARE = 0.03  # a format or a language below this share goes unmentioned
_SAMPLE, _HUGE = 24, 500_000  # how many documents' openings are read, and their most words
_OPENING_CHUNKS, _LONGEST_LINE = 8, 45
_NOT_LETTERS = re.compile(r"^[\W\d]+")
_SHARED_NAME = 0.15  # the share of the files that a word must name


def synopsis(labels: Labels, themes: Sequence[str], rules: Rules) -> Iterator[str]:
    """`themes` are their labels, which it need not repeat."""
    network, settings, said = labels.network, labels.settings, " ".join(themes).lower()
    if not network.docs:
        yield "No documents."
        return
    yield _extent(labels)
    if network.caveat:
        yield network.caveat
    if labels.front_page is not None:
        title = labels.title(0) if len(network.docs) == 1 else labels.own_title(labels.front_page)
        yield from [f"Titled “{shorten(title, 2 * settings['longest_label'])}”."] if title else []
    lines = [line for line in _shared_openings(network) if line.lower().removeprefix("re: ") not in said]
    if lines and len(network.docs) > 1:
        yield f"Many open with “{' / '.join(lines)}”."
    shared = distinct_names(map(network.name, network.graph.throughout), settings["subjects"]["synopsis"])
    if shared:
        yield f"Recurring: {_brief(shared)}."
    if named := distinct_names(
        _most_named(network), settings["subjects"]["names"], " ".join([*shared, *themes])
    ):
        yield from [f"Often named: {_brief(named)}."] if len(named) > 1 else []
    if words := _file_name_words(network, said):
        yield f"Common in file names: {', '.join(words)}."
    if period := _period(network, rules):
        yield period


def _brief(names: list[str]) -> str:
    """As many of the names as fit. Bytes are counted, because other scripts take more tokens."""
    while len(names) > 1 and len(", ".join(names).encode(errors="replace")) > _LONGEST_LIST:
        names = names[:-1]
    return ", ".join(names)


def _most_named(network: Network) -> Iterator[str]:
    """People and organizations, signatures and letterheads included: they say whose pile it is."""
    documents = network.documents_with(slice(None))
    mentions = np.diff(network.starts)
    enough = (documents > max(1, len(network.docs) / 5)) | ((len(network.docs) == 1) & (mentions > 2))
    for entity in sorted(
        np.flatnonzero(enough).tolist(), key=lambda each: (-documents[each], -mentions[each])
    ):
        if network.types[entity] in ("person", "organization"):
            yield network.name(entity)


def _extent(labels: Labels) -> str:
    profiles, settings = labels.network.graph.profiles, labels.settings
    formats = _main(Counter(settings["formats"].get(each.format, each.format) for each in profiles))
    spoken: Counter[str] = Counter()
    for profile in profiles:
        spoken[settings["languages"].get(profile.language, profile.language)] += 1
    languages = _main(spoken)
    words = sum(profile.words for profile in profiles)
    text = f"{len(profiles):,} document{'s' * (len(profiles) != 1)}"
    text += f" ({', '.join(formats)})" if formats else ""
    text += f" in {listed(languages)}" if languages else ""
    return f"{text}, about {float(f'{words:.2g}'):,.0f} words."


def _main(counts: Counter[str]) -> list[str]:
    ranked = sorted(counts, key=lambda each: (-counts[each], each))
    return [each for each in ranked if each and counts[each] >= _RARE * counts.total()][:_NAMED_KINDS]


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


def _file_name_words(network: Network, said: str) -> list[str]:
    """Such as "invoice" or "10K", which say what kind of documents these are."""
    counts = Counter(word for doc in network.docs for word in sorted(set(words_in(doc))))
    least = max(3, _SHARED_NAME * len(network.docs))
    return [
        f"{word} ({count})"
        for word, count in counts.most_common(_NAMED_KINDS)
        if count >= least and word.lower() not in said
    ]


def _period(network: Network, rules: Rules) -> str:
    """The dates in the files' names, if most have one; or else the years that the text mostly speaks of."""
    sample = network.docs[:: len(network.docs) // 500 + 1]
    named = sorted(
        found[0] for doc in sample if (found := dates_in_name(stem_of(doc).replace("_", " "), rules))
    )
    if len(named) > max(1, len(sample) / 2):
        return f"Files dated {_span(named[0], named[-1])}."
    dates = [
        entity
        for entity, kind in enumerate(network.types)
        if kind == "date" and network.name(entity)[:4].isdigit()
    ]
    years = np.sort(np.repeat([int(network.name(entity)[:4]) for entity in dates], network.spread[dates]))
    if len(years) < max(3, len(network.docs) / 2):
        return ""
    return f"Dates mostly {_span(str(years[len(years) // 10]), str(years[-1 - len(years) // 10]))}."


def _span(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"
