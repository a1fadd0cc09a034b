import pytest

from memorise.query.search import search
from memorise.query.shelf import Shelf
from stages.common.codec import encode
from stages.common.document import Document
from stages.common.pile import LooseBlobs, Pile
from stages.common.rulebook import Rules
from stages.convert import convert
from stages.convert.names import hint_for
from stages.extract import extract
from stages.graph import build_graph
from stages.index import build_index
from stages.segment import segment

RULES = Rules()
TOWN = {
    "weather.md": "# Weather\n\nThe winter was mild and wet. Snow fell twice, and melted by noon.",
    "market.md": "# Market\n\nStalls open at dawn on Saturdays. Cheese and honey sell best.",
    "school.md": "# School\n\nThe pupils planted an orchard. Each class waters its own row of trees.",
    "library.md": "# Library\n\nBooks may be borrowed for three weeks. Maps stay in the reading room.",
}


@pytest.fixture(scope="session")
def rules():
    return RULES


@pytest.fixture(scope="session")
def shelve():
    """Index {name: text or Document} in memory, beside a few documents on other subjects."""

    def shelve(files, *, alone=False, graph=False, rules=RULES):
        blobs, files = LooseBlobs(), files if alone else TOWN | files
        documents = [
            file
            if isinstance(file, Document)
            else convert(file.encode(), hint_for(name, rules), rules, blobs.put)
            for name, file in files.items()
        ]
        segments = [segment(document, rules) for document in documents]
        pile = Pile(list(files), {"segment": [blobs.put(encode(each)) for each in segments]}, {}, blobs)
        if graph:
            pile.artifacts["extract"] = [blobs.put(encode(extract(each, rules))) for each in segments]
            pile.outputs["graph/links"] = blobs.put(build_graph(pile, rules)["links"])
        pile.outputs |= {f"index/{name}": blobs.put(data) for name, data in build_index(pile, rules).items()}
        return Shelf(pile)

    return shelve


@pytest.fixture(scope="session")
def ask(shelve):
    def ask(files, query, *, graph=False, **options):
        return search([shelve(files, graph=graph)], query, **options)

    return ask
