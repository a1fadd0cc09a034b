"""The extract stage: the names, concepts, values and relations of one document, and where each stands."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stages.chunks import Segments
    from stages.extract.model import Extraction
    from stages.rulebook import Rules


def extract(segments: "Segments", rules: "Rules") -> "Extraction":
    from stages.extract.reading import read_document  # readers of a memory need only `model`

    return read_document(segments, rules)
