"""Set up .venv with the locked versions, then run doit in it: `python3 run.py digest`, `python3 run.py test`.

Needs nothing but Python. To change a dependency, edit pyproject.toml and run `python3 run.py lock`.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
LOCK = ROOT / "requirements.lock"


def install() -> None:
    """Bring .venv in line with the lock file, unless it already is."""
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = ENVIRONMENT / "installed"
    if installed.exists() and installed.read_text() == wanted:
        return
    print("Installing the locked versions into .venv ...", file=sys.stderr)
    uv = shutil.which("uv")  # the same result as pip, in a tenth of the time
    venv.create(ENVIRONMENT, with_pip=not uv, symlinks=os.name != "nt")
    pip = (
        [uv, "pip", "install", "--compile-bytecode", "--python", PYTHON]
        if uv
        else [PYTHON, "-m", "pip", "install"]
    )
    if subprocess.call([*pip, "--quiet", "-r", str(LOCK), "-e", str(ROOT)], stdout=sys.stderr):
        sys.exit("The installation failed; the installer's message is above.")
    # For where Python may not write bytecode as it goes, and would compile at every start.
    subprocess.call([PYTHON, "-m", "compileall", "-q", str(ROOT / "memorise"), str(ROOT / "stages")])
    installed.write_text(wanted)


def lock() -> int:
    """Resolve the dependencies for every platform. Needs uv."""
    options = "--universal --python-version 3.11 --all-extras --group dev --no-header --no-annotate --quiet"
    command = ["uv", "pip", "compile", "pyproject.toml", "-o", LOCK.name, *options.split()]
    return subprocess.call(command, cwd=ROOT)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before any installer checks it
        sys.exit("memorise needs Python 3.11 or later.")
    if arguments == ["lock"]:
        return lock()
    install()
    if arguments == ["install"]:
        return 0
    return subprocess.call([PYTHON, "-m", "doit", "--file", str(ROOT / "dodo.py"), *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
