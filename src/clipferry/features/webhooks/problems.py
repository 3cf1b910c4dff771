"""What can go wrong with webhooks."""

from clipferry.domain.problems import error, warning

BAD_ADDRESS = error(
    "webhook_bad_address",
    "That is not an address that a webhook can have.",
    "Paste the whole address. It starts with https:// or http://, and has at most {limit} characters.",
)
NO_EVENTS = error("webhook_no_events", "The webhook would tell of nothing.", "Choose at least one event.")
ADDED_ALREADY = error(
    "webhook_added_already",
    "That address has a webhook already.",
    "To change it, or to get a new secret, remove it and add it again.",
)
TOO_MANY = error("webhook_too_many", "There can be at most {limit} webhooks.", "Remove one first.")
UNKNOWN_WEBHOOK = error("unknown_webhook", "No webhook has the id “{id}”.", "Look at the list of webhooks.")
NOT_REACHED = warning(
    "webhook_not_reached",
    "The webhook's address could not be reached ({error}).",
    "Check the address, and that the program behind it is running.",
)
UNTRUSTED = warning(
    "webhook_untrusted",
    "The webhook's certificate is not trusted. An antivirus or the office's network may be intercepting it.",
    "Turn off HTTPS scanning in the antivirus, or install the office's or the server's certificate.",
)
NOT_ACCEPTED = warning(
    "webhook_not_accepted",
    "The webhook's address answered with status {status}.",
    "It must answer with 200 to 299. A redirect is not followed, so give the final address.",
)
