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
NOT_ACCEPTED = warning(
    "webhook_not_accepted",
    "The webhook's address answered with status {status}.",
    "It must answer with 200 to 299. A redirect is not followed, so give the final address.",
)
EXTRA_MISSING = error(
    "serve_extra_missing",
    "“clipferry serve” needs packages that are not installed.",
    'In Clipferry\'s folder, run: pip install ".[serve]"',
)
CANNOT_LISTEN = error(
    "serve_cannot_listen",
    "Clipferry cannot listen on {address} ({reason}).",
    "Choose another --port or --host.",
)
OPEN_TO_NETWORK = warning(
    "serve_open_to_network",
    "Other computers can reach {address}, and the token travels to it unencrypted.",
    "Leave out --host, and put a proxy with HTTPS in front.",
)
WEAK_TOKEN = error(
    "serve_weak_token",
    "CLIPFERRY_SERVE_TOKEN is too short, or has characters that a token cannot have.",
    "Use at least {length} English letters, digits or marks, with no spaces.",
)
TOKEN_IS_SET = error(
    "serve_token_is_set",
    "The token comes from CLIPFERRY_SERVE_TOKEN.",
    "Change that variable, or unset it.",
)
WRONG_TOKEN = error(
    "wrong_token",
    "The token is missing or wrong.",
    "Send what “clipferry serve token” prints, in the header “Authorization: Bearer TOKEN”.",
)
BODY_TOO_LARGE = error(
    "body_too_large", "The request is larger than {limit_bytes}.", "Split it into several requests."
)
BAD_REQUEST = error(
    "bad_request", "The request was not understood: {reason}.", "The page /docs shows what can be asked."
)
STOPPING = error("serve_stopping", "Clipferry is stopping.", "Ask again once it is running.")
EMPTY_PATH = error("empty_path", "“{name}” is empty.", "Give a path. The current folder is “.”.")
BAD_CHARACTER = error(
    "bad_character", "“{name}” holds the character {character}, which cannot be used.", "Take it out."
)
