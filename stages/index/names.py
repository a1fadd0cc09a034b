"""Titles and paths have small shards of their own, so that a rename spoils no shard of text."""

import re
from itertools import groupby

from stages.common.codec import decode, encode
from stages.common.rulebook import Rules
from stages.index.dating import date_of
from stages.index.shard import About, ShardWriter
from stages.index.tables import Shard, strings

_QUALIFIER = re.compile(r"\s\([^()]*\)$")  # as in "Mercury (planet)"
_MAIL = re.compile(r"^.*\.(?:emlx?|msg)/", re.IGNORECASE)
_SUFFIX = re.compile(r"(?:\.[^\W\d]\w{0,4}){1,2}(?=/|$)")


def index_names(artifacts: list[bytes], rules: Rules) -> bytes:
    """`artifacts` are the documents' paths, then the shards of their text."""
    docs = decode(artifacts[0], list[str])
    paths = list(map(_as_words, docs))
    abouts = [about for shard in artifacts[1:] for about in decode(decode(shard, Shard).abouts, list[About])]
    writer = ShardWriter(rules)
    for language, run in groupby(zip(abouts, paths, strict=True), key=lambda named: named[0].language):
        texts: list[str] = []
        for about, path in run:
            folders, _, name = path.rpartition("/")
            texts += _QUALIFIER.sub("", about.title), name, folders
        writer.add_texts(texts, language)
    formats = strings([about.format for about in abouts])
    dates = strings([_date(about, doc, rules) for about, doc in zip(abouts, docs, strict=True)])
    return encode(writer.finish(formats=formats, dates=dates))


def _date(about: About, doc: str, rules: Rules) -> str:
    """A mail's date is its own, and the path of a mail does not date its attachments."""
    if about.is_sent:
        return about.date
    return date_of(_as_words(_MAIL.sub("", doc)), about.title, about.date, rules)


def _as_words(doc: str) -> str:
    return _SUFFIX.sub("", doc).replace("_", " ")
