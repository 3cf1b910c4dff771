"""A product changes after its clips were queued and published."""

import json
from concurrent.futures import CancelledError
from unittest.mock import Mock

import pytest

from clipferry.domain.editing.change import Change
from clipferry.features.editing.commands import EditClips
from clipferry.features.queueing.commands import Resume
from clipferry.features.watching.commands import PauseStale
from clipferry.features.watching.service import WatchingService


def test_an_ended_discount_is_held_and_refreshed_wherever_the_product_has_moved(stepped):
    detail = {"price": 199, "discount": "30%", "discount_ends": "2030-01-08"}
    folder = stepped.queue(clips=2, prod_detail=detail, youtube={"privacy": "public"})
    stepped.set({"quota.uploads_per_day": 1})
    stepped.finish()
    assert stepped.app.service(WatchingService).stale() == []

    stepped.clock.advance(days=2)
    moved = folder.rename(folder.with_name("moved"))
    config = json.loads((moved / "config.json").read_text(encoding="utf-8"))
    config["prod_detail"]["price"] = 249
    (moved / "config.json").write_text(json.dumps(config))
    stepped.add(moved)
    (product,) = stepped.app.service(WatchingService).stale()
    stepped.do(PauseStale(task_ids=[clip.task_id for clip in product.clips if clip.can_pause]))
    assert (product.folder, stepped.statuses) == (moved, ["completed", "paused"])

    recipes = {clip.task_id: clip.outdated.recipe for clip in product.clips}
    stepped.do(EditClips(task_ids=list(recipes), change=Change(recipes=recipes)))
    stepped.do(Resume(scope="all"))
    stepped.finish()
    texts = [video.resource["snippet"]["description"] for video in stepped.server.videos]
    assert [("ราคา 249 บาท" in text, "30%" in text) for text in texts] == [(True, False)] * 2

    stepped.do(EditClips(task_ids=list(recipes), change=Change(template="unboxing")))
    stepped.finish()
    assert "แกะกล่อง" in stepped.server.videos[0].resource["snippet"]["title"]
    assert stepped.app.service(WatchingService).stale() == []


def test_the_search_can_be_stopped_between_clips(stepped):
    stepped.queue(clips=3)
    checkpoint = Mock(side_effect=[None, CancelledError])
    with pytest.raises(CancelledError):
        stepped.app.service(WatchingService).stale(checkpoint=checkpoint)
    assert checkpoint.call_count == 2
