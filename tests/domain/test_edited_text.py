"""Text that was typed or replaced still follows its product, and an edit warns of what it may not mean."""

from datetime import UTC, datetime

import pytest

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.clips.product import Link, Price, Product
from clipferry.domain.editing.change import Change, Content
from clipferry.domain.editing.edit_rules import EditTarget
from clipferry.domain.planning.recipe import Recipe
from clipferry.features.watching.outdated_text import outdated

NOW = datetime(2030, 1, 7, tzinfo=UTC)
LATER = datetime(2030, 2, 1, tzinfo=UTC)
OLD, NEW = "https://s.shopee.co.th/EXAMPLE199", "https://s.shopee.co.th/EXAMPLE02"


def product(price=199, link=OLD):
    return Product(name="พัดลม", price=Price(amount=price), links=[Link(url=link)])


def subject(content):
    return EditTarget("task", content, NOW, NOW, is_published=True)


def edited(content, **change):
    return subject(content).revised(Change(**change))


def refreshed(content, current):
    stale = outdated(content.recipe, content.metadata, NOW, current, NOW)
    return stale and edited(content, recipes={"task": stale.recipe}).content.metadata.description


@pytest.fixture
def clip():
    blank = Recipe(title="{product_name}", description="{shopee_link} {price} บาท", values={}, timezone="UTC")
    recipe = blank.with_product(product(), NOW)
    return Content(
        metadata=recipe.write(Metadata(title="", privacy="unlisted"), NOW)[0], recipe=recipe, dated=NOW
    )


def test_a_replaced_link_is_not_put_back_until_the_product_gets_another(clip):
    mended = edited(clip, replace=(OLD, NEW)).content
    assert refreshed(mended, product()) is None
    assert refreshed(mended, product(link=NEW)) is None
    assert refreshed(mended, product(price=149)) == f"{NEW} 149 บาท"
    assert refreshed(mended, product(link=OLD + "x")) == f"{OLD}x 199 บาท"


def test_typed_text_goes_stale_too_but_a_like_number_is_left(clip):
    typed = edited(clip, description=f"{OLD} ราคา 199 หนัก 199 กรัม คู่ละ 1,199 บาท {OLD}9").content
    assert refreshed(typed, product(149, NEW)) == f"{NEW} ราคา 149 หนัก 199 กรัม คู่ละ 1,199 บาท {OLD}9"


@pytest.mark.parametrize(
    ("change", "warnings"),
    [
        ({"publish_at": LATER, "privacy": "unlisted"}, ["schedule_unused"]),
        ({"publish_at": LATER}, ["will_go_public"]),
        ({"publish_at": LATER, "privacy": "public"}, []),
        ({"description": "สั้น"}, ["link_left_out"]),
        ({"description": "สั้น {shopee_link}"}, []),
    ],
)
def test_an_edit_warns_of_what_follows_from_it(clip, change, warnings):
    assert [warning.code for warning in edited(clip, **change).warnings] == warnings
