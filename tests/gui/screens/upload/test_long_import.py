import threading

from clipferry.gui.common import picture_cache
from clipferry.gui.screens.upload.scanning import config_changes
from tests.support.videos import make_product


def test_a_long_import_shows_its_first_rows_at_once(desk, show, tmp_path, monkeypatch):
    for name in "ab":
        make_product(tmp_path / "all" / name, name, [f"{number}.mp4" for number in range(20)])
    upload, read, go_on, pictured = desk.upload, config_changes.read, threading.Semaphore(0), set()

    def read_slowly(*arguments):
        for number, reading in enumerate(read(*arguments)):
            assert not number or go_on.acquire(timeout=20)
            yield reading

    def drop():
        upload.add([tmp_path / "all"])
        desk.until(lambda: len(upload.preview.clips) == 20)
        assert upload.scanning
        assert not upload.can_start

    monkeypatch.setattr(config_changes, "read", read_slowly)
    monkeypatch.setattr(picture_cache, "frame", lambda video, *_: pictured.add(video))
    desk.window = show(desk)
    drop()
    upload.cancel_scan()
    go_on.release()
    desk.until(lambda: not upload.table.rows.rowCount())

    drop()
    upload.table.select(0)
    upload.pane.details.remove.run()
    go_on.release()
    desk.until(lambda: upload.can_start and pictured)
    assert len(upload.preview.clips) == 39
    # Once both are read the products take turns, so the first clips of either may be in view.
    assert max(int(video.stem) for video in pictured.copy()) < 17
