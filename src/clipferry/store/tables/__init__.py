"""The schema as the code sees it. Alembic owns it: a change here needs a migration, and a test compares.

A feature's tables are loaded with the feature. `full_schema` has them all.
"""

REVISION = "0007"
