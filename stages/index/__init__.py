"""The index stage."""

from stages.pile import Pile
from stages.rulebook import Rules


def build_index(pile: Pile, rules: Rules) -> dict[str, bytes]:
    return {}
