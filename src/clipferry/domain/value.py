from collections.abc import Mapping
from functools import cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """An immutable value that can be stored, and sent in a message, as JSON."""

    # Validators are built on first use, so that a command pays only for the models it needs.
    model_config = ConfigDict(frozen=True, defer_build=True)

    def model_post_init(self, _context: object, /) -> None:
        self._share_given_fields()

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        copied = super().model_copy(update=update, deep=deep)
        copied._share_given_fields()
        return copied

    def _share_given_fields(self) -> None:
        """Pydantic's set of the fields that were given is most of a value's size, and never changes."""
        object.__setattr__(self, "__pydantic_fields_set__", _shared(frozenset(self.__pydantic_fields_set__)))


@cache
def _shared(names: frozenset[str]) -> set[str]:
    return set(names)
