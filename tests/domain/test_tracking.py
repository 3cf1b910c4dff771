from urllib.parse import parse_qs, quote, urlsplit

import pytest

from clipferry.domain.clips.product import Link, Options
from clipferry.domain.clips.tracking import page_link
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.settings import Settings
from clipferry.domain.text.links import affiliate_of, link_problem, product_ids, read_affiliate_id
from clipferry.domain.text.sub_ids import Source, SubId, channel_tag, product_tag
from clipferry.features.watching.outdated_text import outdated
from tests.domain.test_plan import LINK, NOW, TWO, folder, planned

PRODUCT = "https://shopee.co.th/product/11/22"
ORIGIN = f"an_redir?origin_link={quote(PRODUCT, safe='')}"
FINGERPRINT = "0123456789abcdef" * 2
ON = {"shopee": {"affiliate_id": "153", "tracked_links": True}}


def with_spare(**details):
    short = folder(**details)
    product = short.product.model_copy(update={"spare_links": (Link(url=PRODUCT),)})
    return short.model_copy(update={"product": product})


def sub_id_in(link):
    return SubId.parse(parse_qs(urlsplit(link).query)["sub_id"])


@pytest.mark.parametrize(
    ("link", "shows_ids", "owner", "earns"),
    [
        (PRODUCT, True, "", False),
        ("https://shopee.co.th/พัดลม-i.11.22?sp_atk=1", True, "", False),
        ("https://shopee.co.th/opaanlp/11/22", True, "", False),
        ("https://shopee.co.th/fan.shop_th/11/22/?smtt=0", True, "", False),
        ("https://shopee.co.th/fan.shop_th/11/22?utm_source=an_153", True, "153", True),
        ("https://shopee.co.th/fan.shop_th", False, "", False),
        ("https://s.shopee.co.th/AbC1", False, "", True),
        ("https://shope.ee/AbC1", False, "", True),
        ("https://shp.ee/abc", False, "", False),
        ("https://th.shp.ee/abc", False, "", False),
        (f"https://s.shopee.co.th/{ORIGIN}", True, "", False),
        ("https://s.shopee.co.th/an_redir?origin_link=http%3A%2F%2F%5Bbroken", False, "", False),
        (f"http://shope.ee/{ORIGIN}", True, "", False),
        (f"https://shope.ee/{ORIGIN}&affiliate_id=153", True, "153", True),
    ],
)
def test_every_form_of_link_is_read(link, shows_ids, owner, earns):
    assert (product_ids(link), affiliate_of(link)) == (("11", "22") if shows_ids else None, owner)
    assert (link_problem(link, "") is None) == earns


@pytest.mark.parametrize(
    ("sub_id", "published"),
    [
        (SubId.for_clip(FINGERPRINT), "cf0123456789abcd----"),
        (SubId.for_clip(FINGERPRINT, "abc"), "cf0123456789abcd-chba7816bf---"),
        (SubId.for_link_page("abc"), "cfpage--prba7816bf8f01--"),
        (SubId(Source.LINK_PAGE), "cfpage----"),
        (SubId(Source.TEST), "cftest----"),
    ],
)
def test_a_published_sub_id_keeps_its_form_and_is_read_back_from_a_report(sub_id, published):
    assert str(sub_id) == published
    assert SubId.parse([published]) == SubId.parse(filter(None, published.upper().split("-"))) == sub_id


@pytest.mark.parametrize(
    "typed",
    [" ๑๕๓ ", "AN_153", f"{PRODUCT}?a=1&utm_source=an_153&utm_term=9", f"shope.ee/{ORIGIN}&affiliate_id=153"],
)
def test_the_affiliate_id_is_taken_from_what_is_pasted(typed):
    assert Settings().changed("shopee.affiliate_id", typed).shopee.affiliate_id == "153"


@pytest.mark.parametrize("typed", [LINK, PRODUCT, f"{PRODUCT}?utm_source=an_15x", "1" * 21])
def test_no_other_number_is_taken_for_the_affiliate_id(typed):
    assert read_affiliate_id(typed) is None


def test_a_sellers_own_sub_id_names_nothing():
    assert SubId.parse(["tiktok", "ch12345678", "cfFAN"]) == SubId()


def test_the_sub_id_tells_channels_and_the_link_page_apart():
    folders = [with_spare(name=each.id, options=Options(channel=each.id)) for each in TWO]
    found = [sub_id_in(clip.link) for clip in planned(*folders, channels=TWO, settings=ON)]
    assert [(each.source, each.channel) for each in found] == [
        (Source.DESCRIPTION, channel_tag(each.id)) for each in TWO
    ]
    product = folders[0].product
    on_page = sub_id_in(page_link(product, "153", True))
    assert (on_page.source, on_page.product) == (Source.LINK_PAGE, product_tag(product.key))


@pytest.mark.parametrize(
    ("product", "shopee"),
    [
        (with_spare(), {"affiliate_id": "153"}),
        (with_spare(), {"tracked_links": True}),
        (folder(), ON["shopee"]),
    ],
)
def test_the_short_link_stays_without_the_switch_the_id_or_a_plain_link(product, shopee):
    (clip,) = planned(product, settings={"shopee": shopee})
    assert (clip.link, clip.problems) == (LINK, ())


@pytest.mark.parametrize("product", [with_spare(), folder(link=PRODUCT)])
def test_text_from_before_the_switch_and_the_channels_tag_is_not_out_of_date(product):
    (clip,) = planned(product, settings=ON)
    stored = Recipe.model_validate(clip.recipe.model_dump(exclude={"channel_id", "prefers_tracked"}))
    recipe = stored.with_product(product.product, NOW)
    metadata, _ = recipe.write(clip.metadata, NOW)
    assert recipe.values["shopee_link"].endswith((LINK, f"sub_id=cf{clip.clip.fingerprint[:14]}----"))
    assert outdated(recipe, metadata, NOW, product.product, NOW) is None
    assert outdated(clip.recipe, clip.metadata, NOW, product.product, NOW) is None
