"""Turns a text file's bytes into text, whichever way it was saved.

charset-normalizer is not used: it takes many short Thai files for Western ones.
"""

import codecs
import re

# UTF-32's mark begins with UTF-16's, so it is looked for first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_THAI_IN_UTF8 = re.compile(rb"(?:\xe0[\xb8\xb9][\x80-\xbf]){3}")
_THAI_WORD_IN_874 = re.compile(rb"(?<![A-Za-z])[\xa1-\xce\xe0-\xe4][\xa1-\xee]|[\xa1-\xee]{3}")
_ACCENT_IN_1252 = re.compile(rb"[A-Za-z][\xc0-\xde\xe0-\xff]|[\xc0-\xde\xe0-\xff][a-z]")


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32 and Windows' "ANSI", Thai or Western. Lines end in a line feed.

    Raises `UnicodeDecodeError` for damaged text, which is never passed on as garble.
    """
    text = data.decode(_encoding_of(data))
    return text.lstrip("\ufeff").rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:1024].rstrip(b"\0")
    if head.count(0) > len(head) // 16:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        if not _THAI_IN_UTF8.search(data):
            is_western = _ACCENT_IN_1252.search(data) and not _THAI_WORD_IN_874.search(data)
            return "cp1252" if is_western else "cp874"
    return "utf-8"
