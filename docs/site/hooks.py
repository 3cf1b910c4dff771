"""Fits the pages that F1 shows to MkDocs, without changing their files."""

import unicodedata
from pathlib import Path

from mkdocs.structure.files import File

_HERE = Path(__file__).resolve().parent
_RESOURCES = _HERE.parent.parent / "resources"
_LANGUAGES = {"th": "ภาษาไทย", "en": "English"}
_TO_THE_START = (
    '<!doctype html><meta http-equiv="refresh" content="0; url=start.html"><title>Clipferry</title>'
)


def on_config(config):
    config.mdx_configs["toc"] = {"slugify": _anchor_of}


def on_files(files, config):
    fonts = _RESOURCES / "fonts"
    assets = [_HERE / "manual.css", _HERE / "thai-search.js", _RESOURCES / "icon.svg", fonts / "OFL.txt"]
    assets += [fonts / f"Sarabun-{weight}.ttf" for weight in ("Regular", "SemiBold")]
    pictures = (_HERE.parent / "manual" / "images").glob(f"*-{config.theme['language']}.png")
    for folder, sources in (("assets", assets), ("images", pictures)):
        for source in sources:
            files.append(File.generated(config, f"{folder}/{source.name}", abs_src_path=str(source)))
    files.append(File.generated(config, "index.html", content=_TO_THE_START))


def on_page_markdown(markdown, **_):
    return markdown.replace("](../images/", "](images/")


def on_page_context(context, page, config, **_):
    """The switch leads to the same page in the other language."""
    config.extra["alternate"] = [
        {"name": name, "lang": language, "link": f"../{language}/{page.url}"}
        for language, name in _LANGUAGES.items()
    ]


def _anchor_of(heading, separator):
    """As GitHub and Help make it. The usual one drops Thai vowels and tone marks."""
    kept = (each for each in heading.lower() if unicodedata.category(each)[0] in "LMN" or each in "_ -")
    return "".join(kept).replace(" ", separator)
