import random
import shutil
import socket
import subprocess
import sys
from importlib.util import find_spec

import pytest
from office_files import docx, paragraph, run
from support import ROOT, run_json, write_files

from stages.common.errors import UsageError
from stages.common.markdown import to_markdown

NOISE = random.Random(1).randbytes(5000)
PLUGIN = """
from markitdown import DocumentConverter, DocumentConverterResult

class Logbook(DocumentConverter):
    def accepts(self, stream, info, **options):
        start = stream.read(4)
        stream.seek(0)
        return info.extension in (".logbook", ".wav") or start == b"LOG\\0"

    def convert(self, stream, info, **options):
        entry = stream.read().removeprefix(b"LOG").strip(b"\\0").decode()
        return DocumentConverterResult(f"Logbook {VERSION}: {entry}")

def register_converters(markitdown, **options):
    markitdown.register_converter(Logbook())
"""


def install(folder, version, code=PLUGIN):
    """Lay the plugin out as pip does, and return the environment in which Python finds it."""
    shutil.rmtree(folder, ignore_errors=True)
    record = f"logbook-{version}.dist-info"
    files = {
        "logbook.py": f"VERSION = {version}\n{code}",
        f"{record}/METADATA": f"Metadata-Version: 2.1\nName: logbook\nVersion: {version}\n",
        f"{record}/entry_points.txt": "[markitdown.plugin]\nlogbook = logbook\n",
    }
    return {"PYTHONPATH": str(write_files(folder, files))}


def best_hit(question):
    hit = run_json("recall", question)["hits"][0]
    return hit["doc"], hit["text"].partition(":")[0]


def reasons(report):
    return {problem["doc"]: problem["reason"] for problem in report["problems"]}


def test_a_plugin_reads_its_files_and_its_version_counts(tmp_path):
    files = {
        "by-name.logbook": "The ferry left at dawn.",
        "by-content": b"LOG" + bytes(99) + b"The anchor dragged.",
        "declined.other": "<p>The <b>quay</b> flooded.",
        "broken.logbook": NOISE,
        "noise.bin": NOISE,
    }
    docs = write_files(tmp_path / "docs", files)
    assert "by-content" in reasons(run_json("digest", docs))

    env = install(tmp_path / "site", 1)
    problems = reasons(run_json("digest", docs, env=env, expect=(3,)))
    assert problems.keys() == {"broken.logbook", "noise.bin"}
    assert "Logbook could not read" in problems["broken.logbook"]
    assert "not text" in problems["noise.bin"]
    assert best_hit("ferry") == ("by-name.logbook", "Logbook 1")
    assert best_hit("anchor") == ("by-content", "Logbook 1")
    assert run_json("recall", "quay")["hits"][0]["text"] == "The quay flooded."
    assert not run_json("digest", docs, env=env, expect=(3,))["ran"].get("convert")

    run_json("digest", docs, env=install(tmp_path / "site", 2), expect=(3,))
    assert best_hit("ferry") == ("by-name.logbook", "Logbook 2")


def test_a_plugin_that_cannot_be_loaded_is_named(tmp_path):
    docs = write_files(tmp_path / "docs", {"a.logbook": NOISE, "b.other": "Still read."})
    env = install(tmp_path / "site", 1, "import no_such_library")
    problems = reasons(run_json("digest", docs, env=env, expect=(0, 3)))
    assert list(problems) == ["a.logbook"]
    assert "plugin logbook cannot be loaded" in problems["a.logbook"]


def test_a_rule_sends_formats_to_it_and_nothing_is_fetched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        files = {
            "a.html": f'<html><p>The <b>pier</b> is open.<p><img src="{address}/p">',
            "b.txt": address,
            "c.wav": "The bell rang twice.",
            "memorise.yaml": "rules: {formats: {send_to_markitdown: [.HTML, txt, wav]}}",
        }
        docs = write_files(tmp_path / "docs", files)
        env = install(tmp_path / "site", 1) | dict.fromkeys(("http_proxy", "https_proxy"), address)
        assert run_json("digest", docs, "--config", docs / "memorise.yaml", env=env)["problems"] == []
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "The **pier** is open." in run_json("recall", "pier")["hits"][0]["text"]
    assert best_hit("bell") == ("c.wav", "Logbook 1")


@pytest.mark.parametrize("extension", ["txt", "html", "csv", "mp3", "zip"])
def test_a_rule_makes_no_text_of_binary_data(read, extension):
    error = read.refusal(NOISE, name=f"a.{extension}", formats={"send_to_markitdown": [extension]})
    assert (error.code, "cannot read it" in error.cause) == ("unsupported", True)


def test_its_markup_is_not_escaped_again(read):
    document = read("<p>The <b>pier</b>", "a.html", formats={"send_to_markitdown": ["html"]})
    assert (document.format, to_markdown(document).strip()) == ("html", "The **pier**")


def test_a_rule_lets_no_private_key_through(read):
    key = "-----BEGIN PRIVATE KEY-----\nbm90IGEga2V5\n-----END PRIVATE KEY-----\n"
    assert "private key" in read.refusal(key, name="a.txt", formats={"send_to_markitdown": ["txt"]}).cause


@pytest.mark.skipif(bool(find_spec("mammoth")), reason="MarkItDown's extra for docx is installed")
def test_a_missing_extra_is_named(read):
    error = read.refusal(
        docx(paragraph(run("Words"))), formats={"formats": {"docx": {"reader": "markitdown"}}}
    )
    assert (error.code, "Install 'markitdown[docx]'" in error.remedy) == ("tool", True)


def test_a_text_format_is_sent_by_its_extension(read):
    with pytest.raises(UsageError, match="send_to_markitdown"):
        read("<html>a", formats={"text_formats": {"html": {"reader": "markitdown"}}})


def test_text_that_is_full_of_control_characters_is_read(read):
    data = b"".join(b"Order %d was shipped to the harbour office\x01\x02\n" % n for n in range(40))
    assert "Order 39 was shipped" in " ".join(read.texts(data))


def test_it_is_imported_only_when_needed_and_without_telemetry():
    script = (
        "import os, sys; from stages.common.rulebook import Rules; from stages.convert import convert;"
        "os.environ.pop('ORT_DISABLE_TELEMETRY', None);"
        "convert(b'<html>a', '', Rules(), str); print('markitdown' in sys.modules);"
        "convert(b'<rss><channel><title>a</title></channel></rss>', '', Rules(), str);"
        "print('markitdown' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert output.split() == ["False", "True", "1"]
