"""A problem is a code and values. It becomes words at the edge, in the user's language.

Each module here defines the kinds of one area, and `catalog` finds a kind by its code. In a kind's
words, a value whose name ends in `_at` is shown as a local time, and one ending in `_bytes` as a size.
"""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from clipferry.domain.value import Value


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Problem(Value):
    code: str
    level: Level
    values: dict[str, str | int | float]


class ProblemKind(NamedTuple):
    code: str
    level: Level
    cause: str
    fix: str

    def __call__(self, **values: str | int | float | datetime) -> Problem:
        plain = {name: v.isoformat() if isinstance(v, datetime) else v for name, v in values.items()}
        return Problem(code=self.code, level=self.level, values=plain)

    def among(self, problems: Iterable[Problem]) -> bool:
        return any(problem.code == self.code for problem in problems)


def error(code: str, cause: str, fix: str) -> ProblemKind:
    return ProblemKind(code, Level.ERROR, cause, fix)


def warning(code: str, cause: str, fix: str) -> ProblemKind:
    return ProblemKind(code, Level.WARNING, cause, fix)


def has_error(problems: Iterable[Problem]) -> bool:
    return any(problem.level is Level.ERROR for problem in problems)


class Refusal(Exception):
    """Something cannot be done, for a reason that the user can be told."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.code)
        self.problem = problem
