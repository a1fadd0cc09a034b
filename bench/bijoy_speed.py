"""Characters a second of our Bijoy converter, against `unicodeconverter` from PyPI in the same run.

Usage: python bench/bijoy_speed.py BIJOY.txt [--python PYTHON]

The file is Bijoy text in UTF-8; a few hundred kB of real prose is a fair test, and repeated text flatters
us. `unicodeconverter` is under the GPL, so it is no dependency: install it in an environment of its own and
name that environment's Python. Each run is a new process that converts the file line by line, so no cache is
warm. The figure is the best of five, in CPU time, without start-up.
"""

import argparse
import json
import subprocess
import sys

RUN = """
import sys, time
{setup}
lines = open(sys.argv[1], encoding="utf-8").read().splitlines()
convert("Avgvi evsjv")
start = time.process_time()
{work}
print(sum(map(len, lines)) / (time.process_time() - start))
"""
BY_LINE = "for line in lines: convert(line)"
FORCED = "from memorise import bijoy\ndef convert(text): return bijoy(text, force=True)"
DETECTING = "from memorise import bijoy as convert"
THEIRS = "from unicodeconverter import convert_bijoy_to_unicode as convert"


def speed(python: str, setup: str, work: str, path: str) -> int:
    command = [python, "-c", RUN.format(setup=setup, work=work), path]
    return round(float(subprocess.check_output(command)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--python", default=sys.executable, help="a Python that has unicodeconverter")
    arguments = parser.parse_args()
    runs = [
        (arguments.python, THEIRS, BY_LINE),
        (sys.executable, FORCED, BY_LINE),
        (sys.executable, DETECTING, "convert('\\n'.join(lines))"),
    ]
    rounds = [[speed(*run, arguments.file) for run in runs] for _ in range(5)]
    theirs, ours, detecting = map(max, zip(*rounds, strict=True))
    figures = {"unicodeconverter": theirs, "memorise": ours, "memorise_with_detection": detecting}
    ratios = {"ratio": round(ours / theirs, 1), "ratio_with_detection": round(detecting / theirs, 1)}
    print(json.dumps(figures | ratios))


if __name__ == "__main__":
    main()
