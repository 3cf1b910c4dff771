"""Reads the text that Shopee's Share button copies, one or many in a row.

Its wording changes, so only the link and the price are looked for. What remains is offered as the name.
"""

import re
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from clipferry.domain.clips.product_form import PastedProduct
from clipferry.domain.problems import Refusal, products
from clipferry.domain.text.length import shorten, without_hidden
from clipferry.domain.text.short_name import suggest_short_name
from clipferry.intake.link_export import MAX_PRODUCTS, canonical_price
from clipferry.intake.values import clean, parse_link
from clipferry.intake.values.text import visible

MAX_CHARACTERS = 2_000_000
_LONGEST_SENTENCE = 1_000
_LONGEST_NAME = 255

# Only a product's own address holds Thai. Any other link ends where a Thai word touches it.
_LINK = re.compile(
    r"""(?:https?://|(?<![a-z0-9./@-]))(?:www\.)?shopee\.co\.th/[^\s<>"“”/]{1,1500}?-i\.\d+\.\d+(?:\?{rest}*)?
    |(?:https?://|(?<![a-z0-9./@-])(?=(?:(?:s\.|www\.)?shopee\.co\.th|shope\.ee|(?:th\.)?shp\.ee)/)){rest}+
    """.replace("{rest}", r"(?:(?!(?<![=/])https?://)[!#-;=?-~])"),
    re.IGNORECASE | re.VERBOSE,
)
_AFTER_LINK = ".,;:!?)]}'*"
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")

