import json
from datetime import UTC, datetime, time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clipferry.domain.clips.product import Link, Options, Playlist
from clipferry.domain.problems import Refusal
from clipferry.intake.config_file import MAX_CONFIG_BYTES, find_config, read_config, why_no_config

A, B = "https://s.shopee.co.th/A", "https://s.shopee.co.th/B"
NAMED = '"prod_detail": {"prod_name": "พัดลม"}'


@pytest.fixture
def read(tmp_path):
    def read(content=None, name="config.json", **keys):
        content = json.dumps({"prod_detail": {"prod_name": "พัดลม"}} | keys) if content is None else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_config(tmp_path / name)

    return read


def refusal(read, *args, **keys):
    with pytest.raises(Refusal) as refused:
        read(*args, **keys)
    assert refused.value.problem.values["file"].endswith(".json")
    return refused.value.problem


def test_every_option_is_read(read):
    said = {
        "channel": "UC1",
        "template": "standard",
        "title": "t",
        "description": "d",
        "tags": ("ab", "cd"),
        "category_id": "26",
        "privacy": "unlisted",
        "language": "en",
        "made_for_kids": True,
        "notify_subscribers": False,
        "embeddable": False,
        "paid_promotion": True,
        "synthetic_media": True,
        "first_comment": "c",
        "kind": "short",
    }
    config = read(youtube=said, videos={"a.mp4": said | {"thumbnail": "a  b.jpg", "skip": "no"}})
    entry = config.entries["a.mp4"]
    assert config.product.options == entry.options == Options(**said)
    assert (entry.thumbnail, entry.skip, config.warnings) == ("a  b.jpg", False, ())


def test_blank_values_say_nothing(read):
    config = read(
        youtube={"title": "", "description": " \n", "tags": [], "privacy": None}, schedule={}, videos=[]
    )
    assert (config.product.options, config.product.schedule) == (Options(), None)


def test_keys_match_in_any_style(read):
    options = read(YouTube={"madeForKids": True, "Privacy ": "public"}).product.options
    assert options == Options(made_for_kids=True, privacy="public")


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        (f" {A[8:]}, {B} ", [(A, ""), (B, "")]),
        ([A, None, "", B, A], [(A, ""), (B, "")]),
        ({"ร้าน 1": A, "ร้าน 2": B}, [(A, "ร้าน 1"), (B, "ร้าน 2")]),
        ({"url": A, "label": "x"}, [(A, "x")]),
        ([A, {"url": B, "is_primary": "true"}, {"label": "empty", "url": ""}], [(B, ""), (A, "")]),
    ],
)
def test_links_in_every_shape(read, links, expected):
    assert read(aff_links=links).product.links == tuple(Link(url=url, label=label) for url, label in expected)


def test_an_older_playlist_keeps_its_id_and_may_forbid_making_one(read):
    older = {"playlist_id": "PL1", "playlist_name": "ครัว", "create_if_not_exists": False}
    assert read(playlist=older).product.options.playlist == Playlist(
        name="ครัว", id="PL1", create_if_missing=False
    )


def test_weekly_slots(read):
    slots = {"Monday": ["19.30", "9:00", "19:30"], "อาทิตย์": "12:00, 18:00", "tue": []}
    expected = {0: (time(9), time(19, 30)), 6: (time(12), time(18))}
    assert read(schedule={"slots": slots}).product.schedule.slots == expected


@pytest.mark.parametrize(
    ("day", "warns"),
    [("05/01/2030", True), ("05/01/2573", False), ("25/01/2030", False), ("1/1/2030", False)],
)
def test_a_date_that_reads_two_ways_is_day_first_and_says_so(read, day, warns):
    config = read(schedule={"start": f"{day} 18:00"})
    assert config.product.schedule.start.month == 1
    assert [problem.code for problem in config.warnings] == ["date_read_day_first"] * warns


def test_a_zone_alone_is_no_schedule_but_holds_for_a_clips_time(read):
    config = read(schedule={"timezone": "Asia/Tokyo"}, videos={"a.mp4": {"publish_at": "2030-01-05 18:00"}})
    assert config.product.schedule is None
    assert config.entries["a.mp4"].options.publish_at == datetime(2030, 1, 5, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    ("keys", "code", "key"),
    [
        ({"youtube": {"privacy": "pubic"}}, "bad_privacy", "youtube.privacy"),
        ({"youtube": {"privacy": True}}, "bad_privacy", "youtube.privacy"),
        ({"youtube": {"made_for_kids": "maybe"}}, "bad_boolean", "youtube.made_for_kids"),
        ({"youtube": {"title": {"th": "x"}}}, "bad_text", "youtube.title"),
        ({"youtube": "public"}, "bad_group", "youtube"),
        ({"youtube": False}, "bad_group", "youtube"),
        ({"aff_links": [A, "ดูในโปรไฟล์"]}, "bad_link", "aff_links[2]"),
        ({"schedule": {"every_hours": 0}}, "bad_interval", "schedule.every_hours"),
        ({"schedule": {"every_hours": float("inf")}}, "bad_interval", "schedule.every_hours"),
        ({"schedule": {"timezone": "Mars"}}, "bad_zone", "schedule.timezone"),
        ({"schedule": {"slots": {"mon": ["25:00"]}}}, "bad_times", "schedule.slots.mon"),
        ({"schedule": {"enabled": True}}, "schedule_without_times", "schedule"),
        ({"schedule": {"every_hours": 1, "slots": {"mon": "9:00"}}}, "schedule_with_two_rules", "schedule"),
        ({"schedule": {"when": "18:00"}}, "schedule_key_unknown", "schedule.when"),
        ({"videos": {"a.mp4": {"publish_at": "soon"}}}, "bad_date", "videos.a.mp4.publish_at"),
        ({"youtube": {"privacy": "public", "Privacy": "private"}}, "key_repeated", "youtube.Privacy"),
    ],
)
def test_an_unclear_value_is_refused_by_its_key(read, keys, code, key):
    problem = refusal(read, **keys)
    assert (problem.code, problem.values["key"]) == (code, key)


