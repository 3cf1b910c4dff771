from PIL import Image

from clipferry.domain.clips.thumbnail import ThumbnailChoice
from clipferry.practice.identity import CHANNELS
from tests.gui.desk import rows
from tests.support.videos import make_clip, make_product

FIRST, SECOND = CHANNELS[:2]


def test_the_second_channel_gets_the_sellers_own_titles_and_thumbnails(desk, server, tmp_path):
    upload, fan = desk.upload, make_product(tmp_path / "fan", clips=["1.mp4"])
    desk.sign_in(SECOND)
    desk.set(defaults__channel=FIRST.id)

    def make_own(title, colour):
        Image.new("RGB", (640, 360), colour).save(picture := tmp_path / f"{colour}.png")
        upload.pane.edit("title", title)
        upload.pane.edit("thumbnail", ThumbnailChoice(picture=picture))

    def has_arrived(count):
        return len(server.videos) == count and all(video.thumbnail for video in server.videos)

    desk.add(fan, clips=1)
    make_own("Last {{week}}", "red")
    upload.start()
    desk.until(lambda: has_arrived(1))

    make_clip(fan / "2.mp4")
    desk.add(fan, clips=2)
    make_own("This week", "blue")
    assert [option.label for option in upload.also_post.options] == ["No other channel", SECOND.title]
    upload.also_post.choose((SECOND.id,))
    desk.until(lambda: upload.tally.startswith("2 clips, 3 uploads"))
    shown = [(row.title, row.channel, row.status) for row in rows(upload.table)]
    assert shown == [
        ("Last {week}", SECOND.title, None),
        ("This week", f"{FIRST.title}, {SECOND.title}", None),
    ]
    assert [note.text for note in upload.pane.details.notes] == [f"Also goes to {SECOND.title}"]
    assert upload.warnings[0].text.endswith("only to the other: 1")

    upload.start()
    desk.until(lambda: has_arrived(4))
    first, second = (
        {
            (v.resource["snippet"]["title"], v.thumbnail)
            for v in server.videos
            if v.resource["snippet"]["channelId"] == c.id
        }
        for c in (FIRST, SECOND)
    )
    assert first == second
    assert len({thumbnail for _title, thumbnail in first}) == 2
