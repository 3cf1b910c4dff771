"""Sorts 1,000 phone clips in a real window."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from benchmarks.bench import Report, signed_in_world
from clipferry.features.products.commands import AddProducts
from clipferry.gui.common import picture_cache
from clipferry.gui.screens.sorting.clip_grid_view import ClipGrid
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
from tests.support.videos import make_clip

_FEW, _MANY, _PRODUCTS, _STEPS = 40, 1000, 15, 12
_NOTCH_PIXELS = 120


def thousand_clips(report: Report, _rounds: int) -> None:
    """Times are CPU time, which a busy machine shifts little. A frame's is the GUI thread's own."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication.instance() or QApplication([])
    few, many = _sort(_FEW), _sort(_MANY)
    application.processEvents()
    report.note("1,000 clips: from the drop to the grid", f"{many['opening']:.1f} s of CPU")
    report.judge("pictures made", many["pictures"], "no more than of 40", many["pictures"] <= few["pictures"])
    report.at_most("a frame of scrolling, 1,000 clips against 40", many["scroll"], few["scroll"], 1.5)
    report.under("giving a group its product, with the next frame", many["assign"] * 1000, 50, "ms")


def _sort(count: int) -> dict[str, float]:
    pictured, frame = set(), picture_cache.frame
    picture_cache.frame = lambda video, *rest: (frame(video, *rest), pictured.add(video))[0]
    with signed_in_world() as world:
        for number in range(_PRODUCTS):
            world.product(f"สินค้า {number}", clips=0)
        world.do(AddProducts(folder=world.folder / "products"))
        world.close_app()
        _film(phone := world.folder / "phone", count)
        shell = ShellViewModel(world.home, working=False)
        window = MainWindow(shell, lambda _url: None)
        window.resize(1280, 720)
        window.show()
        model, began = shell.upload.sorting.model, time.process_time()
        shell.drop([phone])
        _until(lambda: model.grid.clips and model.products.found)
        figures = {"opening": time.process_time() - began}
        _until_steady(pictured.__len__)
        figures["pictures"] = len(pictured)
        grid = window.findChild(ClipGrid)
        bar = grid.verticalScrollBar()
        figures["scroll"] = _frames(grid, lambda: bar.setValue(bar.value() + _NOTCH_PIXELS))
        figures["assign"] = _frames(grid, lambda: (model.grid.toggle_group(0), model.assign(0)))
        window.hide()
        shell.close()
    picture_cache.frame = frame
    return figures


def _film(folder: Path, count: int) -> None:
    start = time.time() - count * 3600
    for number in range(count):
        clip = make_clip(folder / f"IMG_{number}.MOV", width=540, height=960)
        os.utime(clip, (start, start + number // 3 * 3600 + number % 3 * 20))


def _frames(grid: ClipGrid, change: Callable[[], object]) -> float:
    times = []
    for _ in range(_STEPS):
        began = time.thread_time()
        change()
        grid.viewport().update()
        QApplication.processEvents()
        times.append(time.thread_time() - began)
    return median(times)


def _until(condition: Callable[[], object]) -> None:
    while not condition():
        QApplication.processEvents()
        time.sleep(0.01)


def _until_steady(count: Callable[[], int], seconds: float = 4) -> None:
    seen = -1
    while seen != count():
        seen, end = count(), time.monotonic() + seconds
        _until(lambda end=end: time.monotonic() > end)
