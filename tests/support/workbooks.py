"""Workbooks that no spreadsheet would write, part by part."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
HEADER = '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
ROW = '<row><c t="s"><v>2</v></c><c t="s"><v>2</v></c></row>'


def workbook(rows=ROW, text="x", *, sheets=1, sheet_at="worksheets/s.xml", parts=(), method=ZIP_DEFLATED):
    """A link export's headings and then `rows`, in which shared text 2 is `text`."""
    named = "".join(f'<sheet name="s{n}" sheetId="{n + 1}" r:id="a"/>' for n in range(sheets))
    texts = "".join(f"<si><t>{each}</t></si>" for each in ("Item Name", "Offer Link", text))
    content = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/></Types>',
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{_RELATION}"><sheets>{named}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_PACKAGE}/relationships">'
        f'<Relationship Id="a" Type="{_RELATION}/worksheet" Target="{sheet_at}"/></Relationships>',
        "xl/sharedStrings.xml": f"<sst {MAIN}>{texts}</sst>",
        f"xl/{sheet_at}": f"<worksheet {MAIN}><sheetData>{HEADER}{rows}</sheetData></worksheet>",
    } | dict(parts)
    with ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, part in content.items():
            archive.writestr(name, part)
    return packed.getvalue()
