"""Normalises text and queries for search. Thai has no spaces, so a keyword matches anywhere in a word."""

import re
import unicodedata

import regex

_MOST_KEYWORDS = 8
# Latin accents, Arabic vowel marks, hamza and tatweel, and invisible marks.
# Thai marks change a word, so they stay.
_IGNORED = re.compile("[\u0300-\u036f\u064b-\u065f\u0670\u0640\u200b-\u200f\u2060\ufeff]")
_SAME_LETTERS = str.maketrans("ىةٱیک٠١٢٣٤٥٦٧٨٩๐๑๒๓๔๕๖๗๘๙", "يهايك" + "0123456789" * 2)
_THAI_TONE_INSIDE_AM = re.compile("\u0e4d([\u0e48-\u0e4b])\u0e32")
# An underscore is part of a user name.
_PUNCTUATION = regex.compile(r"[^\P{P}_]")
_ARABIC_ARTICLE = re.compile("^(?:[وفبك]?ال|لل)(?=..)")
CATEGORY_NAMES = {
    "products": ("منتجات", "สินค้า"),
    "debate": ("مناظرة", "โต้วาที"),
    "talent": ("مواهب", "ความสามารถพิเศษ"),
    "music": ("موسيقى", "ดนตรี"),
    "cooking": ("طبخ", "ทำอาหาร"),
    "games": ("ألعاب", "เกม"),
    "sport": ("رياضة", "กีฬา"),
    "learning": ("تعلّم", "ความรู้"),
    "other": ("أخرى", "อื่น ๆ"),
}
"""In Arabic and Thai, as the pages show them. A test keeps the two alike."""


def folded(*texts: str) -> str:
    """The texts as one, without case, accents or variant letters."""
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", " ".join(texts)).casefold())
    plain = _THAI_TONE_INSIDE_AM.sub("\\1\u0e4d\u0e32", plain)
    return " ".join(plain.translate(_SAME_LETTERS).replace("เเ", "แ").split())


def keywords(query: str) -> list[str]:
    """The query's words without punctuation, unless punctuation is all that it has."""
    plain = folded(query)
    return list(dict.fromkeys(_PUNCTUATION.sub(" ", plain).split() or plain.split()))[:_MOST_KEYWORDS]


def stem(keyword: str) -> str:
    """Without Arabic's definite article, so that the word is found with it or without."""
    return _ARABIC_ARTICLE.sub("", keyword)


def categories_named(keyword: str) -> list[str]:
    """The categories whose Arabic or Thai name is this keyword. Search text holds the English one."""
    spellings = {keyword, stem(keyword)}
    return [key for key, names in CATEGORY_NAMES.items() if spellings.intersection(folded(*names).split())]


def trigrams(text: str) -> frozenset[str]:
    """Runs of three letters, by which two texts in any script can be compared."""
    return frozenset(word[at : at + 3] for word in text.split() for at in range(len(word) - 2))
