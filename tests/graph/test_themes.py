"""Themes are the pile's subjects, and the synopsis covers the pile in proportion."""

import random

import numpy as np
import pytest
from support import run, write_files

import memorise
from memorise.portable.graph_data import graph_json
from memorise.store.memory import read_memory
from stages.common.rulebook import Rules
from stages.graph.grouping import Bags, by_size, group

SETTINGS = Rules()["graph"]["themes"]
NOUNS = {
    "orchard": "apple pear plum cherry blossom ladder basket cider",
    "harbour": "boat anchor ferry sailor cargo crane tide lighthouse",
    "bakery": "bread flour oven yeast dough pastry butter crust",
    "lease": "tenant landlord rent premises deposit repair insurance lease",
}
BENGALI = {
    "কৃষি": "কৃষক খামার ট্রাক্টর শস্য বীজতলা গুদাম কীটনাশক",
    "ক্রিকেট": "ক্রিকেট উইকেট ব্যাটসম্যান বোলার ইনিংস আম্পায়ার ছক্কা",
}


def prose(chance, nouns, sentences):
    form = "The {} and the {} were near the {} by the {}."
    return " ".join(form.format(*chance.sample(nouns.split(), 4)) for _ in range(sentences))


def members(graph, theme):
    return sorted(graph["documents"][number]["doc"] for number in theme["documents"])


def bags_of(texts):
    rows = np.array([(number, word) for number, words in enumerate(texts) for word in words]).reshape(-1, 2)
    return Bags(*rows.T.astype(int), np.ones(len(rows)), np.zeros(len(rows), bool))


@pytest.mark.parametrize("sample", [1000, 40])
@pytest.mark.parametrize("seed", range(3))
def test_planted_subjects_are_found_whole_or_from_a_sample(seed, sample):
    chance = random.Random(seed)
    subjects = [number % 4 for number in range(120)]
    texts = [
        chance.sample(range(each * 30, each * 30 + 30), 16) + chance.sample(range(200, 400), 10)
        for each in subjects
    ]
    found = group(bags_of([*texts, [999]]), np.ones(121, int), np.arange(121), sample, SETTINGS)
    assert by_size(found, 1).tolist() == [*subjects, -1]


@pytest.mark.parametrize("count", [2, 3, 9, 60])
def test_texts_that_are_all_alike_are_one_group(count):
    found = group(bags_of([range(9)] * count), np.ones(count, int), np.arange(count), 1000, SETTINGS)
    assert found.tolist() == [0] * count


def test_a_few_long_texts_are_not_missed_by_the_sample():
    texts = [range(number % 2 * 9, number % 2 * 9 + 9) for number in range(200)] + [range(50, 99)] * 3
    found = group(bags_of(texts), np.array(list(map(len, texts))), np.arange(203), 40, SETTINGS)
    assert found.tolist() == [0, 1] * 100 + [2] * 3


def test_long_contracts_among_short_mails_lead_and_headers_do_not_count(digest):
    chance = random.Random(1)
    files = {
        f"{n}.md": f"# Lease of unit {n}\n\nSigned on {n} May 2019.\n\n{prose(chance, NOUNS['lease'], 150)} "
        + "The parties hereto agree as set forth herein. " * n
        for n in range(1, 4)
    }
    for n in range(12):
        subject = ("orchard", "bakery")[n % 2]
        files[f"m{n}.eml"] = (
            f"From: Ana Varga <ana@example.org>\nDate: {n + 1} Mar 2024 15:00 +0000\n"
            f"Subject: Re: [desk] {subject} visit [#{n + 100}]\n\n{prose(chance, NOUNS[subject], 3)}\n\n"
            f"On {n + 1} Jan 1999 at 3:{n + 10} PM UTC, Tom Imre <tom@example.org> wrote:\n"
            f"> The Quillon Helpdesk got ticket {n}.\n\n-- \nAna Varga\nVoltara Ltd, desk {n}\n"
        )
    digest(files)
    overview = memorise.overview()
    labels = [(theme["label"], theme["documents"]) for theme in overview["themes"]]
    assert labels == [("Lease of unit", 3), ("Orchard visit", 6), ("Bakery visit", 6)]
    assert "Mainly “Lease of unit” (86% of the words)" in overview["synopsis"]
    assert "Dated 2019-05-01 to 2024-03-12." in overview["synopsis"]
    text = run("overview").stdout
    assert not [each for each in ("UTC", "Quillon", "Voltara", "Varga", "1999", "hereto") if each in text]


@pytest.mark.parametrize("heading", ["## References", "REFERENCES", ""])
def test_references_give_neither_subjects_nor_dates(digest, heading):
    chance = random.Random(2)
    cited = "\n\n".join(
        f"[{n}] Z. Imre. Sparse lattices {{0}}. In Proceedings of Quillon Symposium, May {1950 + n}."
        for n in range(1, 20)
    )
    graph = digest(
        {
            f"{subject[0]}{n}.md": f"{prose(chance, NOUNS[subject], 9)}\n\n{heading}\n\n"
            + cited.format(f"{subject[0]}{n}")
            for subject in ("orchard", "harbour")
            for n in range(3)
        }
    )
    assert [members(graph, theme) for theme in graph["themes"]] == [
        [f"{letter}{n}.md" for n in range(3)] for letter in "ho"
    ]
    text = run("overview").stdout
    assert not [each for each in ("Proceedings", "Quillon", "lattice", "Imre", "195") if each in text]


def test_bengali_themes_have_bengali_labels(digest):
    chance = random.Random(3)
    graph = digest(
        {
            f"{number}{n}.txt": " ".join(
                "{} এবং {} থেকে {} হয়।".format(*chance.sample(nouns.split(), 3)) for _ in range(12)
            )
            for number, nouns in enumerate(BENGALI.values())
            for n in range(4)
        }
    )
    assert len(graph["themes"]) == 2
    for theme, nouns in zip(graph["themes"], BENGALI.values(), strict=True):
        first, conjunction, second = theme["label"].split()
        assert conjunction == "ও" and {first, second} <= set(nouns.split())


def test_a_large_pile_has_two_levels_in_the_overview_and_the_export(tmp_path):
    chance = random.Random(4)
    files = {
        f"{folder}/{subject[0]}{n}.md": f"# {subject.title()} log {n}\n\n{prose(chance, NOUNS[subject], 4)}"
        for folder, subjects in {"land": ("orchard", "bakery"), "town": ("harbour", "lease")}.items()
        for subject in subjects
        for n in range(5)
    }
    rules = "rules: {graph: {themes: {folders: [2], resolution: 0.5, subthemes: {pile: 20, theme: 10}}}}"
    write_files(tmp_path, {"memorise.yaml": rules})
    memorise.digest([write_files(tmp_path / "pile", files)], config=tmp_path / "memorise.yaml")
    graph = read_memory("default", graph_json)
    land, town = graph["themes"]
    assert {document["theme"] for document in graph["documents"]} == {land["id"], town["id"]}
    assert [each["label"] for each in land["subthemes"]] == ["Bakery log", "Orchard log"]
    assert members(graph, land["subthemes"][0]) == [f"land/b{n}.md" for n in range(5)]
    assert "Includes Bakery log (5); Orchard log (5)" in run("overview").stdout
    assert memorise.overview()["themes"][1]["subthemes"][0] == {"label": "Harbour log", "documents": 5}
    memorise.export(tmp_path / "out")
    assert "  - Bakery log: 5" in (tmp_path / "out/Overview.md").read_text(encoding="utf-8")
    assert "## Orchard log" in (tmp_path / "out/themes/land.md").read_text(encoding="utf-8")
