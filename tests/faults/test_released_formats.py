"""What a released memorise stored opens whole. The originals are gone, so the fixture is the only copy."""

import shutil

import pytest
from support import ROOT

import memorise
from memorise.build import migration
from memorise.build.storage import Storage

ANSWERS = {
    "How many passengers does the Kingfisher carry?": ("feasibility-report.pdf", "75 passengers"),
    "হারানো জিনিসের জন্য কার সঙ্গে যোগাযোগ করতে হবে?": ("bijoy-notice.docx", "যোগাযোগ"),
    "Who supplies the hull and motors?": ("budget.xlsx", "13,500,000"),
    "What was the most common complaint?": ("passenger-survey.7z/summary.md", "engine noise"),
    "How did the board vote?": ("board-minutes.docx", "seven to two"),
}


@pytest.fixture(
    params=sorted((ROOT / "tests" / "fixtures").glob("memory-format-*")), ids=lambda path: path.name
)
def stored(request):
    return request.param


def check_answers():
    for question, (doc, words) in ANSWERS.items():
        hits = memorise.recall(question)["hits"]
        assert any(hit["doc"] == doc and words in hit["text"] for hit in hits), question
    assert memorise.expand(hits[0]["id"])["text"]
    budget = memorise.tables("hull", type="xlsx")["tables"][0]["name"]
    assert any(13_500_000 in row for row in memorise.sql(f"SELECT * FROM {budget}")["rows"])
    assert memorise.overview()["themes"]
    assert "Heron Marine Works" in str(memorise.entity("Kingfisher"))
    assert "Kingfisher" in str(memorise.path("Kingfisher", "Heron Marine Works"))


def test_a_stored_memory_answers_as_it_is_and_after_a_rebuild(stored, home, tmp_path):
    shutil.copytree(stored / "home", home)
    check_answers()
    memorise.export(tmp_path / "export")
    for reset in (False, True):
        report = memorise.digest(reset=reset)
        assert (report["retained"], report["documents"]["removed"], report["documents"]["failed"]) == (
            6,
            0,
            0,
        )
        check_answers()


def test_a_stored_export_imports(stored):
    assert memorise.import_memory(stored / "export")["documents"]["added"] == 1
    assert "seven to two" in memorise.recall("How did the board vote?")["hits"][0]["text"]


SCANS = ROOT / "tests" / "fixtures" / "scans-format-1"  # made by the release, with the originals beside it
SCANNED = {
    "What does the crane lift?": "twelve tonnes",
    "When does the south gate open?": "at dawn",
    "Is swimming forbidden?": "Swimming is forbidden",
    "Does fishing need a permit?": "needs a permit",
}


def check_scans():
    for question, words in SCANNED.items():
        assert words in memorise.recall(question)["hits"][0]["text"]


@pytest.mark.parametrize("originals", [[SCANS / "scans"], []], ids=["present", "gone"])
def test_format_1_migrates_without_redoing_its_ocr(home, originals):
    shutil.copytree(SCANS / "home", home)
    assert memorise.digest(originals, dry_run=True)["ocr"]["pages"] == 0
    report = memorise.digest(originals)
    assert (report["ran"]["ocr"], (home / "projects" / "default" / "blobs").exists()) == (0, False)
    check_scans()


@pytest.mark.parametrize("step", ["_inherit_ocr", "write_record", "erase_folder"])
def test_a_migration_that_is_stopped_loses_nothing(home, monkeypatch, step):
    shutil.copytree(SCANS / "home", home)
    do = getattr(migration, step)

    def stop_after(*arguments, **options):
        do(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(migration, step, stop_after)
        patch.setattr(Storage, "close", lambda _: None)  # as a kill saves nothing
        memorise.digest()
    check_scans()
    assert memorise.digest()["ran"]["ocr"] == 0
    check_scans()
