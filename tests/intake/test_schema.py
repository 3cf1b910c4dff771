"""The published schema and the reader know the same keys."""

import json
import re
from collections import defaultdict
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from clipferry.bundle import bundled
from clipferry.intake.layouts import read_document
from clipferry.intake.section import Section

SCHEMA = json.loads((bundled("resources") / "config.schema.json").read_text(encoding="utf-8"))
GROUPS = SCHEMA["properties"]
OLDER = {
    "": {"aff_detail", "platforms", "playlist", "schedule_times", "upload_config"},
    "prod_detail": {"category_id", "privacy"},
    "schedule": set(GROUPS["schedule"]["properties"]["slots"]["properties"]),
}


def test_the_schema_has_exactly_the_keys_that_are_read(monkeypatch):
    asked, get = defaultdict(set), Section.get

    def noting(section, *names):
        asked[section.path].add(names[0])
        return get(section, *names)

    monkeypatch.setattr(Section, "get", noting)
    link, entry = {"url": "https://s.shopee.co.th/a"}, {"title": "a"}
    document = {"prod_detail": {"prod_name": "a"}, "aff_links": [link], "videos": {"a": entry}}
    read_document(document | {"youtube": entry, "schedule": {"slots": {"mon": "12:00"}}}, "config.json")
    published = {
        "": SCHEMA,
        **{name: GROUPS[name] for name in ("prod_detail", "youtube", "schedule")},
        "schedule.slots": GROUPS["schedule"]["properties"]["slots"],
        "aff_links[1]": SCHEMA["$defs"]["link"]["anyOf"][1],
        "videos.a": GROUPS["videos"]["additionalProperties"],
    }
    for path, group in published.items():
        assert asked[path] - OLDER.get(path, set()) == set(group["properties"]), path


def test_it_accepts_the_manuals_example_and_refuses_a_misspelt_key():
    Draft202012Validator.check_schema(SCHEMA)
    manual = (Path(__file__).parents[2] / "docs" / "folders.md").read_text(encoding="utf-8")
    example = json.loads(re.search(r"```json(.*?)```", manual, re.DOTALL)[1])
    assert Draft202012Validator(SCHEMA).is_valid(example)
    assert not Draft202012Validator(SCHEMA).is_valid(example | {"youtube": {"privcy": "public"}})


@pytest.mark.parametrize(
    ("written", "zone", "meant"),
    [
        ("31/1/2573", None, "2030-01-31T23:59:59"),
        ("2030-01-31 00:00", None, "2030-01-31T00:00:00"),
        ("31 ม.ค. 2573", "Asia/Tokyo", "2030-01-31T23:59:59+09:00"),
    ],
)
def test_a_discount_lasts_through_its_last_day(written, zone, meant):
    document = {"prod_detail": {"prod_name": "a", "discount_ends": written}, "schedule": {"timezone": zone}}
    assert read_document(document, "config.json").product.discount_ends.isoformat() == meant
