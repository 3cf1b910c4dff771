"""Loads a language's gettext catalogue.

Babel is slow to read the .po files, so they are compiled to one .mo file beside them whenever they change.
"""

import io
import struct
import zlib
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from clipferry.bundle import bundled


@cache
def translations(language: str) -> NullTranslations:
    folder = bundled("i18n") / language
    return load_catalogue(folder) if folder.is_dir() else NullTranslations()


def load_catalogue(folder: Path) -> GNUTranslations:
    """Compiles the folder's .po files, unless `messages.mo` is up to date."""
    sources = [file.read_bytes() for file in sorted(folder.glob("*.po"))]
    checksum, compiled = str(zlib.crc32(b"".join(sources))), folder / "messages.mo"
    with suppress(OSError, ValueError, struct.error), compiled.open("rb") as file:
        catalogue = GNUTranslations(file)
        if catalogue.info().get("project-id-version") == f"Clipferry {checksum}":
            return catalogue
    content = _compile(sources, folder.name, checksum)
    # A read-only installation compiles at each start.
    with suppress(OSError):
        compiled.write_bytes(content)
    return GNUTranslations(io.BytesIO(content))


def _compile(sources: list[bytes], language: str, version: str) -> bytes:
    from babel.messages import Catalog, mofile, pofile

    merged = Catalog(language, project="Clipferry", version=version, fuzzy=False)
    for source in sources:
        for message in pofile.read_po(io.StringIO(source.decode("utf-8-sig")), language):
            if message.id:
                merged[message.id] = message
    output = io.BytesIO()
    mofile.write_mo(output, merged)
    return output.getvalue()