_FIGURE = r"\d(?:[\d,.]{0,12}\d)?(?: ?(?:พัน|หมื่น|แสน|ล้าน)|k\b)?"
_TO = r" ?(?:[-–~]|ถึง) ?"
_PRICE = re.compile(
    rf"""(?P<label>(?:ใน|ลด)?ราคา(?:เพียง|แค่|พิเศษ)?|(?:ลด)?เหลือ(?:เพียง|แค่)?|เพียง|แค่|\b(?:for|at|price|only)\b)?
    [: ]{{0,3}}(?P<price>(?:เริ่มต้น ?)?(?:
    (?:฿|\bTHB) ?{_FIGURE}(?:{_TO}(?:฿|THB) ?{_FIGURE}|[-–~]{_FIGURE})?(?: ?บาท|\.-)?
    |(?<![\d,.]){_FIGURE}(?:{_TO}{_FIGURE})? ?(?:บาท|฿(?! ?\d)|baht\b|THB\b|\.-)
    |(?:(?<=ราคา)|(?<=ราคา )|(?<=ราคา: )){_FIGURE}(?:{_TO}{_FIGURE})?(?=\s|$)(?! ?%)
    ))(?: ?(?:เท่านั้น|only\b))?""".replace("\n    ", ""),
    re.IGNORECASE,
)
_NOT_THE_PRICE = re.compile(r"(?:ลด(?:เพิ่ม|ทันที|สูงสุด)?|ขั้นต่ำ|ครบ|ปกติ|จาก|ค่าส่ง|คืน|save|was) ?$", re.IGNORECASE)
_INVITATION = r"(?:ลอง(?:เข้ามา)?ดู(?:สินค้า|สิ(?![^\s!]))?|ดูสิ(?![^\s!])|ชื่อสินค้า ?:|check (?:this )?out\b)"
_OPENING = re.compile(rf"^(?:\d{{1,3}}[.)] |[-•*] )?{_INVITATION}?", re.IGNORECASE)
_OPENING_LINE = re.compile(rf"(?<!\S){_INVITATION}", re.IGNORECASE)
_CLOSING = re.compile(
    r"""(?:(?:สั่ง)?(?:ซื้อ|ช้อป)(?:ได้|เลย)*\ ?(?:ที่|ใน|บน)|(?<!\S)(?:ที่|ใน|บน))\ ?(?:แอป)?\ ?(?:Shopee|ช้อปปี้)
    (?:\ ?(?:ตอนนี้|เลย))*
    |\b(?:(?:get|buy|find)\ it\ )?on\ Shopee(?:\ now)?
    |(?:ลดราคา|ลด)\ ?\d+\ ?%\W*$|\bat\ \d+%\ off
    |(?<!\S)(?:พิกัด|สั่งซื้อ|ซื้อเลย|ลิงก์|link)(?:สินค้า|ได้|เลย|ที่นี่|ที่)*\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_EDGES = " .,:;!-–—|(<>👉"
_NAME_IN_ADDRESS = re.compile(r"/([^/]+)-i\.\d+\.\d+")


def has_link(text: str) -> bool:
    return _LINK.search(text[:MAX_CHARACTERS]) is not None


def read_share_text(text: str, limit: int = MAX_PRODUCTS) -> list[PastedProduct]:
    """A product for each link, in order, repeats included. Raises `Refusal` past a limit."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(products.PASTE_TOO_LONG(limit=MAX_CHARACTERS))
    links, gaps = _split(without_hidden(clean(text)))
    if len(links) > limit:
        raise Refusal(products.PASTE_TOO_MANY_LINKS(limit=limit))
    return [_product(link, *words) for link, words in zip(links, _words_around(gaps), strict=True)]


def _split(text: str) -> tuple[list[str], list[str]]:
    """The links, and the text before, between and after them."""
    links, gaps, end = [], [], 0
    for found in _LINK.finditer(text):
        with suppress(ValueError):
            links.append(parse_link(found[0].rstrip(_AFTER_LINK)))
            gaps.append(text[end : found.start()])
            end = found.end()
    return links, [*gaps, text[end:]]


def _words_around(gaps: list[str]) -> list[tuple[str, str]]:
    """For each link, its own text before it and after it."""
    if not gaps[1:]:
        return []
    first, *between, last = gaps
    if not first.strip() and last.strip():
        return [("", after) for after in gaps[1:]]
    befores, afters = [first], []
    for gap in between:
        *earlier, paragraph = _BLANK_LINE.split(gap)
        if earlier and paragraph.strip() and not _BLANK_LINE.search(befores[-1].strip()):
            after, before = "\n".join(earlier), paragraph
        else:
            after, before = gap.split("\n", 1) if "\n" in gap else ("", gap)
        afters.append(after)
        befores.append(before)
    return list(zip(befores, [*afters, last], strict=True))


def _product(link: str, before: str, after: str) -> PastedProduct:
    name, price = _name_and_price(before.strip()[-_LONGEST_SENTENCE:])
    later_name, later_price = _name_and_price(after.strip()[:_LONGEST_SENTENCE])
    name = shorten(name or later_name or _name_in_address(link), _LONGEST_NAME)
    return PastedProduct(
        name=name, short_name=suggest_short_name(name), price=price or later_price, link=link
    )


def _name_and_price(text: str) -> tuple[str, str]:
    # A name may quote a figure too, so the one that is called a price wins, and then the last.
    figures = [each for each in _PRICE.finditer(text) if not _is_other_amount(each)]
    found = max(figures, key=lambda each: (bool(each["label"]), each.start()), default=None)
    if found:
        text = f"{text[: found.start()]}\n{text[found.end() :]}"
    # A greeting or a heading may stand above the sentence.
    if opening := _OPENING_LINE.search(text):
        text = text[opening.start() :]
    names = (_CLOSING.sub("\n", _OPENING.sub("", visible(line))).split("\n")[0] for line in text.split("\n"))
    return next((name.strip(_EDGES) for name in names if any(map(str.isalpha, name))), ""), _figure(found)


def _is_other_amount(figure: re.Match[str]) -> bool:
    """Such as a voucher's worth, or the price before the discount."""
    return not figure["label"] and _NOT_THE_PRICE.search(figure.string, 0, figure.start("price")) is not None


def _figure(found: re.Match[str] | None) -> str:
    """With no currency, since the text that it goes into names its own."""
    bare = re.sub(r"(?i)฿|บาท|baht|thb|\.-", "", found["price"]) if found else ""
    return canonical_price(re.sub(rf" *{_TO} *", "-", bare).strip())


def _name_in_address(link: str) -> str:
    found = _NAME_IN_ADDRESS.match(unquote(urlsplit(link).path))
    return visible(found[1].replace("-", " ")) if found else ""
