"""A release as the feed describes it, and the order of versions."""

from dataclasses import dataclass

VERSION = r"[0-9]+\.[0-9]+\.[0-9]+"


@dataclass(frozen=True)
class Release:
    version: str
    file: str
    size: int
    sha256: str
    notes: dict[str, str]
    """What is new, by language."""

    def notes_in(self, language: str) -> str:
        return self.notes.get(language) or self.notes.get("en", "")


def is_newer(version: str, than: str) -> bool:
    return [*map(int, version.split("."))] > [*map(int, than.split("."))]
