"""Makes the manual's pictures, from the real window on the practice channel.

Run it with the project's Python. With no display, put `xvfb-run` before it.
"""

import csv
import json
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from loguru import logger
from PIL import Image
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QLineEdit

from clipferry.data_dir import DataDir
from clipferry.domain.queue.tasks import Status
from clipferry.domain.text.sub_ids import clip_tag
from clipferry.features.earnings.service import EarningsService
from clipferry.gui.common.lazy_list_model import LazyListModel
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.widgets.clip_list import ClipList
from clipferry.gui.screens.channels.cloud_steps import AUDIENCE_PAGE
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
from clipferry.practice.phone_clips import SHARE_TEXTS

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "manual" / "images"
TIMEOUT_SECONDS = 120
SETTLING_MS = 1500
COLOURS = 128
ROWS_IN_VIEW = 5
EPISODES = 5
EPISODE_BYTES = 3_000_000


class Camera:
    def __init__(self, shell: ShellViewModel, window: MainWindow) -> None:
        self.shell, self._window = shell, window

    def visit(self, screen: Screen, is_filled: Callable[[], object] = lambda: True) -> None:
        self.shell.show(screen)
        wait_until(is_filled)
        self.save(screen)

    def scroll_to(self, position: int) -> None:
        clips = next(each for each in self._window.findChildren(ClipList) if each.isVisible())
        clips.scrollTo(clips.model().index(position - 1, 0), ClipList.ScrollHint.PositionAtTop)

    def press_enter_in_dialog(self) -> None:
        pause(SETTLING_MS)
        dialog = next(each for each in self._window.findChildren(QDialog) if each.isVisible())
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    def save(self, name: str) -> None:
        pause(SETTLING_MS)
        self._hide_paths()
        picture = Image.fromqpixmap(self._window.grab()).convert("RGB")
        few = picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
        few.save(IMAGES / f"{name}-{self.shell.words.language}.png", optimize=True)

    def _hide_paths(self) -> None:
        for label in (*self._window.findChildren(QLabel), *self._window.findChildren(QLineEdit)):
            for folder in (self.shell.session.app.home.base.parent, Path.home()):
                if str(folder) in label.text():
                    label.setText(label.text().replace(str(folder), "…"))
        QApplication.sendPostedEvents()


def pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The window never reached the state to be pictured.")
        pause(30)


def has_pictures(rows: LazyListModel, first: int) -> bool:
    shown = [rows.at(position) for position in range(rows.rowCount())[first : first + ROWS_IN_VIEW]]
    return bool(shown) and all(row and (row.is_heading or row.picture) for row in shown)


def just_begun(rows: LazyListModel) -> list[int]:
    shown = enumerate(rows.at(position) for position in range(rows.rowCount()))
    return [position for position, row in shown if row and 0.1 < (row.progress or 0) < 0.4]


