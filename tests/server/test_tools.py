import json
import re

import pytest
from mcp import MCPError, types
from support import ROOT, write_files

import memorise
from memorise.cli import main
from memorise.server.app import INSTRUCTIONS, TOOLS
from memorise.server.replies import QUOTED

ARGUMENTS = {  # the required ones, then the optional ones that are promised
    "digest": ([], ["paths", "project", "reset"]),
    "convert": ([], ["paths", "out_dir", "project"]),
    "recall": (["query"], ["project", "k"]),
    "memory_overview": ([], ["project"]),
    "export_memory": (["dest"], ["project"]),
    "list_digestible": (["directory"], ["project"]),
    "find_documents": ([], ["query", "also", "project"]),
    "read_document": (["doc"], ["page", "outline"]),
    "query_tables": ([], ["sql", "search"]),
    "compare_documents": (["old", "new"], []),
    "forget": ([], ["project"]),
    "memory_status": ([], []),
}
LEDGER = {"ledger.md": "# Ledger\n\nAmara Okafor audited the Zephyr ledger in 2019. It was sound.\n"}
QUESTION = "Who audited the Zephyr ledger?"


def test_the_tools_are_declared_briefly_and_with_their_annotations(connect):
    assistant = connect()
    listed = {tool.name: tool for tool in assistant.portal.call(assistant.client.list_tools).tools}
    for name, (required, optional) in ARGUMENTS.items():
        assert listed[name].input_schema.get("required", []) == required
        assert set(optional) <= listed[name].input_schema["properties"].keys()
        assert listed[name].input_schema["additionalProperties"] is False
    hints = {name: listed[name].annotations for name in ARGUMENTS}
    assert [name for name in hints if hints[name].destructive_hint] == ["forget"]
    writers = {name for name in hints if not hints[name].read_only_hint}
    assert writers == {"digest", "convert", "export_memory", "forget"}
    shown = [(tool.name, tool.description, tool.input_schema) for tool in listed.values()]
    # At three characters a token, which is on the careful side even for JSON.
    assert len(json.dumps(shown, separators=(",", ":")) + INSTRUCTIONS) < 3 * 3000


def test_each_tool_gives_the_result_of_its_command(connect, tmp_path, capfd):
    docs, out = write_files(tmp_path / "docs", LEDGER | {"broken.pdf": "%PDF-1.4 no"}), tmp_path / "out"
    project = ("--project", "লেজার")
    steps = [
        ("list_digestible", {"directory": str(docs)}, ("list", docs)),
        ("convert", {"paths": [str(docs)], "out_dir": str(out)}, ("convert", docs, "--out-dir", out)),
        ("digest", {"paths": [str(docs)], "project": project[1]}, ("digest", docs, *project)),
        (
            "recall",
            {"query": QUESTION, "project": project[1], "k": 1},
            ("recall", QUESTION, "-k", 1, *project),
        ),
        ("memory_overview", {"project": project[1]}, ("overview", *project)),
        ("export_memory", {"dest": str(out / "x"), "project": project[1]}, ("export", out / "x", *project)),
        ("memory_status", {}, ("status",)),
        ("forget", {"project": project[1]}, ("forget", "--yes", *project)),
    ]
    assistant = connect("stdio")
    replies = {name: assistant.call(name, **arguments) for name, arguments, _ in steps}
    assert replies["recall"].pop("notice") == replies["memory_overview"].pop("notice") == QUOTED
    assert "Amara Okafor" in replies["recall"]["hits"][0]["text"]
    for name, _, command in steps:
        assert main([*map(str, command), "--json"]) in (0, 3)
        assert without_sizes(json.loads(capfd.readouterr().out)) == without_sizes(replies[name])


def without_sizes(result):
    """A project's folder holds file dates, whose digits vary."""
    return re.sub(r'"(cache_)?bytes": \d{4,}', "", json.dumps(result))


