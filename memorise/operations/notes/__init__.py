"""The operations on an agent's notes, one for each subcommand of `memorise notes`.

All take `folder` (the notes), `config` (a memorise.yaml whose `rules:` override ours) and `now` (an ISO 8601
time to use instead of the clock). Those that write take `dry_run`.
"""

from memorise.operations.notes.compacting import notes_compact
from memorise.operations.notes.finding import notes_entities, notes_index, notes_search, notes_timeline
from memorise.operations.notes.graduating import notes_query, notes_snapshot, notes_sweep, notes_validate
from memorise.operations.notes.health import notes_health
from memorise.operations.notes.history import notes_log, notes_undo
from memorise.operations.notes.promoting import notes_synthesize
from memorise.operations.notes.tagging import notes_tag
from memorise.operations.notes.tuning import notes_calibrate, notes_tidy

__all__ = [
    "notes_calibrate",
    "notes_compact",
    "notes_entities",
    "notes_health",
    "notes_index",
    "notes_log",
    "notes_query",
    "notes_search",
    "notes_snapshot",
    "notes_sweep",
    "notes_synthesize",
    "notes_tag",
    "notes_tidy",
    "notes_timeline",
    "notes_undo",
    "notes_validate",
]
