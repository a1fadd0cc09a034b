"""Characters a second of our Bijoy converter, against `unicodeconverter` from PyPI in the same run.

Usage: python bench/bijoy_speed.py BIJOY.txt [--python PYTHON]

The file is Bijoy text in UTF-8; a few hundred kB of real prose is a fair test, and repeated text flatters
us. `unicodeconverter` is under the GPL, so it is no dependency: install it in an environment of its own and
name that environment's Python. Each run is a new process that converts the file line by line, so no cache is
warm. The figure is the best of three, in CPU time, without start-up.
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
    return round(max(float(subprocess.check_output(command)) for _ in range(3)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--python", default=sys.executable, help="a Python that has unicodeconverter")
    arguments = parser.parse_args()
    theirs = speed(arguments.python, THEIRS, BY_LINE, arguments.file)
    ours = speed(sys.executable, FORCED, BY_LINE, arguments.file)
    detecting = speed(sys.executable, DETECTING, "convert('\\n'.join(lines))", arguments.file)
    figures = {"unicodeconverter": theirs, "memorise": ours, "memorise_with_detection": detecting}
    print(json.dumps(figures | {"ratio": round(ours / theirs, 1)}))


if __name__ == "__main__":
    main()
