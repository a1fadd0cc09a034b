"""The plugins of MarkItDown that are installed, found without importing them or MarkItDown."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from stages.common.programs import Probe

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_GROUP = "markitdown.plugin"
PURPOSE = "reading formats that memorise has no reader for"
INSTALL = ""  # none is needed, so `status` lists them only when there are some


def installed() -> "Collection[EntryPoint]":
    # Every digest asks, and importlib.metadata takes ten times as long as this look at the same files.
    if not any(_GROUP.encode() in declared for declared in _declarations()):
        return ()
    from importlib.metadata import entry_points

    return entry_points(group=_GROUP)


def _declarations() -> Iterator[bytes]:
    for folder in filter(os.path.isdir, (entry or os.curdir for entry in sys.path)):
        for name in os.listdir(folder):
            if name.endswith("-info"):
                with suppress(OSError), open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    yield file.read()


def find() -> str | None:
    """Their names and versions."""
    found = sorted(f"{plugin.name} {plugin.dist.version if plugin.dist else ''}" for plugin in installed())
    return ", ".join(found) or None


def probe() -> Probe:
    return Probe(find() or "")
