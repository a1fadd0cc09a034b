"""Titles and paths have small shards of their own, so that a rename spoils no shard of text."""

import re
from itertools import groupby

from stages.common.codec import decode, encode
from stages.common.rulebook import Rules
from stages.common.text.dates import find_dates
from stages.index.shard import About, ShardWriter
from stages.index.tables import Shard, strings

_QUALIFIER = re.compile(r"\s\([^()]*\)$")  # as in "Mercury (planet)"
_DIGITS = re.compile(r"\d\d")
_SUFFIX = re.compile(r"(?:\.[^\W\d]\w{0,4}){1,2}(?=/|$)")


def index_names(artifacts: list[bytes], rules: Rules) -> bytes:
    """`artifacts` are the documents' paths, then the shards of their text."""
    paths = [_SUFFIX.sub("", doc).replace("_", " ") for doc in decode(artifacts[0], list[str])]
    abouts = [about for shard in artifacts[1:] for about in decode(decode(shard, Shard).abouts, list[About])]
    writer = ShardWriter(rules)
    for language, run in groupby(zip(abouts, paths, strict=True), key=lambda named: named[0].language):
        texts: list[str] = []
        for about, path in run:
            folders, _, name = path.rpartition("/")
            texts += _QUALIFIER.sub("", about.title), name, folders
        writer.add_texts(texts, language)
    formats, dates = strings([about.format for about in abouts]), strings(list(map(_date, abouts, paths)))
    return encode(writer.finish(formats=formats, dates=dates))


def _date(about: About, path: str) -> str:
    """The date in its path, else the one that it opens with, else a year in its title."""
    found = find_dates(path) if _DIGITS.search(path) else []
    named = sorted((date.iso for date in reversed(found) if date.iso > "19"), key=len, reverse=True)
    if named and (len(named[0]) > len("2000") or not about.date.startswith(named[0])):
        return named[0]
    if about.date or not _DIGITS.search(about.title):
        return about.date
    return next((date.iso for date in find_dates(about.title)), "")
