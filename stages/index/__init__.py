"""The index stage: cached shards are merged into the arrays of `tables.py`.

Everything is sorted by content, so an updated index has the same bytes as a fresh one.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stages.common.corpus import Corpus
    from stages.common.rulebook import Rules


def build_index(corpus: "Corpus", rules: "Rules") -> dict[str, bytes]:
    from stages.index.merge import merge  # here, so that recall can import `tables` alone

    return merge(corpus, rules)
