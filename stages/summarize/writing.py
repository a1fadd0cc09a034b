"""The steps of the summarize stage."""

from collections import Counter

from stages.common.corpus import Corpus
from stages.common.rulebook import Rules
from stages.graph.model import Theme, identifier
from stages.graph.network import Network, Place
from stages.summarize.labels import Labels
from stages.summarize.model import Quote, Summary, ThemeSummary
from stages.summarize.period import own_dates
from stages.summarize.quoting import best_quotes, opening, varied
from stages.summarize.synopsis import synopsis

_QUOTED_ENTITIES = 10
_QUOTED_PARTS = 40


def write_summary(corpus: Corpus, rules: Rules) -> Summary:
    labels = Labels(Network(corpus), rules)
    themes = [_summarize_theme(theme, labels) for theme in labels.network.graph.themes]
    _tell_apart(themes)
    for theme, written in zip(labels.network.graph.themes, themes, strict=True):
        outlines = [_outline(subtheme, labels, written.label) for subtheme in theme.subthemes]
        written.subthemes = [each for each in outlines if each.label]  # what has no name has no one subject
        _tell_apart(written.subthemes, written.label)
    summary = Summary([], [], themes)
    ranked = summary.by_share()
    summary.facts, summary.quotes = (
        list(synopsis(labels, ranked, own_dates(corpus))),
        _pile_quotes(labels, ranked),
    )
    return summary


def _outline(theme: Theme, labels: Labels, above: str = "") -> ThemeSummary:
    """All but its id and its quotes."""
    documents = list(dict.fromkeys(part.document for part in theme.parts))
    return ThemeSummary("", *labels.label(theme, above), documents, [], int(labels.words[documents].sum()))


def _summarize_theme(theme: Theme, labels: Labels) -> ThemeSummary:
    network, settings = labels.network, labels.settings
    entities, parts = theme.entities[:_QUOTED_ENTITIES], theme.parts[:_QUOTED_PARTS]
    written = _outline(theme, labels)
    written.quotes = best_quotes(
        network, entities, parts, settings["sentences"]["theme"], settings["longest_quote"]
    )
    return written


def _tell_apart(themes: list[ThemeSummary], above: str = "") -> None:
    """Give each theme a label of its own, and an id from that."""
    taken: Counter[str] = Counter()
    for theme in themes:
        while taken[theme.label] and theme.subjects:
            theme.label += f", {theme.subjects.pop(0)}"
        taken[theme.label] += 1
        if taken[theme.label] > 1:
            theme.label += f" ({taken[theme.label]})"
        theme.id = identifier("t", f"{above}\n{theme.label}" if above else theme.label)


def _pile_quotes(labels: Labels, themes: list[ThemeSummary]) -> list[Quote]:
    """The front page's opening, then the best sentence of each of the largest themes."""
    network, settings = labels.network, labels.settings
    places = [] if labels.front_page is None else opening(network, labels.front_page)
    places += [
        Place(quote.document, quote.chunk, quote.sentence) for theme in themes for quote in theme.quotes[:1]
    ]
    return varied(network, places, settings["sentences"]["synopsis"], settings["longest_quote"])
