"""Subtitles and the transcripts of meetings: WebVTT and SRT."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from stages.common.document import Block, Span
from stages.convert.conversations.turns import add_title, time_headings
from stages.convert.reading import Reading

_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]*)>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_TIMING = re.compile(r"^[\d:.,\s]{4,20}-->", re.MULTILINE)
_NEW_VOICE = re.compile(r"\n(?=>>|- ?[^\W\d])")  # how captions show that someone else speaks
_LABEL = re.compile(r"(?:>> ?|- ?)?([^\W\d][^\s:]{0,24}(?: [^\s:]{1,24}){0,3}): ")
_SENTENCE_END = re.compile(r"[.!?।。！？؟…\])♪][\"”']?$")


@dataclass
class _Cue:
    start: int  # seconds
    end: int
    speaker: str
    lines: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def read(text: str, reading: Reading) -> bool:
    lines = text.lstrip().replace("\xa0", " ").split("\n")
    try:  # in WebVTT a line of spaces is part of its cue, and must not become an empty one
        track = webvtt.from_buffer([line.rstrip() or line for line in lines], format=reading.document.format)
    except (MalformedFileError, MalformedCaptionError):
        return False
    if not track.captions:
        return False
    if (lost := len(_TIMING.findall(text)) - len(track.captions)) > 0:
        reading.problem(f"Captions with a malformed time were left out ({lost:,})", "Correct their times")
    settings = reading.rules["formats"]["captions"]
    cues = [cue for caption in track.captions for cue in _cues(caption)]
    _unroll(cues, settings["rolling_share"])
    cues = [cue for cue in cues if cue.lines]
    _name_speakers(cues)
    add_title(track.header_text.strip("- ").removeprefix("FILE"), reading)
    for turn in _joined(cues, settings):
        time = f"{turn.start // 3600:02}:{turn.start // 60 % 60:02}:{turn.start % 60:02}"
        reading.blocks.append(Block(spans=[Span(turn.text)], speaker=turn.speaker, time=time))
    time_headings(reading.blocks)
    return True


def _cues(caption: webvtt.Caption) -> Iterator[_Cue]:
    """One for each voice in a caption."""
    parts = ["", *_VOICE.split(caption.raw_text)]
    for voice, said in zip(parts[::2], parts[1::2], strict=True):
        for piece in _NEW_VOICE.split(html.unescape(_TAG.sub("", said))):
            if lines := [" ".join(line.split()) for line in piece.split("\n") if line.strip()]:
                yield _Cue(caption.start_in_seconds, caption.end_in_seconds, html.unescape(voice), lines)


def _unroll(cues: list[_Cue], least_share: float) -> None:
    """Live captions show a line again as it scrolls up or grows. Where that is rare, it was said twice."""
    repeats = [(cue, repeat) for before, cue in pairwise(cues) if (repeat := _repeat(before, cue))]
    if len(repeats) > least_share * len(cues):
        for cue, repeat in repeats:
            rest = cue.text[len(repeat) :].strip()
            cue.lines = [rest] if rest else []


def _repeat(before: _Cue, cue: _Cue) -> str:
    """The last lines of one cue with which the next begins."""
    if cue.speaker != before.speaker or cue.start > before.end + 1:
        return ""
    tails = (" ".join(before.lines[at:]) for at in range(len(before.lines)))
    return next((tail for tail in tails if f"{cue.text} ".startswith(f"{tail} ")), "")


def _name_speakers(cues: list[_Cue]) -> None:
    """Zoom and SRT write "Ana: " into the text. It is a name if it recurs, or if most cues have one."""
    labelled = [(cue, label) for cue in cues if not cue.speaker and (label := _LABEL.match(cue.text))]
    counts = Counter(label[1] for _, label in labelled)
    for cue, label in labelled:
        if len(labelled) * 2 > len(cues) or (counts[label[1]] > 1 and not label[1].islower()):
            cue.speaker, cue.lines = label[1], [cue.text[label.end() :]]


def _joined(cues: list[_Cue], settings: dict[str, Any]) -> list[_Cue]:
    """A speaker's cues in a row are one turn. A long one is cut, so that its time stays near its words."""
    turns: list[_Cue] = []
    for cue in cues:
        if turns and _continues(turns[-1], cue, settings):
            turns[-1].lines += cue.lines
            turns[-1].end = cue.end
        else:
            turns.append(cue)
    return turns


def _continues(turn: _Cue, cue: _Cue, settings: dict[str, Any]) -> bool:
    if _NEW_VOICE.match(f"\n{cue.text}") or cue.start - turn.end > settings["pause"]:
        return False
    if _SENTENCE_END.search(turn.lines[-1]):
        return cue.speaker == turn.speaker and bool(cue.start - turn.start < settings["turn"])
    return cue.speaker in (turn.speaker, "") and bool(cue.start - turn.start < settings["unfinished_turn"])
