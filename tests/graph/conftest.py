import pytest
from support import write_files

import memorise
from memorise.portable.graph_data import graph_json
from memorise.store.memory import read_memory
from stages.common.document import Block, Document, Span
from stages.common.rulebook import Rules
from stages.extract import extract
from stages.segment import segment

RULES = Rules()


def _block(text):
    if text.startswith("# "):
        return Block("heading", [Span(text[2:])], level=1)
    return Block("code", [Span(text[4:])]) if text.startswith("    ") else Block(spans=[Span(text)])


@pytest.fixture(scope="session")
def read():
    """Extract from a text whose paragraphs may be headings ("# ") or code (indented)."""

    def read(text, overrides=None):
        rules = Rules(overrides) if overrides else RULES
        return extract(segment(Document([_block(part) for part in text.split("\n\n")]), rules), rules)

    return read


@pytest.fixture
def digest(tmp_path):
    """Digest {path: text}, and return its graph.json."""

    def digest(files):
        folder = tmp_path / "pile"
        folder.mkdir(exist_ok=True)
        memorise.digest([write_files(folder, files)])
        return read_memory("default", graph_json)

    return digest
