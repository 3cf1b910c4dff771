"""Reads the gettext catalogues as they are, with no compile step."""

from functools import cache

from clipferry.bundle import bundled


@cache
def translations(language: str) -> dict[str, str]:
    """By English text. Thai has one plural form, so a plural is found by its singular."""
    files = sorted((bundled("i18n") / language).glob("*.po"))
    if not files:
        return {}
    from babel.messages.pofile import read_po

    found: dict[str, str] = {}
    for file in files:
        with file.open("rb") as stream:
            for entry in read_po(stream, locale=language):
                english = entry.id if isinstance(entry.id, str) else entry.id[0]
                found[english] = entry.string if isinstance(entry.string, str) else (entry.string or [""])[0]
    return found
