"""Faults in numbers too large for the tests: kills at random moments, and damage to each stored file.

python bench/faults.py [--pile corpus] [--kills 100]
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
from measure import MEMORISE, report

import memorise

QUESTION = "Who signed the beacon log?"


def garble(path: Path) -> None:
    data = bytearray(path.read_bytes() or b"\0")
    data[random.randrange(len(data))] ^= 0x55
    path.write_bytes(data)


DAMAGE: dict[str, Callable[[Path], object]] = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "garbled": garble,
    "deleted": Path.unlink,
}


def workers_of(home: Path) -> list[psutil.Process]:
    """Known by their temporary folder, which the programs that they start inherit."""
    return [
        process
        for process in psutil.process_iter(["environ"])
        if (process.info["environ"] or {}).get("TMPDIR", "").startswith(str(home))
    ]


def kills(pile: Path, home: Path, count: int) -> Iterator[str]:
    """Each digest takes in an edit, and every other one starts from scratch. Yields "" for a survival."""
    editions, durations = {}, {}
    for edition in (1, 0):
        (pile / "beacon.md").write_text(f"Ines Varga signed the beacon log, edition {edition}.")
        command = [MEMORISE, "digest", str(pile), *["--reset"] * edition]
        began = time.monotonic()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        durations[edition] = time.monotonic() - began
        editions[edition] = command, memorise.digest()["fingerprint"], memorise.recall(QUESTION)
    edition = 0
    while count:
        edition = 1 - edition
        command, fingerprint, answer = editions[edition]
        (pile / "beacon.md").write_text(f"Ines Varga signed the beacon log, edition {edition}.")
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        time.sleep(random.uniform(0, durations[edition]))
        process.kill()
        if process.wait() >= 0:  # it had finished
            continue
        count -= 1
        texts = [
            [hit["text"] for hit in reply["hits"][:1]]
            for reply in (memorise.recall(QUESTION), answer, editions[1 - edition][2])
        ]
        faults = ["a wrong answer"] * (texts[0] not in texts[1:])
        faults += ["a process was left"] * bool(psutil.wait_procs(workers_of(home), timeout=5)[1])
        faults += ["another memory"] * (memorise.digest()["fingerprint"] != fingerprint)
        faults += ["a file was left"] * any([*home.rglob("*.partial"), *home.glob("projects/*/tmp")])
        yield ", ".join(faults)


def damage(home: Path) -> Iterator[str]:
    fingerprint, answer = memorise.digest()["fingerprint"], memorise.recall(QUESTION)
    for kind, harm in DAMAGE.items():
        for number, path in enumerate(sorted(path for path in home.rglob("*") if path.is_file())):
            if path.suffix == ".pack":  # mending one replaces it, so take one of those that there are now
                packs = sorted(home.rglob("*.pack"), key=lambda pack: pack.stat().st_size)
                path = packs[number % len(packs)]
            harm(path)
            try:
                sound = memorise.recall(QUESTION) == answer
            except (memorise.DamagedError, memorise.NoMemoryError):
                sound = True
            restored = memorise.digest()["fingerprint"] == fingerprint and memorise.recall(QUESTION) == answer
            yield "" if sound and restored else f"{path.name} {kind}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pile", type=Path, default=Path(__file__).parent.parent / "corpus")
    parser.add_argument("--kills", type=int, default=100)
    arguments = parser.parse_args()
    random.seed(0)
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        pile, home = Path(shutil.copytree(arguments.pile, Path(scratch, "pile"))), Path(scratch, "home")
        os.environ["MEMORISE_HOME"] = str(home)
        for name, trials in (
            ("SIGKILL", kills(pile, home, arguments.kills)),
            ("damaged files", damage(home)),
        ):
            outcomes = list(trials)
            report(
                name, tried=len(outcomes), survived=outcomes.count(""), faults=list(filter(None, outcomes))
            )
            failed |= any(outcomes)
    sys.exit(failed)


if __name__ == "__main__":
    main()
