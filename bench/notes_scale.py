"""Indexing and compacting 50,000 entries, against 5,000. It must take at most 30 times as long, in 500 MB.

Usage: python bench/notes_scale.py [SMALL LARGE]

The notes are generated: words in Zipf's distribution, with names, numbers and paths. A fifth of the entries
repeat, extend or reword an earlier one, and a tenth are status lines that differ only in a number.
"""

import json
import os
import random
import sys
import tempfile
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

from measure import MEMORISE, report, run

_PER_DAY = 50
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]


def write_notes(folder: Path, entries: int) -> None:
    chance = random.Random(1)
    words = ["".join(chance.choices(_SYLLABLES, k=3)) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def sentence() -> str:
        a, b, c, d, e, name, *more = chance.choices(words, cum_weights=weights, k=chance.randint(7, 12))
        detail = chance.choice(
            [f"{chance.randint(2, 999)} times", f"in `src/{d}/{e}.py`", f"for {name.title()}"]
        )
        return f"The {a} {b} has {c} {d} with the {e} {detail}, and {' '.join(more)}."

    written = [sentence()]
    folder.mkdir()
    for day in range(entries // _PER_DAY):
        lines = []
        for number in range(_PER_DAY):
            earlier, fresh = chance.choice(written), sentence()
            status = f"The nightly job finished and wrote {chance.randint(1, 10**6)} rows to the warehouse."
            kinds = [fresh, earlier, f"{earlier} {fresh}", earlier.replace(" has ", " now has a "), status]
            text = chance.choices(kinds, [70, 10, 5, 5, 10])[0]
            written += [fresh] * (text is fresh)
            lines += [f"\n## {'Later' if number else 'Work'}\n"] * (number % 25 == 0) + [f"- {text}"]
        name = date(2020, 1, 1) + timedelta(day)
        (folder / f"{name}.md").write_text("\n".join([f"# {name}", *lines, ""]), encoding="utf-8")


def measure(folder: Path, entries: int) -> tuple[float, float, float]:
    """Seconds, seconds of CPU, and peak megabytes."""
    write_notes(folder, entries)
    before, runs = os.times(), []
    for command in ("index", "compact"):
        runs.append(run([MEMORISE, "notes", command, "--dir", folder, "--json"], {}, watch_memory=True))
        done = runs[-1]
        merged = len(json.loads(done.output).get("merged", ()))
        report(
            command, entries=entries, seconds=round(done.seconds, 2), mb=round(done.megabytes), merged=merged
        )
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return sum(done.seconds for done in runs), cpu, max(done.megabytes for done in runs)


def main(small: int = 5_000, large: int = 50_000) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (measure(Path(scratch, str(entries)), entries) for entries in (small, large))
    ratio = many[0] / few[0]
    cpu = {"cpu_seconds": round(many[1], 1), "cpu_ratio": round(many[1] / few[1], 1)} if few[1] else {}
    report("growth", ratio=round(ratio, 1), mb=round(many[2]), **cpu)
    return int(ratio > 30 or many[2] > 500)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
