"""Suggests a name for titles from a listing's, which is written for Shopee's search."""

import regex

from clipferry.domain.text.length import shorten, without_hidden

_COMFORTABLE = 32
"""Characters that take room. Words are added up to here."""
_ENOUGH = 12
"""A shorter start may be only the brand, so it takes the next word however long."""
_LONGEST = 60

_BRACKETED = regex.compile(
    r"【[^】]*】|\[[^\]]*\]|\([^)]*\)|（[^）]*）|〖[^〗]*〗|「[^」]*」|『[^』]*』|\{[^}]*\}"
)
_DECORATION = regex.compile(
    r"(?V1)[[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\p{Variation_Selector}\p{Cf}"
    r"\u20e3★☆✦✧✿❀♡◆◇●○►✓【】〖〗「」『』\[\]]--[™®©]]|[!！]+|(?<!\S)\*+|\*+(?!\S)|(?<!\S)#\S+"
)
_SALES_TALK = regex.compile(
    r"""(?<!\S)(?:(?:สินค้า|มีของ)?พร้อมส่ง(?:จากไทย|ในไทย|ทันที)?|(?:จัด)?ส่ง(?:ไว|เร็ว|ด่วน|ฟรี|จากไทย|ในไทย|ทุกวัน)
    |(?:ของ)?แท้\ ?100\ ?%|ของแท้|(?:ราคา)?ถูก(?:ที่สุด|สุด|มาก)|ราคา(?:ถูก|ส่ง|พิเศษ|โรงงาน)|ขายดี(?:ที่สุด)?
    |(?:สินค้า|มา)?ใหม่(?:ล่าสุด)?|ลดราคา|ลดแรง|ลด\ ?\d+\ ?%|โปรโมชั่น|(?:มี)?เก็บ(?:เงิน)?ปลายทาง
    |(?:ซื้อ\ ?)?\d\ ?แถม\ ?\d|ready\ stock|in\ stock|free\ shipping|fast\ (?:shipping|delivery)
    |(?:hot|flash)\ sale|best\ ?seller|new\ arrival|100%\ (?:original|authentic)|cod)+(?![^\s,|/])
    |(?<!\S)พร้อมส่ง""",
    regex.IGNORECASE | regex.VERBOSE,
)
_LIST_SEPARATOR = regex.compile(r"[|｜•，、]|,(?!\d{3})|\s[-–—/]\s")
_DANGLING = regex.compile(r"(?i)(?:\s(?:สำหรับ|พร้อม|และ|แบบ|รุ่น|ขนาด|ความจุ|สี|for|with|and|of|in|[&+]))+$")
_EDGES = " -–—:/.,+~"
_SPACING = regex.compile(r"\P{M}")
_THAI_START = regex.compile(r"\p{Thai}{5}")


def suggest_short_name(name: str) -> str:
    """The name without tags, emoji, sales talk and keyword lists. Empty where that changes nothing."""
    text = without_hidden(name)
    # Some listings have nothing outside their brackets.
    phrase = _first_phrase(_BRACKETED.sub(" ", text)) or _first_phrase(text)
    short = shorten(_DANGLING.sub("", _leading_words(phrase)).strip(_EDGES), _LONGEST)
    return "" if short == name else short


def _first_phrase(text: str) -> str:
    plain = _SALES_TALK.sub(" ", _DECORATION.sub(" ", text))
    return next(filter(None, (part.strip(_EDGES) for part in _LIST_SEPARATOR.split(plain))), "")


def _leading_words(phrase: str) -> str:
    words = phrase.split()
    kept: list[str] = []
    for word in words:
        is_full = _width(kept) >= _ENOUGH and _width([*kept, word]) > _COMFORTABLE
        if is_full or _repeats(word, kept):
            # A figure means nothing without the unit that was cut off.
            return " ".join(kept[:-1] if is_full and kept[1:] and kept[-1].isdigit() else kept)
        kept.append(word)
    return " ".join(kept)


def _repeats(word: str, earlier: list[str]) -> bool:
    """A keyword list names the thing again and again: พัดลมพกพา พัดลมมือถือ พัดลมมินิ."""
    start = _THAI_START.match(word)
    return start is not None and any(each.startswith(start[0]) for each in earlier)


def _width(words: list[str]) -> int:
    return len(_SPACING.findall(" ".join(words)))
