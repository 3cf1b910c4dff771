"""Finding and ordering text as a Thai reader would, however it was typed.

The database stores what these functions return, so a change here needs a migration that writes it anew.
"""

import re
import unicodedata

import regex

_TONES = "\u0e48-\u0e4b"
_UNSEEN = regex.compile(r"[\p{Cf}\p{Cs}\p{Cc}\ufe0e\ufe0f]+(?<!\s)")
_DOUBLED_MARK = re.compile("([\u0e31\u0e34-\u0e3a\u0e47-\u0e4e])\\1+")
_TONE_BEFORE_VOWEL = re.compile(f"([{_TONES}\u0e4c])([\u0e31\u0e34-\u0e3a])")
_SPLIT_AM = re.compile(f"\u0e4d([{_TONES}]?)\u0e32([{_TONES}]?)")
_THAI_DIGIT = re.compile("[๐-๙]")

_LEADING_VOWEL = re.compile("([เแโใไ])([ก-ฮ])")
_SECOND_RANK = re.compile("[\u0e47-\u0e4c]")
_NOT_SORTED = regex.compile(r"[^\p{L}\p{N}\u0e31-\u0e4e ]+")
_NUMBER = re.compile("0*([0-9]{1,9})")

_NOT_THAI_OR_ASCII = re.compile("[^\0-\x7f\u0e01-\u0e3a\u0e3f-\u0e5b]")
_DIGITS_AS_CONTROLS = str.maketrans("0123456789abcdef", "".join(map(chr, range(0x10, 0x20))))


def folded(text: str) -> str:
    """The same for all spellings that look alike: ํา and ำ, เเ and แ, marks in any order, either case."""
    text = _UNSEEN.sub("", " ".join(text.split()))
    text = _DOUBLED_MARK.sub(r"\1", unicodedata.normalize("NFKC", text).casefold())
    text = _SPLIT_AM.sub("\\1\\2\u0e33", _TONE_BEFORE_VOWEL.sub(r"\2\1", text))
    text = _THAI_DIGIT.sub(lambda digit: str(int(digit[0])), text)
    return " ".join(text.replace("เเ", "แ").split())


def packed(text: str) -> bytes:
    """Folded text at one byte for a Thai letter, where UTF-8 takes three. What it contains stays the same.

    A letter of another script becomes its number, in control characters, which folded text never has.
    """

    def escape(letter: re.Match[str]) -> str:
        return "\x7f" + f"{ord(letter[0]):06x}".translate(_DIGITS_AS_CONTROLS)

    return _NOT_THAI_OR_ASCII.sub(escape, text).encode("cp874")


def sort_key(text: str) -> bytes:
    """Dictionary order: a consonant counts before its leading vowel, and tones only break ties.

    Numbers go by their value, and emoji and punctuation are passed over.
    """
    words = " ".join(_NOT_SORTED.sub("", unicodedata.normalize("NFD", folded(text))).split())
    words = _NUMBER.sub(lambda number: f"{len(number[1])}{number[1]}", _LEADING_VOWEL.sub(r"\2\1", words))
    # A mark that comes later in the word sorts first, as in the Royal Institute's dictionary.
    marks = (bytes((max(0, 255 - mark.start()), ord(mark[0]) % 256)) for mark in _SECOND_RANK.finditer(words))
    return _SECOND_RANK.sub("", words).encode("cp874", "backslashreplace") + b"\0" + b"".join(marks)
