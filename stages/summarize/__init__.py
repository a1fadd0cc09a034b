"""The summarize stage: a synopsis of the pile, and a label and a summary for each theme."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stages.common.corpus import Corpus
    from stages.common.rulebook import Rules


def summarize(corpus: "Corpus", rules: "Rules") -> dict[str, bytes]:
    """The output is "summary" (stages.summarize.model.Summary)."""
    from stages.common.codec import encode
    from stages.summarize.writing import write_summary  # readers of a memory need only `model`

    return {"summary": encode(write_summary(corpus, rules))}
