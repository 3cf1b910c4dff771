"""What can be wrong with a webhook, with `clipferry serve`, or with a request to it."""

from clipferry.domain.problems import warning

PROXY_FAILED = warning(
    "proxy_failed",
    "YouTube cannot be reached through the proxy {proxy}.",
    "Check the internet, and that the proxy is running. It is set in HTTPS_PROXY or the computer's settings.",
)
