"""The graph stage: join the documents' entities."""

import numpy as np

from stages.codec import encode
from stages.extract import Extraction
from stages.links import Links
from stages.pile import Pile
from stages.rulebook import Rules


def build_graph(pile: Pile, rules: Rules) -> dict[str, bytes]:
    found = [pile.artifact("extract", number, Extraction) for number in range(len(pile.docs))]
    names = sorted({name for each in found for name, _, _ in each.mentions})
    number = {name: position for position, name in enumerate(names)}
    mentions = sorted({(number[n], d, c, s) for d, each in enumerate(found) for n, c, s in each.mentions})
    subjects = sorted((number[each.title], d) for d, each in enumerate(found) if each.title in number)
    packed = (np.array(rows, "<i4").tobytes() for rows in (mentions, subjects))
    return {"links": encode(Links([[name] for name in names], ["other"] * len(names), *packed))}
