"""Templates, link numbers, discounts and strike warnings, as `plan` applies them."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from clipferry.domain.clips.metadata import tags_length
from clipferry.domain.clips.product import Options, Price
from clipferry.domain.planning.planned import Choices, Earlier
from clipferry.domain.planning.recipe import VARIABLES
from clipferry.domain.planning.risks import CLIPS_SHARING_A_DESCRIPTION, PUBLIC_CLIPS_A_DAY, PostedClip
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.text.template_library import TagRule, Template, TextRules
from clipferry.features.templates.validation import fault_of, lacks_disclosure
from clipferry.store.files.built_in_templates import library_with
from tests.domain.test_plan import LINK, NOW, PLAIN_LINK, TWO, folder, planned
from tests.support.world import codes

BUILT_IN = library_with()
OFFER = {"price": Price(amount=199), "discount": "30%", "discount_code": "FAN30"}
UPRIGHT = (20, 1080, 1920)
PUBLIC = Options(privacy="public")


def titles(clips):
    return [clip.metadata.title for clip in clips]


def with_template(name, *folders, library=BUILT_IN, **known):
    return planned(*folders, choices=Choices(for_all=Options(template=name)), library=library, **known)


def test_there_are_twelve_thai_templates_each_with_an_english_counterpart():
    thai = [each.name for each in BUILT_IN.all() if each.language == "th"]
    assert len(thai) > 12
    assert [each.name for each in BUILT_IN.all() if each.language == "en"] == [f"{name}-en" for name in thai]
    assert all(BUILT_IN.find(each.label) is each for each in BUILT_IN.all())


@pytest.mark.parametrize("template", BUILT_IN.all(), ids=lambda template: template.name)
def test_a_built_in_template_reads_well_with_every_value_and_with_none(template):
    full = with_template(template.name, folder(5, **OFFER, discount_ends="2030-02-01T00:00"))
    assert (fault_of(template), lacks_disclosure(template)) == (None, False)
    assert [codes(clip) for clip in full] == [[]] * 5
    assert LINK in "".join(full[0].metadata.description.split("\n")[:2])
    assert template.disclosure in full[0].metadata.description
    for clip in with_template(template.name, folder(3, link=None)):
        text = f"{clip.metadata.title}\n{clip.metadata.description}"
        assert not re.search(r"(?m)บาท|baht|\boff\b|หมายเลข|[{}]|  |[|,:]$|^ ", text), text


def test_every_variable_has_a_value():
    (clip,) = planned(folder())
    assert clip.recipe.values_at(NOW, "th").keys() == VARIABLES.keys()


def test_titles_take_turns_and_then_carry_the_number():
    own = Template(name="Mine", titles=("ก {product_name}", "ข #{video_number}"), description="{price}")
    clips = with_template("mine", folder(4), library=library_with([own]))
    assert titles(clips) == ["ก พัดลม", "ข #2", "ก พัดลม ตอนที่ 3", "ข #4"]
    assert clips[0].metadata.description == LINK


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("ก {hashtags}", "ก ตอนที่ {video_number} {hashtags}"),
        ("ก #ของดี #11.11 #{short_name}", "ก ตอนที่ {video_number} #ของดี #11.11 #{short_name}"),
        ("ก #{link_number} #shorts", "ก #{link_number} ตอนที่ {video_number} #shorts"),
        ("#ของดี ก #1", "#ของดี ก #1 ตอนที่ {video_number}"),
    ],
)
def test_the_episode_number_comes_before_the_hashtags(title, expected):
    assert Template(name="a", titles=(title,), description="").title_for(2) == expected


def test_an_unknown_template_names_the_closest():
    (clip,) = with_template("reveiw", folder())
    assert (codes(clip), clip.problems[0].values["known"].split(", ")[0]) == (["unknown_template"], "review")


def test_videos_and_shorts_have_their_own_defaults():
    folders = folder(), folder(name="ร่ม", facts=UPRIGHT), folder(name="Fan", options=Options(language="en"))
    assert titles(planned(*folders, library=BUILT_IN)) == ["พัดลม", "ร่ม", "Fan"]
    library = library_with(rules=TextRules(video_template="review", short_template="short-link"))
    clips = planned(*folders, library=library, link_numbers={"other": 7})
    assert titles(clips) == ["รีวิว พัดลม", "ร่ม | พิกัดหมายเลข 9", "Fan review"]


def test_rules_add_tags_after_the_sellers_own_as_far_as_there_is_room():
    rules = (
        TagRule(word="พัดลม", tags=("หน้าร้อน", *(f"{n:090}" for n in range(9)))),
        TagRule(word="usb", tags=("x1",)),
    )
    library = library_with(rules=TextRules(tag_rules=rules))
    fan, other = planned(folder(tags=("ของดี",)), folder(name="Busby"), library=library)
    assert (fan.metadata.tags[:2], codes(fan), other.metadata.tags) == (("ของดี", "หน้าร้อน"), [], ())
    assert 400 < tags_length(fan.metadata.tags) <= 500


def test_a_channels_own_affiliate_id_beats_the_setting():
    folders = [folder(name=each.id, link=PLAIN_LINK, options=Options(channel=each.id)) for each in TWO]
    clips = planned(
        *folders, channels=TWO, settings={"shopee": {"affiliate_id": "1"}}, affiliate_ids={"UC2": "2"}
    )
    assert [re.search(r"affiliate_id=(\d+)", clip.link)[1] for clip in clips] == ["1", "2"]


def test_a_discount_is_left_out_from_its_end_even_when_the_clip_is_moved_there():
    daily = Schedule(start="2030-01-10T18:00", every_hours=24)
    product = folder(2, **OFFER, discount_ends="2030-01-11T00:00", schedule=daily)
    before, after = with_template("flash-sale", product)
    assert (codes(before), codes(after)) == ([], ["discount_ended"])
    assert "ส่วนลดใช้ได้ถึง 10 ม.ค. 2573" in before.metadata.description
    assert before.recipe.discount_ends == datetime(2030, 1, 10, 17, tzinfo=UTC)
    moved, problems = before.recipe.write(after.metadata, NOW)
    assert (moved.description, [each.code for each in problems]) == (after.metadata.description, codes(after))
    assert not re.search("30|ส่วนลด", moved.title + moved.description)


def test_a_recipe_takes_another_template_or_new_values_and_keeps_its_tracked_link():
    product = folder(link=PLAIN_LINK, **OFFER)
    (clip,) = planned(product, settings={"shopee": {"affiliate_id": "153"}})
    assert clip.recipe.with_product(product.product, NOW) == clip.recipe
    cheaper = product.product.model_copy(update={"price": Price(amount=99)})
    recipe = clip.recipe.with_product(cheaper, NOW).with_template(BUILT_IN.find("short-deal-en"))
    written, _ = recipe.write(clip.metadata, NOW)
    assert (written.title, clip.link in written.description) == ("พัดลม for 99 baht | link no. 1", True)


class TestStrikeWarnings:
    def test_a_title_is_compared_within_the_import_and_with_earlier_batches_of_its_channel(self):
        posted = [PostedClip("UC1", "f", "p", "ร่ม ", "", None), PostedClip("UC2", "f", "p", "หมวก", "", None)]
        clips = planned(
            folder(2, options=Options(title="ของดี")), folder(name="ร่ม"), folder(name="หมวก"), posted=posted
        )
        assert [codes(clip) for clip in clips] == [[], ["repeated_title"], ["repeated_title"], []]

    def test_a_description_may_be_shared_by_a_few_clips_of_one_product_only(self):
        same = Options(description="ของดี")
        clips = planned(folder(options=same), folder(name="ร่ม", link=LINK + "2", options=same))
        assert [codes(clip) for clip in clips] == [[], ["repeated_description"]]
        *few, last = planned(folder(CLIPS_SHARING_A_DESCRIPTION + 1))
        assert (any(map(codes, few)), codes(last)) == (False, ["repeated_description"])

    @pytest.mark.parametrize(("status", "found"), [("completed", ["on_two_channels"]), ("cancelled", [])])
    def test_one_clip_on_two_channels(self, status, found):
        product = folder(options=Options(channel="UC1"))
        earlier = {("UC2", product.clips[0].clip.fingerprint): Earlier(status=status)}
        assert codes(planned(product, channels=TWO, earlier=earlier)[0]) == found

    @pytest.mark.parametrize(
        ("text", "is_claim"),
        [
            ("ครีมรักษาสิว", True),
            ("ช่วยลดน้ําหนัก", True),
            ("DETOX tea", True),
            ("รักษาอุณหภูมิ", False),
            ("secures doors", False),
        ],
    )
    def test_medical_claims(self, text, is_claim):
        product = folder(short_description=text)
        assert codes(planned(product, library=BUILT_IN)[0]) == ["medical_claim"] * is_claim
        assert codes(planned(product, library=library_with(rules=TextRules(medical_words=())))[0]) == []

    def test_a_flood_counts_earlier_batches_and_ends_when_the_clips_are_spread(self):
        posted = [PostedClip("UC1", f"{n}", f"{n}", f"{n}", "", NOW) for n in range(PUBLIC_CLIPS_A_DAY - 1)]
        posted.append(PostedClip("UC1", "old", "old", "old", "", NOW - timedelta(days=1)))
        clips = planned(folder(2, options=PUBLIC), folder(name="ร่ม"), posted=posted)
        assert [codes(clip) for clip in clips] == [[], ["public_flood"], []]
        daily = Schedule(start="2030-01-07T18:00", every_hours=24)
        assert not any(map(codes, planned(folder(2, options=PUBLIC, schedule=daily), posted=posted)))


@pytest.mark.parametrize(
    ("title", "written"),
    [
        ("{product_name} | ลด {discount} | {price}.-", "พัดลม | 199.-"),
        ("{product_name} {price}.- ลด {discount}", "พัดลม 199.-"),
        ("{discount} | {product_name} ({product_code}) - {discount_code}", "พัดลม"),
    ],
)
def test_a_missing_value_leaves_no_separator_behind(title, written):
    assert titles(planned(folder(price=Price(amount=199), options=Options(title=title)))) == [written]
