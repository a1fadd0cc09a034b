"""What tests share: `from support import ...`."""

import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import time
import zipfile
from pathlib import Path

import pytest

from memorise.store.packs import zstd

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "memorise"]


def run(*arguments, stdin=None, expect=(0,), cwd=None, env=None):
    """Run the real command and check its exit code."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | (env or {}),
        timeout=300,
    )
    assert done.returncode in expect, done.stderr + done.stdout
    return done


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def write_files(folder, files):
    """Write {relative path: text or bytes} and return the folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def needs(program):
    """Skip a test where a program is missing, but never in CI."""
    missing = not shutil.which(program) and not os.environ.get("CI")
    return pytest.mark.skipif(missing, reason=f"{program} is not installed")


PILE = {
    "ledger.md": "# Ledger\n\nAmara Okafor audited the Zephyr ledger in 2019. It balanced to the penny.\n",
    "bridge.txt": "The Quillon bridge was painted green by the Harbour Board in March 2021.\n",
    "notes/tides.md": "# Tides\n\nSpring tides flood the lower quay. Amara Okafor moved the archive up.\n",
}


def zipped(files):
    """The bytes of a zip archive of {name: text or bytes}, the same each time."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def stored_bytes(folder):
    """All that stands under a folder, in lower case, to look for text in. What is compressed is unpacked."""
    found = [path.read_bytes() for path in sorted(Path(folder).rglob("*")) if path.is_file()]
    for data in list(found):
        for frame in re.finditer(rb"\x28\xb5\x2f\xfd", data):
            with contextlib.suppress(zstd.ZstdError):
                found.append(zstd.ZstdDecompressor().decompress(memoryview(data)[frame.start() :]))
    return b"".join(found).lower()


def own_stage(folder, body, settings=""):
    """A memorise.yaml with one stage, whose function has `body` and sees `document` and its `text`."""
    lines = textwrap.indent(textwrap.dedent(body), "    ")
    code = (
        "import os, signal, time\n"
        "def mine(document):\n    text = ' '.join(b.text for b in document.blocks)\n"
        f"{lines}\n    return document\n"
    )
    write_files(folder, {"my_stage.py": code, "memorise.yaml": f"stages: ['my_stage:mine']\n{settings}"})
    return folder / "memorise.yaml"


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
