"""The part of the graph that recall walks: which names stand where. The output "graph/links"."""

from msgspec import Struct


class Links(Struct):
    """Entities are numbered by their position here, documents by theirs in the corpus."""

    names: list[list[str]]  # each entity's name, then its aliases
    types: list[str]
    mentions: memoryview  # little-endian int32 rows of (entity, document, chunk, sentence), sorted
    subjects: memoryview  # little-endian int32 rows of (entity, document): the document is about the entity