@pytest.mark.parametrize(
    ("keys", "suggestion"),
    [
        ({"youtube": {"privcy": "private"}}, "privacy"),
        ({"youtube": {"visibility": "private"}}, "youtube.privacy"),
        ({"privacy": "private"}, "youtube.privacy"),
        ({"yotube": {"privacy": "private"}}, "youtube"),
        ({"shedule": {"start": "2030-01-05 18:00"}}, "schedule"),
        ({"youtube": {"publish_at": "2030-01-05 18:00"}}, "schedule.start"),
        ({"schedule": {"enabled": True, "strat": "2030-01-05 18:00"}}, "start"),
        ({"schedule": {"slots": {"thur": ["18:00"]}}}, "thu"),
        ({"videos": {"a.mp4": {"skipp": True}}}, "skip"),
        ({"platforms": {"yuotube": {"enabled": False}}}, "youtube"),
    ],
)
def test_a_misspelling_that_bears_on_who_or_when_is_refused(read, keys, suggestion):
    problem = refusal(read, **keys)
    assert (problem.code, problem.values["suggestion"]) == ("vital_key_misspelt", suggestion)


def test_other_unknown_keys_and_an_unclear_price_only_warn(read):
    detail = {"prod_name": "x", "prod_tag": ["ab"], "price": "สอบถาม", "stars": 5}
    config = read(prod_detail=detail, title="x", _comment="mine", **{"$schema": "x"})
    assert config.product.price is None
    assert {(p.code, p.values["key"], p.values.get("suggestion")) for p in config.warnings} == {
        ("bad_price", "prod_detail.price", None),
        ("key_misspelt", "prod_detail.prod_tag", "prod_tags"),
        ("key_misspelt", "title", "youtube.title"),
        ("key_unknown", "prod_detail.stars", None),
    }


@pytest.mark.parametrize(
    ("content", "code"),
    [
        pytest.param(" " * (MAX_CONFIG_BYTES + 1), "config_too_large", id="large"),
        pytest.param("[" * 5000, "config_too_deep", id="deep"),
        pytest.param(
            "{" + NAMED + "".join(f',"k{n}":1' for n in range(501)) + "}", "config_too_many_keys", id="keys"
        ),
        ("\ufeff \n", "config_empty"),
        ("{\\rtf1\\ansi}", "config_not_plain_text"),
        (NAMED.encode()[:-3], "config_damaged_letters"),
        ("{" + NAMED + " x}", "config_syntax"),
        ("{" + NAMED + ', "youtube": {"privacy": "private", "privacy": "public"}}', "key_repeated"),
        ("{" + NAMED + ', "videos": {"a": {"skip": true}, "a": {}}}', "key_repeated"),
        ("{" + NAMED + ', "aff_links": {"a": "a.co/1", "a": "a.co/2"}}', "key_repeated"),
        ('{"prod_details": {"prod_name": "x"}}', "no_product_name"),
    ],
)
def test_an_unusable_file_is_refused(read, content, code):
    assert refusal(read, content).code == code


def test_oddities_do_no_harm(read):
    detail = '"prod_name": "a\\ud83d", "prod_name": "a\\ud83d", "price": NaN, "prod_code": ' + "9" * 5000
    config = read('[{"prod_detail": {' + detail + ', "\\udc00": 1}}]')
    assert (config.product.name, config.product.price, config.product.code) == ("a", None, "9" * 5000)
    assert config.warnings[0].model_dump_json()


def test_a_broken_data_file_is_a_fault_only_if_it_was_a_products(read):
    assert read("{oops", "data.json") is None
    assert refusal(read, '{"item_id": "1", "title": "x', "data.json").code == "config_cut_short"


def test_the_flat_layout_finds_its_id_in_the_link_and_ignores_notes(read):
    flat = {"title": "x", "product_url": "shopee.co.th/x-i.1.22", "sold": 3, "videos": ["https://a.co/v"]}
    config = read(json.dumps(flat), "data.json")
    assert (config.product.key, config.warnings) == ("22", ())


def test_the_first_file_that_describes_a_product_counts(read, tmp_path):
    read('{"theme": "dark"}')
    read('{"title": "x", "item_id": 1}', "data.json")
    read(name="PROD.json")
    assert find_config(sorted(tmp_path.iterdir()))[0].name == "PROD.json"


@pytest.mark.parametrize(
    "name",
    [
        "config.json.json",
        "Config (1).json",
        "config.txt",
        "confg.json",
        "prod.json.rtf",
        "config - Copy.json",
    ],
)
def test_a_near_miss_is_named(name, tmp_path):
    assert why_no_config(tmp_path, [tmp_path / "a.mp4", tmp_path / name]).values["file"] == name


KEYS = st.sampled_from(
    [
        "youtube",
        "schedule",
        "videos",
        "aff_links",
        "platforms",
        "playlist",
        "slots",
        "mon",
        "url",
        "tags",
        "x",
    ]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(["", "x", A, "19:30"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.dictionaries(KEYS, JSON, max_size=2))
def test_any_shape_is_read_or_refused(read, keys):
    try:
        outcome = read(**keys).product.name
    except Refusal as refused:
        outcome = refused.problem.values["file"]
    assert outcome in ("พัดลม", "config.json")
