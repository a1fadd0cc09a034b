"""memorise and a peer side by side, as whole processes. Run it on a quiet machine.

python bench/speed.py /usr/share/doc/linux-doc-6.1/html/_sources --peer PEER_ENV/bin/mta --pdfs FOLDER
python bench/speed.py /usr/share/doc/linux-doc-6.1/html/_sources --times 10
python bench/speed.py --notes 30000
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from measure import MEMORISE, Run, median_seconds, report, report_hardware, run

QUESTION = "How does the scheduler balance load between CPUs?"
_STOCK_MARKITDOWN = """
import pathlib, sys
from markitdown import MarkItDown
converter = MarkItDown()
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.pdf")):
    assert converter.convert(path).markdown
"""


class Tool:
    def __init__(self, command: str, home: Path, repeats: int) -> None:
        self.command, self.repeats = command, repeats
        self.environment = {
            "MEMORISE_HOME": str(home),
            "MTA_HOME": str(home),
            "MTA_AUTO_UPDATE": "off",  # the peer would otherwise look for updates online,
            "MTA_MAX_CHUNKS": "10000000",  # and keep only 1,500 passages
            "ORT_DISABLE_TELEMETRY": "1",
        }

    def __call__(self, *arguments: object, watch_memory: bool = False) -> Run:
        return run([self.command, *arguments], self.environment, watch_memory=watch_memory)


def text_pile(tool: Tool, pile: Path) -> dict[str, float]:
    files = sorted(path for path in pile.rglob("*") if path.is_file())
    edits = random.Random(0)

    def edit_and_digest() -> Run:
        with edits.choice(files).open("a") as file:
            file.write(f"\nAmara Okafor reviewed this page in {edits.randrange(1990, 2030)}.\n")
        return tool("digest", pile)

    def edit_until_published() -> float:
        """memory.json is replaced as soon as the edit can be recalled."""
        published = Path(tool.environment["MEMORISE_HOME"], "projects", "default", "memory.json")
        with edits.choice(files).open("a") as file:
            file.write(f"\nInes Varga signed this page in {edits.randrange(1990, 2030)}.\n")
        before, began = published.stat().st_mtime_ns, time.monotonic()
        command, environment = [tool.command, "digest", str(pile)], os.environ | tool.environment
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as digest:
            while published.stat().st_mtime_ns == before and digest.poll() is None:
                time.sleep(0.005)
            return time.monotonic() - began

    first = tool("digest", pile, watch_memory=True)
    figures = {
        "first digest, s": first.seconds,
        "peak memory, MB": first.megabytes,
        "nothing changed, s": median_seconds(lambda: tool("digest", pile), tool.repeats),
        "recall, s": median_seconds(lambda: tool("recall", QUESTION), 2 * tool.repeats + 1),
        "one file edited, s": median_seconds(edit_and_digest, tool.repeats),
    }
    if tool.command == MEMORISE:
        figures["from an edit until it can be recalled, s"] = median(
            edit_until_published() for _ in range(tool.repeats)
        )
        stored = [path for path in Path(tool.environment["MEMORISE_HOME"]).rglob("*") if path.is_file()]
        figures["stored, MB"] = sum(path.stat().st_blocks for path in stored) * 512 / 1e6
        figures["stored, files"] = len(stored)
    return figures


def write_notes(folder: Path, count: int) -> None:
    chance, people = random.Random(0), ["Amara Okafor", "Ines Varga", "Tom Reed"]
    things = ["harbour", "ledger", "ferry", "crane", "budget", "lamp", "quay", "buoy", "permit", "engine"]
    for number in range(count):
        path = folder / str(number // 1000) / f"note-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        subject, year = " ".join(chance.sample(things, 2)), chance.randrange(1990, 2030)
        path.write_text(f"{chance.choice(people)} checked the {subject} number {number} in {year}.\n")


def multiply(source: Path, target: Path, times: int) -> None:
    """Each further copy respells its own third of the long words, so it has its own text and names."""
    shutil.copytree(source, target / "0" if times > 1 else target)
    word = re.compile(r"[A-Za-z]{6,}")
    for copy in range(1, times):
        spellings: dict[str, str] = {}

        def respell(match: re.Match[str], copy: int = copy, spellings: dict[str, str] = spellings) -> str:
            if match[0] not in spellings:
                chance = random.Random(f"{copy}{match[0].lower()}")
                letters = "".join(chance.choices("bdfgklmnprstvz", k=2)) if chance.random() < 1 / 3 else ""
                spellings[match[0]] = (
                    match[0][:3] + (letters.upper() if match[0].isupper() else letters) + match[0][3:]
                )
            return spellings[match[0]]

        for path in filter(Path.is_file, source.rglob("*")):
            changed = target / str(copy) / path.relative_to(source)
            changed.parent.mkdir(parents=True, exist_ok=True)
            text = word.sub(respell, path.read_text("utf-8", "replace"))
            changed.write_text(f"{text}\nEdition {copy}.\n", "utf-8")


def compare(measure: str, ours: float, theirs: float | None) -> None:
    report(measure, memorise=ours, **({"other": theirs, "ratio": theirs / ours} if theirs else {}))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pile", type=Path, nargs="?", help="a folder of text files")
    parser.add_argument(
        "--peer", help="the `mta` command of memorised-them-all, in an environment of its own"
    )
    parser.add_argument("--times", type=int, default=1, help="make the pile this many times as large")
    parser.add_argument("--notes", type=int, help="also digest this many one-line notes")
    parser.add_argument("--pdfs", type=Path, help="a folder of PDFs")
    parser.add_argument("--markitdown", help="a Python that has markitdown[pdf], to convert the PDFs with")
    arguments = parser.parse_args()
    report_hardware()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)

        def tools(name: str) -> list[Tool]:
            peer = [Tool(arguments.peer, scratch / f"peer-{name}", 1)] if arguments.peer else []
            return [Tool(MEMORISE, scratch / name, 5), *peer]

        if arguments.pile:
            multiply(arguments.pile, scratch / "pile", arguments.times)
            time.sleep(2)  # files written this very moment are hashed again on each run
            ours, *theirs = (text_pile(tool, scratch / "pile") for tool in tools("text"))
            for measure in ours:
                compare(measure, ours[measure], theirs[0].get(measure) if theirs else None)
        if arguments.notes:
            write_notes(scratch / "notes", arguments.notes)
            time.sleep(2)
            for measure, figure in text_pile(tools("notes-home")[0], scratch / "notes").items():
                compare(f"{arguments.notes:,} notes: {measure}", figure, None)
        if arguments.pdfs:
            seconds = [tool("digest", arguments.pdfs).seconds for tool in tools("pdfs")]
            compare("first digest of the PDFs, s", seconds[0], seconds[1] if arguments.peer else None)
        if arguments.pdfs and arguments.markitdown:
            tool = tools("convert")[0]
            converting = tool("convert", arguments.pdfs, "--out-dir", scratch / "out").seconds
            stock = run([arguments.markitdown, "-c", _STOCK_MARKITDOWN, arguments.pdfs], tool.environment)
            compare("converting the PDFs, against stock MarkItDown, s", converting, stock.seconds)


if __name__ == "__main__":
    main()