def add_episodes(products: list[Path], first_day: datetime) -> None:
    """Gives each product more clips, and a schedule that spreads them over a month."""
    for number, folder in enumerate(products):
        clip = min(folder.glob("*.mp4")).read_bytes()
        for episode in range(EPISODES):
            # An MP4 may end in a box that players skip. It makes the clip heavier, and unlike the others.
            filling = random.Random(episode).randbytes(EPISODE_BYTES + episode * EPISODE_BYTES // 2)
            box = (len(filling) + 8).to_bytes(4) + b"free" + filling
            (folder / f"tip {episode + 1}.mp4").write_bytes(clip + box)
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        start = first_day + timedelta(days=number)
        config["schedule"] = {"start": f"{start:%Y-%m-%d} {(12, 19, 20, 18)[number]}:00", "every_hours": 96}
        (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")


def write_orders(file: Path, fingerprints: list[str], today: datetime) -> None:
    """A made-up conversion report, in which a few clips earn most."""
    chance = random.Random(1)
    links = [*map(clip_tag, fingerprints)]
    links.insert(3, "")
    with file.open("w", encoding="utf-8", newline="") as stream:
        report = csv.writer(stream)
        headings = ["Order id", "Order Status", "Order Time", "Item id", "Item Name"]
        report.writerow([*headings, "Item Total Commission(฿)", "Sub_id1"])
        for number in range(420):
            link = chance.choices(links, [1 / rank for rank in range(1, len(links) + 1)])[0]
            day = today - timedelta(days=chance.randint(1, 28))
            at = f"{day:%Y-%m-%d} {round(chance.triangular(6, 23, 21)):02}:15:00"
            status = "Pending" if chance.random() < 0.25 else "Completed"
            report.writerow(
                [f"EXAMPLE{number}", status, at, 1, "ของใช้ในบ้าน", f"{chance.uniform(6, 38):.2f}", link]
            )


@contextmanager
def sitting(language: str, *, practice: bool) -> Iterator[Camera]:
    with tempfile.TemporaryDirectory() as folder:
        shell = ShellViewModel(DataDir(Path(folder, "Clipferry"), practice), demo=practice)
        window = MainWindow(shell, lambda _link: None)
        window.resize(1280, 720)
        window.show()
        try:
            shell.session.change_settings({"language": language, "theme": "light"})
            wait_until(lambda: shell.theme == "light")
            yield Camera(shell, window)
        finally:
            window.hide()
            shell.close()


def picture_welcome(camera: Camera) -> None:
    camera.shell.welcome.open_on_first_run()
    camera.shell.welcome.go_on()
    camera.save("welcome")
    while getattr(camera.shell.welcome.page, "page", None) != AUDIENCE_PAGE:
        camera.shell.welcome.go_on()
    camera.save("guide")


def picture_sorting(camera: Camera) -> None:
    """The demo's road: phone clips and share texts become products, and go to the review."""
    shell, sorting = camera.shell, camera.shell.upload.sorting
    wait_until(lambda: sorting.is_open and sorting.model.grid.clips)
    model, grid = sorting.model, sorting.model.grid
    shell.tell(None)
    model.add_products(SHARE_TEXTS)
    camera.press_enter_in_dialog()
    wait_until(lambda: model.products.found and shell.message)
    shell.tell(None)
    grid.toggle_group(0)
    wait_until(lambda: all(map(grid.picture, range(len(grid.clips)))))
    camera.save("sorting")
    grid.selection.clear()
    for product in range(len(SHARE_TEXTS.splitlines())):
        grid.toggle_group(0)
        model.assign(product)
    wait_until(lambda: not sorting.is_open)


def picture_link_page(camera: Camera) -> None:
    shell = camera.shell
    page = Screen.PRODUCTS.viewmodel(shell.session).link_page
    shell.session.tab_wanted.emit(Screen.PRODUCTS, "page")
    wait_until(lambda: page.status and page.status.entries)
    page.keep_address("my-shop.netlify.app")
    page.save()
    wait_until(lambda: page.status and page.status.saved_at and page.status.profile.address)
    shell.tell(None)
    camera.save("link-page")


def picture_screens(camera: Camera) -> None:
    shell, app = camera.shell, camera.shell.session.app
    today, table = datetime.now(shell.session.settings.zone), shell.upload.table

    def uploaded() -> int:
        return shell.queue.count([Status.COMPLETED])

    camera.visit(Screen.UPLOAD, lambda: shell.upload.can_start and table.picture(0))
    samples, products = len(shell.upload.preview.clips), app.sample_products()
    shell.upload.answer_first_start("public", made_for_kids=False)
    wait_until(lambda: uploaded() == samples)
    shell.channels.checkup.run()
    for screen in (Screen.CHANNELS, Screen.SETTINGS, Screen.TEMPLATES):
        camera.visit(screen)

    add_episodes(products, (today.replace(day=1) + timedelta(days=31)).replace(day=1))
    # Slow enough that some clips are seen on their way.
    shell.session.change_settings({"upload.limit_mbps": 12})
    shell.drop(products)
    wait_until(lambda: shell.upload.can_start)
    shell.upload.start()
    wait_until(lambda: shell.screen is Screen.QUEUE)
    wait_until(lambda: uploaded() >= samples + 7)
    shell.show(Screen.QUEUE)
    wait_until(lambda: just_begun(shell.queue.rows))
    position = just_begun(shell.queue.rows)[0]
    shell.queue.select(position)
    camera.scroll_to(position)
    wait_until(lambda: has_pictures(shell.queue.rows, position - 1))
    camera.save(Screen.QUEUE)
    shell.session.change_settings({"upload.limit_mbps": 0})
    wait_until(lambda: uploaded() == samples + EPISODES * len(products))

    Screen.CALENDAR.viewmodel(shell.session).turn(1)
    for screen in (Screen.CALENDAR, Screen.PRODUCTS, Screen.REPORTS):
        camera.visit(screen)
    picture_link_page(camera)
    report = app.home.base / "orders.csv"
    write_orders(report, [clip.fingerprint for clip in app.service(EarningsService).summary().by_clip], today)
    earnings = Screen.EARNINGS.viewmodel(shell.session)
    earnings.import_report(report)
    wait_until(lambda: not earnings.is_busy)
    camera.visit(Screen.EARNINGS, lambda: earnings.breakdown and not earnings.period.stored.are_samples)
    day = Screen.DASHBOARD.viewmodel(shell.session).today
    camera.visit(Screen.DASHBOARD, lambda: day.values and all(clip.picture for clip in day.values.clips))


def main() -> None:
    # The pictures need no key in this computer's keyring.
    os.environ["CLIPFERRY_PASSPHRASE"] = "screenshots"
    logger.remove()
    IMAGES.mkdir(exist_ok=True)
    qt = QApplication([])
    qt.setQuitOnLastWindowClosed(False)
    for language in ("th", "en"):
        with sitting(language, practice=False) as camera:
            picture_welcome(camera)
        with sitting(language, practice=True) as camera:
            picture_sorting(camera)
            picture_screens(camera)


if __name__ == "__main__":
    main()
