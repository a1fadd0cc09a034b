"""The synopsis: a few plain statements about the pile as a whole, counted rather than composed."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from stages.graph.files import stem_of, words_in
from stages.graph.network import Network
from stages.summarize.labels import Labels, distinct_names, listed
from stages.summarize.quoting import shorten
from stages.text.dates import find_dates

_NAMED_KINDS = 4
_RARE = 0.03  # a format or a language below this share goes unmentioned
_SHARED_NAME = 0.15  # the share of the files that a word must name


def synopsis(labels: Labels) -> Iterator[str]:
    network = labels.network
    if not network.docs:
        yield "No documents."
        return
    yield _extent(labels)
    if labels.front_page is not None and (title := labels.own_title(labels.front_page)):
        yield f"Titled “{shorten(title, 2 * labels.settings['longest_label'])}”."
    shared = distinct_names(
        map(network.name, network.graph.throughout), labels.settings["subjects"]["synopsis"]
    )
    if shared:
        yield f"Throughout: {', '.join(shared)}."
    if words := _file_name_words(network):
        yield f"Common in file names: {', '.join(words)}."
    if period := _period(network):
        yield period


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


def _file_name_words(network: Network) -> list[str]:
    """Such as "invoice" or "10K", which say what kind of documents these are."""
    counts = Counter(word for doc in network.docs for word in sorted(set(words_in(doc))))
    least = max(3, _SHARED_NAME * len(network.docs))
    return [f"{word} ({count})" for word, count in counts.most_common(_NAMED_KINDS) if count >= least]


def _period(network: Network) -> str:
    """The dates in the files' names, if most have one; or else the years that the text mostly speaks of."""
    sample = network.docs[:: len(network.docs) // 500 + 1]
    named = sorted(found[0].iso for doc in sample if (found := find_dates(stem_of(doc).replace("_", " "))))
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
