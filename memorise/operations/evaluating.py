"""Scoring a memory against a user's own questions."""

import json
import os
from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

import msgspec
from msgspec import Meta, Struct

from memorise.operations.asking import recall
from memorise.query.reply import Hit, Reply
from stages.common.errors import UsageError
from stages.common.text.words import fold

_GRAM = 12  # characters
_QUOTED = 0.7  # the share of a piece of evidence that must be quoted
_EXAMPLE = '{"question": "When does the lease end?", "answers": ["31 March 2027"]}'


class Evidence(Struct):
    doc: str | None = None
    page: int | None = None
    text: str = ""


class Case(Struct):
    question: Annotated[str, Meta(min_length=1)]
    evidence: list[Evidence] = []
    answers: list[str] = []
    also: list[str] = []  # other wordings
    any: bool = False  # one piece of the evidence is enough
    declined: bool = False  # the memory ought to decline it


class Miss(TypedDict):
    line: int
    question: str
    reason: str


class Evaluation(TypedDict):
    questions: int
    score: float  # from 0 to 100
    answered: NotRequired[float]  # of the questions that have an answer
    declined: NotRequired[float]  # of those that have none
    passed: bool
    misses: list[Miss]


def read_cases(path: str | os.PathLike[str]) -> dict[int, Case]:
    """The cases of a JSON Lines file, by line number."""
    cases = {}
    try:
        with open(path, "rb") as file:
            lines = file.read().decode("utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise UsageError(f"{path}: {cause}. Give a UTF-8 file with a line like {_EXAMPLE}") from error
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            case = cases[number] = msgspec.convert(json.loads(line), Case)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            raise UsageError(f"{path}, line {number}: {error}. Write it like {_EXAMPLE}") from error
        expected = [*(e.doc or squeeze(e.text) for e in case.evidence), *map(squeeze, case.answers)]
        if not all(expected) or not (expected or case.declined):
            raise UsageError(
                f"{path}, line {number}: it does not say what to expect. Write it like {_EXAMPLE}"
            )
    if not cases:
        raise UsageError(f"{path}: there are no questions in it. Write lines like {_EXAMPLE}")
    return cases


def evaluate(
    questions: str | os.PathLike[str],
    *,
    project: str | Sequence[str] = "default",
    k: int | None = None,
    budget: int | None = None,
    min_score: float = 0,
) -> Evaluation:
    """Score recall from 0 to 100 on a JSON Lines file of questions, each with its evidence or its answers."""
    if not 0 <= min_score <= 100:
        raise UsageError(f"min-score: expected a number from 0 to 100, not {min_score!r}.")
    cases = read_cases(questions)
    shares: list[float] = []
    misses: list[Miss] = []
    judged_rightly: dict[bool, list[bool]] = {False: [], True: []}
    for line, case in cases.items():
        reply = recall(case.question, also=case.also, project=project, k=k, budget=budget)
        share, reason = judge(case, reply)
        shares.append(share)
        judged_rightly[case.declined].append(reply["declined"] == case.declined)
        if share < 1:
            misses.append({"line": line, "question": case.question, "reason": reason})
    score = _percent(shares)
    evaluation: Evaluation = {
        "questions": len(cases),
        "score": score,
        "passed": score >= min_score,
        "misses": misses,
    }
    if judged_rightly[False]:
        evaluation["answered"] = _percent(judged_rightly[False])
    if judged_rightly[True]:
        evaluation["declined"] = _percent(judged_rightly[True])
    return evaluation


def judge(case: Case, reply: Reply) -> tuple[float, str]:
    if case.declined or reply["declined"]:
        return case.declined == reply["declined"], "not declined" if case.declined else "declined"
    if case.evidence:
        lacking = [evidence for evidence in case.evidence if not _is_shown(evidence, reply["hits"])]
        if case.any and len(lacking) < len(case.evidence):
            return 1, ""
        names = ", ".join(dict.fromkeys(evidence.doc or repr(evidence.text[:40]) for evidence in lacking))
        return 1 - len(lacking) / len(case.evidence), f"lacks the evidence from {names}"
    shown = [squeeze(hit["text"]) for hit in reply["hits"]]
    return any(
        squeeze(answer) in text for answer in case.answers for text in shown
    ), "quotes none of the answers"


def _is_shown(evidence: Evidence, hits: list[Hit]) -> bool:
    placed = [
        hit
        for hit in hits
        if evidence.page in (None, hit["page"])
        and (
            not evidence.doc
            or any(f"/{doc}".endswith(f"/{evidence.doc}") for doc in (hit["doc"], *hit.get("also", ())))
        )
    ]
    wanted, shown = squeeze(evidence.text), "".join(squeeze(hit["text"]) for hit in placed)
    grams = [wanted[start : start + _GRAM] for start in range(max(1, len(wanted) - _GRAM + 1))]
    return bool(placed) and sum(gram in shown for gram in grams) >= _QUOTED * len(grams)


def squeeze(text: str) -> str:
    """Without case, spacing and punctuation, which should not decide a match."""
    return "".join(filter(str.isalnum, fold(text)))


def _percent(shares: list[float] | list[bool]) -> float:
    return round(100 * sum(shares) / len(shares), 1)
