"""What can be wrong with a webhook, with `clipferry serve`, or with a request to it."""

from clipferry.domain.problems import error, warning

PROXY_FAILED = warning(
    "proxy_failed",
    "YouTube cannot be reached through the proxy {proxy}.",
    "Check the internet, and that the proxy is running. It is set in HTTPS_PROXY or the computer's settings.",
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
