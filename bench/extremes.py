"""Inputs that would show quadratic time or unbounded memory, each at half its size and at full size.

python bench/extremes.py [NAME ...]
"""

import json
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from measure import MEMORISE, report, report_hardware, run

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def sentences() -> Iterator[str]:
    chance = random.Random(0)
    words = ["".join(chance.choices(_SYLLABLES, k=chance.randint(2, 4))) for _ in range(20_000)]
    while True:
        first, last, *rest = (words[int(len(words) * chance.random() ** 3)] for _ in range(9))
        yield f"The {rest[0]} of {first.title()} {last.title()} was in the {' '.join(rest[1:])}."


def text_of(size: float) -> Iterator[str]:
    for sentence in sentences():
        if (size := size - len(sentence) - 1) < 0:
            return
        yield sentence


def big_text(folder: Path, share: float) -> None:
    with (folder / "big.txt").open("w") as file:
        for number, sentence in enumerate(text_of(100e6 * share), 1):
            file.write(sentence + (" " if number % 5 else "\n\n"))


def long_line(folder: Path, share: float) -> None:
    (folder / "line.txt").write_text(" ".join(text_of(10e6 * share)))


def long_sentence(folder: Path, share: float) -> None:
    (folder / "sentence.txt").write_text(" ".join(text_of(10e6 * share)).replace(". The", ", the"))


def name_everywhere(folder: Path, share: float) -> None:
    for number, sentence in enumerate(islice(sentences(), int(20_000 * share))):
        (folder / f"{number}.md").write_text(f"Amara Okafor works for Quillon Ltd. {sentence}")


def long_pdf(folder: Path, share: float) -> None:
    from reportlab.pdfgen.canvas import Canvas

    canvas, lines = Canvas(str(folder / "long.pdf")), sentences()
    for _ in range(int(1000 * share)):
        for row in range(45):
            canvas.drawString(40, 780 - 16 * row, next(lines))
        canvas.showPage()
    canvas.save()


def long_sheet(folder: Path, share: float) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Orders")
    sheet.append(["Order", "Customer", "Item", "Count", "Price", "Note"])
    for number, sentence in enumerate(islice(sentences(), int(200_000 * share))):
        words = sentence.split()
        sheet.append(
            [number, " ".join(words[3:5]), words[1], number % 17, number % 997 / 4, " ".join(words[8:11])]
        )
    book.save(folder / "orders.xlsx")


PILES: list[Callable[[Path, float], None]] = [
    big_text,
    long_line,
    long_sentence,
    name_everywhere,
    long_pdf,
    long_sheet,
]


def main() -> None:
    report_hardware()
    for make in [make for make in PILES if make.__name__ in sys.argv[1:]] or PILES:
        runs = []
        for share in (0.5, 1):
            with tempfile.TemporaryDirectory() as scratch:
                folder, home = Path(scratch, "pile"), {"MEMORISE_HOME": f"{scratch}/home"}
                folder.mkdir()
                make(folder, share)
                runs.append(run([MEMORISE, "digest", folder, "--json"], home, watch_memory=True))
                if problems := json.loads(runs[-1].output)["problems"]:
                    sys.exit(f"{make.__name__}: {problems}")
                recall = run([MEMORISE, "recall", " ".join(next(sentences()).split()[3:5])], home)
                convert = (
                    run([MEMORISE, "convert", folder], home, watch_memory=True) if share == 1 else recall
                )
        half, full = runs
        report(
            make.__name__,
            digest_seconds=full.seconds,
            growth_from_half=full.seconds / half.seconds,
            digest_megabytes=full.megabytes,
            convert_megabytes=convert.megabytes,
            recall_seconds=recall.seconds,
        )


if __name__ == "__main__":
    main()
