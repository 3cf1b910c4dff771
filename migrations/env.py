from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, Enum, TypeDecorator, create_engine

from clipferry.store.tables.full_schema import schema
from clipferry.store.tables.listing import is_in_schema


def plain_type(kind: str, item: Any, _: Any) -> str | Literal[False]:
    """Writes columns by their SQL types, so that an old migration never imports today's code."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{type(item.impl_instance).__name__}()"
    if kind == "type" and isinstance(item, Enum):
        return f"sa.String(length={item.length})"
    return False


def migrate(connection: Connection) -> None:
    context.configure(
        connection,
        target_metadata=schema,
        render_as_batch=True,
        render_item=plain_type,
        include_name=is_in_schema,
    )
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with create_engine(context.config.get_main_option("sqlalchemy.url", "")).begin() as scratch:
        migrate(scratch)
