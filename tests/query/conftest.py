import pytest

from memorise.query.index import SearchIndex
from memorise.query.search import search
from stages.common.codec import encode
from stages.common.corpus import Corpus, LooseBlobs
from stages.common.document import Document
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
def index_of():
    """Index {name: text or Document} in memory, beside a few documents on other subjects."""

    def index_of(files, *, alone=False, graph=False, rules=RULES):
        blobs, files = LooseBlobs(), files if alone else TOWN | files
        documents = [
            file
            if isinstance(file, Document)
            else convert(file.encode(), hint_for(name, rules), rules, blobs.put)
            for name, file in files.items()
        ]
        segments = [segment(document, rules) for document in documents]
        corpus = Corpus(list(files), {"segment": [blobs.put(encode(each)) for each in segments]}, {}, blobs)
        corpus.outputs |= {
            f"index/{name}": corpus.stored(data) for name, data in build_index(corpus, rules).items()
        }
        if graph:
            corpus.artifacts["extract"] = [blobs.put(encode(extract(each, rules))) for each in segments]
            corpus.outputs["graph/hops"] = blobs.put(build_graph(corpus, rules)["hops"])
        return SearchIndex(corpus)

    return index_of


@pytest.fixture(scope="session")
def ask(index_of):
    def ask(files, query, *, graph=False, **options):
        return search([index_of(files, graph=graph)], query, **options)

    return ask
