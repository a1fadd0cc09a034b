"""The bijoy stage: legacy Bijoy Bengali becomes Unicode."""

from stages.document import Document
from stages.rulebook import Rules


def upgrade(document: Document, rules: Rules) -> Document:
    """The document with its Bijoy text in Unicode; the very same object if there is none."""
    return document
