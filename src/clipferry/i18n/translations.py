"""Reads the gettext catalogues as they are, with no compile step.

Babel takes a tenth of a second over them, at every start. A test holds this reader to Babel's answer.
"""

import json
import re
from functools import cache

from clipferry.bundle import bundled

_STRINGS = r'((?:[ \t]*".*"[ \t]*\n)+)'
_ENTRY = re.compile(rf"^msgid{_STRINGS}(?:msgid_plural{_STRINGS})?msgstr(?:\[0\])?{_STRINGS}", re.MULTILINE)
_LINE_BREAK = re.compile(r'"[ \t]*\n[ \t]*"')


@cache
def translations(language: str) -> dict[str, str]:
    """By English text. Thai has one plural form, so a plural is found by its singular."""
    found: dict[str, str] = {}
    for file in sorted((bundled("i18n") / language).glob("*.po")):
        for english, _plural, translated in _ENTRY.findall(file.read_text("utf-8-sig") + "\n"):
            found[_text(english)] = _text(translated)
    # The empty text stands for a file's header.
    found.pop("", None)
    return found


def _text(strings: str) -> str:
    text = strings.strip()[1:-1]
    if "\n" in text:
        text = _LINE_BREAK.sub("", text)
    return json.loads(f'"{text}"', strict=False) if "\\" in text else text
