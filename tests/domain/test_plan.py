from datetime import UTC, datetime, time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from clipferry.domain.channel import Channel
from clipferry.domain.clips.clip import Clip, VideoFacts
from clipferry.domain.clips.product import FolderClip, Link, Options, Product, ProductFolder
from clipferry.domain.planning.plan import PlanContext, plan
from clipferry.domain.planning.planned import Choices
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.settings import Settings
from clipferry.domain.text.sub_ids import SubId
from tests.support.world import codes

NOW = datetime(2030, 1, 7, 3, tzinfo=UTC)
LINK = "https://s.shopee.co.th/EXAMPLE01"
PLAIN_LINK = "https://shopee.co.th/พัดลม-i.11.22?sp_atk=x"
ONE = (Channel(id="UC1", title="one"),)
TWO = (*ONE, Channel(id="UC2", title="two", allows_long_videos=False))


def folder(clips=1, *, name="พัดลม", link=LINK, facts=(60, 1920, 1080), entry=None, **product):
    duration_s, width, height = facts
    shape = VideoFacts(duration_s=duration_s, width=width, height=height)
    entries = [
        FolderClip(
            clip=Clip(
                path=Path(f"/{name}/{n}.mp4"), fingerprint=f"{n:032x}{name.encode().hex()}", facts=shape
            ),
            options=entry or Options(),
        )
        for n in range(1, clips + 1)
    ]
    links = (Link(url=link),) if link else ()
    described = Product(name=name, links=links, **product)
    return ProductFolder(path=Path(name), config_path=Path(name), product=described, clips=entries)


def planned(*folders, choices=None, settings=None, channels=ONE, **known):
    return list(
        plan(folders, choices or Choices(), PlanContext(channels, **known), Settings(**settings or {}), NOW)
    )


def times(clips):
    return [f"{clip.metadata.publish_at:%m-%d %H:%M}" for clip in clips]


@pytest.mark.parametrize("strongest", range(6))
def test_the_strongest_source_wins(strongest):
    said = [Options(category_id=str(rank)) if rank >= strongest else Options() for rank in range(4)]
    product = folder(entry=said[2], options=said[3])
    choices = Choices(for_clip={product.clips[0].clip.path: said[0]}, for_all=said[1])
    settings = {"defaults": {"category_id": "10"}} if strongest < 5 else {}
    (clip,) = planned(product, choices=choices, settings=settings)
    assert clip.metadata.category_id == ["0", "1", "2", "3", "10", "22"][strongest]
    assert clip.metadata.privacy == "private"


@pytest.mark.parametrize(
    ("facts", "kind"),
    [
        ((180, 1080, 1920), "short"),
        ((180.1, 1080, 1920), "video"),
        ((5, 720, 720), "short"),
        ((5, 721, 720), "video"),
    ],
)
def test_a_short_is_upright_or_square_and_at_most_three_minutes(facts, kind):
    other = {"short": "video", "video": "short"}[kind]
    (natural,) = planned(folder(facts=facts))
    (overridden,) = planned(folder(facts=facts, entry=Options(kind=other)))
    assert (natural.kind, codes(natural)) == (kind, [])
    assert (overridden.kind, codes(overridden)) == (
        other,
        ["is_a_short" if kind == "short" else "not_a_short"],
    )


@pytest.mark.parametrize(
    ("channels", "wanted", "chosen", "problems"),
    [
        ((), None, None, ["no_channel"]),
        (ONE, None, "UC1", []),
        (TWO, None, None, ["channel_not_chosen"]),
        (TWO, "one", "UC1", []),
        (ONE, "UC2", None, ["unknown_channel"]),
        (TWO, "UC2", "UC2", ["channel_not_verified"]),
    ],
)
def test_a_channel_is_never_guessed(channels, wanted, chosen, problems):
    (clip,) = planned(folder(facts=(901, 16, 9), options=Options(channel=wanted)), channels=channels)
    assert (clip.channel_id, codes(clip)) == (chosen, problems)


def test_a_template_chosen_for_the_import_beats_the_folders_text():
    product = folder(options=Options(title="own", description="own"))
    (clip,) = planned(product, choices=Choices(for_all=Options(template="standard")))
    assert (clip.metadata.title, "own" in clip.metadata.description) == ("พัดลม", False)


