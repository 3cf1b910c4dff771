"""Values that are one of a few, in English or Thai."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.fields import ClipField
from clipferry.domain.clips.metadata import PLAYLIST_TITLE_LIMIT, Privacy
from clipferry.domain.clips.product import Playlist
from clipferry.domain.text.languages import language_code
from clipferry.domain.text.length import utf16_length, without_hidden
from clipferry.intake.values.text import one_line, plain, squashed

T = TypeVar("T")

_BOOLEANS = {True: "true|yes|y|on|1|1.0|ใช่|จริง|เปิด", False: "false|no|n|off|0|0.0|ไม่|ไม่ใช่|เท็จ|ปิด"}
_PRIVACIES = {
    Privacy.PUBLIC: "public|สาธารณะ",
    Privacy.UNLISTED: "unlisted|ไม่เป็นสาธารณะ|ไม่สาธารณะ|ไม่แสดงในรายการ",
    Privacy.PRIVATE: "private|ส่วนตัว",
}
_KINDS = {Kind.VIDEO: "video|videos|วิดีโอ|คลิปยาว", Kind.SHORT: "short|shorts|วิดีโอสั้น|คลิปสั้น"}
_LANGUAGES = {"th": "thai|tha|ไทย|ภาษาไทย", "en": "english|eng|อังกฤษ|ภาษาอังกฤษ"}

# A name in capitals, such as PLAYSTATION5-GAMES, must not pass for an id.
_PLAYLIST_ID = re.compile(r"PL(?:[0-9A-F]{16}|[\w-]{32}|(?=.*[a-z])(?=.*\d)[\w-]{11,})", re.ASCII)
_PLAYLIST_LINK = re.compile(r"\S*youtube\.com/\S*[?&]list=([\w-]+)\S*", re.ASCII)


def parse_boolean(text: str) -> bool:
    return _one_of(_BOOLEANS, text)


def parse_privacy(text: str) -> Privacy:
    return _one_of(_PRIVACIES, text)


def parse_kind(text: str) -> Kind:
    return _one_of(_KINDS, text)


def parse_choice(field: ClipField, text: str) -> Any:
    """The value of the choice that is given by its value, its label or another of its spellings."""
    spellings = {
        value: f"{value}|{value}.0|{label}|{label.replace('&', 'and')}|{others}".rstrip("|")
        for value, (label, others) in field.choices.items()
    }
    return _one_of(spellings, text)


def parse_language(text: str) -> str:
    return language_code(plain(text)) or _one_of(_LANGUAGES, text)


def parse_playlist(text: str) -> Playlist:
    """A playlist's name, id or link."""
    name = one_line(without_hidden(text))
    if not name or utf16_length(name) > PLAYLIST_TITLE_LIMIT:
        raise ValueError("a playlist's name has 1 to 150 characters")
    if link := _PLAYLIST_LINK.fullmatch(name):
        return Playlist(id=link[1])
    if _PLAYLIST_ID.fullmatch(name):
        return Playlist(id=name)
    return Playlist(name=name.replace("<", "‹").replace(">", "›"))


def _one_of(spellings: Mapping[T, str], text: str) -> T:
    word = plain(text).removesuffix(".")
    for choice, words in spellings.items():
        # Squashing drops dashes, and -1 is not 1.
        if not word.startswith("-") and squashed(word) in squashed(words).split("|"):
            return choice
    raise ValueError(f"{text!r} is none of the choices")
