"""A product as it travels to another computer."""

import re
from pathlib import PurePath, PurePosixPath, PureWindowsPath

from clipferry.domain.value import Value

_WINDOWS_START = re.compile(r"[A-Za-z]:|\\\\")


class PortableProduct(Value):
    folder: str
    """As the other computer wrote it."""
    key: str = ""
    """Empty where it is not known."""
    config: str = ""
    """Its config file's text. Empty where that could not be read."""

    @property
    def path(self) -> PurePath:
        return foreign_path(self.folder)


def foreign_path(text: str) -> PurePath:
    """A whole path of any system."""
    return PureWindowsPath(text) if _WINDOWS_START.match(text) else PurePosixPath(text)
