"""Which Shopee links earn a commission, and how a plain one becomes a tracked one."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

from clipferry.domain.problems import Problem, plans
from clipferry.domain.text.sub_ids import SubId

_SHOP_HOSTS = ("shopee.co.th", "www.shopee.co.th")
_SHARE_HOSTS = ("shp.ee", "th.shp.ee")
_SHORT_HOSTS = ("s.shopee.co.th", "shope.ee")
# Before the two ids stands `product`, `opaanlp` or the shop's name.
_PRODUCT_PATH = re.compile(r"(?:/product|/opaanlp|^/[^/]+(?=/\d+/\d+/?$))/(\d+)/(\d+)|-i\.(\d+)\.(\d+)")
_TYPED_ID = re.compile(r"(?:an_)?(\d{0,20})|\S*[?&](?:utm_source=an_|affiliate_id=)(\d{1,20})(?:[&#]\S*)?")
_REDIRECT = "https://s.shopee.co.th/an_redir"


def product_ids(url: str) -> tuple[str, str] | None:
    """The shop's and the item's id, where the link shows them."""
    try:
        parts = urlsplit(url)
    except ValueError:
        # Nothing has checked the link inside a redirect.
        return None
    if _is_redirect(url):
        return product_ids(_parameter(url, "origin_link"))
    if parts.hostname in _SHOP_HOSTS and (ids := _PRODUCT_PATH.search(parts.path)):
        return ids[1] or ids[3], ids[2] or ids[4]
    return None


def affiliate_of(url: str) -> str:
    """The affiliate id that a link shows. A short link shows none, though it earns."""
    source = _parameter(url, "utm_source")
    return source.removeprefix("an_") if source.startswith("an_") else _parameter(url, "affiliate_id")


def read_affiliate_id(typed: str) -> str | None:
    """From its digits, Thai ones too, or from a whole address that shows it. None for any other text."""
    found = _TYPED_ID.fullmatch("".join(typed.lower().split()))
    return found and "".join(str(int(digit)) for digit in found[1] or found[2] or "")


def is_plain(url: str) -> bool:
    """Whether it is a product's own address, from which a tracked link can be made."""
    return product_ids(url) is not None and not affiliate_of(url)


def is_short_link(url: str) -> bool:
    """Whether it is an affiliate's short link, which hides its product and takes no sub-id."""
    return urlsplit(url).hostname in _SHORT_HOSTS and not _is_redirect(url)


def tracked(url: str, affiliate_id: str, sub_id: SubId) -> str:
    """Makes a plain product link earn for this affiliate, under this sub-id. Any other link is left alone."""
    if not affiliate_id or (ids := product_ids(url)) is None or affiliate_of(url):
        return url
    query = {
        "origin_link": "https://shopee.co.th/product/{}/{}".format(*ids),
        "affiliate_id": affiliate_id,
        "sub_id": str(sub_id),
    }
    return f"{_REDIRECT}?{urlencode(query)}"


def link_problem(url: str, affiliate_id: str) -> Problem | None:
    """What is wrong with a link, after `tracked` has done what it can."""
    owner = affiliate_of(url)
    if affiliate_id and not owner and product_ids(url):
        return None
    if owner and affiliate_id and owner != affiliate_id:
        return plans.FOREIGN_LINK(link=url, owner=owner, own=affiliate_id)
    is_shopees = urlsplit(url).hostname in (*_SHOP_HOSTS, *_SHARE_HOSTS) or _is_redirect(url)
    return plans.LINK_EARNS_NOTHING(link=url) if is_shopees and not owner else None


def _is_redirect(url: str) -> bool:
    parts = urlsplit(url)
    return parts.hostname in _SHORT_HOSTS and parts.path.rstrip("/") == "/an_redir"


def _parameter(url: str, name: str) -> str:
    return parse_qs(urlsplit(url).query).get(name, [""])[0] if "?" in url else ""
