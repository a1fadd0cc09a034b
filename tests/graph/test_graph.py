import json

from support import run, write_files

import memorise
from memorise.portable.graph_data import document_note
from memorise.store.memory import read_memory
from stages.common.links import Links
from stages.graph.tables import unpack

FOOTER = "This message is confidential under the Zephyr Privacy Charter and its disclosure rules."
TOPICS = {
    "bees": "The honey harvest of hive {n} was good. We checked the queen bee {n} times.",
    "tax": "The tax return for flat {n} is late. Our accountant wants invoice {n} and the tax return.",
    "boat": "The sailing boat needs {n} ropes. A diesel engine and {n} sails drive the sailing boat.",
}
MIXED = {
    f"{number}.md": f"{text.format(n=number)} Northwind got letter {number}.\n\n{FOOTER}"
    for number, text in enumerate(list(TOPICS.values()) * 4, 2)
}


def named(graph):
    return {entity["name"]: entity for entity in graph["entities"]}


def test_the_pile_decides_whether_an_opening_word_is_a_name(digest):
    entities = named(
        digest(
            {
                "a.md": "Marmalade spoils fast. Quillon spoils nothing.",
                "b.md": "We like marmalade on toast.",
                "c.md": "# Harbour Light\n\nIt shines.",
                "d.md": "We sailed past Harbour Light at dusk.",
            }
        )
    )
    assert entities["Quillon"]["type"] == "other"
    assert "Marmalade" not in entities
    assert entities["Harbour Light"]["docs"] == ["c.md", "d.md"]


def test_the_pile_corrects_a_guessed_type(digest):
    entities = named(digest({"a.md": "We saw Solar Ferry and Ilona Varga.", "b.md": "We like solar power."}))
    assert (entities["Solar Ferry"]["type"], entities["Ilona Varga"]["type"]) == ("other", "person")


def test_spellings_join_across_documents_but_namesakes_do_not(digest):
    entities = named(
        digest(
            {
                "a.md": "Ana Varga joined the Quillon Harbour Board (QHB). Varga left Voltara Ltd for good.",
                "b.md": "Tom Varga wrote to the QHB. Then Varga rang Voltara.",
                "c.md": "We met the Quillon Harbour Board.",
            }
        )
    )
    assert entities["Quillon Harbour Board"]["docs"] == ["a.md", "b.md", "c.md"]
    assert entities["Quillon Harbour Board"]["aliases"] == ["QHB"]
    assert (entities["Ana Varga"]["docs"], entities["Tom Varga"]["docs"]) == (["a.md"], ["b.md"])
    (voltara,) = [entity for name, entity in entities.items() if name.startswith("Voltara")]
    assert (voltara["type"], voltara["docs"]) == ("organization", ["a.md", "b.md"])


def test_themes_follow_subjects_not_boilerplate_or_ubiquitous_names(digest):
    graph = digest(MIXED)
    names = {entity["id"]: entity["name"] for entity in graph["entities"]}
    groups = [
        {int(graph["documents"][n]["doc"][:-3]) % 3 for n in theme["documents"]} for theme in graph["themes"]
    ]
    assert sorted(map(len, groups)) == [1, 1, 1]
    labels = " ".join(theme["label"] for theme in graph["themes"])
    assert "Tax return" in labels and "Sailing boat and diesel engine" in labels
    for theme in graph["themes"]:
        assert not {"Northwind", "Zephyr Privacy Charter"} & {names[id] for id in theme["entities"]}
        assert theme["summary"] and all(FOOTER not in quote["text"] for quote in theme["summary"])
    assert len(named(graph)["Zephyr Privacy Charter"]["facts"]) == 1


def test_a_folder_and_its_front_page_name_a_theme(digest):
    files = {f"{topic}/{n}.md": text.format(n=n) for topic, text in TOPICS.items() for n in (2, 3, 4)}
    graph = digest(files | {"bees/README.md": "# Keeping bees\n\nAbout the queen bee and the honey harvest."})
    assert [theme["label"] for theme in graph["themes"]] == ["Keeping bees", "boat", "tax"]


