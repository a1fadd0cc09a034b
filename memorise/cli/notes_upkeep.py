"""The results of searching, tagging and compacting notes, as a person reads them."""

from itertools import groupby

from memorise.cli.notes_printing import LISTED, WIDTH, Lines, Printer, Result, clipped, place
from stages.common.text.plurals import count

_ENTITY_TITLES = {
    "person": "People",
    "project": "Projects",
    "tool": "Tools",
    "company": "Companies",
    "place": "Places",
    "other": "Other names",
}


class UpkeepPrinter(Printer):
    def index(self, result: Result) -> Lines:
        changes = ", ".join(f"{result[key]} {key}" for key in ("added", "updated", "unchanged", "removed"))
        yield f"{count(result['entries'], 'entry')} in {count(result['files'], 'note')} ({changes})."

    def search(self, result: Result) -> Lines:
        if result["declined"]:
            yield f"No answer: {result['reason']}."
        elif result.get("low_confidence"):
            yield "Low confidence: these entries match only part of the question."
        if "missing" in result:
            yield f"Not in the notes: {', '.join(result['missing'])}."
        for hit in result["hits"]:
            heading = "" if hit["heading"] == hit["date"] else hit["heading"]
            state = (
                f"[superseded by {hit['superseded_by']}]"
                if hit["superseded_by"]
                else (hit["archived"] and "[archived]") or (hit["curated"] and "[curated]")
            )
            yield "  ".join(filter(None, (place(hit), hit["date"], state, heading, f"id {hit['id']}")))
            yield f"  {self.text(hit['text'], 2 * WIDTH)}"
        if (more := result.get("total", 0) - len(result["hits"])) > 0:
            yield f"… and {more:,} more; raise --top to see them."

    def tag(self, result: Result) -> Lines:
        by_hand = not self.arguments.auto
        for name, file in result["files"].items():
            if by_hand:
                yield f"{name}: {', '.join(file['tags']) or 'no tags on the whole note'}"
            for entry in file["entries"]:
                if self.verbose or (by_hand and entry["tags"] != file["tags"]):
                    tags = dict.fromkeys([entry["importance"], *entry["categories"], *entry["tags"]])
                    yield f"{name}:{entry['line']}  [{', '.join(tags)}]  {clipped(entry['text'], 80)}"
        if not by_hand:
            yield f"{count(result['entries'], 'entry')}, of which {result['newly_tagged']:,} newly tagged."
            for key in ("importance", "categories"):
                numbers = ", ".join(f"{number:,} {name}" for name, number in result[key].items())
                yield f"{key.capitalize()}: {numbers or 'none'}"

    def entities(self, result: Result) -> Lines:
        for kind, title in _ENTITY_TITLES.items():
            rows = []
            for entity in (entity for entity in result["entities"] if entity["type"] == kind):
                dates = " to ".join(dict.fromkeys(filter(None, (entity["first"], entity["last"]))))
                rows.append(f"  {entity['count']:4}  {entity['name']:36}  {dates}".rstrip())
            if rows:
                yield from (title, *self.some(rows))
        if not result["entities"]:
            yield "The notes name nobody and nothing."

    def timeline(self, result: Result) -> Lines:
        for day, events in groupby(result["events"], key=lambda event: event["date"]):
            yield day
            yield from (f"  {self.text(event['text'])}  ({place(event)})" for event in events)
        if not result["latest"]:
            yield "No entry has a date: in its text, in a heading or in its file's name."
        elif not result["events"]:
            since = f" since {result['since']}" if result["since"] else ""
            yield f"There is no key event{since}. The latest entry is of {result['latest']}."
            yield "Raise --days to look further back, or pass --all for routine entries too."

    def health(self, result: Result) -> Lines:
        span = f", from {result['first']} to {result['last']}" if result["first"] else ""
        sizes = (count(result[key], noun) for key, noun in (("files", "note"), ("entries", "entry")))
        yield f"Size: {', '.join(sizes)}, {result['bytes']:,} bytes{span}"
        largest = [f"{size['file']} ({size['bytes']:,})" for size in result["largest"]]
        yield f"Largest: {', '.join(largest if self.verbose else largest[:3]) or 'none'}"
        gaps = [f"{count(gap['days'], 'day')} after {gap['after']}" for gap in reversed(result["gaps"])]
        yield f"Gaps: {', '.join(gap.strip() for gap in self.some(gaps, 5)) or 'none'}"
        repeats, proposals = result["duplicates"]["repeats"], result["duplicates"]["proposals"]
        yield f"Duplicates: {count(repeats, 'repeat')}, {count(proposals, 'proposal')}"
        if growth := result["growth"]:
            days = count(growth["days"], "day")
            rate = f"{growth['bytes_per_day']:,} bytes a day over the last {days} of notes"
            yield f"Growth: {rate}" + (
                "" if growth["before"] is None else f"; before that, {growth['before']:,}"
            )
        yield ""
        yield from (f"- {advice['finding']} {advice['remedy']}" for advice in result["advice"])
        if not result["advice"]:
            yield "Nothing needs doing."

    def compact(self, result: Result) -> Lines:
        merged, proposals = result["merged"], result["proposals"]
        yield from self.some(
            [f"{m['id']}  {self.quote(m, 70)} -> {m['into']} ({m['reason']})" for m in merged]
        )
        yield from self.some(["\n".join(self._proposal(proposal)) for proposal in proposals], LISTED)
        before, after = result["bytes_before"], result["bytes_after"]
        if merged:
            verb = "Would merge" if result["dry_run"] else "Merged"
            sizes = f"{before:,} -> {after:,} bytes ({after / before - 1:+.1%})"
            yield f"\n{verb} {count(len(merged), 'entry')}: {sizes}."
        else:
            age = f" at least {count(result['older_than'], 'day')} old" if result["older_than"] else ""
            yield f"\nNothing is repeated word for word in the notes{age}."
        if skipped := result["skipped"]:
            names = ", ".join(name.strip() for name in self.some(skipped))
            yield f"Skipped, being read-only, in UTF-16 or a link out of the folder: {names}."
        if result["rejected"]:
            yield f"Rejected {', '.join(result['rejected'])}."
        if proposals:
            options = "" if self.arguments.older_than is None else f" --older-than {result['older_than']}"
            command = self.command("compact") + options + " --embeddings" * self.arguments.embeddings
            yield f"{count(len(proposals), 'proposal')}. Decide with: {command} --accept ID --reject ID"

    def log(self, result: Result) -> Lines:
        for change in result["changes"]:
            state = "" if change["state"] == "done" else f"  [{change['state']}]"
            yield f"{change['id']}  {change['at']}  {change['command']}: {change['summary']}{state}"
            yield from self.some(
                [f"  {self.quote(e, 70)} -> {e['to']} ({e['reason']})" for e in change["entries"]], 5
            )
            for file in change["files"] if self.verbose else ():
                yield f"  {file['file']}: " + (
                    f"the original is {file['original']}" if file["original"] else "new"
                )
        if earlier := result["total"] - len(result["changes"]):
            yield f"… and {earlier:,} earlier; raise --limit to see them."
        if not result["total"]:
            yield "Nothing has been changed."

    def undo(self, result: Result) -> Lines:
        if result["undone"] is None:
            yield "There is nothing to undo."
            return
        verb = "Would take" if result["dry_run"] else "Took"
        yield f"{verb} back change {result['undone']} ({result['summary']})."
        yield from self.some([f"  {name}: as it was, byte for byte" for name in result["restored"]])
        yield from (f"  {name}: as it was, with the edits made since" for name in result["merged"])

    def _proposal(self, proposal: Result) -> Lines:
        yield f"\nProposal {proposal['id']}"
        yield f"  keep   {self.quote(proposal['survivor'], 3 * WIDTH)}"
        for member in proposal["members"]:
            yield f"  merge  {self.quote(member, 3 * WIDTH)}"
            if member["keeps"]:
                yield f"         carried over: {member['keeps']}"
            if member["drops"]:
                yield f"         words dropped: {', '.join(member['drops'])}"
