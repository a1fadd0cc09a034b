"""What lies on top of a page: filled form fields, comments and attached files."""

import ctypes
import html
import re
from collections.abc import Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

from stages.common.document import Block, Span
from stages.common.layout.lines import pieces_of
from stages.common.layout.model import Piece, measures_of
from stages.convert.pdf.calls import wide_text
from stages.convert.pdf.shapes import Rectangle
from stages.convert.reading import Reading

_WITHOUT_TEXT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)  # a pop-up repeats its parent
_UNREAD = {raw.FPDF_ANNOT_INK: "Handwriting or a drawing", raw.FPDF_ANNOT_STAMP: "A stamp"}
_UNTICKED = "not ticked"
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_PASSWORD_FIELD = 1 << 13
_MADE_UP_NAME = re.compile(
    r"(?i)(text|check|radio|combo|list|field|untitled|undefined|group|[a-z]{0,2}[\d_\W]|$)"
)


def read_annotations(
    page: pypdfium2.PdfPage, number: int, runs: list[Piece], reading: Reading
) -> list[Block]:
    """A page's fields and comments. `runs` is the page's text, used to caption fields without a name."""
    blocks: list[Block] = []
    fields: dict[str, None] = {}
    captions: list[Piece] = []
    for annotation in _annotations(page):
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind == raw.FPDF_ANNOT_WIDGET:
            if value := _value(page.formenv, annotation):
                captions = captions or pieces_of(runs, measures_of(reading.rules))
                name = _name(page.formenv, annotation, captions)
                fields[f"{name}: {value}" if name else value] = None
        elif kind not in _WITHOUT_TEXT:
            if kind == raw.FPDF_ANNOT_FILEATTACHMENT and (
                file := raw.FPDFAnnot_GetFileAttachment(annotation)
            ):
                read_attachment(file, reading)
            rich = html.unescape(re.sub(r"<[^<>]*>", " ", _entry(annotation, b"RC")))
            if text := _entry(annotation, b"Contents") or " ".join(rich.split()):
                author = _entry(annotation, b"T")
                label = f"Comment by {author}" if author else "Comment"
                blocks.append(Block("note", [Span(text)], label=label, page=number))
            if kind in _UNREAD and (kind == raw.FPDF_ANNOT_INK or not text):
                remark = Block(
                    "furniture", [Span(f"({_UNREAD[kind]} on page {number}, not read)")], page=number
                )
                blocks += [] if remark in blocks else [remark]
    if all(field.endswith(_UNTICKED) for field in fields):  # a blank form
        fields = {}
    return [Block("item", [Span(field)], page=number) for field in fields] + blocks


def struck_areas(page: pypdfium2.PdfPage) -> list[Rectangle]:
    """What a reviewer has struck out: an area for each line of text."""
    areas: list[Rectangle] = []
    for annotation in _annotations(page):
        if raw.FPDFAnnot_GetSubtype(annotation) != raw.FPDF_ANNOT_STRIKEOUT:
            continue
        quad, box = raw.FS_QUADPOINTSF(), raw.FS_RECTF()
        count = raw.FPDFAnnot_CountAttachmentPoints(annotation)
        for index in range(count):
            raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            areas.append((min(xs), min(ys), max(xs), max(ys)))
        if not count and raw.FPDFAnnot_GetRect(annotation, box):
            areas.append((box.left, box.bottom, box.right, box.top))
    return areas


def read_attachment(attachment: Any, reading: Reading) -> None:
    name = (
        wide_text(raw.FPDFAttachment_GetName, attachment).replace("\\", "/").rpartition("/")[2]
        or "attachment"
    )
    size = ctypes.c_ulong()
    if not raw.FPDFAttachment_GetFile(attachment, None, 0, size):
        reading.problem(f"The attachment {name} is not inside the PDF", "Digest that file itself")
        return
    buffer = ctypes.create_string_buffer(size.value)
    raw.FPDFAttachment_GetFile(attachment, buffer, size.value, size)
    reading.member(name, buffer.raw)


def _annotations(page: pypdfium2.PdfPage) -> Iterator[Any]:
    handle = page.raw
    for index in range(raw.FPDFPage_GetAnnotCount(handle)):
        if annotation := raw.FPDFPage_GetAnnot(handle, index):
            try:
                yield annotation
            finally:
                raw.FPDFPage_CloseAnnot(annotation)


def _entry(annotation: Any, key: bytes) -> str:
    return " ".join(wide_text(raw.FPDFAnnot_GetStringValue, annotation, key + b"\0").split())


def _value(forms: Any, widget: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(forms, widget) if forms else -1
    if kind < 0:  # a field that the document's form does not list
        value = _entry(widget, b"V")
        return "" if value == "Off" else value
    if kind in _BOXES:
        if not raw.FPDFAnnot_IsChecked(forms, widget):
            is_alone = raw.FPDFAnnot_GetFormControlCount(forms, widget) == 1  # not one of several choices
            return _UNTICKED if kind == raw.FPDF_FORMFIELD_CHECKBOX and is_alone else ""
        value = wide_text(raw.FPDFAnnot_GetFormFieldExportValue, forms, widget)
        return "Yes" if value.isdigit() or value in ("", "On") else value
    if kind in _CHOICES:
        options = range(raw.FPDFAnnot_GetOptionCount(forms, widget))
        if chosen := [n for n in options if raw.FPDFAnnot_IsOptionSelected(forms, widget, n)]:
            return ", ".join(
                wide_text(raw.FPDFAnnot_GetOptionLabel, forms, widget, n) for n in chosen
            ).strip()
    if (
        kind == raw.FPDF_FORMFIELD_TEXTFIELD
        and raw.FPDFAnnot_GetFormFieldFlags(forms, widget) & _PASSWORD_FIELD
    ):
        return ""
    return " ".join(wide_text(raw.FPDFAnnot_GetFormFieldValue, forms, widget).split())


def _name(forms: Any, widget: Any, captions: list[Piece]) -> str:
    """The field's tooltip; else its name, if a person chose it; else the text beside it."""
    tooltip = wide_text(raw.FPDFAnnot_GetFormFieldAlternateName, forms, widget) if forms else ""
    name = (wide_text(raw.FPDFAnnot_GetFormFieldName, forms, widget) if forms else "") or _entry(widget, b"T")
    name = re.sub(r"\[\d+\]", "", name).rpartition(".")[2]
    is_box = bool(forms) and raw.FPDFAnnot_GetFormFieldType(forms, widget) in _BOXES
    if not tooltip.strip() and _MADE_UP_NAME.match(name):
        name = _caption(widget, captions, is_box) or name
    return " ".join((tooltip.strip() or name).split()).rstrip(":_ ")


def _caption(widget: Any, captions: list[Piece], is_box: bool) -> str:
    """The nearest text to the left or just above; for a box to tick, on either side."""
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(widget, box)
    top, bottom = sorted((-box.top, -box.bottom))
    near: list[tuple[float, str]] = []
    for piece in captions:
        if piece.legacy or not any(map(str.isalpha, piece.text)):
            continue
        if top < piece.y < bottom + piece.size / 2:
            if piece.left < box.left:
                near.append((max(0, box.left - piece.right), piece.text))
            elif is_box:
                near.append((piece.left - box.right, piece.text))
        elif 0 <= top - piece.y < 1.5 * piece.size and abs(piece.left - box.left) < 2 * piece.size:
            near.append((3 * piece.size, piece.text))
    return min(near)[1] if near else ""
