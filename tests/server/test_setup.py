import json
import os
import shutil
import stat
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, run, run_json

from memorise.operations.clients import setup
from memorise.operations.settings_files import write_entry
from stages.common.errors import MemoriseError, UsageError

CONFIG = "Library/Application Support/" if sys.platform == "darwin" else ""
PLACES = {
    "claude-desktop": (f"{CONFIG}Claude/claude_desktop_config.json", "mcpServers"),
    "claude-code": (".claude.json", "mcpServers"),
    "cursor": (".cursor/mcp.json", "mcpServers"),
    "vscode": (f"{CONFIG}Code/User/mcp.json", "servers"),
    "gemini": (".gemini/settings.json", "mcpServers"),
    "antigravity": (".gemini/config/mcp_config.json", "mcpServers"),
    "devin": (f"{'' if os.name == 'nt' else '.config/'}devin/mcp_config.json", "mcpServers"),
    "codex": (".codex/config.toml", "mcp_servers"),
    "windsurf": (".codeium/windsurf/mcp_config.json", "mcpServers"),
}


def load(path):
    return (tomllib.loads if path.suffix == ".toml" else json.loads)(path.read_text(encoding="utf-8-sig"))


@pytest.mark.parametrize("client", PLACES)
def test_each_client_gets_its_entry_once_and_loses_it_again(client, home):
    file, key = Path.home() / PLACES[client][0], PLACES[client][1]
    assert setup(client)["change"] == "added"
    entry = load(file)[key]["memorise"]
    assert os.path.isabs(entry["command"])
    assert os.access(entry["command"], os.X_OK)
    assert entry["args"][-2:] == ["serve", "--compact"]
    assert entry["env"]["MEMORISE_HOME"] == str(home)
    assert entry.get("type") == ("stdio" if client == "vscode" else None)
    assert setup(client)["change"] == "none"
    assert setup(client, remove=True)["change"] == "removed"
    assert "memorise" not in load(file).get(key, {})
    assert setup(client, remove=True)["change"] == "none"


@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("a.json", b'{\n\t"z": 1.50e3,\n\t"mcpServers": {\n\t\t"other": {"command": "\\u00e9"}\n\t}\n}'),
        ("a.json", b'\xef\xbb\xbf{\r\n  "mcpServers": {\r\n    "other": {}\r\n  }\r\n}\r\n'),
        ("a.json", b'{"projects":{"mcpServers":{"memorise":1}},"mcpServers":{}}'),
        ("a.toml", b'# mine\r\nmodel  = "x" # kept\r\n\r\n[mcpServers.other]\r\ncommand = "y"\r\n'),
        ("a.toml", b'mcpServers = { other = { command = "y" } }\n'),
    ],
)
def test_nothing_but_our_entry_changes(tmp_path, name, before):
    file = tmp_path / name
    file.write_bytes(before)
    others = load(file)
    assert Path(setup("cursor", file=str(file))["backup"]).read_bytes() == before
    after = load(file)
    assert after["mcpServers"].pop("memorise")["args"][-2:] == ["serve", "--compact"]
    assert after == others
    setup("cursor", file=str(file), remove=True)
    assert file.read_bytes().split() == before.split() if name == "a.toml" else file.read_bytes() == before
    assert len(list(tmp_path.glob("*.bak"))) == 2


values = st.recursive(st.none() | st.integers() | st.text(), lambda inner: st.dictionaries(st.text(), inner))
servers = st.dictionaries(st.sampled_from(["a", "us", "z"]), st.dictionaries(st.text(), values, max_size=2))


@given(servers, values, st.sampled_from([None, 1, 4]))
def test_editing_json_in_place_equals_editing_its_value(table, other, indent):
    text = json.dumps({"before": other, "key": table, "after": other}, indent=indent)
    added = write_entry(text, "key", "us", {"x": ["}"]}, toml=False)
    assert json.loads(added) == {"before": other, "key": table | {"us": {"x": ["}"]}}, "after": other}
    table.pop("us", None)
    assert json.loads(write_entry(added, "key", "us", None, toml=False))["key"] == table


