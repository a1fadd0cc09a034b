"""Adding the server to an assistant's settings, and taking it out again."""

import codecs
import itertools
import os
import shutil
import stat
import sys
import sysconfig
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict

from memorise.operations.settings_files import ServerSettings, read_entry, write_entry
from memorise.store.files import write_atomically
from stages.common.errors import MemoriseError, UsageError
from stages.common.rulebook import Rules

NAME = "memorise"


class Setup(TypedDict):
    client: str
    file: str
    change: Literal["added", "updated", "removed", "none"]
    dry_run: bool
    backup: str | None
    lines: str  # our entry, as it stands in a file of its own


def setup(
    client: str,
    *,
    dry_run: bool = False,
    remove: bool = False,
    local: bool = False,
    file: str | None = None,
    roots: Sequence[str] = (),
) -> Setup:
    """Put our entry in a client's settings, or remove it. Nothing else in the file changes."""
    rules = Rules()["clients"]
    known = _find_client(client, rules["clients"])
    path = Path(file).expanduser().absolute() if file else _settings_file(known, local)
    key, toml = known["key"], path.suffix.lower() == ".toml"
    wanted = known.get("entry", {}) | _entry(roots, rules)
    lines = write_entry("", key, NAME, wanted, toml=toml).strip()

    before = path.read_bytes() if path.exists() else None
    try:
        text = (before or b"").decode("utf-8-sig")
        old = read_entry(text, key, NAME, toml=toml)
        new = None if remove else _merged(old or {}, wanted, keep_roots=not roots)
        changed = text if new == old else write_entry(text, key, NAME, new, toml=toml)
    except (ValueError, RecursionError) as error:
        remedy = f"Delete {key}.{NAME} from it by hand." if remove else f"Add this to it by hand:\n\n{lines}"
        raise MemoriseError(
            f"{path} is left untouched, as it cannot be parsed ({error}). {remedy}"
        ) from error

    backup = None
    if new != old and not dry_run:
        backup = _save(path, before, changed)
    return {
        "client": known["title"],
        "file": str(path),
        "change": "none" if new == old else "removed" if remove else "added" if old is None else "updated",
        "dry_run": dry_run,
        "backup": backup,
        "lines": lines if new is None else write_entry("", key, NAME, new, toml=toml).strip(),
    }


def _find_client(name: str, clients: Mapping[str, Any]) -> Mapping[str, Any]:
    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower()))

    for short, client in clients.items():
        if letters(name) in (letters(short), letters(client["title"])):
            return dict(client)
    raise UsageError(f"{name!r} is not a client that setup knows. Name one of {', '.join(clients)}.")


def _settings_file(client: Mapping[str, Any], local: bool) -> Path:
    if local:
        if "local" not in client:
            raise UsageError(f"{client['title']} has no settings for one folder. Leave out --local.")
        return Path(client["local"]).absolute()
    config = {
        "darwin": "~/Library/Application Support",
        "win32": os.environ.get("APPDATA") or "~/AppData/Roaming",
    }.get(sys.platform, os.environ.get("XDG_CONFIG_HOME") or "~/.config")
    windows = sys.platform == "win32"
    usual = client.get("windows" if windows else "folder", client["folder"]).format(config=config)
    folders = [Path(os.environ.get(client.get("variable", "")) or usual).expanduser()]
    if windows and "packaged" in client:
        local_data = Path(os.environ.get("LOCALAPPDATA") or "~/AppData/Local").expanduser()
        folders = [*sorted(local_data.glob(client["packaged"])), *folders]
    # Windows shows a packaged program its own copy of a file or, if it has none, the usual one.
    files: list[Path] = [folder / client["file"] for folder in folders]
    return next(filter(Path.exists, files), files[0])


def _entry(roots: Sequence[str], rules: Mapping[str, Any]) -> dict[str, Any]:
    """How to start this very installation, from any folder and with any PATH."""
    script = shutil.which(NAME, path=sysconfig.get_path("scripts"))
    command, *arguments = [script, "serve"] if script else [sys.executable, "-P", "-m", NAME, "serve"]
    arguments.append("--compact")
    for root in roots:
        folder = os.path.abspath(os.path.expanduser(root))
        if not os.path.isdir(folder):
            raise UsageError(f"--root {root}: no such folder. Name one that exists.")
        arguments += ["--root", folder]
    environment = {}
    if home := os.environ.get("MEMORISE_HOME"):
        environment["MEMORISE_HOME"] = os.path.abspath(os.path.expanduser(home))
    folders = [os.path.dirname(found) for found in map(shutil.which, rules["programs"]) if found]
    if os.name == "posix" and not set(folders) <= set(rules["bare_path"]):
        environment["PATH"] = os.pathsep.join(dict.fromkeys(folders + rules["bare_path"]))
    return {"command": command, "args": arguments} | ({"env": environment} if environment else {})


def _merged(old: ServerSettings, wanted: ServerSettings, *, keep_roots: bool) -> ServerSettings:
    """Keep what the user added to our entry. Above all, running setup again never drops a `--root`."""
    merged = {**old, **wanted}
    if isinstance(old.get("env"), dict):
        merged["env"] = old["env"] | wanted.get("env", {})
    if keep_roots and isinstance(old.get("args"), list) and "serve" in old["args"]:
        added = old["args"][old["args"].index("serve") + 1 :]
        merged["args"] = wanted["args"] + [argument for argument in added if argument != "--compact"]
    return merged


def _save(path: Path, before: bytes | None, text: str) -> str | None:
    """Write the file, through a link if it is one, and return the path of its backup."""
    real = path.resolve()
    if before is None:
        real.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(real, text.encode(), durable=True)
        return None
    names = (f"{path}.memorise-{number}.bak" for number in itertools.count(1))
    backup = next(name for name in names if not os.path.lexists(name))
    write_atomically(backup, before, durable=True)
    mark = codecs.BOM_UTF8 if before.startswith(codecs.BOM_UTF8) else b""
    mode = stat.S_IMODE(real.stat().st_mode)
    write_atomically(real, mark + text.encode(), durable=True)
    real.chmod(mode)
    return backup
