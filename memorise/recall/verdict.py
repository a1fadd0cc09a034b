"""How sure it is that the memory speaks of what a question asks."""

import numpy as np

from memorise.recall.question import Question
from memorise.recall.rank import Weighed


def confidence(question: Question, weighed: Weighed) -> float:
    weight = np.array([clue.rarity * clue.emphasis for clue in question.clues])
    return float((weight @ weighed.around).max() / weight.sum())
