"""The bijoy stage: legacy Bijoy Bengali becomes Unicode.

Text in a Bijoy font is converted unless it is plainly English. Other text is converted only in a document
that is proven to hold Bijoy, and then word by word.
"""

import re
from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from stages.bijoy import survey
from stages.bijoy.fonts import BIJOY, font_rules
from stages.bijoy.glyphs import converter
from stages.bijoy.lines import line_reader
from stages.common.document import Block, Document, Problem, Span
from stages.common.errors import UsageError
from stages.common.rulebook import Rules

MODES = ("auto", "off", "force")

# Where a run stands: its font, its table and its column. Runs in one place tend to share a language.
Place = tuple[str, int, int]
_NAMES: Place = ("", -1, 0)  # of the title, the sheets and the labels
_BATCH = 200  # blocks
_CODE = -2  # the table number that marks a code block
_BIJOY_NUMBERING = re.compile(r"\(?[K-T][.)|]|[0-9.]+\|")  # lists count ক, খ, গ by starting at K
_LINE = re.compile(r"[^\r\n]{1,4000}(?!\S)|[^\r\n]{1,4000}")  # a very long line counts as several


def upgrade(document: Document, rules: Rules) -> Document:
    """The document with its Bijoy text in Unicode; the very same object if there is none."""
    mode = rules["bijoy"]["mode"]
    if mode not in MODES:
        raise UsageError(f"rules.bijoy.mode: expected one of {', '.join(MODES)}, not {mode!r}")
    if mode == "off":
        return document
    if mode == "force":
        forced = document.map_text(converter(rules).convert)
        unchanged = forced == document.map_text(str)
        return document if unchanged else replace(forced, bijoy=True)

    fonts, text = _fonts_and_text(document)
    layouts = {font: font_rules(rules).layout(font) for font in fonts}
    unnamed = _layout_by_content(text, rules)
    if unnamed and BIJOY not in layouts.values():
        return _report(document, {unnamed})
    if not any(layouts.values()) and not survey.is_hinted(text, rules):
        return document
    del text  # frees a copy of the whole document
    others = {font for font in fonts if layouts[font] not in ("", BIJOY)}
    spans = _spans(document.blocks) if others else []
    legacy = {layouts[span.font] for span in spans if span.font in others and _is_legacy(span)}
    return _report(_Upgrade(document, layouts, rules).result(), legacy)


def _fonts_and_text(document: Document) -> tuple[set[str], str]:
    """Read in batches, so that the blocks of a huge table are never all unpacked at once."""
    fonts, texts = {""}, [document.title]
    for start in range(0, len(document.blocks), _BATCH):
        if spans := _spans(document.blocks[start : start + _BATCH]):
            fonts.update([span.font for span in spans])
            texts.append("\n".join([span.text for span in spans]))
    return fonts, "\n".join(texts)


def _spans(blocks: list[Block]) -> list[Span]:
    return [span for block in blocks for cell in block.cells or (block.spans,) for span in cell]


class _Upgrade:
    """One document that may hold Bijoy."""

    def __init__(self, document: Document, layouts: dict[str, str], rules: Rules) -> None:
        self._document, self._layouts, self._rules = document, layouts, rules
        self._changed = False
        self._texts: dict[Place, list[str]] = defaultdict(list)
        self._rewrite(self._collect)  # only visits the runs; nothing is changed
        by_content = {place: "\n".join(texts) for place, texts in self._texts.items() if self._is_open(place)}
        self._by_font = any(layouts[font] == BIJOY for font, _, _ in self._texts)
        self._shares = survey.shares(by_content, rules, proven=self._by_font)

    def result(self) -> Document:
        if not self._by_font and not self._shares:
            return self._document
        upgraded = self._rewrite(self._convert)
        return replace(upgraded, bijoy=True) if self._changed else self._document

    def _is_open(self, place: Place) -> bool:
        """Whether the text itself must show if it is Bijoy: its font does not tell, and it is not code."""
        return not self._layouts[place[0]] and place[1] != _CODE

    def _collect(self, text: str, place: Place) -> str:
        self._texts[place].append(text)
        return text

    def _convert(self, text: str, place: Place) -> str:
        reader = line_reader(self._rules)
        share = self._shares.get(place, 0)
        if self._layouts[place[0]] == BIJOY:
            converted = _LINE.sub(lambda line: reader.by_font(line[0]), text)
        elif self._is_open(place) and (share or place == _NAMES):
            prior = survey.prior(share)
            throughout = share >= self._rules["bijoy"]["content"]["throughout"] and place != _NAMES
            converted = _LINE.sub(lambda line: reader.by_content(line[0], prior, throughout), text)
        else:
            return text
        self._changed |= converted != text
        return converted

    def _rewrite(self, change: Callable[[str, Place], str]) -> Document:
        """The document with `change` applied to every run and name."""
        names: dict[str, str] = {"": ""}

        def name(text: str) -> str:
            if text not in names:
                names[text] = change(text, _NAMES)
            return names[text]

        def runs(spans: list[Span], table: int, column: int) -> list[Span]:
            joined = fonts.runs(spans, self._layouts)
            changed = [Span(change(run.text, (run.font, table, column)), *run.look) for run in joined]
            return spans if changed == spans else changed

        def label(old: Block) -> str:
            font = old.spans[0].font if old.spans else ""
            numbered = self._layouts[font] == BIJOY and _BIJOY_NUMBERING.fullmatch(old.label)
            return change(old.label, (font, 0, 0)) if numbered else name(old.label)

        def block(old: Block) -> Block:
            new = replace(
                old,
                spans=runs(old.spans, _CODE if old.kind == "code" else 0, 0),
                cells=[runs(cell, old.table, column) for column, cell in enumerate(old.cells)],
                label=label(old),
                sheet=old.sheet and name(old.sheet),
            )
            return old if new == old else new

        fonts, document = font_rules(self._rules), self._document
        title, blocks = name(document.title), type(document.blocks)()  # packed blocks stay packed
        for old in document.blocks:
            blocks.append(block(old))
        return replace(document, title=title, blocks=blocks)


def _is_legacy(span: Span) -> bool:
    """Some of the other layouts' fonts also come in a Unicode build, under the same name."""
    return bool(re.search("[A-Za-z]{2}", span.text)) and not re.search("[\u0980-\u09ff]", span.text)


def _layout_by_content(text: str, rules: Rules) -> str:
    settings = rules["bijoy"]
    for layout, signs in settings["other_layout_signs"].items():
        if all(len(set(re.findall(sign, text))) >= settings["other_layout_least_signs"] for sign in signs):
            return str(layout)
    return ""


def _report(document: Document, layouts: set[str]) -> Document:
    problems = [
        Problem(
            f"Some Bengali text is in the legacy {layout} layout, which is not Bijoy, and was left as it is",
            f"Convert it to Unicode with a {layout} converter, or digest a scan of its pages",
            "unsupported",
        )
        for layout in sorted(layouts)
    ]
    return replace(document, problems=document.problems + problems) if problems else document
