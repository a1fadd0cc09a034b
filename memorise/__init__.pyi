"""The public API. Type checkers read this file, and `__init__.py` imports its names lazily."""

from memorise.operations.asking import expand, locate, recall, recall_each
from memorise.operations.bijoy import bijoy
from memorise.operations.browsing import compare, documents, find, outline, read
from memorise.operations.converting import convert, list_digestible
from memorise.operations.digesting import digest, remove
from memorise.operations.evaluating import evaluate
from memorise.operations.exploring import entity, overview, path
from memorise.operations.moving import move
from memorise.operations.notes.compacting import notes_compact
from memorise.operations.notes.finding import notes_entities, notes_index, notes_search, notes_timeline
from memorise.operations.notes.graduating import notes_query, notes_snapshot, notes_sweep, notes_validate
from memorise.operations.notes.health import notes_health
from memorise.operations.notes.history import notes_log, notes_undo
from memorise.operations.notes.promoting import notes_synthesize
from memorise.operations.notes.remembering import notes_remember
from memorise.operations.notes.tagging import notes_tag
from memorise.operations.notes.tuning import notes_calibrate, notes_tidy
from memorise.operations.portable import diff, export, import_memory, view
from memorise.operations.projects import forget, status
from memorise.operations.tabulating import sql, tables
from memorise.operations.verifying import verify
from memorise.operations.watching import watch
from stages.common.document import Block, Document, Span
from stages.common.errors import (
    BusyError,
    CancelledError,
    DamagedError,
    MemoriseError,
    NewerFormatError,
    NoMemoryError,
    UsageError,
)

__version__: str
__all__ = [
    "Block",
    "BusyError",
    "CancelledError",
    "DamagedError",
    "Document",
    "MemoriseError",
    "NewerFormatError",
    "NoMemoryError",
    "Span",
    "UsageError",
    "bijoy",
    "compare",
    "convert",
    "diff",
    "digest",
    "documents",
    "entity",
    "evaluate",
    "expand",
    "export",
    "find",
    "forget",
    "import_memory",
    "list_digestible",
    "locate",
    "move",
    "notes_calibrate",
    "notes_compact",
    "notes_entities",
    "notes_health",
    "notes_index",
    "notes_log",
    "notes_query",
    "notes_remember",
    "notes_search",
    "notes_snapshot",
    "notes_sweep",
    "notes_synthesize",
    "notes_tag",
    "notes_tidy",
    "notes_timeline",
    "notes_undo",
    "notes_validate",
    "outline",
    "overview",
    "path",
    "read",
    "recall",
    "recall_each",
    "remove",
    "sql",
    "status",
    "tables",
    "verify",
    "view",
    "watch",
]