class TestTheLink:
    def test_it_is_put_on_top_of_a_description_from_a_file(self):
        (clip,) = planned(folder(options=Options(description="ของดี")))
        assert clip.metadata.description == f"{LINK}\n\nของดี"

    def test_text_typed_on_screen_is_left_as_typed_with_a_warning(self):
        product = folder()
        choices = Choices(for_clip={product.clips[0].clip.path: Options(description="ของดี")})
        (clip,) = planned(product, choices=choices)
        assert (clip.metadata.description, codes(clip)) == ("ของดี", ["link_left_out"])

    def test_a_plain_one_becomes_tracked_for_each_clip(self):
        clips = planned(folder(2, link=PLAIN_LINK), settings={"shopee": {"affiliate_id": "153"}})
        query = parse_qs(urlsplit(clips[0].link).query)
        assert (query["origin_link"], query["affiliate_id"]) == (
            ["https://shopee.co.th/product/11/22"],
            ["153"],
        )
        assert query["sub_id"] == [str(SubId.for_clip(clips[0].clip.fingerprint, clips[0].channel_id))]
        assert all(clip.link in clip.metadata.description and not clip.problems for clip in clips)

    @pytest.mark.parametrize(
        ("link", "own_id", "problems"),
        [
            (None, "", ["no_link"]),
            (PLAIN_LINK, "", ["link_earns_nothing"]),
            ("https://th.shp.ee/abc", "153", ["link_earns_nothing"]),
            (PLAIN_LINK + "&utm_source=an_999", "153", ["foreign_link"]),
            (PLAIN_LINK + "&utm_source=an_153", "153", []),
            ("https://s.shopee.co.th/an_redir?origin_link=x&affiliate_id=999", "153", ["foreign_link"]),
            (LINK, "153", []),
        ],
    )
    def test_one_that_will_not_pay_is_warned_of(self, link, own_id, problems):
        (clip,) = planned(folder(link=link), settings={"shopee": {"affiliate_id": own_id}})
        assert (clip.link, codes(clip)) == (link, problems)


class TestSchedules:
    def test_whole_days_keep_the_time_of_day_across_summer_time(self):
        daily = Schedule(start="2030-03-30T19:00", every_hours=24, timezone="Europe/London")
        hourly = daily.model_copy(update={"every_hours": 23})
        assert times(planned(folder(2, schedule=daily))) == ["03-30 19:00", "03-31 18:00"]
        assert times(planned(folder(2, schedule=hourly))) == ["03-30 19:00", "03-31 18:00"]

    def test_products_share_weekly_slots_around_those_that_are_taken(self):
        slots = Schedule(slots={0: [time(19, 30), time(9), time(12)], 2: [time(12)]})
        taken = {"UC1": {datetime(2030, 1, 7, 12, 30, tzinfo=UTC)}}
        clips = planned(folder(2, schedule=slots), folder(name="ร่ม", schedule=slots), taken_times=taken)
        assert times(clips) == ["01-07 05:00", "01-09 05:00", "01-14 02:00"]
        assert {clip.metadata.privacy for clip in clips} == {"private"}

    def test_a_rules_passed_time_moves_to_the_next_free_one_and_takes_no_other_clips(self):
        clips = planned(folder(3, schedule=Schedule(start="2030-01-06T18:00", every_hours=24)))
        assert sorted(times(clips)) == ["01-07 11:00", "01-08 11:00", "01-09 11:00"]
        assert codes(clips[0]) == ["time_moved"]

    def test_the_imports_schedule_beats_an_entrys_time_but_not_one_chosen_on_screen(self):
        product = folder(2, entry=Options(publish_at="2030-05-05T10:00"))
        choices = Choices(
            schedule=Schedule(start="2030-02-01T18:00", every_hours=24),
            for_clip={product.clips[1].clip.path: Options(publish_at="2030-03-03T10:00")},
        )
        assert times(planned(product, choices=choices)) == ["02-01 11:00", "03-03 03:00"]

    def test_a_single_passed_time_is_an_error(self):
        (clip,) = planned(folder(entry=Options(publish_at="2030-01-01T10:00")))
        assert (codes(clip), clip.will_upload) == (["time_passed"], False)

    @pytest.mark.parametrize("privacy", ["private", "unlisted"])
    def test_a_clip_stated_not_to_be_public_is_never_made_so(self, privacy):
        (clip,) = planned(
            folder(schedule=Schedule(start="2030-02-01T10:00"), options=Options(privacy=privacy))
        )
        assert (clip.metadata.privacy, clip.metadata.publish_at, codes(clip)) == (
            privacy,
            None,
            ["schedule_unused"],
        )

    def test_date_and_time_are_the_publish_time(self):
        options = Options(title="{date} {time}", language="en", publish_at="2030-02-01T18:30")
        assert planned(folder(options=options))[0].metadata.title == "1 Feb 2030 18:30"


def test_a_comment_is_left_out_where_youtube_takes_none():
    (clip,) = planned(folder(options=Options(first_comment="hello")))
    assert (clip.first_comment, codes(clip)) == ("", ["no_comments"])
