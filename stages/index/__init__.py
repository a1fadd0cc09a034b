"""The index stage. Documents fall into shards by content hash, and recall searches the shards as they are.

`tables.py` says what a shard holds, and `joined.py` reads all of them as one index.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stages.common.corpus import Corpus
    from stages.common.rulebook import Rules


def build_index(corpus: "Corpus", rules: "Rules") -> dict[str, bytes | str]:
    """The outputs are "catalog" and the shards that it lists."""
    from stages.index.sharding import index_outputs  # here, so that recall imports only what reads

    return index_outputs(corpus, rules)
