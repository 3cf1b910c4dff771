from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.editing.change import Change, Content, Part
from clipferry.domain.editing.edit_rules import EditTarget, checked
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.problems import Refusal
from clipferry.domain.text.template_library import Template

NOW = datetime(2030, 1, 7, 3, tzinfo=UTC)
DAY = timedelta(days=1)
DEAD, ALIVE = "https://s.shopee.co.th/DEAD", "https://s.shopee.co.th/ALIVE"
RECIPE = Recipe(
    title="{product_name} {date}",
    description="{shopee_link}\n{price} baht",
    values={"product_name": "Fan", "shopee_link": DEAD, "price": "199"},
    timezone="Asia/Bangkok",
)


def clip(*, is_published=True, privacy=Privacy.PRIVATE, publish_at=NOW + DAY):
    blank = Metadata(title="", language="en", privacy=privacy, publish_at=publish_at, tags=("fan",))
    content = Content(metadata=RECIPE.write(blank, NOW)[0], recipe=RECIPE, dated=publish_at or NOW)
    return EditTarget("t", content, NOW, NOW, is_published)


def after(subject, **change):
    return replace(subject, content=subject.revised(Change(**change)).content)


def test_a_new_time_is_written_into_the_text_and_a_dead_link_stays_replaced():
    moved = after(after(clip(), replace=(DEAD, ALIVE)), publish_at=NOW + 3 * DAY).content.metadata
    assert (moved.title, moved.description) == ("Fan 10 Jan 2030", f"{ALIVE}\n199 baht")


@pytest.mark.parametrize(("old", "new"), [("199 baht", "{free}"), ("price", "x"), ("an 8", "an <b>")])
def test_replaced_text_survives_being_written_again(old, new):
    content = after(clip(), replace=(old, new)).content
    assert content.recipe.write(content.metadata, NOW) == (content.metadata, [])


def test_privacy_alone_rewrites_the_date_only_of_a_clip_that_is_still_queued():
    assert after(clip(), privacy="public").content.metadata.title == "Fan 8 Jan 2030"
    assert after(clip(is_published=False), privacy="public").content.metadata.title == "Fan 7 Jan 2030"


def test_a_new_price_leaves_what_was_written_in_studio():
    subject = clip()
    fresh = RECIPE.model_copy(update={"values": RECIPE.values | {"price": "99", "product_name": "Big fan"}})
    seen = subject.as_seen(subject.content.metadata.model_copy(update={"description": " mine  {x}\n\n\n\n!"}))
    content, warnings = seen.revised(Change(recipes={"t": fresh}))
    assert (content.metadata.title, content.metadata.description) == (
        "Big fan 8 Jan 2030",
        " mine  {x}\n\n\n\n!",
    )
    assert [warning.code for warning in warnings] == ["studio_text_kept"]


def test_a_template_gives_the_text_and_adds_its_tags():
    template = Template(name="t", titles=("Try {product_name}",), description="Good", tags=("review",))
    metadata = after(clip(), template_as_read=template).content.metadata
    assert (metadata.title, metadata.description, metadata.tags) == (
        "Try Fan",
        f"{DEAD}\n\nGood",
        ("fan", "review"),
    )


@pytest.mark.parametrize(
    ("subject", "change", "code"),
    [
        (clip(), {}, "nothing_asked"),
        (clip(), {"replace": ("", "x")}, "nothing_to_find"),
        (clip(), {"category_id": "999"}, "unknown_category"),
        (clip(), {"playlist": "x" * 151}, "playlist_name_too_long"),
        (clip(), {"title": "{prise}"}, "unknown_variable"),
        (clip(), {"replace": ("Fan", "x" * 100)}, "title_too_long"),
        (clip(), {"replace": ("Fan 8 Jan 2030", " ")}, "title_empty"),
        (clip(), {"publish_at": NOW + timedelta(seconds=20)}, "edit_time_gone"),
        (clip(privacy=Privacy.PUBLIC, publish_at=None), {"publish_at": NOW + DAY}, "already_public"),
        (clip(is_published=False, publish_at=NOW - DAY), {"title": "x"}, "time_passed"),
    ],
)
def test_what_cannot_be_done_is_refused(subject, change, code):
    with pytest.raises(Refusal, match=code):
        subject.revised(checked(Change(**change), ZoneInfo("Asia/Bangkok")))


def test_undo_restores_all_but_what_was_changed_again():
    first = clip()
    edited = after(first, title="New", tags=("a1",), playlist="Home")
    assert edited.undone(first.content, edited.content) == (first.content, ())
    content, warnings = after(edited, title="Newer").undone(first.content, edited.content)
    assert content.differences(first.content) == [Part.TITLE]
    assert [warning.code for warning in warnings] == ["changed_since"]


@pytest.mark.parametrize(("privacy", "later"), [("unlisted", 2 * DAY), ("public", timedelta())])
def test_undo_never_brings_back_a_time_that_would_publish_at_once_or_be_refused(privacy, later):
    first = clip()
    edited = replace(after(first, privacy=privacy), now=NOW + later)
    content, warnings = edited.undone(first.content, edited.content)
    assert (content.metadata.visibility, warnings[0].code) == ("private", "time_not_restored")
