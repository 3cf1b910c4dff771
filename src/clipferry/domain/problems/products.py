"""What can go wrong while products are made, imported and given their clips."""

from clipferry.domain.problems import error, warning

TABLE_TOO_LARGE = error(
    "table_too_large", "{file} holds more than {limit_bytes}.", "Split it into smaller files."
)
TABLE_TOO_LONG = error("table_too_long", "{file} has more than {limit} rows.", "Split it into smaller files.")
TABLE_TOO_WIDE = error(
    "table_too_wide", "{file} has more than {limit} columns.", "Delete the columns that you do not need."
)
TABLE_LINE_TOO_LONG = error(
    "table_line_too_long",
    "{file} has a line of more than {limit} characters.",
    "Check that it is the right file, or download it again.",
)
TABLE_CELL_TOO_LONG = error(
    "table_cell_too_long",
    "{file} has a cell of more than {limit} characters.",
    "Shorten that cell, or download the file again.",
)
TABLE_TOO_MUCH_TEXT = error(
    "table_too_much_text", "{file} holds more than {limit} characters.", "Split it into smaller files."
)
WORKBOOK_TOO_MANY_CELLS = error(
    "workbook_too_many_cells",
    "{file} has more than {limit} cells.",
    "Save the one sheet from Excel as CSV UTF-8.",
)
WORKBOOK_TOO_COMPLEX = error(
    "workbook_too_complex",
    "{file} has too many sheets, styles, links or pictures.",
    "Save the one sheet from Excel as CSV UTF-8.",
)
TABLE_UNREADABLE = error(
    "table_unreadable",
    "{file} cannot be read as a table.",
    "Download it again, or save it from Excel as XLSX or CSV UTF-8, with no password.",
)
TABLE_WITHOUT_HEADER = error(
    "table_without_header",
    "{file} has no row of headings with {columns}.",
    "Check that it is the right file, and that its headings are as Shopee wrote them.",
)
TABLE_WITHOUT_PRODUCTS = error(
    "table_without_products", "{file} has headings, but no products.", "Tick some products, and export again."
)

ROW_MISALIGNED = error(
    "row_misaligned",
    "Row {row} of {file} has more cells than there are headings, so it is left out.",
    "Look for a stray comma or quote in that row, and import the file again.",
)
ROW_WITHOUT_NAME = error(
    "row_without_name",
    "Row {row} of {file} has no product name, so it is left out.",
    "Fill it in, and import the file again.",
)
ROW_WITHOUT_LINK = error(
    "row_without_link",
    "Row {row} of {file} has no link, so it is left out.",
    "Fill it in, and import the file again.",
)
ROW_BAD_LINK = error(
    "row_bad_link",
    "Row {row} of {file} has “{value}”, which is not a link, so it is left out.",
    "Paste the whole link there, and import the file again.",
)
ROW_BAD_PRICE = warning(
    "row_bad_price",
    "Row {row} of {file} has “{value}”, which is not a clear price, so that price is not used.",
    "Write the price in baht, such as 199, 1,290.50 or 459-899.",
)
ROW_WITHOUT_OFFER = warning(
    "row_without_offer",
    "Row {row} of {file} has no offer link, and the plain product link earns nothing by itself.",
    "Export the links again, or set your affiliate id in Settings.",
)
ROW_LOST_LETTERS = warning(
    "row_lost_letters",
    "Row {row} of {file} has “{value}”: its letters were lost when the file was saved.",
    "Import the file as Shopee gave it, or save it as XLSX or CSV UTF-8.",
)

PASTE_TOO_LONG = error(
    "paste_too_long", "The pasted text has more than {limit} characters.", "Paste it in smaller parts."
)
PASTE_TOO_MANY_LINKS = error(
    "paste_too_many_links", "The pasted text has more than {limit} links.", "Paste it in smaller parts."
)
