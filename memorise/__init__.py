"""memorise: any pile of documents in, tiny cited answers out.

The names in `__all__` are the public API; see docs/commands.md. Each is imported on first use, so that
`import memorise` costs next to nothing.
"""

import importlib

import stages

if not getattr(stages, "IS_MEMORISE", False):
    raise ImportError(
        f"{stages.__file__ or stages.__path__} shadows the `stages` package that memorise needs. "
        "Rename it, for example to my_stages.py."
    )

__version__ = "0.1.0"

_HOMES = {
    "memorise.operations.asking": ("recall", "expand", "locate"),
    "memorise.operations.evaluating": ("evaluate",),
    "memorise.operations.bijoy": ("bijoy",),
    "memorise.operations.converting": ("convert", "list_digestible"),
    "memorise.operations.digesting": ("digest", "remove"),
    "memorise.operations.verifying": ("verify",),
    "memorise.operations.watching": ("watch",),
    "memorise.operations.exploring": ("overview", "entity", "path"),
    "memorise.operations.notes.compacting": ("notes_compact",),
    "memorise.operations.notes.finding": ("notes_entities", "notes_index", "notes_search", "notes_timeline"),
    "memorise.operations.notes.graduating": (
        "notes_query",
        "notes_snapshot",
        "notes_sweep",
        "notes_validate",
    ),
    "memorise.operations.notes.health": ("notes_health",),
    "memorise.operations.notes.history": ("notes_log", "notes_undo"),
    "memorise.operations.notes.promoting": ("notes_synthesize",),
    "memorise.operations.notes.tagging": ("notes_tag",),
    "memorise.operations.notes.tuning": ("notes_calibrate", "notes_tidy"),
    "memorise.operations.portable": ("export", "import_memory", "diff", "view"),
    "memorise.operations.projects": ("status", "forget"),
    "stages.common.document": ("Block", "Document", "Span"),
    "stages.common.errors": (
        "BusyError",
        "CancelledError",
        "DamagedError",
        "MemoriseError",
        "NewerFormatError",
        "NoMemoryError",
        "UsageError",
    ),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(module), name)
    raise AttributeError(f"module 'memorise' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
