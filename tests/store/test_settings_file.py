import json

import pytest

from clipferry.domain.problems import Refusal
from clipferry.store.settings_file import SettingsFile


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


def test_an_unreadable_file_gives_the_defaults_and_is_kept(path):
    path.parent.mkdir()
    path.write_text("{oops")
    settings = SettingsFile(path, {"language": "th"})
    settings.change({"workers": 2})
    assert (settings.current().language, settings.current().workers) == ("th", 2)
    assert path.with_name("settings-unreadable.json").read_text() == "{oops"
