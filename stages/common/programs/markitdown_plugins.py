"""The plugins of MarkItDown that are installed, found without importing them or MarkItDown."""

from importlib.metadata import EntryPoints, entry_points

from stages.common.programs import Probe

PURPOSE = "reading formats that memorise has no reader for"
INSTALL = ""  # none is needed, so `status` lists them only when there are some


def installed() -> EntryPoints:
    return entry_points(group="markitdown.plugin")


def find() -> str | None:
    """Their names and versions."""
    found = sorted(f"{plugin.name} {plugin.dist.version if plugin.dist else ''}" for plugin in installed())
    return ", ".join(found) or None


def probe() -> Probe:
    return Probe(find() or "")
