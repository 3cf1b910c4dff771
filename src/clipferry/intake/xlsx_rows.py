"""Reads the rows of a workbook with openpyxl, which is handed no part before that part is measured."""

import io
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager, suppress
from typing import IO, Any
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from clipferry.domain.problems import Refusal, products
from clipferry.intake import table_limits as limits

_BLOCK_BYTES = 256 * 1024
_SHEETS = "xl/worksheets/"
_MOST_OPENINGS = 4
_MOST_ELEMENTS_A_CELL = 2
_MOST_ATTRIBUTES = 12
_LONGEST_CELL_BYTES = 10 * limits.MAX_CELL_LETTERS
"""The longest way to write one letter is `&#1114111;`."""
_CELL_CONTENT = frozenset({"v", "t", "is", "f"})


def xlsx_sheets(data: bytes, file: str) -> Iterator[Iterator[Sequence[str]]]:
    """The rows of each sheet. Raises `Refusal`."""
    from openpyxl.reader.excel import ExcelReader

    # openpyxl warns of styles and extensions, which do not bear on the values.
    with _refusing_damage(file), warnings.catch_warnings(action="ignore"):
        archive = _MeasuredArchive(data, file)
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.archive = archive
        reader.read()
    for sheet in reader.wb.worksheets:
        rows = sheet.iter_rows(1, limits.MAX_LINES, 1, limits.HEADER_WITHIN_COLUMNS, values_only=True)
        yield _as_texts(rows, file)


@contextmanager
def _refusing_damage(file: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook raises errors of a dozen kinds.
        raise Refusal(products.TABLE_UNREADABLE(file=file)) from error


def _as_texts(rows: Iterable[Sequence[object]], file: str) -> Iterator[Sequence[str]]:
    blank = None
    with _refusing_damage(file):
        for row in rows:
            # Each row that the file skips is one and the same tuple.
            if row is blank or not any(row):
                blank = row
                yield ()
            else:
                yield ["" if value is None else _as_text(value) for value in row]


def _as_text(value: object) -> str:
    """Excel shows 15 digits of a number, and the rest is noise."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


class _MeasuredArchive(ZipFile):
    def __init__(self, data: bytes, file: str) -> None:
        super().__init__(_with_few_parts(data, file))
        self._file, self._census = file, _Census(file)
        self._openings: Counter[str] = Counter()
        self._measured: set[str] = set()
        if sum(part.file_size for part in self.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise Refusal(products.TABLE_TOO_LARGE(file=file, limit_bytes=limits.MAX_UNPACKED_BYTES))
        # zipfile unpacks the other methods with no bound on memory, and no spreadsheet writes them.
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in self.infolist()):
            raise Refusal(products.TABLE_UNREADABLE(file=file))
        # Sheets go first, since openpyxl would open them only after its slow reading of the texts.
        sheets = [name for name in self.namelist() if name.startswith(_SHEETS)]
        # Counting bytes is ten times as quick as the census, and finds any real workbook that is too large.
        if sum(block.count(b"</c>") for name in sheets for block in self._blocks(name)) > limits.MAX_CELLS:
            raise Refusal(products.WORKBOOK_TOO_MANY_CELLS(file=file, limit=limits.MAX_CELLS))
        for name in sheets:
            self._measure(name)

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        self._openings[name] += 1
        if self._openings[name] > _MOST_OPENINGS:
            raise self._census.too_complex()
        self._measure(name)
        return super().open(name, *args, **kwargs)

    def _measure(self, name: str) -> None:
        if not name.startswith(_SHEETS) and self.getinfo(name).file_size > limits.MAX_PART_BYTES:
            raise Refusal(products.TABLE_TOO_LARGE(file=self._file, limit_bytes=limits.MAX_PART_BYTES))
        if name not in self._measured:
            self._measured.add(name)
            self._census.count(self._blocks(name))

    def _blocks(self, name: str) -> Iterator[bytes]:
        with super().open(name) as part:
            while block := part.read(_BLOCK_BYTES):
                yield block


def _with_few_parts(data: bytes, file: str) -> io.BytesIO:
    """Counts the marks of the zip's directory, since merely listing a huge one takes seconds."""
    if data.count(b"PK\x01\x02") > limits.MAX_PARTS:
        raise _Census(file).too_complex()
    return io.BytesIO(data)


class _Census:
    """Counts the XML elements of one workbook, and raises `Refusal` at the first limit that is passed."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._cells = self._rows = self._texts = self._contents = self._others = self._sheets = 0
        self._row_start = 0
        self._ended: set[str] = set()
        """The tags that have closed since the last row began."""

    def count(self, blocks: Iterable[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.EndElementHandler = self._ended.add
        parser.EntityDeclHandler = self._entity
        unchanged_bytes = 0
        # What is not XML costs openpyxl no more than it has cost here.
        with suppress(expat.ExpatError):
            for block in blocks:
                before = self._elements
                parser.Parse(block)
                unchanged_bytes = 0 if self._elements > before else unchanged_bytes + len(block)
                if unchanged_bytes > _LONGEST_CELL_BYTES:
                    raise Refusal(
                        products.TABLE_CELL_TOO_LONG(file=self._file, limit=limits.MAX_CELL_LETTERS)
                    )
                self._check()

    def too_complex(self) -> Refusal:
        return Refusal(products.WORKBOOK_TOO_COMPLEX(file=self._file))

    @property
    def _elements(self) -> int:
        return self._cells + self._rows + self._texts + self._contents + self._others

    def _element(self, name: str, attributes: Sized) -> None:
        if len(attributes) > _MOST_ATTRIBUTES:
            self._others += len(attributes) - _MOST_ATTRIBUTES
        if name in _CELL_CONTENT:
            self._contents += 1
        elif name == "c":
            self._cells += 1
            # openpyxl frees a cell only with its row.
            self._others += "row" in self._ended
        elif name == "row":
            self._check_width()
            self._rows += 1
            self._row_start = self._cells
            self._ended.clear()
        elif name == "si":
            self._texts += 1
        elif ":" in name:
            self._element(name.rpartition(":")[2], ())
        else:
            self._others += 1
            self._sheets += name == "sheet"

    def _entity(self, *_: object) -> None:
        raise Refusal(products.TABLE_UNREADABLE(file=self._file))

    def _check_width(self) -> None:
        if self._cells - self._row_start > limits.MAX_COLUMNS:
            raise Refusal(products.TABLE_TOO_WIDE(file=self._file, limit=limits.MAX_COLUMNS))

    def _check(self) -> None:
        self._check_width()
        if max(self._cells, self._texts) > limits.MAX_CELLS:
            raise Refusal(products.WORKBOOK_TOO_MANY_CELLS(file=self._file, limit=limits.MAX_CELLS))
        if self._rows > limits.MAX_WORKBOOK_ROWS:
            raise Refusal(products.TABLE_TOO_LONG(file=self._file, limit=limits.MAX_WORKBOOK_ROWS))
        loose_contents = max(0, self._contents - _MOST_ELEMENTS_A_CELL * (self._cells + self._texts))
        if self._others + loose_contents > limits.MAX_OTHER_ELEMENTS or self._sheets > limits.MAX_SHEETS:
            raise self.too_complex()