def test_optional_arguments_reach_further(connect, tmp_path):
    memorise.digest(write_files(tmp_path / "docs", LEDGER), workers=1)
    assistant = connect()
    hit = assistant.call("recall", query=QUESTION, k="1", doc="ledger.*", project=None)["hits"][0]
    assert "It was sound." in assistant.call("recall", query=hit["id"], expand=True)["text"]
    assert "audited" in assistant.text("memory_overview", entity="Amara Okafor")
    assert assistant.call("digest", paths=[])["documents"]["unchanged"] == 1
    assert assistant.call("digest", paths=str(tmp_path / "docs"), reset=True)["ran"]["convert"] == 1


@pytest.mark.parametrize(
    ("name", "arguments", "advice"),
    [
        ("recall", {"query": "anything"}, "no memory yet. Call digest"),
        ("export_memory", {"dest": "out"}, "Call digest"),
        ("recall", {}, "its arguments are: query, project"),
        ("recall", {"query": "x", "k": "many"}, "Expected `int"),
        ("forget", {"projet": "x"}, "unknown field `projet`"),
        ("digest", {"paths": [""]}, "Give the full path"),
        ("digest", {"cancel": True}, "No digest of the project 'default' is running"),
        ("list_digestible", {"directory": "gone"}, "gone"),
        ("convert", {"cancel": True}, "No convert of the project"),
        ("convert", {}, "Give paths"),
        ("query_tables", {"sql": "SELECT 1", "since": "2020"}, "since cannot be used with sql"),
        ("digest", {"paths": [], "moved_from": "old"}, "the one place"),
        ("recall", {"query": "x", "project": "long" * 9000}, "Call digest"),
    ],
)
def test_an_error_says_what_to_do_next(connect, tmp_path, monkeypatch, name, arguments, advice):
    monkeypatch.chdir(tmp_path)
    message = connect().error(name, **arguments)
    assert advice in message
    assert len(message) <= 1000


def test_an_unknown_tool_is_an_error_of_the_protocol(connect):
    with pytest.raises(MCPError, match="Call one of digest, convert") as raised:
        connect().call("remember")
    assert raised.value.code == types.INVALID_PARAMS


def test_three_thousand_files_and_a_question_take_under_6000_characters(connect, tmp_path):
    files = {
        f"ward/{n}.txt": f"Pump {n} of the harbour ward was serviced in week {n % 52}." for n in range(2970)
    }
    damaged = {f"{'long name ' * 9}{n}.zip": b"PK\x03\x04 cut short %d" % n for n in range(30)}
    docs = write_files(tmp_path / "docs", files | damaged)
    assistant = connect()
    report = assistant.call("digest", paths=[str(docs)])
    assert (report["documents"]["added"], report["documents"]["failed"]) == (2970, 30)
    assert len(report["problems"]) + report["problems_omitted"] + report["left_out"]["problems"] == 30
    assert "Pump 1234 " in assistant.call("recall", query="When was pump 1234 serviced?")["hits"][0]["text"]
    assert assistant.characters < 6000

    listing = assistant.call("list_digestible", directory=str(docs))
    assert len(listing["files"]) + listing["left_out"]["files"] == 3000
    assert "subfolder" in listing["left_out"]["how"]
    for name, arguments in [
        ("list_digestible", {"directory": str(docs)}),
        ("memory_status", {"project": "default"}),
        ("memory_overview", {}),
        ("recall", {"query": "pump serviced", "k": 5000}),
    ]:
        assert len(assistant.text(name, **arguments)) <= 4800


def test_the_plugin_is_whole_and_names_real_tools():
    (entry,) = json.loads((ROOT / ".claude-plugin/marketplace.json").read_bytes())["plugins"]
    plugin = ROOT / entry["source"]
    manifest = json.loads((plugin / ".claude-plugin/plugin.json").read_bytes())
    assert (manifest["name"], manifest["version"]) == (entry["name"], memorise.__version__)
    server = json.loads((plugin / ".mcp.json").read_bytes())["mcpServers"]["memorise"]
    assert server == {"command": "memorise", "args": ["serve", "--compact"]}
    skill = (plugin / "skills/memorise/SKILL.md").read_text(encoding="utf-8")
    manual = (ROOT / "docs/assistants.md").read_text(encoding="utf-8")
    assert [name for name in ARGUMENTS if f"`{name}`" not in skill] == []
    assert [name for name in TOOLS if f"`{name}" not in manual] == []
