"""Excel workbooks up to 2003. xlrd reads the cells and comments; `xls_extras` reads what xlrd skips."""

import io
from typing import Any

import xlrd

from stages.common.document import Look, Span
from stages.common.errors import UnreadableError
from stages.convert.compound import OLE_SIGNATURE
from stages.convert.office import encrypted
from stages.convert.office.common.embedded import Storage, pictures_in
from stages.convert.office.common.errors import RESAVE, damaged
from stages.convert.office.sheets.excel import SHIFTS, ExcelBook
from stages.convert.office.sheets.lines import Area
from stages.convert.office.sheets.sheet import Sheet
from stages.convert.office.sheets.xls_extras import Extras
from stages.convert.reading import Reading


def read(data: bytes, reading: Reading) -> None:
    storage = Storage(data) if data.startswith(OLE_SIGNATURE) else None
    extras = Extras(storage.read("Workbook") or storage.read("Book") if storage else data)
    if extras.is_encrypted:
        storage = Storage(encrypted.decrypt(data, reading))
        extras = Extras(storage.read("Workbook"))
    source = _open(extras.stream)
    book = ExcelBook(reading, from_1904=bool(source.datemode))
    book.fonts = {
        index: Look(font.name, bool(font.struck_out), SHIFTS.get(font.escapement, 0))
        for index, font in enumerate(source.font_list)
    }
    book.set_styles(
        {each.format_key: each.format_str for each in source.format_list},
        [(style.font_index, style.format_key) for style in source.xf_list],
    )
    for name, position, has_cells in extras.sheets(source):
        sheet = Sheet(book, name)
        try:
            if has_cells:
                _add_cells(source.sheet_by_name(name), sheet, book)
                source.unload_sheet(name)
            extras.add_to(sheet, position, book, source)
        except (UnreadableError, MemoryError):
            raise
        except Exception:  # xlrd raises many kinds
            reading.problem(f"The sheet {name} is damaged or cut short", RESAVE)
        sheet.write()
    book.writer.sheet = None
    book.writer.write(pictures_in(extras.drawings, reading.rules["limits"]["file_bytes"]))
    if storage:
        book.writer.title(storage.title())
        book.writer.embed_objects(storage, "MBD")


def _open(stream: bytes) -> Any:
    try:
        return xlrd.open_workbook(
            file_contents=stream,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
    except MemoryError:
        raise
    except Exception as error:  # xlrd raises many kinds
        raise damaged("The workbook is damaged or cut short") from error


def _add_cells(source: Any, sheet: Sheet, book: ExcelBook) -> None:
    for row in range(source.nrows):
        columns = range(source.row_len(row))
        sheet.add_row(row + 1, {column: _cell(source, row, column, book) for column in columns})
    for top, bottom, left, right in source.merged_cells:  # xlrd's ends are exclusive
        sheet.merged.append(Area(top + 1, left, bottom, right - 1))
    for link in source.hyperlink_list:
        if link.type == "url":
            sheet.add_link(link.frowx + 1, link.fcolx, link.url_or_path)
    for (row, column), note in source.cell_note_map.items():
        book.comment(sheet, row + 1, column, note.author, book.runs(note.text, note.rich_text_runlist))


def _cell(source: Any, row: int, column: int, book: ExcelBook) -> list[Span]:
    kind, value = source.cell_type(row, column), source.cell_value(row, column)
    if value == "":
        return []
    if kind == xlrd.XL_CELL_BOOLEAN:
        return book.truth_cell(bool(value))
    if kind == xlrd.XL_CELL_ERROR:
        return book.error_cell(value)
    style = source.cell_xf_index(row, column)
    if kind == xlrd.XL_CELL_TEXT:
        return book.text_cell(book.runs(value, source.rich_text_runlist_map.get((row, column), ())), style)
    return book.number_cell(value, style)
