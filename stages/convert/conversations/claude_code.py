"""A transcript of Claude Code, in JSON Lines: what was said, without the tools' calls and output."""

import re
from datetime import datetime
from typing import Any

from stages.convert.conversations.turns import Turn, add_title, add_turns, parse_json
from stages.convert.reading import Reading

# The program writes these into the user's messages.
_INSERTED = re.compile(
    r"<(system-reminder|local-command-\w+|bash-std\w+|command-message|task-notification|ide_\w+)>.*?</\1>"
    r"|</?(?:command-name|command-args|bash-input)>|\[Request interrupted by user[^\]]*\]",
    re.DOTALL,
)
_NOT_SAID = ("isMeta", "isCompactSummary", "isApiErrorMessage")
_TITLES = ("customTitle", "aiTitle", "summary")


def read(text: str, reading: Reading) -> bool:
    lines = [parse_json(line) for line in text.split("\n") if line.strip()]
    records = [line for line in lines if isinstance(line, dict)]
    if not any({"parentUuid", "sessionId", "type", "message"} <= record.keys() for record in records):
        return False
    if broken := len(lines) - len(records):
        reading.problem(f"The transcript has damaged or unfinished lines ({broken:,})", "Copy it again")
    titles = (record.get(key) for key in _TITLES for record in reversed(records) if "uuid" not in record)
    add_title(next(filter(None, titles), ""), reading)
    add_turns(filter(None, map(_turn, records)), reading, markdown=True)
    return True


def _turn(record: dict[str, Any]) -> Turn | None:
    kind, attachment = record.get("type"), record.get("attachment") or {}
    if attachment.get("type") == "queued_command":  # typed while Claude was at work
        kind, content = "user", attachment.get("prompt")
    elif kind in ("user", "assistant") and not any(map(record.get, _NOT_SAID)):
        content = (record.get("message") or {}).get("content")
    else:
        return None
    if not isinstance(content, str):
        content = "\n\n".join(part["text"] for part in content or () if part.get("type") == "text")
    asker, answerer = ("Claude", "Subagent") if record.get("isSidechain") else ("User", "Claude")
    when = datetime.fromisoformat(record["timestamp"]) if record.get("timestamp") else None
    return Turn(asker, _INSERTED.sub("", content), when) if kind == "user" else Turn(answerer, content, when)
