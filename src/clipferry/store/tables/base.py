"""The `MetaData` and the column types that all tables share."""

from sqlalchemy import Column, MetaData, String, Text

schema = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)

UUID = String(36)
NAME = String(64)


def owning_machine() -> Column[str]:
    """For rows that only the machine that wrote them reads. In a team it is part of the table's key."""
    return Column("machine", Text, nullable=False, server_default="")
