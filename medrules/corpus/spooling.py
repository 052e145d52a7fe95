"""Saving workbooks without openpyxl's named temporary files, in which a killed run would leave sentences."""

import shutil
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter


def spool(sheet: Any) -> None:
    """Call before a write-only sheet's first row. Its rows go to a file that ends with the process."""
    sheet._writer = WorksheetWriter(sheet, TemporaryFile())  # noqa: SIM115
    sheet._writer.write_top()


def save(book: Workbook, out: IO[bytes]) -> None:
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        _Writer(book, archive).write_data()


class _Writer(ExcelWriter):
    _archive: ZipFile

    def write_worksheet(self, ws: Any) -> None:
        if self.workbook.write_only:
            ws.close()
            writer = ws._writer
        else:
            writer = WorksheetWriter(ws, TemporaryFile())  # noqa: SIM115
            writer.write()
        ws._drawing, ws._rels = SpreadsheetDrawing(), writer._rels
        with writer.out as rows:
            is_huge = rows.tell() > ZIP64_LIMIT // 2
            rows.seek(0)
            with self._archive.open(ws.path[1:], "w", force_zip64=is_huge) as member:
                shutil.copyfileobj(rows, member)
        self.manifest.append(ws)
