"""What keeps a long list quick: an edit plans few clips, and Start tells how far it is."""

from dataclasses import replace

from clipferry.features.queueing import start
from clipferry.features.queueing.service import QueueingService
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.upload.footer_view import Footer
from tests.support.videos import make_product
from tests.support.world import wait_until


def test_edits_to_one_clip_give_the_preview_of_a_whole_plan_without_one(desk, tmp_path, monkeypatch):
    upload = desk.upload
    desk.set(defaults__privacy="public")
    desk.add(make_product(tmp_path / "fan", clips=[f"{number}.mp4" for number in range(16)]), clips=16)
    desk.until(lambda: upload._settled_preview())
    assert upload.preview.flood

    def after(change):
        before = upload.preview
        change()
        desk.until(lambda: upload.preview is not before)
        return upload.preview

    upload.table.select(0)
    with monkeypatch.context() as patched:
        patched.delattr(QueueingService, "editable_plan")
        after(lambda: upload.pane.edit("title", upload.preview.clips[1].metadata.title))
        after(lambda: upload.pane.edit("description", "No link"))
        revised = after(lambda: upload.pane.edit("visibility", "unlisted"))
    assert (revised.flood, revised.counts.earn_nothing, revised.going_public.hidden) == (None, 1, 1)
    assert revised.clips[1].problems[0].code == "repeated_title"
    assert replace(revised, forecast=None) == replace(after(upload.replan), forecast=None)


def test_start_shows_how_many_clips_are_stored(desk, show, tmp_path, monkeypatch):
    monkeypatch.setattr(start, "SLICE", 2)
    window, shown = show(desk), []
    desk.session.queueing_progressed.connect(
        lambda _progress: shown.extend(text.text() for text in window.findChild(Footer).findChildren(Text))
    )
    monkeypatch.setattr(start.WritePacer, "rest", lambda _pacer: wait_until(lambda: shown))
    desk.start(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4", "3.mp4"]), clips=3)
    assert "Adding the clips to the queue… 2 of 3" in shown
