"""Set up .venv with the locked versions, then run doit in it: `python3 run.py digest`, `python3 run.py test`.

Needs nothing but Python, and must start on one too old for memorise.
To change a dependency, edit pyproject.toml and run `python3 run.py lock`.
"""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
LOCK = ROOT / "requirements.lock"
OLDEST, NEWEST = 11, 14  # Python 3.x, as in pyproject.toml


def versions() -> range:
    """The versions of Python 3 that the lock can be installed for on this machine."""
    macos = platform.mac_ver()[0]
    if macos and (platform.machine() != "arm64" or int(macos.split(".")[0]) < 14):
        return range(OLDEST, 14)  # no onnxruntime has wheels for both such a Mac and Python 3.14
    if sys.platform == "win32" and "ARM64" in sys.version:
        return range(12, NEWEST + 1)  # PyYAML has no wheels for 3.11 there
    return range(OLDEST, NEWEST + 1)


def fits(python: list[str]) -> bool:
    """Asks it, since a name may be a launcher or a link with no such Python behind it."""
    question = f"import sys; sys.exit(sys.version_info[1] not in {versions()})"
    try:
        return not subprocess.run([*python, "-c", question], capture_output=True).returncode
    except OSError:
        return False


def creation(uv: str | None) -> list[str]:
    """The command that makes .venv: with this Python if it fits, or else one that is found or fetched."""
    fitting = versions()
    if sys.version_info.minor in fitting:
        return [sys.executable, "-m", "venv", "--without-pip"]
    if uv:
        wanted = f">=3.{fitting[0]},<3.{fitting.stop}"
        return [uv, "venv", "--quiet", "--no-project", "--python", wanted]
    for minor in reversed(fitting):
        python = ["py", f"-3.{minor}"] if os.name == "nt" else [f"python3.{minor}"]
        if fits(python):
            return [*python, "-m", "venv", "--without-pip"]
    sys.exit(
        f"memorise needs Python 3.{fitting[0]} to 3.{fitting[-1]}, and this is {platform.python_version()}: "
        "install one of those, or uv (https://docs.astral.sh/uv/), which fetches one, and run this again."
    )


def install() -> None:
    """Bring .venv in line with the lock file, unless it already is."""
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = ENVIRONMENT / "installed"
    if installed.exists() and installed.read_text() == wanted:
        return
    uv = shutil.which("uv")  # the same result as pip, in a tenth of the time
    if not fits([PYTHON]) and subprocess.call([*creation(uv), "--clear", str(ENVIRONMENT)]):
        sys.exit(".venv could not be made; the cause is above.")
    print("Installing the locked versions into .venv ...", file=sys.stderr)
    if not uv and subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python has no pip: install uv or, on Debian and Ubuntu, python3-venv.")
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
    if arguments == ["lock"]:
        return lock()
    install()
    if arguments == ["install"]:
        return 0
    return subprocess.call([PYTHON, "-m", "doit", "--file", str(ROOT / "dodo.py"), *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
