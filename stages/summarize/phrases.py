"""The words of labels and lists: which names say something, and the phrase that titles share."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from stages.extract.lexicon import key_of, singular

_LONGEST_NAME = 45  # characters
_LONGEST_PHRASE = 4  # words
_BREAKS = re.compile(r"[,:;.!?()\[\]|“”\"।]+(?:\s|$)|[(\[“\"]|\s[-–—]+\s")
_AS_GOOD = 0.75  # a longer phrase is preferred if it has this share of a shorter one's titles


def distinct_names(names: Iterable[str], count: int, said: str = "") -> list[str]:
    """The first names that say something new. Names with capitals may share a word, as relatives do."""
    chosen: list[str] = []
    seen = keys_of(said)
    for name in names:
        words = keys_of(name)
        if len(words - seen) * 2 + name.istitle() > len(words) and len(name) <= _LONGEST_NAME:
            chosen.append(name)
            seen |= words
            if len(chosen) == count:
                break
    return chosen


def keys_of(text: str) -> set[str]:
    return set(map(singular, key_of(text).split()))


def shared_phrases(
    titles: Sequence[str], least: float, can_end: Callable[[str], bool]
) -> Iterator[tuple[str, int]]:
    """The phrases that at least so many titles hold, each with that number, the commonest first.

    A phrase starts and ends with a word for which `can_end` holds, and is spelt as most titles spell it.
    """
    clauses = [[clause.split() for clause in _BREAKS.split(title)] for title in titles]
    uses = Counter(word for title in clauses for word in {_key(each) for clause in title for each in clause})
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for title in clauses:
        phrases = (
            each
            for words in title
            for each in _phrases(words, lambda word: uses[_key(word)] >= least and can_end(word))
        )
        for key, phrase in {_key(each): each for each in phrases}.items():
            spellings[key][phrase] += 1
    counts = {key: found.total() for key, found in spellings.items() if found.total() >= least}
    for key in sorted(counts, key=lambda key: -counts[key] / _AS_GOOD ** key.count(" ")):
        yield spellings[key].most_common(1)[0][0], counts[key]


def _key(phrase: str) -> str:
    return phrase.lower().removesuffix("s")


def _phrases(words: list[str], can_end: Callable[[str], bool]) -> Iterator[str]:
    ends = [at for at, word in enumerate(words) if can_end(word)]
    for number, first in enumerate(ends):
        lasts = ends[number : number + _LONGEST_PHRASE]
        yield from (" ".join(words[first : last + 1]) for last in lasts if last - first < _LONGEST_PHRASE)


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def capitalised(label: str) -> str:
    """With a capital, unless its first word has one elsewhere, as "eBPF" has, or is code."""
    first = label.partition(" ")[0]
    return label[0].upper() + label[1:] if first.islower() and first.replace("-", "").isalpha() else label
