"""The extract stage: the names, concepts, values and relations of one document, and where each stands."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stages.common.chunks import Segments
    from stages.common.rulebook import Rules
    from stages.extract.model import Extraction


def extract(segments: "Segments", rules: "Rules") -> "Extraction":
    from stages.extract.reading import read_document  # readers of a memory need only `model`

    return read_document(segments, rules)
