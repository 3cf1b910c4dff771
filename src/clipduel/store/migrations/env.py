from alembic import context

from clipduel.store.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table="clipduel_version",
)
context.run_migrations()
