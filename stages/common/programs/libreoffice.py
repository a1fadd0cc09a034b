"""LibreOffice, which turns Word and PowerPoint files from before 2007 into OpenDocument."""

import os
import shutil

from stages.common.programs import Probe

PURPOSE = "reading .doc and .ppt files in full"
INSTALL = (
    "apt install libreoffice-writer libreoffice-impress (Debian, Ubuntu), brew install --cask libreoffice "
    "(macOS) or winget install TheDocumentFoundation.LibreOffice (Windows)"
)

_MACOS_FOLDER = "/Applications/LibreOffice.app/Contents/MacOS"
_COMPONENTS = ("libswlo.so", "libsdlo.so")  # Writer and Impress, which Linux distributions package apart

# What each conversion's own profile is started with: no macros, no links followed, no update check.
_SETTINGS = {
    "Office.Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "MacroSecurityLevel": "3",
        "BlockUntrustedRefererLinks": "true",
    },
    "Office.Writer/Content/Update": {"Link": "2"},
    "Office.Calc/Content/Update": {"Link": "1"},
    "Office.Jobs/Jobs/org.openoffice.Office.Jobs:Job['UpdateCheck']/Arguments": {"AutoCheckEnabled": "false"},
}
# Those settings do not stop it from fetching a linked picture in a .doc file. So the profile also goes
# without the parts that speak HTTP, WebDAV, FTP and CMIS, and without the desktop's catch-all (999).
_PROVIDERS = "ucb.Configuration/ContentProviders/Local/SecondaryKeys/Office/ProviderData"
_NETWORK_PROVIDERS = ("3", "4", "4a", "6", "12", "12a", "12b", "43", "999")


def find() -> str | None:
    # The installers for Windows and macOS leave PATH alone.
    folders = [_MACOS_FOLDER]
    if "PROGRAMFILES" in os.environ:
        folders.append(os.path.join(os.environ["PROGRAMFILES"], "LibreOffice", "program"))
    on_path = shutil.which("soffice") or shutil.which("libreoffice")
    return on_path or shutil.which("soffice", path=os.pathsep.join(folders))


def probe() -> Probe:
    program = find()
    if not program:
        return Probe("")
    import tempfile

    with tempfile.TemporaryDirectory(prefix="memorise-", ignore_cleanup_errors=True) as scratch:
        try:
            words = _run(program, ["--version"], scratch, 60).split()
        except TimeoutError:
            words = []
    folder = os.path.dirname(os.path.realpath(program))
    components = [name for name in _COMPONENTS if os.path.exists(os.path.join(folder, name))]
    version = " ".join(words[1:2]) + (" (partly installed)" if len(components) == 1 else "")
    return Probe(version, (program, folder))


def convert(program: str, data: bytes, suffix: str, target: str, seconds: float) -> bytes:
    """The file in the format `target`; no bytes if LibreOffice cannot open it. May raise TimeoutError."""
    import tempfile
    from pathlib import Path

    with tempfile.TemporaryDirectory(prefix="memorise-", ignore_cleanup_errors=True) as scratch:
        source, result = Path(scratch, f"document.{suffix}"), Path(scratch, f"document.{target}")
        source.write_bytes(data)
        _run(program, ["--convert-to", target, "--outdir", scratch, str(source)], scratch, seconds)
        return result.read_bytes() if result.exists() else b""  # its exit code is 0 either way


def _run(program: str, arguments: list[str], scratch: str, seconds: float) -> str:
    """Run it with a profile of its own, so that it neither joins nor disturbs a user's open LibreOffice."""
    import subprocess
    from pathlib import Path

    profile = Path(scratch, "profile")
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(_configuration(), encoding="utf-8")
    command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore", *arguments]
    fixed = {"LC_ALL": "C.UTF-8", "LANGUAGE": "en_US", "TZ": "UTC"}
    fixed |= dict.fromkeys(("TMPDIR", "TMP", "XDG_CACHE_HOME"), scratch)
    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | fixed,
        )
    except OSError:
        return ""
    with process:
        try:
            return process.communicate(timeout=seconds)[0].decode(errors="replace")
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        finally:
            if process.poll() is None:
                _kill_tree(process.pid)


def _kill_tree(pid: int) -> None:
    """The command is only a launcher: the work is done by a process below it."""
    import contextlib

    import psutil

    with contextlib.suppress(psutil.Error):
        launcher = psutil.Process(pid)
        for process in [launcher, *launcher.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                process.kill()


def _configuration() -> str:
    items = [
        f'<item oor:path="/org.openoffice.{path}">'
        f'<prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, settings in _SETTINGS.items()
        for name, value in settings.items()
    ]
    items += [
        f'<item oor:path="/org.openoffice.{_PROVIDERS}">'
        f'<node oor:name="Provider{key}" oor:op="remove"/></item>'
        for key in _NETWORK_PROVIDERS
    ]
    return f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{"".join(items)}</oor:items>'
