"""Writes every message and its mend into the manual's troubleshooting pages.

Run it with the project's Python after changing a problem or its Thai. What stands before the first
area's heading is written by hand, and is kept.
"""

import re
from pathlib import Path
from string import Formatter

from clipferry.domain.problems import ProblemKind, catalog
from clipferry.i18n.translations import translations

MANUAL = Path(__file__).resolve().parent.parent / "docs" / "manual"
LANGUAGES = ("en", "th")
"""Each pair of words below is in this order."""

COLUMNS = ("| The message | What to do |", "| ข้อความที่เห็น | วิธีแก้ |")
AREAS = {
    "accounts": ("Signing in", "การลงชื่อเข้าใช้"),
    "checkup": ("The check-up", "การตรวจความพร้อม"),
    "trial_upload": ("The trial upload", "การทดสอบอัปโหลด"),
    "files": ("Clips, pictures and captions", "ไฟล์คลิป ภาพปก และคำบรรยาย"),
    "configs": ("Folders and config.json", "โฟลเดอร์และ config.json"),
    "plans": ("Before the upload", "ก่อนอัปโหลด"),
    "requeue": ("Adding a clip again", "การเพิ่มคลิปเดิมอีกครั้ง"),
    "uploads": ("During the upload", "ระหว่างอัปโหลด"),
    "steps": ("After the upload", "หลังอัปโหลด"),
    "queue": ("The queue", "คิว"),
    "schedules": ("Publish times", "เวลาเผยแพร่"),
    "clock": ("A wrong clock", "เมื่อนาฬิกาไม่ตรง"),
    "edits": ("Editing clips", "การแก้ไขคลิป"),
    "products": ("Products and Shopee links", "สินค้าและลิงก์ Shopee"),
    "link_page": ("The page of links", "หน้ารวมลิงก์"),
    "watching": ("Watched folders", "โฟลเดอร์อัปโหลดอัตโนมัติ"),
    "templates": ("Templates", "เทมเพลต"),
    "reports": ("Reports", "รายงาน"),
    "earnings": ("Earnings", "รายได้"),
    "data": ("Settings, backups and this computer", "การตั้งค่า ข้อมูลสำรอง และคอมพิวเตอร์เครื่องนี้"),
    "recovery": ("A new computer", "การย้ายไปเครื่องใหม่"),
    "team": ("Teams and roles", "ทีมและบทบาท"),
    "server": ("A team's server", "เซิร์ฟเวอร์ของทีม"),
    "machines": ("A team's computers and shared drives", "เครื่องในทีมและไดรฟ์ส่วนกลาง"),
    "desktop": ("Start at login and the support file", "การเปิดพร้อมเครื่อง และไฟล์สำหรับขอความช่วยเหลือ"),
    "updates": ("Updates and crashes", "การอัปเดต และเมื่อโปรแกรมปิดตัวเอง"),
    "automation": ("Webhooks and the HTTP API", "เว็บฮุกและ HTTP API"),
    "branding": ("The branding file", "ไฟล์แบรนด์"),
}
FEATURES = {
    "accounts": "",
    "checkup": "accounts",
    "queue": "queueing",
    "edits": "editing",
    "automation": "webhooks",
}
"""The feature whose problems an area lists, where its name is another."""
BLANKS = {
    "file|clips": ("file", "ชื่อไฟล์"),
    "folder": ("folder", "ชื่อโฟลเดอร์"),
    "path": ("file or folder", "ไฟล์หรือโฟลเดอร์"),
    "channel": ("channel", "ชื่อช่อง"),
    "title": ("title", "ชื่อคลิป"),
    "key": ("key", "ชื่อคีย์"),
    "value": ("value", "ค่า"),
    "link": ("link", "ลิงก์"),
    "reason|error": ("reason", "สาเหตุ"),
    "name|drive|playlist|category|column|variable|suggestion": ("name", "ชื่อ"),
    "row|line|status|number": ("number", "เลข"),
    "limit|count|length|tries|minutes|titles|megapixels": ("number", "จำนวน"),
    ".*_at": ("time", "วันเวลา"),
    ".*_bytes": ("size", "ขนาด"),
}
"""What is shown for a value, by a pattern of its name. Any other is shown as dots."""

_MARKDOWN = re.compile(r"[\\`*\[\]<|]|(?<!\w)_|_(?!\w)")


def page_file(language: str) -> Path:
    return MANUAL / language / "troubleshooting.md"


def fresh_page(language: str) -> str:
    side = LANGUAGES.index(language)
    headings = {area: f"\n## {titles[side]}\n" for area, titles in AREAS.items()}
    opening = page_file(language).read_text(encoding="utf-8").partition(headings["accounts"])[0]
    tables = (f"{heading}\n{_table(area, language)}\n" for area, heading in headings.items())
    return opening + "".join(tables)


def kinds_of(area: str) -> list[ProblemKind]:
    modules = (f"clipferry.domain.problems.{area}", f"clipferry.features.{FEATURES.get(area, area)}.problems")
    found = (
        kind for module in catalog.MODULES if module.__name__ in modules for kind in vars(module).values()
    )
    return [kind for kind in found if isinstance(kind, ProblemKind)]


def readable(english: str, language: str) -> str:
    text = english and translations(language).gettext(english)
    return "".join(
        _MARKDOWN.sub(r"\\\g<0>", words) + (_blank(name, language) if name else "")
        for words, name, _, _ in Formatter().parse(text)
    )


def _table(area: str, language: str) -> str:
    rows = (
        f"| {readable(kind.cause, language)} | {readable(kind.fix, language)} |" for kind in kinds_of(area)
    )
    return "\n".join([COLUMNS[LANGUAGES.index(language)], "|---|---|", *dict.fromkeys(rows)])


def _blank(name: str, language: str) -> str:
    words = next((words for pattern, words in BLANKS.items() if re.fullmatch(pattern, name)), None)
    return f"‹{words[LANGUAGES.index(language)]}›" if words else "…"


if __name__ == "__main__":
    for each in LANGUAGES:
        page_file(each).write_text(fresh_page(each), encoding="utf-8", newline="\n")
