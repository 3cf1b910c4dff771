import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from clipferry.domain.clips.product import SkipCode
from clipferry.domain.planning.plan import PlanContext, plan
from clipferry.domain.planning.planned import Choices
from clipferry.domain.problems import ProblemKind, configs
from clipferry.domain.settings import Settings
from clipferry.features.queueing.scan import scan
from tests.support.videos import make_clip

SAMPLES = Path(__file__).parent.parent / "samples"
EXPECTED = json.loads((SAMPLES / "folders.json").read_text(encoding="utf-8"))
NOW = datetime(2027, 1, 1, tzinfo=UTC)
KINDS = {kind.code: kind for kind in vars(configs).values() if isinstance(kind, ProblemKind)}


def cases(*outcomes):
    return [name for name, case in EXPECTED.items() if case["outcome"] in outcomes]


def scanned(name, tmp_path):
    folder = shutil.copytree(SAMPLES / "folders" / name, tmp_path / name)
    make_clip(folder / "clip1.mp4")
    (found,) = scan([folder])
    return found


def planned(name, tmp_path):
    (clip,) = plan([scanned(name, tmp_path)], Choices(), PlanContext(), Settings(), NOW, needs_channel=False)
    return clip


def message(problem):
    kind = KINDS[problem.code]
    return f"{kind.cause} {kind.fix}".format(**problem.values)


@pytest.mark.parametrize("name", cases("ok", "ok_or_refused"))
def test_sample_gives_its_values(name, tmp_path):
    expected, clip = EXPECTED[name], planned(name, tmp_path)
    metadata = clip.metadata
    shown = metadata.model_dump(mode="json") | {
        "product": clip.product_name,
        "link": clip.link,
        "price": clip.price,
        "video_number": clip.video_number,
        "kind": clip.kind,
        "playlist": clip.playlist and str(clip.playlist),
    }
    assert clip.will_upload
    assert {key: shown[key] for key in expected["clip"]} == expected["clip"]
    assert set(expected.get("tags_include", ())) <= set(metadata.tags)
    assert [
        text for text in expected.get("description_includes", ()) if text not in metadata.description
    ] == []
    assert clip.problems or not expected.get("warns")
    assert not set("<>") & set(metadata.title + metadata.description)
    assert len(metadata.title) <= 100
    assert len(metadata.description.encode()) <= 5000
    assert [p.code for p in clip.problems if p.code in KINDS] == ["key_misspelt"] * (name == "misspelt-key")


@pytest.mark.parametrize("name", cases("refused", "not_uploaded"))
def test_sample_is_skipped_and_says_why(name, tmp_path):
    expected, skipped = EXPECTED[name], scanned(name, tmp_path)
    assert skipped.is_fault == (expected["outcome"] == "refused")
    assert (skipped.code is SkipCode.DISABLED) == (name == "shape-d-switched-off")
    assert any(word in message(skipped.problem) for word in expected.get("message_names", [".json"]))


def test_a_file_that_is_cut_short_names_its_line(tmp_path):
    assert "config.json ends too early, at line 6" in message(scanned("cut-short", tmp_path).problem)


def test_the_flat_layout_is_known_by_its_item_id(tmp_path):
    product = scanned("shape-e", tmp_path).product
    assert (product.key, product.discount, len(product.links)) == ("90000000014", "35%", 1)


def test_a_price_range_is_shown_as_written(tmp_path):
    clip = planned("shape-e-long", tmp_path)
    assert clip.price == 459
    assert "฿459 - ฿899" in clip.metadata.description


@pytest.mark.parametrize(("name", "first"), [("shape-b", "09:00"), ("shape-d", "10:30")])
def test_older_weekly_slots_are_youtubes_own(name, first, tmp_path):
    slots = scanned(name, tmp_path).product.schedule.slots
    assert {day: f"{times[0]:%H:%M}" for day, times in slots.items()} == dict.fromkeys(range(7), first)
