"""What the names of files and folders say about their documents."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

_SUFFIXES = re.compile(r"(?<=.)(?:\.(?:[A-Za-z][A-Za-z0-9]{0,4}|7z)){1,2}$")
_WORD = re.compile(r"[^\W_]+")
_HASH = re.compile(r"[0-9a-f]{6,}|\d+|\d{4}q\d")
_NEARLY_ALL = 0.8
_CACHED_NAMES = 200_000  # several steps of a digest go through all the names


@lru_cache(_CACHED_NAMES)
def stem_of(doc: str) -> str:
    """The file's name without its folders and suffixes."""
    return _SUFFIXES.sub("", doc.rpartition("/")[2])


@lru_cache(_CACHED_NAMES)
def words_in(doc: str) -> tuple[str, ...]:
    """The words of the file's name, as written, less numbers and hashes."""
    words = _WORD.findall(stem_of(doc))
    return tuple([word for word in words if len(word) > 2 and not _HASH.fullmatch(word.lower())])


def folders_of(docs: Sequence[str]) -> list[list[str]]:
    """The folders and containers above each document that set it apart, as paths, the outermost first."""
    parents = [doc.rpartition("/")[0] for doc in docs]
    above: dict[str, list[str]] = {}
    sizes: Counter[str] = Counter()
    for parent, count in Counter(parents).items():
        names = parent.split("/")
        above[parent] = [
            "/".join(names[: depth + 1]) for depth, name in enumerate(names) if any(map(str.isalpha, name))
        ]
        sizes.update(dict.fromkeys(above[parent], count))
    for folders in above.values():
        folders[:] = [folder for folder in folders if 1 < sizes[folder] <= _NEARLY_ALL * len(docs)]
    return [above[parent] for parent in parents]
