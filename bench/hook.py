"""The SessionStart hook as a whole process, against `python -c pass`. It must take at most 10 times as long.

Usage: python bench/hook.py

The auto-memory has a MEMORY.md of 200 lines and 20 topic files, and each run is a new session.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import MEMORISE, report

from memorise.notes.places import auto_memory

_RUNS = 30


def write_memory(folder: Path) -> None:
    def facts(topic: int, count: int) -> str:
        line = "- **Part {1}** of service {0} reads settings from `src/service{0}/part{1}.py` at launch.\n"
        return "".join(line.format(topic, number) for number in range(count))

    folder.mkdir(parents=True)
    (folder / "MEMORY.md").write_text("".join(f"## Service {n}\n{facts(n, 19)}" for n in range(10)), "utf-8")
    for topic in range(10, 30):
        (folder / f"topic-{topic}.md").write_text(f"---\ntype: project\n---\n{facts(topic, 10)}", "utf-8")


def timed(command: list[str], event: str) -> tuple[float, str]:
    began = time.perf_counter()
    done = subprocess.run(command, input=event, capture_output=True, text=True, check=True)
    return time.perf_counter() - began, done.stdout + done.stderr


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"CLAUDE_CONFIG_DIR": scratch, "CLAUDE_PROJECT_DIR": scratch}
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        write_memory(Path(auto_memory(os.path.realpath(scratch))))
        bare, hook = [], []
        for session in range(_RUNS):
            bare.append(timed([sys.executable, "-c", "pass"], "")[0])
            seconds, said = timed([MEMORISE, "notes", "hook"], json.dumps({"session_id": f"s{session}"}))
            if "has 200 lines" not in said:
                sys.exit(f"The hook did not do its work: {said}")
            hook.append(seconds)
    ratio = statistics.median(hook) / statistics.median(bare)
    milliseconds = {
        name: round(1000 * statistics.median(runs), 1)
        for name, runs in (("python_ms", bare), ("hook_ms", hook))
    }
    report("hook", ratio=round(ratio, 1), best_ratio=round(min(hook) / min(bare), 1), **milliseconds)
    return int(ratio > 10)


if __name__ == "__main__":
    sys.exit(main())
