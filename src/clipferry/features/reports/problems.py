"""What can go wrong with reports."""

from clipferry.domain.problems import error

UNKNOWN_FORMAT = error(
    "report_format", "A report cannot be saved as “{file}”.", "End the file's name with .csv or .pdf."
)
