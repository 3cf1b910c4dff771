"""What a start does not need is loaded, or built, when it is first used.

    with lazy_imports():
        from clipferry.youtube.transport import HttpTransport as Wire

These stay real import statements, so mypy, the import rules and PyInstaller all see them. Such a name can
be called, and asked for an attribute. It is not the class itself, so it suits no `isinstance`, `except` or
base class, and a module that annotates with it needs `from __future__ import annotations`.
"""

import builtins
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

if TYPE_CHECKING:
    import regex

T = TypeVar("T")

_swapping = threading.Lock()


class lazy_imports:
    """Puts off each `from module import name` in its block. Other modules' imports go on as ever."""

    def __enter__(self) -> None:
        _swapping.acquire()
        importer, usual = sys._getframe(1).f_globals, builtins.__import__

        def put_off(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> Any:
            if globals is not importer:
                return usual(name, globals, locals, fromlist, level)
            return SimpleNamespace(**{each: _StandIn(name, each) for each in fromlist})

        self._usual, builtins.__import__ = usual, put_off

    def __exit__(self, *_: object) -> None:
        builtins.__import__ = self._usual
        _swapping.release()


class _StandIn:
    def __init__(self, module: str, name: str) -> None:
        self.__module, self.__name = module, name

    @cached_property
    def _stood_for(self) -> Any:
        return getattr(__import__(self.__module, fromlist=[self.__name]), self.__name)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._stood_for(*arguments, **named)

    def __getattr__(self, name: str) -> Any:
        # Tools that look over every module's names ask for dunders, and must not set off an import.
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._stood_for, name)


class LazyPattern:
    """A pattern of the `regex` package, which takes 10 ms to load."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    @cached_property
    def _compiled(self) -> "regex.Pattern[str]":
        import regex

        return regex.compile(self._pattern)

    def sub(self, replacement: str, text: str) -> str:
        return self._compiled.sub(replacement, text)

    def search(self, text: str) -> "regex.Match[str] | None":
        return self._compiled.search(text)

    def fullmatch(self, text: str) -> "regex.Match[str] | None":
        return self._compiled.fullmatch(text)

    def finditer(self, text: str) -> "Iterator[regex.Match[str]]":
        return self._compiled.finditer(text)


class built_once(Generic[T]):
    """A `cached_property` that builds one value even when two threads ask at once."""

    def __init__(self, build: Callable[[Any], T]) -> None:
        self._build = build
        self._building = threading.RLock()

    def __get__(self, holder: object, _kind: type | None = None) -> T:
        if holder is None:
            return cast(T, self)
        with self._building:
            built: dict[str, T] = vars(holder)
            if (name := self._build.__name__) not in built:
                built[name] = self._build(holder)
            return built[name]


def forget_built(holder: object) -> None:
    """Each of its `built_once` values is built anew when it is next asked for."""
    for name, member in vars(type(holder)).items():
        if isinstance(member, built_once):
            vars(holder).pop(name, None)
