"""Checks the arguments of the public API. A wrong type raises `TypeError`, and a wrong value `Refusal`."""

import errno
import math
import os
import re
import reprlib
from numbers import Real
from pathlib import Path

from clipferry.domain.problems import Refusal, configs
from clipferry.domain.problems.automation import BAD_CHARACTER, EMPTY_PATH

_SURROGATE = re.compile(r"[\ud800-\udfff]")
# The other surrogates stand for the bytes of a name that is not UTF-8.
_NEVER_IN_A_PATH = re.compile(r"[\0\ud800-\udc7f\udd00-\udfff]")


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise _wrong_type(name, "a str", value)
    if half := _SURROGATE.search(value):
        raise _bad_character(name, half[0])
    return value


def optional_text(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def path(name: str, value: object) -> Path:
    spelt = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(spelt, str):
        raise _wrong_type(name, "a str or a path", value)
    # `Path("")` is the current folder, and an unset variable must not publish all that lies below it.
    if not spelt:
        raise Refusal(EMPTY_PATH(name=name))
    if found := _NEVER_IN_A_PATH.search(spelt):
        raise _bad_character(name, found[0])
    try:
        os.fsencode(spelt)
        Path(spelt).stat()
    except UnicodeEncodeError as error:
        raise _bad_character(name, spelt[error.start]) from None
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:
            raise Refusal(configs.PATH_UNREADABLE(path=reprlib.repr(spelt))) from None
    return Path(spelt)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, int | None):
        raise _wrong_type(name, "a bool", value)
    return bool(value)


def seconds(name: str, value: object) -> float:
    """None is for ever."""
    if value is None:
        return math.inf
    if not isinstance(value, Real) or math.isnan(value):
        raise _wrong_type(name, "a number or None", value)
    return float(value)


def _wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def _bad_character(name: str, character: str) -> Refusal:
    return Refusal(BAD_CHARACTER(name=name, character=f"U+{ord(character):04X}"))