@pytest.mark.parametrize(
    "content", [b'{"a": 1, // mine\n}', b'{"mcpServers": []}', b"[]", b"\xff\xfe{\0}\0", b'{"mcpServers": {']
)
def test_a_file_that_cannot_be_parsed_is_left_alone(tmp_path, content):
    file = tmp_path / "settings.json"
    file.write_bytes(content)
    with pytest.raises(MemoriseError, match="left untouched") as raised:
        setup("gemini", file=str(file))
    assert "memorise" in json.loads(str(raised.value).partition("\n\n")[2])["mcpServers"]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


def test_a_second_setup_keeps_what_the_user_added(tmp_path):
    file = tmp_path / "mcp.json"
    mine = {"command": "old", "args": ["serve", "--root", "/mine"], "env": {"A": "1"}, "timeout": 5}
    file.write_text(json.dumps({"mcpServers": {"memorise": mine}}))
    assert setup("cursor", file=str(file))["change"] == "updated"
    entry = load(file)["mcpServers"]["memorise"]
    assert entry["command"] != "old"
    assert entry["args"][-4:] == ["serve", "--compact", "--root", "/mine"]
    assert (entry["env"]["A"], entry["timeout"]) == ("1", 5)
    assert setup("cursor", file=str(file))["change"] == "none"
    setup("cursor", file=str(file), roots=[str(tmp_path)])
    assert load(file)["mcpServers"]["memorise"]["args"][-3:] == ["--compact", "--root", str(tmp_path)]


@pytest.mark.skipif(os.name == "nt", reason="links and modes")
def test_a_linked_file_stays_linked_and_keeps_its_mode(tmp_path):
    real, link = tmp_path / "dotfiles.json", tmp_path / "mcp.json"
    real.write_text("{}")
    real.chmod(0o640)
    link.symlink_to(real)
    setup("cursor", file=str(link))
    assert link.is_symlink()
    assert "memorise" in load(real)["mcpServers"]
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_the_command_has_a_dry_run_and_a_local_file(tmp_path):
    assert "[mcp_servers.memorise]" in run("setup", "codex", "--dry-run").stdout
    assert not (Path.home() / ".codex").exists()
    assert run_json("setup", "VS Code", "--local", cwd=tmp_path)["change"] == "added"
    assert "memorise" in load(tmp_path / ".vscode/mcp.json")["servers"]


def test_a_client_may_keep_its_settings_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path))
    assert setup("codex")["file"] == str(tmp_path / "config.toml")


def test_on_windows_the_file_is_the_one_that_a_packaged_build_reads(monkeypatch):
    monkeypatch.setattr(
        "memorise.operations.clients.sys", SimpleNamespace(**vars(sys) | {"platform": "win32"})
    )
    usual = Path.home() / "Claude/claude_desktop_config.json"
    packaged = Path.home() / "Packages/Claude_abc123/LocalCache/Roaming/Claude" / usual.name

    def chosen(client="claude-desktop"):
        return Path(setup(client, dry_run=True)["file"])

    assert chosen() == usual
    packaged.parent.mkdir(parents=True)
    assert chosen() == packaged
    usual.parent.mkdir()
    usual.write_text("{}")
    assert chosen() == usual  # a new copy would hide the user's other servers
    packaged.write_text("{}")
    assert chosen() == packaged
    assert chosen("devin") == Path.home() / "devin/mcp_config.json"


def test_wrong_usage_says_what_is_possible():
    with pytest.raises(UsageError, match="claude-desktop, claude-code"):
        setup("emacs")
    with pytest.raises(UsageError, match="Leave out --local"):
        setup("windsurf", local=True)


@pytest.mark.parametrize("shell", list(filter(shutil.which, ["sh", "bash", "powershell"])))
def test_the_plugins_hook_says_what_to_do_only_where_memorise_is_missing(shell, tmp_path):
    command = load(ROOT / "plugin/hooks/hooks.json")["hooks"]["SessionStart"][0]["hooks"][0]["command"]
    for folder, missing in ((os.path.dirname(sys.executable), False), (str(tmp_path), True)):
        said = subprocess.check_output(
            [shutil.which(shell), "-c", command], input=b"{}", cwd=tmp_path, env=os.environ | {"PATH": folder}
        )
        assert b"uv tool install" in said if missing else said == b""
