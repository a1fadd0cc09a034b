"""Text answers while a digest goes on, and OCR that is done stays done."""

import shutil

import pytest
from support import ROOT, needs, run, run_json, stored_bytes, write_files

import memorise
from memorise.build.jobs import Result
from memorise.build.workers.dispatch import Workers
from stages.common.document import Problem

LEDGER = "Who audited the Zephyr ledger?"
SCAN = ROOT / "corpus" / "safety-certificate.png"
SCANNED = "safety certificate"


def during(stage, look, *arguments, **options):
    """What `look` gives when that stage begins its work."""
    seen = []
    memorise.digest(
        *arguments, progress=lambda name, *_: name == stage and not seen and seen.append(look()), **options
    )
    return seen[0]


def scan_answers():
    return any(hit.get("ocr") for hit in memorise.recall(SCANNED)["hits"])


def test_a_first_digest_answers_before_the_graph_and_says_so(docs):
    def look():
        with pytest.raises(memorise.NoMemoryError, match="pending"):
            memorise.overview()
        return memorise.recall(LEDGER), memorise.status()["projects"][0], run("recall", LEDGER).stdout

    reply, status, printed = during("extract", look, docs)
    assert "Okafor" in reply["hits"][0]["text"]
    assert "graph" in reply["pending"] and reply["pending"] in printed
    assert (status["pending"], status["fingerprint"], status["documents"]) == (reply["pending"], None, 3)
    assert "pending" not in memorise.recall(LEDGER)


def test_an_edit_answers_early_and_the_finished_graph_stays_in_use(docs):
    memorise.digest(docs)
    before = memorise.entity("Amara Okafor"), memorise.recall("Give me an overview")["synopsis"]
    write_files(docs, {"bridge.txt": "The Causeway is now mauve.", "a.md": "First in order."})

    def look():
        broad, gone = memorise.recall("Give me an overview"), memorise.recall("Quillon bridge painted green")
        return memorise.recall("Causeway mauve"), gone, (memorise.entity("Amara Okafor"), broad["synopsis"])

    reply, gone, meanwhile = during("extract", look)
    assert ("mauve" in reply["hits"][0]["text"], "green" in str(gone["hits"])) == (True, False)
    assert meanwhile == before


@needs("tesseract")
def test_text_answers_before_ocr_and_a_reset_takes_nothing_away(docs):
    shutil.copy(SCAN, docs)
    reply = during("ocr", lambda: memorise.recall(LEDGER), docs)
    assert ("Okafor" in reply["hits"][0]["text"], "OCR of 1 " in reply["pending"]) == (True, True)
    before = memorise.recall(SCANNED)
    assert scan_answers()
    assert during("ocr", lambda: memorise.recall(SCANNED), reset=True) == before


@needs("tesseract")
def test_ocr_outlives_an_absent_tesseract_and_an_absent_picture(docs, home):
    shutil.copy(SCAN, docs)
    fingerprint = memorise.digest(docs)["fingerprint"]
    assert SCAN.read_bytes()[2000:2100].lower() not in stored_bytes(home), "it is read from its place"
    report = run_json("digest", env={"PATH": "/nowhere"})
    assert (report["fingerprint"], "Tesseract is not installed" in report["warnings"][0]) == (
        fingerprint,
        True,
    )
    assert memorise.digest()["ran"]["ocr"] == 0
    docs.rename(docs.with_name("unplugged"))
    shutil.rmtree(home / "projects" / "default" / "build")
    assert memorise.digest()["fingerprint"] == fingerprint
    assert memorise.verify()["ok"]


@pytest.mark.parametrize(("stage", "said"), [("segment", "green"), ("extract", "mauve")])
def test_a_document_that_a_later_stage_dies_on_stays_in_the_memory(docs, monkeypatch, stage, said):
    memorise.digest(docs)
    write_files(docs, {"bridge.txt": "The Quillon bridge is now mauve."})
    really_run = Workers.run

    def dying(workers, name, jobs):
        killed = Problem("It was killed", "Try again", "killed")
        return (
            ((job, Result(problems=[killed])) for job in jobs)
            if name == stage
            else really_run(workers, name, jobs)
        )

    with monkeypatch.context() as patch:
        patch.setattr(Workers, "run", dying)
        report = memorise.digest()
    assert (report["problems"][0]["doc"], report["complete"]) == ("bridge.txt", False)
    assert said in memorise.recall("Quillon bridge")["hits"][0]["text"]
    assert memorise.digest()["fingerprint"] == memorise.digest(docs, project="fresh")["fingerprint"]
