"""What kind of document something is."""

from memorise.browse.gist.patterns import labelled, pattern
from stages.common.chunks import Segments
from stages.common.rulebook import Rules
from stages.segment.stated import contract_opening
from stages.segment.title import any_word, signs_of

_FIRST_LINES = 8


def find_kind(segments: Segments, rules: Rules) -> str | None:
    """None unless the document shows it plainly."""
    settings, title = rules["about"], segments.title
    opening = [chunk for chunk in segments.chunks[: settings["opening"]] if chunk.kind != "furniture"]
    for kind, formats in settings["by_format"].items():
        if segments.format in formats:
            return str(kind)
    if 2 * sum(bool(chunk.speaker) for chunk in opening) > len(opening):
        return "conversation"
    if title.endswith(")") and signs_of(rules).form.search(title):
        return "filing"
    if any(labelled(settings["abstract"], chunk.text) for chunk in opening):
        return "paper"
    if contract_opening(title, segments.chunks, rules) is not None:
        return "contract"
    by_title = (
        kind
        for kind, cues in settings["by_title"].items()
        if pattern(f"{any_word(cues)}(?:{settings['after_cue']})").search(title)
    )
    by_line = (
        kind
        for chunk in opening[:_FIRST_LINES]
        for kind, cues in settings["by_line"].items()
        if pattern("|".join(cues)).match(chunk.text)
    )
    return next(by_title, None) or next(by_line, None)
