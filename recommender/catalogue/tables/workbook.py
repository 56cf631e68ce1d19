"""Spreadsheets: xlsx, xls and ods."""

import io
from collections.abc import Iterator
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from recommender.catalogue.tables.table import HEADER_LINES, Knows, Table, header_merit, under_header
from recommender.engine.refusal import Refusal


def read_workbook(name: str, data: bytes, knows: Knows) -> Table:
    """The sheet with the best header, so that a cover sheet does no harm."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(title) for title in book.sheet_names]
    except CalamineError as error:
        raise Refusal(f"{name} is not a readable spreadsheet: {error}.") from error
    starts = [(sheet, *record) for sheet in sheets if sheet.height for record in islice(_records(sheet), HEADER_LINES)]
    if not starts:
        raise Refusal(f"{name} is empty.")
    sheet, line, header = max(starts, key=lambda start: header_merit(start[2], knows))
    return under_header(name, header, islice(_records(sheet), line, None))


def _records(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    return enumerate(([_text(cell) for cell in row] for row in sheet.iter_rows()), 1)


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
