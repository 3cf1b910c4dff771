"""The rules, as plain functions that know nothing of the web or of SQL."""
