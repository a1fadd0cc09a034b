"""Store a small memory and its export in tests/fixtures/, once for each format that is released.

Later releases must open them, so never make them again.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import memorise
from memorise.store.records import FORMAT

ROOT = Path(__file__).resolve().parent.parent
FILES = ("feasibility-report.pdf", "bijoy-notice.docx", "budget.xlsx", "passenger-survey.7z")


def main() -> None:
    fixture = ROOT / "tests" / "fixtures" / f"memory-format-{FORMAT}"
    if fixture.exists():
        sys.exit(f"{fixture} is there already, and must stay as it is.")
    with tempfile.TemporaryDirectory(prefix="sample-") as scratch:
        os.environ["MEMORISE_HOME"] = str(Path(scratch, "home"))
        for source, names in (("ferry", FILES), ("board", ("board-minutes.docx",))):
            Path(scratch, source).mkdir()
            for name in names:
                shutil.copy(ROOT / "corpus" / name, Path(scratch, source))
        memorise.digest(Path(scratch, "board"), project="other")
        memorise.export(fixture / "export", project="other")
        memorise.import_memory(fixture / "export")
        memorise.digest(Path(scratch, "ferry"), ocr="off")
        local = shutil.ignore_patterns(
            "code.json", "doit.json", "hashes.json", "programs.json", "lock"
        )  # about this machine
        shutil.copytree(
            Path(scratch, "home/projects/default"), fixture / "home/projects/default", ignore=local
        )


if __name__ == "__main__":
    main()
