"""What a file's name says before the file is opened. A digest asks this for every file."""

import re
from fnmatch import translate
from functools import cache

from stages.common.programs import markitdown_plugins
from stages.common.rulebook import Rules


def hint_for(name: str, rules: Rules) -> str:
    """What the extension tells a reader, such as "table" or "code python"; "" where content can decide.

    The hint is all that convert learns of a name, and is part of the key under which its result is cached.
    """
    extension, hints = _extension(name), _hints(rules)
    if extension and extension not in hints and has_plugins(rules):
        return f"plugin {extension}"
    return hints.get(extension, "")


def is_digestible(name: str, rules: Rules) -> bool:
    """False only for an extension that surely holds no text."""
    extension = _extension(name)
    return extension not in rules["formats"]["no_text"] or _hints(rules).get(extension, "").startswith(
        "markitdown "
    )


def withheld(name: str, rules: Rules) -> str:
    """Why one component of a path is left out: "hidden", "credential", or "" when it is not."""
    name = name.lower()
    for reason, endings, others in _withholding(rules):
        if name.endswith(endings) or others.match(name):
            return reason
    return ""


@cache
def has_plugins(rules: Rules) -> bool:
    """Whether MarkItDown has any. Cached for each digest's rules, so that a server notices a new plugin."""
    return bool(markitdown_plugins.installed())


def _extension(name: str) -> str:
    _, dot, extension = name.rpartition(".")
    return extension.lower() if dot else ""


@cache
def _hints(rules: Rules) -> dict[str, str]:
    formats = rules["formats"]
    sent = [_extension(f".{extension}") for extension in formats["send_to_markitdown"]]
    return (
        dict.fromkeys(formats["own_extensions"], "")
        | {extension: hint for hint, extensions in formats["hints"].items() for extension in extensions}
        | {extension: f"markitdown {extension}" for extension in sent}
    )


@cache
def _withholding(rules: Rules) -> list[tuple[str, tuple[str, ...], re.Pattern[str]]]:
    """Patterns such as `*.pem` stand apart as plain endings, which are far quicker to test."""
    formats, found = rules["formats"], []
    for reason in ("credential", "hidden"):
        if formats["withhold"][reason]:
            patterns = [pattern.lower() for pattern in formats[reason]]
            endings = tuple(pattern[1:] for pattern in patterns if re.fullmatch(r"\*[^*?\[]+", pattern))
            others = [translate(p) for p in patterns if not (p.startswith("*") and p[1:] in endings)]
            found.append((reason, endings, re.compile("|".join(others) or "(?!)")))
    return found
