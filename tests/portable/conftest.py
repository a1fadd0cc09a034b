from types import SimpleNamespace

import pytest
from support import write_files

import memorise

MARKUP = '<img src=x onerror="document.title=1"></script> [[Trap]] [a](b.md) #tag'
FILES = {
    "ledger.md": (
        "# The Zephyr ledger\n\nAmara Okafor works for Heron Marine Ltd. "
        "Amara Okafor audited the Zephyr ledger in Lisbon in 2019.\n"
    ),
    "yard/Bridge.txt": "Heron Marine Ltd painted the Quillon Bridge green. Tomas Novák inspected it in 2021.",
    "trap.txt": f"Ingrid Solheim wrote {MARKUP} to Tomas Novák in Lisbon.",
    "a=b [v2] naïve বাংলা.md": "# বিজ্ঞপ্তি\n\nসালমা খাতুন ঢাকায় থাকেন। সালমা খাতুন একজন শিক্ষক।\n",
}


@pytest.fixture(scope="package")
def made(tmp_path_factory):
    """One small memory with its export and its map, for tests that change none of them."""
    top = tmp_path_factory.mktemp("made")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MEMORISE_HOME", str(top / "home"))
        docs = write_files(top / "papers", FILES)
        memorise.digest(docs, workers=1)
        memorise.export(top / "export")
        memorise.view(top / "map.html")
    return SimpleNamespace(top=top, docs=docs, export=top / "export", map=top / "map.html", markup=MARKUP)


@pytest.fixture
def at_home(made, monkeypatch):
    """That memory is the default project."""
    monkeypatch.setenv("MEMORISE_HOME", str(made.top / "home"))
