import pytest
from hypothesis import settings
from support import PILE, write_files

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test gets a home folder of its own, for memorise and for everything else."""
    user = tmp_path_factory.mktemp("user")
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(user))
    for name in ("CLAUDE_CONFIG_DIR", "CLAUDE_PROJECT_DIR", "CODEX_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("MEMORISE_HOME", str(user / "memorise"))
    return user / "memorise"


@pytest.fixture
def docs(tmp_path):
    """A folder of three small documents."""
    return write_files(tmp_path / "docs", PILE)
