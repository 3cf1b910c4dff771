"""The proxy that a request goes through."""

from urllib.request import getproxies

from requests.utils import select_proxy, should_bypass_proxies

from clipferry.domain.problems import Problem, automation
from clipferry.youtube.addresses import is_loopback


def proxies_for(url: str) -> dict[str, str] | None:
    """The environment's, except that plain HTTP to this computer would show a proxy the token."""
    return {"http": "", "all": ""} if url.startswith("http:") and is_loopback(url) else None


def proxy_problem(url: str) -> Problem | None:
    """For a request that never left: names its proxy, if it had one, without the login."""
    if proxies_for(url) or should_bypass_proxies(url, None):
        return None
    if not (proxy := select_proxy(url, getproxies())):
        return None
    before, _, address = proxy.rpartition("@")
    scheme, mark, _ = before.partition("://")
    return automation.PROXY_FAILED(proxy=scheme + mark + address if mark else address)
