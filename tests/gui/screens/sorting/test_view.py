import os
import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QListView

from clipferry.features.products.commands import AddProducts
from clipferry.features.watching.commands import AddWatch
from clipferry.features.watching.model import WatchOptions
from clipferry.gui.common import picture_cache
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.sorting.clip_grid_view import ClipGrid
from clipferry.gui.screens.sorting.product_picker_view import ProductPicker
from clipferry.gui.shell.tray_view import Tray
from clipferry.gui.shell.window_lifecycle import WindowLifecycle
from tests.gui.access import unnamed
from tests.gui.desk import button, dialog
from tests.support.videos import make_clip, make_product

CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
HOUR_S = 3600


def film(folder, sizes, first=0):
    """Groups of these sizes, an hour apart, whose names run against the order filmed."""
    clips, start = [], time.time() - (200 - first) * HOUR_S
    for group, size in enumerate(sizes):
        for take in range(size):
            clip = make_clip(folder / f"IMG_{9999 - first - len(clips)}.MOV", width=90, height=160)
            os.utime(clip, (start, start + group * HOUR_S + take * 20))
            clips.append(clip)
    return clips


class Seller:
    """Works the real window, and counts each click and shortcut."""

    def __init__(self, desk, window):
        self.desk, self.window, self.qtbot, self.steps = desk, window, desk.qtbot, 0
        self.model = desk.upload.sorting.model

    def drop(self, *paths, clips):
        self.steps += 1
        self.desk.shell.drop(paths)
        self.desk.until(lambda: self.desk.upload.sorting.is_open and not self.model.reading)
        assert len(self.model.grid.clips) == clips
        self.grid = self.window.findChild(ClipGrid)
        self.products = self.window.findChild(ProductPicker).findChild(QListView)
        self.activate(self.window)

    def activate(self, window):
        with self.qtbot.waitActive(window):
            window.activateWindow()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.steps += 1
        self.qtbot.keyClick(QApplication.focusWidget(), key, modifier)

    def click(self, view, position, offset=None):
        self.steps += 1
        QApplication.processEvents()
        cell = view.visualRect(view.model().index(position))
        at = cell.topLeft() + offset if offset else cell.center()
        assert view.viewport().rect().contains(at), "it takes scrolling"
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=at)

    def sort_first_group(self, product):
        self.click(self.grid, 0, QPoint(60, 10))
        self.click(self.products, product)
        assert self.selected == []

    def review(self, ready):
        upload = self.desk.upload
        self.desk.until(
            lambda: not upload.sorting.is_open and upload.can_start and upload.preview.ready == ready
        )
        return [planned for planned in upload.preview.clips if planned.will_upload]

    @property
    def selected(self):
        return [clip.video for clip in self.model.grid.selected]


@pytest.fixture
def seller(desk, show, tmp_path):
    desk.products.move_place(tmp_path / "shop")
    return Seller(desk, show(desk))


def test_forty_clips_reach_review_in_33_steps_and_the_next_five_in_11(seller, tmp_path):
    sizes, names = [3] * 10 + [2] * 5, [f"Product {letter}" for letter in "ABCDEFGHIJKLMNO"]
    clips = film(phone := tmp_path / "phone", sizes)
    seller.drop(phone, clips=40)
    texts = (f"ลองดู {name} ในราคา ฿199 ที่ Shopee https://s.shopee.co.th/{name[-1] * 8}" for name in names)
    QGuiApplication.clipboard().setText("\n".join(texts))
    seller.press(Qt.Key.Key_V, CONTROL)
    seller.activate(pasting := dialog(seller.window))
    seller.desk.until(lambda: pasting.isAncestorOf(QApplication.focusWidget()))
    seller.press(Qt.Key.Key_Return)
    seller.desk.until(lambda: len(seller.model.products.found) == 15)
    assert unnamed(seller.window) == []
    for product in range(15):
        seller.sort_first_group(product)
    expected = [name for name, size in zip(names, sizes, strict=True) for _ in range(size)]
    found = {planned.clip.path.name: planned.product_name for planned in seller.review(40)}
    assert (found, seller.steps) == (dict(zip((clip.name for clip in clips), expected, strict=True)), 33)

    seller.steps = 0
    film(phone, [1] * 5, first=50)
    seller.drop(phone, clips=5)
    for product in range(5):
        seller.sort_first_group(product)
    assert (len(seller.review(45)), seller.steps) == (45, 11)


