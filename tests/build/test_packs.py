"""The packed store: what is put comes back, what is pruned leaves the disk, and damage costs one blob."""

import mmap
import os
import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import stored_bytes

import memorise
from memorise.store import catalog, packs
from memorise.store.catalog import Store
from memorise.store.home import Project
from memorise.store.packs import place_of


def opened(folder):
    store = Store(Project("test", str(folder)))
    store.open()
    return store


def blob(number):
    return f"<blob {number}>".encode() * (1 + number**2)


STEP = st.tuples(st.sampled_from(["put", "prune", "kill", "lose catalog"]), st.sets(st.integers(0, 25)))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(STEP, max_size=10))
def test_any_history_keeps_what_is_wanted_and_nothing_else(steps):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(packs, "_PACK_BYTES", 5000)
        patch.setattr(packs, "_LARGE_BYTES", 3000)
        patch.setattr(catalog, "_MAPPED_BYTES", 100)
        patch.setattr(catalog, "_MOST_SMALL_PACKS", 2)
        store, held = opened(folder), {}
        for step, numbers in [*steps, ("prune", set(range(0, 25, 2)))]:
            if step == "put":
                held |= {number: store.put(blob(number), compress=number % 3 == 0) for number in numbers}
            elif step == "prune":
                held = {number: name for number, name in held.items() if number in numbers}
                store.prune(held.values())
            else:
                if step == "lose catalog":
                    Path(folder, "catalog").unlink()
                store = opened(folder)
        reader, on_disk = Store(Project("test", folder)), stored_bytes(folder)
        assert {number: bytes(reader.view(name)) for number, name in held.items()} == {
            n: blob(n) for n in held
        }
        assert {number for number in range(26) if f"<blob {number}>".encode() in on_disk} == set(held)


def test_a_garbled_byte_costs_at_most_its_blob(tmp_path):
    store = opened(tmp_path)
    names = [store.put(blob(number), compress=number == 2) for number in range(1, 4)]
    store.save()
    (path,) = tmp_path.rglob("*.pack")
    whole = path.read_bytes()
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        store.open(check_all=True)
        found = [store.get(name) == blob(n) for n, name in enumerate(names, 1) if name in store]
        assert len(found) >= 2 and all(found)


def test_a_large_blob_is_mapped_until_its_pack_changes(tmp_path):
    store, data = opened(tmp_path), random.Random(0).randbytes(100_000)
    name = store.put(data)
    store.save()
    reader = Store(Project("test", str(tmp_path)))
    view = reader.view(name)
    assert (isinstance(view.obj, mmap.mmap), view == data, reader.is_unchanged()) == (True, True, True)
    with open(store.path(place_of(store.find(name)).pack), "ab") as file:
        file.write(b"more")
    assert (isinstance(reader.view(name).obj, bytes), reader.is_unchanged()) == (True, False)


def test_text_leaves_files_that_a_reader_keeps_from_being_deleted(docs, home, monkeypatch):
    """As on Windows, while a server has them mapped."""
    unlink = os.unlink

    def refuse_packs(path, **options):
        if str(path).endswith(".pack"):
            raise PermissionError(13, "in use", path)
        unlink(path, **options)

    memorise.digest(docs)
    monkeypatch.setattr(os, "unlink", refuse_packs)
    (docs / "bridge.txt").unlink()
    memorise.digest()
    assert b"quillon" not in stored_bytes(home)
    assert "Okafor" in memorise.recall("Who audited the Zephyr ledger?")["hits"][0]["text"]
    assert memorise.forget()["forgotten"]
    assert (set(stored_bytes(home)), memorise.status()["projects"]) == ({0}, [])
