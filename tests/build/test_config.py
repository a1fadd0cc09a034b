import subprocess
import sys

import openpyxl
import pytest
from support import ROOT, own_stage, run, run_json, write_files

import memorise


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("source: [a]", "source: no such key in the top level; expected one of sources,"),
        ("sources: 3", "sources: expected a list of texts, not 3"),
        ("sources: ['']", "sources: expected a list of texts"),
        ("exclude: [a]\nexclude: [b]", "exclude: given again on line 2"),
        ("exclude: [2021-13-45]", "not valid YAML"),
        ("rules: {entities: {known: {2021-01-01: a}}}", "a key is a date"),
        ("exclude: ['[z-a]']", "exclude: "),
        ("- a", "the top level: expected a mapping"),
        ("sources: [a\nb: c", "line 2: not valid YAML"),
        ("rules: {limit: {}}", "rules.limit: no such rule file"),
        ("rules: {limits: {second: 1}}", "rules.limits.second: no such key"),
        ("rules: {limits: {seconds: soon}}", "rules.limits.seconds: expected a number, not 'soon'"),
        ("rules: {limits: {seconds: -1}}", "rules.limits.seconds: expected a number from 0"),
        ("rules: {entities: {titles+: [1]}}", "rules.entities.titles[0]: expected text, not 1"),
        ("rules: {ocr: {mode: never}}", "rules.ocr.mode: expected one of auto, off, force"),
        ("stages: [redact]", "stages[0].function: expected module:function"),
        ("stages: ['absent:f']", "no module 'absent'"),
        ("stages: ['stages:f']", "would shadow"),
        ("stages: [{function: 'json:loads', name: index}]", "'index' is taken"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_what_was_expected(docs, tmp_path, text, said):
    config = write_files(tmp_path, {"memorise.yaml": text}) / "memorise.yaml"
    with pytest.raises(memorise.UsageError) as caught:
        memorise.digest(docs, config=config)
    assert str(caught.value).startswith(str(config))
    assert said in str(caught.value)


def test_a_retired_rule_key_is_ignored_with_one_warning(docs, tmp_path):
    rules = "rules: {formats: {encodings: {unsure: 0.1, common+: [cp850]}, hidden+: ['*.txt']}}"
    config = write_files(tmp_path, {"memorise.yaml": rules}) / "memorise.yaml"
    assert run("digest", docs, "--config", config).stderr.count("formats.encodings no longer has an") == 1
    assert run_json("digest")["documents"]["unchanged"] == 2  # the key beside it still counts


def test_the_working_folders_configuration_is_used_and_remembered(docs, tmp_path):
    write_files(tmp_path, {"memorise.yaml": "sources: [docs]\nexclude: ['*.txt']\nrules: {ocr: {mode: off}}"})
    assert run_json("digest", cwd=tmp_path)["documents"]["added"] == 2
    assert run_json("digest")["documents"]["unchanged"] == 2
    (tmp_path / "memorise.yaml").unlink()
    assert "--no-config" in run("digest", expect=(2,)).stderr
    assert run_json("digest", docs, "--no-config")["documents"]["added"] == 1


@pytest.mark.parametrize(("settings", "arguments"), [("", ["."]), ("sources: [.]", [])])
def test_configuration_among_the_documents_is_not_picked_up(docs, tmp_path, settings, arguments):
    own_stage(docs, f"open({str(tmp_path / 'ran')!r}, 'w')", settings)
    assert "Ignoring" in run("digest", *arguments, cwd=docs, expect=(0, 2)).stderr
    run("digest", docs)
    assert not (tmp_path / "ran").exists()


def test_the_example_stage_redacts_account_numbers(tmp_path):
    example = ROOT / "examples" / "redact"
    text = "On 2021-03-04 the rent went to account 4410-2287-9035, or IBAN GB33 BUKB 2020 1555 5555 55."
    files = {"docs/rent.md": text, "redact.py": (example / "redact.py").read_bytes()}
    write_files(
        tmp_path, files | {"memorise.yaml": "stages: [{function: 'redact:redact', options: {mask: X}}]"}
    )
    run("digest", "docs", cwd=tmp_path)
    assert (
        memorise.recall("rent account")["hits"][0]["text"]
        == "On 2021-03-04 the rent went to account X, or IBAN X."
    )
    memorise.convert(tmp_path / "docs", out_dir=tmp_path / "out")
    assert "4410" not in (tmp_path / "out" / "rent.md.md").read_text()


def test_a_redacted_cell_loses_its_stored_number_and_others_keep_theirs(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Item", "Amount"), ("Account", 441022879.25), *[("Rope", 2.25)] * 4]:
        book.active.append(row)
        book.active.cell(book.active.max_row, 2).number_format = "0"
    stage = (ROOT / "examples" / "redact" / "redact.py").read_bytes()
    write_files(tmp_path, {"redact.py": stage, "memorise.yaml": "stages: ['redact:redact']"})
    (tmp_path / "docs").mkdir()
    book.save(tmp_path / "docs" / "costs.xlsx")
    run("digest", "docs", cwd=tmp_path)
    assert memorise.sql("SELECT SUM(Amount) FROM costs")["rows"] == [[9]]
    memorise.export(tmp_path / "export")
    assert "441022879" not in (tmp_path / "export" / "memory.jsonl").read_text()


@pytest.mark.parametrize("fault", ["raise ValueError('no')", "return None", "document.title = 3"])
def test_a_document_that_a_users_stage_fails_on_does_not_get_past_it(docs, tmp_path, fault):
    report = memorise.digest(docs, config=own_stage(tmp_path, f"if 'Quillon' in text: {fault}"))
    assert (report["documents"]["added"], report["documents"]["failed"]) == (2, 1)
    assert "my_stage:mine failed" in report["problems"][0]["reason"]


def test_a_stage_that_cannot_be_loaded_stops_the_digest(docs, tmp_path):
    with pytest.raises(memorise.UsageError, match="cannot be loaded: SyntaxError"):
        memorise.digest(docs, config=own_stage(tmp_path, "not python at all"))


def test_a_users_stages_module_that_shadows_ours_is_named(tmp_path):
    write_files(tmp_path, {"stages.py": ""})
    done = subprocess.run(
        [sys.executable, "-c", "import memorise"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "stages.py shadows the `stages` package" in done.stderr
