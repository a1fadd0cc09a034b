"""The steps of the summarize stage."""

from collections import Counter

from stages.common.corpus import Corpus
from stages.common.rulebook import Rules
from stages.graph.model import Theme, identifier
from stages.graph.network import Network, Place
from stages.summarize.labels import Labels
from stages.summarize.model import Quote, Summary, ThemeSummary
from stages.summarize.quoting import best_quotes, opening, varied
from stages.summarize.synopsis import synopsis

_QUOTED_ENTITIES = 10
_QUOTED_PARTS = 40


def write_summary(corpus: Corpus, rules: Rules) -> Summary:
    network, settings = Network(corpus), rules["summarize"]
    labels = Labels(network, settings)
    themes = [_summarize_theme(theme, labels) for theme in network.graph.themes]
    _tell_apart(themes)
    return Summary(
        list(synopsis(labels, [theme.label for theme in themes], rules)), _pile_quotes(labels, themes), themes
    )


def _summarize_theme(theme: Theme, labels: Labels) -> ThemeSummary:
    network, settings = labels.network, labels.settings
    entities, parts = theme.entities[:_QUOTED_ENTITIES], theme.parts[:_QUOTED_PARTS]
    quotes = best_quotes(network, entities, parts, settings["sentences"]["theme"], settings["longest_quote"])
    documents = list(dict.fromkeys(part.document for part in theme.parts))
    return ThemeSummary("", *labels.label(theme), documents, quotes)


def _tell_apart(themes: list[ThemeSummary]) -> None:
    """Give each theme a label of its own, and an id from that."""
    taken: Counter[str] = Counter()
    for theme in themes:
        while taken[theme.label] and theme.subjects:
            theme.label += f", {theme.subjects.pop(0)}"
        taken[theme.label] += 1
        if taken[theme.label] > 1:
            theme.label += f" ({taken[theme.label]})"
        theme.id = identifier("t", theme.label)


def _pile_quotes(labels: Labels, themes: list[ThemeSummary]) -> list[Quote]:
    """The front page's opening, then the best sentence of each of the largest themes."""
    network, settings = labels.network, labels.settings
    places = [] if labels.front_page is None else opening(network, labels.front_page)
    places += [
        Place(quote.document, quote.chunk, quote.sentence) for theme in themes for quote in theme.quotes[:1]
    ]
    return varied(network, places, settings["sentences"]["synopsis"], settings["longest_quote"])
