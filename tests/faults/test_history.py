"""Whatever happened to a memory before, after a digest it equals a fresh one."""

import os
import random
import shutil
import subprocess
import time

import pytest
from support import COMMAND, write_files, zipped

import memorise

NAMES = ["Amara Okafor", "Ines Varga", "Quillon Harbour Board", "Tobias Lindqvist", "ঢাকা"]
DEEDS = ["inspected the pier with", "wrote on 4 March 2021 to", "paid $1,200 to", "works for"]
RULES = ["{}", "{entities: {ignore: [Ines Varga]}}", "{bijoy: {mode: off}}", "{limits: {nesting: 0}}"]


class World:
    def __init__(self, folder, seed):
        self.random = random.Random(seed)
        self.docs, self.config = folder / "docs", folder / "memorise.yaml"
        self.change_rules()
        for _ in range(3):
            self.add()

    def text(self):
        choice = self.random.choice
        return "\n\n".join(
            f"{choice(NAMES)} {choice(DEEDS)} {choice(NAMES)}." for _ in range(self.random.randint(0, 4))
        )

    def new_path(self, suffix):
        return f"{self.random.choice(['', 'a/', 'a/b/'])}{self.random.randrange(30)}{suffix}"

    def some_file(self):
        return self.random.choice(sorted(self.docs.rglob("*.*")))

    def add(self):
        write_files(self.docs, {self.new_path(".md"): self.text() + "\n"})

    def pack(self):
        write_files(self.docs, {"pack.zip": zipped({"same.txt": "Unchanging.", "other.md": self.text()})})

    def edit(self):
        # A file of no bytes would be taken for a placeholder, and keep its text.
        self.some_file().write_text(self.text() + "\n", encoding="utf-8")

    def duplicate(self):
        original = self.some_file()
        write_files(self.docs, {self.new_path(original.suffix): original.read_bytes()})

    def rename(self):
        original = self.some_file()
        original.replace(self.docs / f"moved{self.random.randrange(9)}{original.suffix}")

    def delete(self):
        if len(list(self.docs.rglob("*.*"))) > 1:
            self.some_file().unlink()

    def change_rules(self):
        write_files(self.config.parent, {self.config.name: f"rules: {self.random.choice(RULES)}"})

    def reset(self):
        memorise.digest(self.docs, config=self.config, reset=True)

    def kill(self):
        arguments = ["digest", self.docs, "--config", self.config, *self.random.choice([[], ["--reset"]])]
        process = subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL)
        time.sleep(self.random.uniform(0.15, 0.9))
        process.kill()
        process.wait()


def observed(report, folder):
    shutil.rmtree(folder, ignore_errors=True)
    memorise.export(folder, project=report["project"])
    files = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    answer = memorise.recall("Who inspected the pier?", project=report["project"])
    return report["fingerprint"], report["problems"], answer, files


# MEMORISE_TEST_SEEDS=100 runs many more.
@pytest.mark.parametrize("seed", range(int(os.environ.get("MEMORISE_TEST_SEEDS", 2))))
def test_a_memory_does_not_depend_on_its_history(tmp_path, seed):
    world = World(tmp_path, seed)
    steps = ["add", "pack", "edit", "duplicate", "rename", "delete", "change_rules", "reset", "kill"] * 2
    world.random.shuffle(steps)
    while steps:
        for _ in range(3):
            getattr(world, steps.pop())()
        kept = observed(memorise.digest(world.docs, config=world.config), tmp_path / "export")
        memorise.forget(project="fresh")
        fresh = memorise.digest(world.docs, config=world.config, project="fresh", workers=1)
        assert kept == observed(fresh, tmp_path / "export")
