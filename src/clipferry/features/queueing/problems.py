"""What can be wrong with a request about the queue as a list."""

from clipferry.domain.problems import error, warning

NOT_CSV = error("queue_format", "The list cannot be saved as “{file}”.", "End the file's name with .csv.")
KEPT_IN_DOUBT = warning(
    "kept_in_doubt",
    "Clips that may be on the channel already were not deleted: {count}.",
    "Let them finish, or say whether they are there. Then delete them.",
)
