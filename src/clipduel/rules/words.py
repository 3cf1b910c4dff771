"""Text as searches compare it. Thai has no spaces, so a keyword matches anywhere in a word."""

import re
import unicodedata

_MOST_KEYWORDS = 8
# Latin accents, Arabic vowel marks, hamza and tatweel, and invisible marks.
# Thai marks change a word, so they stay.
_IGNORED = re.compile("[\u0300-\u036f\u064b-\u065f\u0670\u0640\u200b-\u200f\u2060\ufeff]")
_SAME_LETTERS = str.maketrans("ىةٱیک٠١٢٣٤٥٦٧٨٩๐๑๒๓๔๕๖๗๘๙", "يهايك" + "0123456789" * 2)
_THAI_TONE_INSIDE_AM = re.compile("\u0e4d([\u0e48-\u0e4b])\u0e32")


def folded(*texts: str) -> str:
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", " ".join(texts)).casefold())
    plain = _THAI_TONE_INSIDE_AM.sub("\\1\u0e4d\u0e32", plain)
    return " ".join(plain.translate(_SAME_LETTERS).replace("เเ", "แ").split())


def keywords(query: str) -> list[str]:
    return list(dict.fromkeys(folded(query).split()))[:_MOST_KEYWORDS]


def fragments(text: str) -> frozenset[str]:
    """Runs of three letters, by which two texts in any script can be compared."""
    return frozenset(word[at : at + 3] for word in text.split() for at in range(len(word) - 2))
