"""Column types that behave alike on SQLite and PostgreSQL."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, Literal

from pydantic import ValidationError
from sqlalchemy import JSON, DateTime, Dialect, Enum, TypeDecorator
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from clipferry.domain.value import Value
from clipferry.store.failures import DamagedRecord


class UtcTime(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class ValueJson(TypeDecorator[Value]):
    impl = JSON(none_as_null=True)
    cache_ok = True

    def __init__(self, model: type[Value], is_anyones: bool = False) -> None:
        """Where `is_anyones`, nonsense is read as None: a damaged byte, or what a team's member wrote."""
        super().__init__()
        self.model = model
        self.is_anyones = is_anyones

    def process_bind_param(self, value: Value | None, dialect: Dialect) -> Any:
        return value and value.model_dump(mode="json")

    def result_processor(self, dialect: Dialect, coltype: Any) -> Callable[[Any], Value | None]:
        """Not `process_result_value`, which is never reached when the JSON itself is damaged."""
        parse = self.impl_instance.result_processor(dialect, coltype) or (lambda parsed: parsed)

        def process(stored: Any) -> Value | None:
            try:
                return self._validate(parse(stored))
            except DamagedRecord:
                if self.is_anyones:
                    return None
                raise

        return process

    def _validate(self, parsed: Any) -> Value | None:
        try:
            # A garbled key must not let its field fall back on the default.
            extra: Literal["forbid"] | None = "forbid" if self.is_anyones else None
            return None if parsed is None else self.model.model_validate(parsed, extra=extra)
        except ValidationError as error:
            raise DamagedRecord from error


class ValidJson(FunctionElement[Any]):
    """A JSON column to index into. It is NULL where damaged, since SQLite would fail the whole query."""

    type = JSON()
    inherit_cache = True


@compiles(ValidJson)
def _compile_valid_json(element: ValidJson, compiler: SQLCompiler, **options: Any) -> str:
    column = compiler.process(element.clauses, **options)
    return (
        f"CASE WHEN json_valid({column}) THEN {column} END" if compiler.dialect.name == "sqlite" else column
    )


def decode_json(stored: str | float) -> Any:
    """For SQLite, which gives a bare number as one, and bytes that are no UTF-8 as surrogates."""
    try:
        return json.loads(str(stored).encode())
    except ValueError as error:
        raise DamagedRecord from error


def text_enum(members: type[StrEnum]) -> Enum:
    """Stored as plain text, so that a new member needs no migration."""
    return Enum(members, native_enum=False, length=32, values_callable=lambda kind: [m.value for m in kind])
