"""The output "graph/graph": all that the graph knows beyond `Links`, numbered in the same way."""

from msgspec import Struct

from stages.common.codec import content_hash


class Profile(Struct, array_like=True, gc=False):
    """What extract noted about a document as a whole."""

    title: str
    format: str
    language: str
    words: int
    sections: list[int]  # the first chunk of each
    unread_rows: int = 0  # rows of huge tables that were not read for entities


class Part(Struct, array_like=True, gc=False):
    """A document; or in a very small pile, a section of one."""

    document: int
    start: int = 0  # chunks
    end: int | None = None


class Theme(Struct):
    entities: list[int]  # the most telling first
    parts: list[Part]  # the most typical first
    subthemes: "list[Theme]" = []  # in a large pile; the largest first


class Graph(Struct):
    """Tables are little-endian int32 rows. A theme is a position in `themes`, or -1."""

    keys: list[str]  # each entity's identity
    profiles: list[Profile]
    # A byte for each mention: how good a fact about the entity its sentence is; 0 for a later copy of it,
    # and in a header, a signature, quoted mail or a list of references.
    worths: memoryview
    relation_types: list[str]
    relations: memoryview  # (subject, type, object, document, chunk, sentence), sorted
    leading: memoryview  # (document, entity): each document's most telling entities, the best first
    entity_themes: memoryview
    document_themes: memoryview
    themes: list[Theme]  # the largest first
    throughout: list[int]  # the entities that the whole pile shares, the most used first


def identifier(prefix: str, identity: str) -> str:
    """An id that depends on content alone."""
    return f"{prefix}-{content_hash(identity.encode(errors='replace'))[:12]}"
