from datetime import time

from clipferry.domain.planning.planned import Choices
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.features.queueing.commands import StartUpload

TWICE_A_DAY = Schedule(per_day=2, between=(time(12), time(19)))


def test_products_take_turns_after_the_clips_that_are_scheduled_already(stepped):
    folders = stepped.product("fan", 3), stepped.product("jar", 2), stepped.product("pan")
    stepped.queue("far off", schedule={"start": "2030-11-11 00:00"})

    def planned(*paths, schedule=TWICE_A_DAY, **choices):
        return stepped.preview(*paths, choices=Choices(schedule=schedule, mix_products=True, **choices))

    def new(clips):
        return [
            f"{c.product_name}{c.video_number} {c.metadata.publish_at:%d %H}" for c in clips if c.will_upload
        ]

    assert new(planned(*folders)) == [
        "fan1 07 05",
        "jar1 07 12",
        "pan1 08 05",
        "fan2 08 12",
        "jar2 09 05",
        "fan3 09 12",
    ]
    dragged = planned(
        *folders, order=(folders[0] / "clip3.mp4", folders[0] / "gone.mp4", folders[2] / "clip1.mp4")
    )
    assert [each.split()[0] for each in new(dragged)] == ["fan3", "pan1", "fan1", "jar1", "fan2", "jar2"]

    later = TWICE_A_DAY.model_copy(update={"start": stepped.clock().replace(day=9, tzinfo=None)})
    stepped.do(StartUpload(videos=planned(folders[0] / "clip1.mp4", schedule=later)))
    assert new(planned(*folders))[:3] == ["fan2 09 12", "jar1 10 05", "pan1 10 12"]
