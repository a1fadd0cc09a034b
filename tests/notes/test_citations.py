import os

import pytest
from notes.helpers import needs_links
from support import write_files

from memorise import notes_validate

PROJECT = [
    "src/shop/__init__.py",
    "src/shop/cart.py",
    "web/app/(admin)/[id]/page.tsx",
    "README.md",
    "docs/über.md",
]


def statuses(project, fact):
    write_files(
        project, dict.fromkeys(PROJECT, "VERSION = 1") | {".gitignore": "dist/\n", "memory/other.md": ""}
    )
    write_files(project, {"memory/MEMORY.md": fact})
    (found,) = notes_validate(folder=project / "memory", project_root=project)["facts"]
    return {citation["path"]: citation["status"] for citation in found["citations"]}


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        ("See src/shop/cart.py, and (README.md).", {"src/shop/cart.py": "valid", "README.md": "valid"}),
        (
            "See `src/shop/cart.py:12` and `src/shop/till.py::pay`",
            {"src/shop/cart.py": "valid", "src/shop/till.py": "broken"},
        ),
        ("Run `python src\\shop\\cart.py --all`", {"src/shop/cart.py": "valid"}),
        ("It is in `cart.py`, or `shop/cart.py`", {"cart.py": "valid", "shop/cart.py": "valid"}),
        ("It is in `src/cart.py`", {"src/cart.py": "moved"}),
        ("It is in `web/__init__.py`", {"web/__init__.py": "broken"}),
        (
            "See `/src/shop/cart.py` and `/src/till.py`",
            {"/src/shop/cart.py": "valid", "/src/till.py": "broken"},
        ),
        ("We use `@acme/ui-kit@1.2.0`, `@acme/maps.js`, `chart.js` and `github.com/acme/x.go`", {}),
        ("Never add a `setup.cfg`. There is no `tox.ini`, and `src/old.py` was removed.", {}),
        ("Never edit `src/made.py`", {"src/made.py": "broken"}),
        ("Pages: `web/app/(admin)/[id]/page.tsx`", {"web/app/(admin)/[id]/page.tsx": "valid"}),
        (
            "Read [this](docs/gone.md#top) and `docs/über.md`",
            {"docs/gone.md": "broken", "docs/über.md": "valid"},
        ),
        (
            "Folders: `src/shop/`, `src/old` and `old/`",
            {"src/shop/": "valid", "src/old": "broken", "old/": "broken"},
        ),
        ("All of `src/**/*.py`, none of `src/*.rs`", {"src/**/*.py": "valid", "src/*.rs": "broken"}),
        ("Use `shop.cart.total()` and `shop.VERSION`", {"shop.cart.total": "valid", "shop.VERSION": "valid"}),
        ("The module shop.till is slow", {"shop.till": "broken"}),
        ("The module `billing.rates` is slow", {"billing.rates": "broken"}),
        ("The bundle is `dist/app.js`", {"dist/app.js": "ignored"}),
        (
            "Node.js 20.1 and/or `os.path` at https://a.example/b.py, `GET /api/items`, `src/<name>.py`",
            {},
        ),
        ("For example:\n```\ncat made/up.py\n```", {}),
        ("See `../secret.py`, `src/../../x.py`", {"../secret.py": "outside", "src/../../x.py": "outside"}),
        ("See `/etc/app.conf` and `~/notes.md`", {"/etc/app.conf": "outside", "~/notes.md": "outside"}),
    ],
)
def test_citations(tmp_path, fact, expected):
    assert statuses(tmp_path, fact) == expected


@needs_links
def test_nothing_outside_the_project_is_looked_at(tmp_path, monkeypatch):
    project = write_files(tmp_path / "project", {"README.md": ""})
    outside = write_files(tmp_path / "elsewhere", {"real.py": ""})
    (project / "vendor").symlink_to(outside)
    (project / "relative.py").symlink_to("../elsewhere/real.py")
    (project / "loop.py").symlink_to("loop.py")
    (project / "lib").symlink_to(project / "src")
    looked = []
    for name in ("stat", "lstat", "scandir", "listdir"):
        real = getattr(os, name)
        monkeypatch.setattr(
            os, name, lambda path, *a, real=real, **k: looked.append(str(path)) or real(path, *a, **k)
        )
    fact = "`vendor/real.py` `relative.py` `loop.py` `real.py` `lib/shop/cart.py`"
    fact += f" `{project}/README.md` `{outside}/real.py`"
    assert list(statuses(project, fact).values()) == ["outside"] * 3 + ["broken", "valid", "valid", "outside"]
    assert [path for path in looked if "elsewhere" in path or "vendor/" in path] == []