def test_from_the_keyboard_with_undo_and_nothing_unsorted_is_reviewed(seller, tmp_path, monkeypatch):
    desk, model, pictured = seller.desk, seller.model, set()
    monkeypatch.setattr(picture_cache, "frame", lambda video, *_: pictured.add(video))
    fan, mat = (make_product(tmp_path / "shop" / name, name, []) for name in ("Fan", "Mat"))
    desk.session.app.send(AddProducts(folder=tmp_path / "shop")).result()
    clips = film(tmp_path / "phone", [2, 3, 30])
    seller.drop(*clips, clips=35)
    desk.until(lambda: model.products.found and clips[0] in pictured)
    seller.click(seller.products, 0)
    assert (model.can_undo, len(model.grid.clips)) == (False, 35)

    seller.press(Qt.Key.Key_Space)
    assert dialog(seller.window).player.source().toLocalFile() == clips[0].as_posix()
    dialog(seller.window).reject()
    seller.activate(seller.window)
    for key in (Qt.Key.Key_Return, "m", "a", Qt.Key.Key_Return):
        seller.press(key)
    desk.until(lambda: len(list(mat.glob("*.MOV"))) == 2)
    assert (model.products.query, seller.selected, seller.grid.hasFocus()) == ("", [], True)
    seller.press(Qt.Key.Key_Z, CONTROL)
    assert seller.selected == clips[:2]
    for key in ("f", Qt.Key.Key_Return):
        seller.press(key)
    seller.press(Qt.Key.Key_Right, SHIFT)
    assert seller.selected == clips[2:4]
    for key in ("m", Qt.Key.Key_Return):
        seller.press(key)
    seller.press(Qt.Key.Key_Return, CONTROL)
    sorted_as = {(folder / clip.name) for folder, clip in zip((fan, fan, mat, mat), clips, strict=False)}
    assert (
        {planned.clip.path for planned in seller.review(4)} == sorted_as == set(tmp_path.glob("shop/*/*.MOV"))
    )
    assert (desk.tasks, clips[-1] in pictured, bool(button(seller.window, "To sort (31)"))) == (
        [],
        False,
        True,
    )

    desk.session.sorting_wanted.emit([fan / clips[0].name])
    desk.until(lambda: not model.reading)
    assert (model.shows_sorted, seller.selected) == (True, clips[:1])
    terms = WatchOptions(channel=desk.session.channels[0].id, privacy="public", made_for_kids=False)
    seller.click(seller.products, 1)
    button(seller.window, "Go to review").click()
    desk.until(lambda: mat / clips[0].name in [planned.clip.path for planned in desk.upload.preview.clips])
    assert sorted(planned.product_name for planned in seller.review(4)) == ["Fan", "Mat", "Mat", "Mat"]

    desk.session.app.send(AddWatch(folder=fan, terms=terms)).result()
    clips[4].write_bytes(b"")
    os.utime(clips[4], (0, clips[3].stat().st_mtime))
    button(seller.window, "To sort (31)").click()
    desk.until(lambda: not (model.reading or model._product_reader.is_running))
    seller.click(seller.grid, 0)
    seller.click(seller.products, 0)
    assert ("Public" in desk.questions[0].text, len(model.grid.clips)) == (True, 31)
    dialog(seller.window).accept()
    desk.until(lambda: model.notes)
    assert (clips[4].name in model.notes[0].text, len(model.grid.clips)) == (True, 31)


def test_quitting_asks_while_copies_wait_and_all_new_clips_finds_next_weeks(seller, tmp_path):
    desk, window, finished = seller.desk, seller.window, []
    lifecycle = WindowLifecycle(desk.shell, window, Tray(window))
    lifecycle.finished.connect(lambda: finished.append(True))
    make_product(tmp_path / "shop" / "Fan", "Fan", [])
    desk.session.app.send(AddProducts(folder=tmp_path / "shop")).result()
    film(phone := tmp_path / "phone", [2])
    seller.drop(phone, clips=2)
    desk.until(lambda: seller.model.products.found)
    seller.model.grid.toggle_group(0)
    seller.model.assign(0)
    lifecycle.quit()
    assert (dialog(window).windowTitle(), finished) == ("Clips are still being copied", [])
    dialog(window).reject()
    seller.review(2)

    (arrived,) = film(phone, [1], first=50)
    button(window, "All new clips").click()
    desk.until(lambda: desk.upload.sorting.is_open and not seller.model.reading)
    assert [clip.video for clip in seller.model.grid.clips] == [arrived]
    lifecycle.quit()
    assert finished == [True]


def test_the_queue_opens_with_the_keys_on_no_setting(seller, tmp_path):
    desk = seller.desk
    seller.activate(seller.window)
    desk.shell.drop([make_product(tmp_path / "fan")])
    desk.until(lambda: desk.upload.can_start)
    button(seller.window, "Start upload").setFocus()
    desk.shell.show(Screen.QUEUE)
    assert not isinstance(QApplication.focusWidget(), QAbstractSpinBox)
