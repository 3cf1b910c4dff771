import json

import pytest

from clipferry.domain.problems import Refusal
from clipferry.store.files.settings_file import SettingsFile


@pytest.fixture
def path(tmp_path):
    return tmp_path / "home" / "settings.json"


def test_the_defaults_are_the_public_ones(path):
    public = {
        "workers": 3,
        "pacing.enabled": True,
        "pacing.preset": "careful",
        "upload.limit_mbps": 0,
        "upload.stall_seconds": 60,
        "retry.base_seconds": 2,
        "retry.max_attempts": 15,
        "quota.uploads_per_day": 100,
        "quota.units_per_day": 10000,
        "thumbnail.auto": True,
        "shopee.affiliate_id": "",
    }
    assert public.items() <= SettingsFile(path, {}).current().flat().items()
    assert not path.parent.exists()


def test_a_change_is_seen_by_another_process_and_unknown_keys_are_kept(path):
    mine, theirs = SettingsFile(path, {}), SettingsFile(path, {})
    mine.change({"workers": "5"})
    path.write_text(json.dumps(json.loads(path.read_text()) | {"from.a.newer.release": 1}))
    theirs.change({"retry.base_seconds": "0.5", "defaults.privacy": "public"})
    theirs.change({"defaults.privacy": ""})
    assert (mine.current().workers, mine.current().retry.base_seconds, mine.current().defaults.privacy) == (
        5,
        0.5,
        None,
    )
    assert json.loads(path.read_text())["from.a.newer.release"] == 1


def test_a_preset_sets_its_values_and_any_other_value_is_custom(path):
    settings = SettingsFile(path, {})
    seen = []
    for change in (
        {"pacing.preset": "quick"},
        {"pacing.hourly_cap": 7},
        {"pacing.enabled": "off"},
        {"pacing.preset": "careful"},
    ):
        settings.change(change)
        seen.append(settings.current().pacing.preset)
    assert seen == ["quick", "custom", "off", "careful"]


@pytest.mark.parametrize(
    ("key", "value", "hint"),
    [
        ("workers", "11", "1–10"),
        ("upload.limit_mbps", "nan", "0–100000"),
        ("language", "fr", "th, en"),
        ("timezone", "../etc", "Asia/Bangkok"),
        ("timezone", "Asia", "Asia/Bangkok"),
        ("thumbnail.auto", "perhaps", "true, false"),
        ("pacing.preset", "fast", "careful, quick, off"),
        ("defaults.category_id", "3", "1, 2, 10"),
        ("worker", "2", "workers"),
    ],
)
def test_a_bad_value_changes_nothing_and_says_what_is_allowed(path, key, value, hint):
    with pytest.raises(Refusal) as refusal:
        SettingsFile(path, {}).change({"theme": "dark", key: value})
    assert any(hint in str(told) for told in refusal.value.problem.values.values())
    assert not path.exists()


@pytest.mark.parametrize("content", ['{"workers": 2,}', "", "[]", '{"workers": 99}', '{"pacing.preset": []}'])
def test_a_damaged_file_is_named_and_the_last_good_copy_comes_back(path, content):
    settings = SettingsFile(path, {})
    settings.change({"defaults.made_for_kids": True})
    path.write_text(content)
    assert settings.current().damage.values["file"] == str(path)
    settings.restore()
    assert (settings.current().damage, settings.current().defaults.made_for_kids) == (None, True)
    assert path.with_name("settings-unreadable.json").read_text() == content


def test_a_change_corrects_an_invalid_value_but_never_replaces_an_unparsed_file(path):
    path.parent.mkdir()
    settings = SettingsFile(path, {})
    path.write_text('{"workers": 99, "theme": "dark"}')
    settings.change({"workers": 2})
    assert (settings.current().damage, settings.current().theme) == (None, "dark")
    path.write_text("{oops")
    with pytest.raises(Refusal, match="settings_damaged"):
        settings.change({"workers": 3})
    assert path.read_text() == "{oops"


def test_with_no_good_copy_only_the_defaults_are_offered(path):
    path.parent.mkdir()
    path.write_text("{oops")
    settings = SettingsFile(path, {"language": "th"})
    assert settings.current().damage.code == "settings_damaged_no_copy"
    with pytest.raises(Refusal, match="no_good_settings"):
        settings.restore()
    settings.reset()
    assert (settings.current().damage, settings.current().language) == (None, "th")


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("defaults.made_for_kid", "defaults.made_for_kids"),
        ("made_for_kid", "defaults.made_for_kids"),
        ("Default.Privacy", "defaults.privacy"),
        ("defaults", "defaults.channel"),
        ("channels.UC1.privcy", "channels.UC1.privacy"),
    ],
)
def test_a_misspelt_key_about_publishing_stops_work_and_spares_the_good_copy(path, key, meant):
    settings = SettingsFile(path, {})
    settings.change({"defaults.made_for_kids": True})
    path.write_text(json.dumps({key: True}))
    settings.keep_good_copy()
    damage = settings.current().damage
    assert (damage.code, damage.values["suggestion"]) == ("setting_misspelt", meant)
    settings.restore()
    assert settings.current().defaults.made_for_kids


@pytest.mark.parametrize(
    ("key", "notice"),
    [("wokers", "setting_ignored"), ("defaults.license", None), ("captions.enabled", None), ("a.b.c", None)],
)
def test_another_misspelt_key_gets_a_notice_and_a_newer_key_none(path, key, notice):
    settings = SettingsFile(path, {})
    settings.change({"workers": 2})
    path.write_text(json.dumps({key: 1}))
    assert (settings.current().damage, getattr(settings.keep_good_copy(), "code", None)) == (None, notice)


@pytest.mark.parametrize("content", [b'{\n"workers": 2\n"theme": "dark"}', b'{\n\n"theme": "\xff"}'])
def test_the_damaged_line_is_named(path, content):
    path.parent.mkdir()
    path.write_bytes(content)
    assert SettingsFile(path, {}).current().damage.values["line"] == 3
