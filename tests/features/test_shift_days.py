import pytest

from clipferry.domain.editing.change import Change
from clipferry.domain.problems import Refusal
from clipferry.features.editing.commands import EditClips, UndoEdit
from clipferry.features.editing.service import EditingService
from tests.support.world import codes


def test_shifts_add_up_and_keep_the_time_of_day_across_summer_time(stepped):
    stepped.set({"timezone": "America/New_York", "quota.uploads_per_day": 2})
    stepped.queue("cup", youtube={"privacy": "public"})
    stepped.finish()
    stepped.queue("fan", 2, schedule={"start": "2030-03-08 19:30", "every_hours": 24})
    stepped.queue("pan", youtube={"privacy": "private"})
    stepped.finish()
    ids = tuple(task.id for task in stepped.tasks)
    assert stepped.statuses == ["completed", "completed", "pending", "pending"]

    def times():
        stepped.finish()
        return [f"{task.metadata.publish_at:%d %H:%M}" for task in stepped.tasks[1:3]]

    assert codes(stepped.app.service(EditingService).preview(ids[1:2], Change(shift_days=1))) == [
        "times_shared"
    ]
    for days in (1, 2):
        refused = stepped.do(EditClips(task_ids=ids, change=Change(shift_days=days)))["refused"]
    assert [each["problem"]["code"] for each in refused] == ["already_public", "no_time_to_shift"]
    assert times() == ["11 23:30", "12 23:30"]
    assert stepped.server.videos[1].resource["status"]["publishAt"].startswith("2030-03-11T23:30")
    stepped.do(UndoEdit())
    assert times() == ["10 00:30", "10 23:30"]

    for wrong in (
        {"shift_days": 0},
        {"shift_days": 10**12},
        {"shift_days": 1, "publish_at": stepped.clock()},
    ):
        with pytest.raises(Refusal):
            stepped.do(EditClips(task_ids=ids, change=Change(**wrong)))
