"""The report of a digest: counts and problems, of bounded size, and never document text."""

from collections import Counter
from typing import NotRequired, TypedDict

from memorise.build.inputs.scans import OcrEstimate, estimate_ocr
from memorise.build.publish import publish
from memorise.build.retained import Earlier
from memorise.build.schedule import Planned, stages_to_run
from memorise.build.session import Build
from memorise.store.files import path_to_text
from memorise.store.memory import Contents, Notice, load_published


class ProblemReport(TypedDict):
    doc: str
    source: str
    status: str
    reason: str


class DigestReport(TypedDict):
    project: str
    documents: dict[str, int]  # added, updated, unchanged, removed, skipped, failed
    ran: dict[str, int]
    problems: list[ProblemReport]
    problems_omitted: int
    complete: bool  # false if some input that should have been read was not
    partly_read: int
    retained: int
    excluded: int  # by the user's patterns, and `passed_by`
    passed_by: dict[str, int]  # folders of packages and the like, by kind
    bijoy_upgraded: int
    warnings: list[str]
    fingerprint: str | None
    would_run: NotRequired[list[Planned]]
    ocr: NotRequired[OcrEstimate]


def problem_report(notice: Notice) -> ProblemReport:
    return {"doc": notice.doc, "source": notice.source, "status": notice.status, "reason": notice.reason}


def publish_and_report(build: Build) -> DigestReport:
    before, contents, fingerprint = publish(build.plan, build.storage, build.workers.check_cancelled)
    now = _versions(contents)
    report = _report(
        build, now if before is contents else _versions(before, contents), now, contents.problems, fingerprint
    )
    report["retained"], report["bijoy_upgraded"] = len(contents.retained), contents.upgraded
    return report


def dry_run_report(build: Build, reset: bool) -> DigestReport:
    """Counts files rather than documents, since what an archive holds is not known until it is opened."""
    plan = build.plan
    would_run: list[Planned] = (
        [{"stage": stage, "why": ["--reset"]} for stage in plan.pipeline] if reset else stages_to_run(build)
    )
    unread = Earlier(build.storage, plan).unread()
    kept = {entry.origin.path for entry in unread if entry.origin and entry.origin.retained}
    before: dict[object, str] = {}
    for entry in build.storage.earlier_entries():  # a file comes before its members
        origin = entry.origin
        if origin and origin.content and origin.path not in kept:
            before.setdefault(origin.path, origin.content)
    now: dict[object, str] = {
        path_to_text(file.path): plan.hashes.of(file.path)
        for file in plan.listing.files
        if path_to_text(file.path) not in kept
    }
    left_out = [
        Notice(entry.source, entry.doc, "skipped", problem.reason, problem.code != "unavailable")
        for entry in unread
        if not entry.artifact
        for problem in entry.problems
    ]
    published = load_published(build.storage.project)
    report = _report(
        build, before, now, left_out, published.fingerprint if published and not published.early else None
    )
    report["would_run"], report["ocr"] = would_run, estimate_ocr(build, reset)
    return report


def _versions(contents: Contents | None, later: Contents | None = None) -> dict[object, str]:
    """By source and doc. A source that has moved goes by its `later` name, so that it counts as the same."""
    if not contents:
        return {}
    keys = list(zip(contents.sources, contents.docs, strict=True))
    if later and (gone := set(contents.sources) - set(later.sources)):
        added = set(zip(later.sources, later.docs, strict=True)).difference(keys)
        heirs = {doc: source for source, doc in sorted(added)}
        keys = [(heirs.pop(doc, source) if source in gone else source, doc) for source, doc in keys]
    return dict(zip(keys, contents.artifacts["document"], strict=True))


def _report(
    build: Build,
    before: dict[object, str],
    now: dict[object, str],
    notices: list[Notice],
    fingerprint: str | None,
) -> DigestReport:
    kept = before.keys() & now.keys()
    unchanged = sum(before[key] == now[key] for key in kept)
    statuses = Counter(notice.status for notice in notices)
    shown = notices[: build.plan.rules["build"]["report_problems"]]
    return {
        "project": build.storage.project.name,
        "documents": {
            "added": len(now) - len(kept),
            "updated": len(kept) - unchanged,
            "unchanged": unchanged,
            "removed": len(before) - len(kept),
            "skipped": statuses["skipped"],
            "failed": statuses["failed"],
        },
        "ran": {stage: build.workers.ran[stage] for stage in build.plan.pipeline},
        "problems": [problem_report(notice) for notice in shown],
        "problems_omitted": len(notices) - len(shown),
        "complete": all(notice.expected for notice in notices),
        "partly_read": statuses["partly read"],
        "retained": 0,
        "excluded": build.plan.listing.excluded + len(build.plan.listing.packages),
        "passed_by": build.plan.listing.passed_by,
        "bijoy_upgraded": 0,
        "warnings": build.workers.warnings,
        "fingerprint": fingerprint,
    }
