"""Results of the build's operations, in words."""

from typing import TYPE_CHECKING

from stages.common.text.plurals import count

if TYPE_CHECKING:
    from memorise.build.inputs.scans import OcrEstimate
    from memorise.build.report import DigestReport, ProblemReport
    from memorise.operations.converting import Conversion, FileList
    from memorise.operations.projects import ProjectStatus, Status
    from memorise.operations.verifying import Verification


def size(number: float) -> str:
    for unit in ("B", "kB", "MB", "GB"):
        if number < 1000 or unit == "GB":
            break
        number /= 1000
    return f"{number:.0f} B" if unit == "B" else f"{number:.1f} {unit}"


def problem_lines(problems: "list[ProblemReport]") -> list[str]:
    return [
        f"  {p['status']}: {p['source']}/{p['doc']}: {p['reason']}".replace("/.: ", ": ", 1) for p in problems
    ]


def _passed_by_lines(kinds: dict[str, int]) -> list[str]:
    listed = ", ".join(f"{kind} {number:,}" for kind, number in kinds.items())
    how = "name it, or set `rules: {sources: {pass_by: false}}` in memorise.yaml for all"
    return [f"Folders passed by: {listed}. To digest one, {how}."] * bool(kinds)


def _ocr_lines(estimate: "OcrEstimate") -> list[str]:
    minutes = max(1, round(estimate["seconds"] / 60))
    time = count(minutes, "minute") if minutes < 90 else count(round(minutes / 60), "hour")
    return [f"OCR: about {count(estimate['pages'], 'page')} to read, in roughly {time}."] * bool(
        estimate["pages"]
    )


def describe_digest(report: "DigestReport") -> str:
    from memorise.store.home import Project

    counts = report["documents"]
    changes = ", ".join(f"{number:,} {change}" for change, number in counts.items() if number) or "empty"
    if "would_run" in report:
        lines = [f"Files: {changes}.", "Would run:" if report["would_run"] else "Nothing would run."]
        lines += [f"  {step['stage']}: {'; '.join(step['why'])}" for step in report["would_run"]]
        lines += _ocr_lines(report["ocr"])
    else:
        held = counts["added"] + counts["updated"] + counts["unchanged"]
        lines = [f"Project {report['project']} holds {count(held, 'document')} ({changes})."]
        ran = ", ".join(f"{stage} {pieces:,}" for stage, pieces in report["ran"].items() if pieces)
        lines.append(f"Ran: {ran}." if ran else "Nothing had to run.")
    if report["bijoy_upgraded"]:
        lines.append(f"Upgraded from Bijoy: {count(report['bijoy_upgraded'], 'document')}.")
    if excluded := report["excluded"] - sum(report["passed_by"].values()):
        lines.append(f"Excluded by your patterns: {excluded:,}.")
    lines += _passed_by_lines(report["passed_by"])
    lines += report["warnings"] + problem_lines(report["problems"])
    if report["problems_omitted"]:
        flag = Project(report["project"]).flag or " --project default"
        lines.append(f"  and {report['problems_omitted']:,} more; see them with: memorise status{flag}")
    return "\n".join(lines + [f"Fingerprint: {report['fingerprint']}"] * ("would_run" not in report))


def describe_verification(result: "Verification") -> str:
    lines = [f"  retained, so rebuilt from its stored text: {doc}" for doc in result["retained"]]
    if difference := result["difference"]:
        where = f", at {difference['doc']}" if difference["doc"] else ""
        lines.append(
            f"A fresh build differs from the memory, first in the {difference['stage']} stage{where}."
        )
        lines.append("If files or rules have changed, digest; if not, digest with --reset.")
    elif not result["ok"]:
        lines.append(f"The fingerprint is {result['fingerprint']}, not the expected {result['expected']}.")
    else:
        lines.append(f"A fresh build gives the same bytes: {result['fingerprint']}")
    return "\n".join(lines)


def describe_conversion(result: "Conversion") -> str:
    where = f" to {', '.join(result['out_dirs'])}" if result["out_dirs"] else ""
    upgraded = f", {result['bijoy_upgraded']:,} upgraded from Bijoy" if result["bijoy_upgraded"] else ""
    return "\n".join(
        [
            f"Wrote {count(result['converted'], 'document')}{where}{upgraded}.",
            *_passed_by_lines(result["passed_by"]),
            *problem_lines(result["problems"]),
        ]
    )


def describe_list(result: "FileList") -> str:
    lines = [f"{size(file['size']):>9}  {file['path']}" for file in result["files"]]
    skipped = f"; {result['skipped']:,} more would be skipped" if result["skipped"] else ""
    lines.append(f"{count(len(lines), 'file')}, {size(result['bytes'])}{skipped}.")
    return "\n".join(lines + _ocr_lines(result["ocr"]) + _passed_by_lines(result["passed_by"]))


def describe_status(status: "Status") -> str:
    lines = [f"Home: {status['home']}", ""]
    for project in status["projects"]:
        lines += _project_lines(project)
    if not status["projects"]:
        lines.append("No memory here yet. Start with: memorise digest PATH")
    lines.append("")
    for tool in status["tools"]:
        missing = f"missing; needed for {tool['purpose']}. {tool['install']}"
        lines.append(f"{tool['name']}: {tool['version'] or missing}")
    return "\n".join(lines)


def _project_lines(project: "ProjectStatus") -> list[str]:
    from memorise.store.home import Project

    facts = [count(project["documents"], "document") if project["state"] == "ready" else project["state"]]
    facts += [f"{project['retained']:,} retained"] * bool(project["retained"])
    facts += [f"{project['unread']:,} not read in full"] * bool(project["unread"])
    sizes = f"{size(project['bytes'])}, of which cache {size(project['cache_bytes'])}"
    lines = [f"{project['name']}: {', '.join(facts)}; {sizes}"]
    lines += [
        f"  source: {s['path']}{'' if s['present'] else ' (missing for now)'}" for s in project["sources"]
    ]
    lines += [f"  pending until a digest finishes: {project['pending']}"] * bool(project["pending"])
    if changes := project.get("refresh_due"):
        counts = ", ".join(f"{number:,} {kind}" for kind, number in changes.items() if number)
        lines.append(f"  a refresh is due (files: {counts}): memorise digest{Project(project['name']).flag}")
    lines += [f"  imported: {name}" for name in project["imports"]]
    lines += [f"  configuration: {project['config']}"] * bool(project["config"])
    lines += [f"  remembered: {key} = {value}" for key, value in project["options"].items()]
    return lines + problem_lines(project.get("problems", []))
