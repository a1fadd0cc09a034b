"""The results of the commands on facts, such as `synthesize` and `sweep`, as a person reads them."""

from collections import Counter

from memorise.cli.notes_printing import LISTED, Lines, Printer, Result, place
from stages.common.text.plurals import count

_ALWAYS_SHOWN = ("conflict", "secret")
_HELD = (*_ALWAYS_SHOWN, "stale", "duplicate", "private", "personal", "bound", "full")
_STAYING = ("episodic", "minor", "rejected")  # listed only with --verbose


class LifePrinter(Printer):
    def remember(self, result: Result) -> Lines:
        yield f"{'Remembered' if result['added'] else 'Already noted'} as {result['id']} in {place(result)}."
        yield from (f"It supersedes {self.quote(old)}" for old in result["replaced"])
        if result["to_correct"]:
            yield f"{', '.join(result['to_correct'])} will be corrected by: {self.command('synthesize')}"
        if result["withheld"]:
            yield f"It {result['withheld']}, so it will never be promoted. Mind who can read the notes."
        for other in result["conflicts"]:
            yield f"It may contradict {other['id']}  {self.quote(other)}"
        if result["conflicts"]:
            yield "If it does, run this again with --replaces and that id."

    def snapshot(self, result: Result) -> Lines:
        again = "" if result["new_session"] else " (seen before, so it does not count again)"
        facts = f"{count(result['facts'], 'fact')}, {result['new']} new, {result['stable']} stable"
        yield f"Session {result['session']}{again}: {facts}."
        yield from (f"Reactivated {fact}." for fact in result["reactivated"])
        if not result["facts"]:
            yield "Facts stand in MEMORY.md and in topic files; daily notes only tell what happened."

    def validate(self, result: Result) -> Lines:
        for fact in result["facts"]:
            doubtful = any(
                citation["status"] in ("broken", "moved", "outside") for citation in fact["citations"]
            )
            if self.verbose or doubtful or fact["stale"] or not fact["file"]:
                yield self._fact(fact)
        statuses = Counter(citation["status"] for fact in result["facts"] for citation in fact["citations"])
        cited = ", ".join(f"{number} {status}" for status, number in sorted(statuses.items())) or "none"
        facts = f"{count(len(result['facts']), 'fact')}, {result['stale']} stale"
        yield f"{facts}. Citations in {result['project_root']}: {cited}."

    def synthesize(self, result: Result) -> Lines:
        if result["diff"] and (result["change"] is None or self.verbose):
            yield result["diff"]
        for old in result["corrections"]:
            yield f"{'To correct' if result['change'] is None else 'Corrected'}: {self.quote(old, 100)}"
            yield f"  -> {self.text(old['becomes'] or 'removed', 100)}"
        totals = []
        for status in ("promoted", "ready", *_HELD, *_STAYING):
            rows = [self._candidate(fact) for fact in result["candidates"] if fact["status"] == status]
            if rows and (self.verbose or status not in _STAYING):
                yield f"Held ({status}):" if status in _HELD else f"{status.capitalize()}:"
                yield from self.some(rows, len(rows) if status in _ALWAYS_SHOWN else LISTED)
            totals += [f"{len(rows)} {status}"] if rows else []
        totals += [f"{result['not_yet_stable']} not yet stable"] if result["not_yet_stable"] else []
        yield f"{', '.join(totals) or 'No facts'}. The project is {result['project_root']}."

    def sweep(self, result: Result) -> Lines:
        keys = ("stale", "moved", "demoted", "reactivated")
        for key in (key for key in keys if result[key]):
            yield f"{key.capitalize()}:"
            yield from self.some([self._fact(fact) for fact in result[key]])
        yield f"{count(result['checked'], 'fact')}: {', '.join(f'{len(result[k])} {k}' for k in keys)}."
        if result["moved"]:
            yield f"To take a new path: {self.command('remember')} 'THE FACT, CORRECTED' --replaces ID"

    def query(self, result: Result) -> Lines:
        for fact in result["facts"]:
            yield self._fact(fact)
            if self.verbose or self.arguments.text:
                yield from (
                    f"    {event['at']}  {event['event']}: {event['detail']}" for event in fact["history"]
                )
        if not result["facts"]:
            yield "No fact matches."

    def tidy(self, result: Result) -> Lines:
        for moved in result["sections"]:
            yield f"MEMORY.md:{moved['line']}  {moved['heading']} ({moved['lines']} lines) -> {moved['file']}"
        lines = f"from {result['lines_before']} to {result['lines_after']} lines"
        if not result["sections"]:
            yield f"MEMORY.md has {count(result['lines_before'], 'line')}, and no section to move."
        elif result["change"] is None:
            yield f"With --apply, MEMORY.md goes {lines}."
        else:
            yield f"MEMORY.md went {lines}."
        yield from (f'{place(c)} says "{c["says"]}", but {c["reason"]}.' for c in result["stale_counts"])

    def calibrate(self, result: Result) -> Lines:
        if not result["same"] + result["different"]:
            yield "There are no decisions yet. Accept or reject some proposals, or pass --pairs FILE."
            return
        yield f"Pairs that say the same: {result['same']:,}. Pairs that do not: {result['different']:,}."
        for layer, curve in result["layers"].items():
            yield f"\n{layer:9} precision  recall"
            for quality in curve:
                threshold = quality["thresholds"][layer]
                row = f"{threshold:<9.2f} {_share(quality['precision']):>9}  {_share(quality['recall']):>6}"
                yield row + "  <- now" * (threshold == result["current"]["thresholds"][layer])
        yield f"\nNow: {_quality(result['current'])}."
        yield f"Without the guards: {_quality(result['without_guards'])}."
        if better := result["suggested"]:
            values = ", ".join(f"{layer}: {value}" for layer, value in better["thresholds"].items())
            yield f"The best F1 is at {_quality(better)}."
            yield "For that, put this in .memorise.yaml in the notes folder:"
            yield f"  rules: {{notes: {{matching: {{{values}}}}}}}"
        else:
            yield "These pairs give no ground for other thresholds."

    def _fact(self, fact: Result) -> str:
        where = place(fact) if fact["file"] else "(in no note or curated file)"
        flags = (fact["state"], fact["stale"] and "stale", fact["edited"] and "edited by hand, so left alone")
        trust = f"{count(fact['sessions'], 'session')}, confidence {fact['confidence']}"
        cited = (c for c in fact["citations"] if self.verbose or c["status"] != "valid")
        lines = [
            self.text(fact["text"]),
            *(
                f"{c['status']}: {c['path']}" + (f" -> {c['moved_to']}" if "moved_to" in c else "")
                for c in cited
            ),
        ]
        return "\n    ".join([f"{fact['id']}  {where}  {', '.join(filter(None, flags))}; {trust}", *lines])

    def _candidate(self, fact: Result) -> str:
        line = f"  {fact['id']}  {self.quote(fact, 100)}"
        if fact["status"] in ("promoted", "ready"):
            return f"{line} -> {fact['target']}"
        details = (fact["reason"], fact["match"] and self.quote(fact["match"], 100))
        return f"\n{'':14}".join([line, *filter(None, details)])


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def _quality(quality: Result) -> str:
    return f"precision {_share(quality['precision'])}, recall {_share(quality['recall'])}"
