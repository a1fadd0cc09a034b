"""The time that a pile covers."""

import numpy as np

from stages.common.corpus import Corpus
from stages.graph.network import ENTITY, Network
from stages.graph.tables import Array
from stages.index.joined import open_index
from stages.index.tables import Strings

_NEARLY_ALL, _OUTLIERS = 0.9, 0.1  # shares of the pile


def own_dates(corpus: Corpus) -> list[str]:
    """Each document's date as the index has it, from its name, its envelope or its opening; or ""."""
    dates = [""] * len(corpus.docs)
    if "index/catalog" in corpus.outputs:
        catalog, _, shards = open_index(corpus)
        tables = [Strings(*shard.table("dates")) for shard in shards]
        by_slot = (date for table in tables for date in table.texts(range(len(table.starts) - 1)))
        for document, date in zip(np.frombuffer(catalog.documents, "<i4").tolist(), by_slot, strict=True):
            dates[document] = date
    return dates


def period(network: Network, dates: list[str], share: Array) -> str:
    """From the documents' own dates, or else those that they mention; "" if most of the pile has neither."""
    dated = np.flatnonzero(list(map(bool, dates)))
    if len(dates) > 1 and share[dated].sum() >= _NEARLY_ALL:
        return f"Dated {_span(min(filter(None, dates)), max(dates))}."
    # A bare year is too often that of a cited work.
    is_date = np.array(
        [
            kind == "date" and names[0][4:5] == "-"
            for kind, names in zip(network.types, network.names, strict=True)
        ],
        bool,
    )
    entity, document = network.holders(is_date[network.mentions[:, ENTITY]] & (network.worths > 0))
    undated = ~np.isin(document, dated)
    years = [dates[each][:4] for each in dated.tolist()] + [
        network.name(each)[:4] for each in entity[undated].tolist()
    ]
    document = np.append(dated, document[undated])
    order = np.argsort(years, kind="stable")
    reached = np.cumsum((share[document] / np.bincount(document)[document])[order])
    if len(years) < 3 or reached[-1] < 0.5:
        return ""
    first, last = order[reached.searchsorted(np.array([_OUTLIERS, 1 - _OUTLIERS]) * reached[-1])]
    return f"Dates mostly {_span(years[first], years[last])}."


def _span(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"
