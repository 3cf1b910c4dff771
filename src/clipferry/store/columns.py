"""Column types that behave alike on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from pydantic import ValidationError
from sqlalchemy import JSON, DateTime, Dialect, Enum, TypeDecorator

from clipferry.domain.value import Value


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
        """Where `is_anyones`, a team's members can write what they like, and nonsense is read as None."""
        super().__init__()
        self.model = model
        self.is_anyones = is_anyones

    def process_bind_param(self, value: Value | None, dialect: Dialect) -> Any:
        return value and value.model_dump(mode="json")

    def process_result_value(self, value: Any, dialect: Dialect) -> Value | None:
        try:
            return None if value is None else self.model.model_validate(value)
        except ValidationError:
            if self.is_anyones and dialect.name == "postgresql":
                return None
            raise


def text_enum(members: type[StrEnum]) -> Enum:
    """Stored as plain text, so that a new member needs no migration."""
    return Enum(members, native_enum=False, length=32, values_callable=lambda kind: [m.value for m in kind])
