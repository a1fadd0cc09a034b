"""The summarize stage: the synopsis."""

from stages.codec import encode
from stages.pile import Pile
from stages.rulebook import Rules


def summarize(pile: Pile, rules: Rules) -> dict[str, bytes]:
    return {"summary": encode(f"{len(pile.docs)} documents")}
