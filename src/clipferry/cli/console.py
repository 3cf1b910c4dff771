"""Writes to whatever console there is, or to none."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import Any, TextIO

from clipferry.domain.problems import Level, Problem
from clipferry.i18n.terminal_text import message
from clipferry.i18n.translator import Translator

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MOST_OF_A_KIND = 5


class Exit(IntEnum):
    DONE = 0
    NEEDS_ATTENTION = 1
    WRONG_USAGE = 2
    WAITING = 3
    INTERRUPTED = 130


def plain(text: str) -> str:
    """A title must not be able to steer the terminal."""
    return _CONTROL.sub("", text)


class Console:
    """With `--json`, standard output holds one object, and what is said goes to standard error."""

    def __init__(self, words: Translator, *, wants_json: bool) -> None:
        self.words = words
        self.wants_json = wants_json

    @property
    def stream(self) -> TextIO:
        return sys.stderr if self.wants_json else sys.stdout

    def say(self, text: str = "") -> None:
        print(plain(text), file=self.stream, flush=True)

    def show(self, text: str) -> None:
        """Says what the JSON object holds too, so with `--json` it is left out."""
        if not self.wants_json:
            self.say(text)

    def hint(self, text: str) -> None:
        print(plain(text), file=sys.stderr, flush=True)

    def problem(self, problem: Problem, indent: str = "") -> None:
        self.say(indent + self._labelled(problem))

    def problems(self, problems: Iterable[Problem]) -> None:
        """Shows the first few of each kind, and counts the rest."""
        _, by_code = self.words, defaultdict[str, list[Problem]](list)
        for problem in problems:
            by_code[problem.code].append(problem)
        for alike in by_code.values():
            for problem in alike[:_MOST_OF_A_KIND]:
                self.problem(problem)
            if rest := alike[_MOST_OF_A_KIND:]:
                self.say(_("…and {count} more like this. --json lists them all.", count=len(rest)))

    def refuse(self, problem: Problem) -> None:
        self.hint(self._labelled(problem))

    def answer(self, document: dict[str, Any]) -> None:
        if self.wants_json:
            text = json.dumps(document, ensure_ascii=False, indent=2)
            sys.stdout.buffer.write(text.encode(errors="replace") + b"\n")
            sys.stdout.flush()

    def _labelled(self, problem: Problem) -> str:
        _, text = self.words, message(problem, self.words)
        return (
            _("Problem: {text}", text=text) if problem.level is Level.ERROR else _("Note: {text}", text=text)
        )
