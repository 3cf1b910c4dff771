from datetime import timedelta

from clipferry.features.scheduling.service import SchedulingService
from tests.support.videos import make_product


def test_the_pattern_is_chosen_once_and_the_next_clips_follow_by_themselves(desk, tmp_path):
    desk.set(pacing__enabled=True)
    upload = desk.upload

    def times():
        return [clip.metadata.publish_at for clip in upload.preview.clips]

    def add(*folders, clips):
        desk.add(*folders, clips=clips)
        desk.until(lambda: upload.can_start)

    add(*(make_product(tmp_path / name, name, ["1.mp4", "2.mp4"]) for name in ("Fan", "Jar")), clips=4)
    assert upload.going_public == "Public as soon as uploaded: 4"
    (three,) = (
        each.value for each in upload.schedule.options if each.label == "3 a day · 12:00, 16:00, 20:00"
    )
    upload.schedule.choose(three)
    desk.until(lambda: all(times()))
    assert [clip.product_name for clip in upload.preview.clips] == ["Fan", "Jar", "Fan", "Jar"]
    assert upload.forecast.startswith("Uploading ends about ")
    assert (
        f"{times()[-1].astimezone(desk.words.zone):%H:%M}, even with the computer off" in upload.going_public
    )
    upload.start()
    desk.until(
        lambda: not upload.preview.clips and desk.session.app.service(SchedulingService).last_schedule()
    )
    last = max(task.metadata.publish_at for task in desk.tasks)

    add(make_product(tmp_path / "Pan", "Pan"), clips=1)
    desk.until(lambda: all(times()))
    assert times()[0] - last in (timedelta(hours=4), timedelta(hours=16))

    add(make_product(tmp_path / "Rug", "Rug", schedule={"start": "2099-01-05 18:00"}), clips=2)
    desk.until(lambda: [at and at.year for at in times()] == [None, 2099])