def test_one_document_has_themes_by_section(digest):
    sections = [
        f"## {topic.title()}\n\n{text.format(n=2)} {text.format(n=3)}" for topic, text in TOPICS.items()
    ]
    graph = digest({"diary.md": "\n\n".join(sections)})
    assert {theme["label"] for theme in graph["themes"]} == {"Bees", "Tax", "Boat"}


def test_graph_json_is_whole_and_cites_word_for_word(digest):
    files = MIXED | {"staff.md": "# Staff\n\nIt is late.\nAna Varga works for Northwind Ltd in Leeds."}
    graph = digest(files)
    ids = [entity["id"] for entity in graph["entities"]]
    assert len(set(ids)) == len(ids)
    relation = next(each for each in graph["relations"] if each["type"] == "works_for")
    assert relation["subject"] == named(graph)["Ana Varga"]["id"]
    assert relation["evidence"][0]["locator"] == "line 4"
    assert all({edge["a"], edge["b"]} <= set(ids) and edge["weight"] > 0 for edge in graph["cooccurrences"])
    pair = {named(graph)["sailing boat"]["id"], named(graph)["diesel engine"]["id"]}
    assert [edge["weight"] for edge in graph["cooccurrences"] if {edge["a"], edge["b"]} == pair] == [4]
    cited = [fact for entity in graph["entities"] for fact in entity["facts"]] + graph["synopsis"]["quotes"]
    assert all(entity["facts"] for entity in graph["entities"])
    assert all(citation["text"] in files[citation["doc"]] for citation in cited)


def test_ids_come_from_content(digest):
    before = named(digest({"a.md": "Ana Varga lives in Leeds."}))
    after = named(digest({"0.md": "Aaron Abel lives in Accra."}))
    assert after["Ana Varga"]["id"] == before["Ana Varga"]["id"]


def test_links_tell_what_a_document_is_about(digest):
    digest(
        {
            "a.md": "We saw Quillon Nights twice.",
            "b.md": "# Quillon Nights (film)\n\nQuillon Nights is a film.",
        }
    )
    links = read_memory("default", lambda memory: memory.output("graph/links", Links))
    ((entity, document),) = unpack(links.subjects, 2).tolist()
    mentions = unpack(links.mentions, 4).tolist()
    assert (links.names[entity][0], document) == ("Quillon Nights", 1)
    assert mentions == sorted(mentions) and [entity, 0, 0, 0] in mentions


def test_a_note_for_each_document(digest):
    digest(MIXED | {"bare.txt": "x = 1"})
    notes = read_memory(
        "default", lambda memory: {d: document_note(memory, n) for n, d in enumerate(memory.docs)}
    )
    assert "tax return" in [entity["name"] for entity in notes["3.md"]["entities"]]
    assert notes["3.md"]["sentences"][0]["text"].startswith("The tax return for flat 3 is late.")
    assert "Tax return" in notes["3.md"]["theme"]["label"]
    assert [sentence["text"] for sentence in notes["bare.txt"]["sentences"]] == ["x = 1"]


def test_a_list_of_many_names_makes_no_pairs(digest):
    people = [f"Ana Var{chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(600)]
    graph = digest({"list.md": f"We thank {', '.join(people)}."})
    assert set(people) <= set(named(graph))
    assert len(graph["cooccurrences"]) < len(people)


def test_the_hash_seed_changes_nothing(tmp_path):
    folder, prints = write_files(tmp_path / "pile", MIXED), set()
    for seed in "12":
        done = run("digest", folder, "--project", seed, "--json", env={"PYTHONHASHSEED": seed})
        prints.add((json.loads(done.stdout)["fingerprint"], json.dumps(memorise.overview(project=seed))))
    assert len(prints) == 1
