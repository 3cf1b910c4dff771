import json
import shutil
from datetime import datetime

from PySide6.QtWidgets import QLineEdit

from clipferry.domain.scheduling.schedule import gentle_spread
from clipferry.domain.unsaved_work import UnsavedImport
from clipferry.gui.common.autosave import Autosave
from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel
from tests.gui.desk import button, dialog, mends, press
from tests.support.videos import make_product


def texts(desk):
    return [note.text for note in desk.upload.recovery.notes]


def test_a_list_with_its_edits_and_unsaved_forms_come_back(desk, sit_down, show, tmp_path):
    fan = make_product(tmp_path / "fan", "Fan", ["1.mp4", "2.mp4"])
    lamp = make_product(tmp_path / "lamp", "Lamp", ["1.mp4"])
    file, upload = desk.session.app.home.folder / "unsaved.json", desk.upload
    desk.add(fan, lamp, clips=3)
    upload.table.select(2)
    upload.pane.details.remove.run()
    upload.table.select(0)
    upload.pane.edit("title", "พัดลม ลดราคา")
    upload.pane.edit("publish_at", datetime.fromisoformat("2099-01-02T03:04"))
    upload.choose_for_all("privacy", "public")
    upload.dialogs.set_schedule(gentle_spread())
    desk.templates.edit("titles", "half typed")
    editor = ProductEditorViewModel(desk.session, fan)
    editor.load()
    desk.until(lambda: editor.is_ready)
    editor.edit("name", "Big fan")
    desk.shell.close()
    saved = json.loads(file.read_bytes())
    assert not sit_down(practice=True).session.autosave.recovered.upload

    # Closed again before the folders are read, nothing is lost.
    hasty = sit_down()
    hasty.upload.recovery.begin()
    hasty.shell.close()
    assert json.loads(file.read_bytes()) == saved

    shutil.move(lamp, tmp_path / "unplugged")
    back = sit_down()
    window = back.window = show(back)
    back.until(lambda: back.upload.preview.clips)
    (clip,) = back.upload.preview.clips
    assert (clip.metadata.title, clip.metadata.publish_at.year) == ("พัดลม ลดราคา", 2099)
    assert (back.upload.has_schedule, back.upload.options_for_all("privacy")[1]) == (True, "public")
    assert str(lamp) in back.upload.why_skipped()[0].text + back.upload.why_skipped()[0].detail
    assert texts(back) == [
        "Your list from last time is back, with your choices and edits.",
        "You had not saved the product “Big fan”.",
        "You had not saved your changes to a template.",
    ]
    back.session.autosave.save()
    assert set(back.session.autosave.unsaved.upload.clips) == {fan, lamp}

    button(window, "Carry on").click()
    back.until(lambda: button(dialog(window), "Undo my changes"))
    assert "Big fan" in [line.text() for line in dialog(window).findChildren(QLineEdit)]
    button(dialog(window), "Save").click()
    back.until(lambda: back.upload.preview.clips[0].product_name == "Big fan")

    assert back.templates.sheet.titles == "half typed"
    back.templates.discard()
    press(mends(back.upload.recovery.notes), "Clear the list")
    back.confirm()
    back.until(lambda: not file.exists())
    assert texts(back) == []


def test_a_file_that_cannot_be_read_is_kept_and_told(sit_down, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/unsaved.json").write_text('{"version": 2}')
    desk = sit_down()
    assert "newer Clipferry" in texts(desk)[0]
    press(mends(desk.upload.recovery.notes), "Got it")
    assert (texts(desk), (tmp_path / "data/unsaved-unreadable.json").read_text()) == ([], '{"version": 2}')


def test_the_timer_saves_and_tries_again_after_a_failure(qtbot, tmp_path):
    autosave = Autosave(tmp_path, lambda: 0.01)
    (tmp_path / "unsaved.json").mkdir()
    with qtbot.waitSignal(autosave.failed):
        autosave.keep_import(lambda: UnsavedImport(clips={tmp_path: (tmp_path / "1.mp4",)}))
    with qtbot.waitSignal(autosave.saved):
        (tmp_path / "unsaved.json").rmdir()
    assert list(json.loads((tmp_path / "unsaved.json").read_bytes())["upload"]["clips"]) == [str(tmp_path)]
    autosave.close()
