"""How much a CSV or XLSX table may hold. docs/files.md states the same figures."""

MAX_BYTES = 30 * 1024**2
MAX_ROWS = 100_000
MAX_LINE_LETTERS = 1_000_000
MAX_LETTERS = 30_000_000
"""In the columns that are read. A workbook can name one long text from every cell."""
MAX_CELLS = 2_000_000
"""Of a workbook, or of the lines of CSV that have a stray quote. Both are slow to read."""

# Excel's own.
MAX_LINES = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LETTERS = 32_767

HEADER_WITHIN_ROWS = 50
HEADER_WITHIN_COLUMNS = 200

# Of a workbook alone.
MAX_UNPACKED_BYTES = 200 * 1024**2
MAX_WORKBOOK_ROWS = 250_000
MAX_PART_BYTES = 64 * 1024**2
"""Of any part but a sheet, such as the texts, which are all held at once."""
MAX_SHEETS = 200
MAX_PARTS = 25_000
MAX_OTHER_ELEMENTS = 200_000
"""Styles, links, merged ranges and the like, which openpyxl keeps in memory."""
