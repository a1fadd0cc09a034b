"""A gate on recall's quality: model-written questions on the sample pile, through the real digest."""

import subprocess
import sys

import pytest
import yaml
from support import ROOT

import memorise
from stages.common.rulebook import Rules

QUESTIONS = ROOT / "tests" / "query" / "quality.jsonl"
TIGHT = 250  # characters: in the default 2,000, half of this pile would fit


@pytest.fixture
def _digested():
    memorise.digest(ROOT / "corpus", ocr="off")


@pytest.mark.usefixtures("_digested")
def test_the_sample_pile_answers_within_a_tight_budget():
    evaluation = memorise.evaluate(QUESTIONS, budget=TIGHT, min_score=90)
    assert evaluation["passed"], evaluation["misses"]
    assert evaluation["declined"] == 100


@pytest.mark.usefixtures("_digested")
def test_the_fitting_program_prints_rules_that_load():
    sets = [part for name in "ab" for part in ("--set", name, "default", QUESTIONS)]
    command = [sys.executable, ROOT / "tools" / "fit_recall.py", *sets, "--leave-out", "--without", "late"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    fitted, shipped = Rules(yaml.safe_load(done.stdout)["rules"])["recall"], Rules()["recall"]
    assert fitted["weights"]["late"] == 0
    assert fitted["weights"] | {"late": 0} != shipped["weights"] | {"late": 0}
    assert [float(line.split()[1]) >= 90 for line in done.stderr.splitlines()] == [True, True]
