"""What a released memorise stored opens whole. The originals are gone, so the fixture is the only copy."""

import shutil

import pytest
from support import ROOT

import memorise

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
