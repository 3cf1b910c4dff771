from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.problems import Problem
from clipferry.features.products.commands import ChoosePlace, ClipsAssigned
from clipferry.features.products.model import ClipToSort
from clipferry.features.products.service import ProductsService
from clipferry.features.watching.model import WatchOptions
from clipferry.features.watching.service import WatchingService
from clipferry.gui.common.display_values import Note, Option
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel
from clipferry.gui.screens.sorting.assignment_queue import AssignmentQueue
from clipferry.gui.screens.sorting.clip_grid_model import ClipGridModel
from clipferry.gui.screens.sorting.product_picker_model import ProductPickerModel
from clipferry.gui.screens.sorting.sortable_clip import SortableClip, in_filming_order
from clipferry.gui.screens.sorting.watch_warning import watch_over, watch_question

_Products = tuple[list[KnownProduct], dict[Path, WatchOptions | None]]
_Before = dict[SortableClip, Path | None]
_COUNT_EVERY = 25


class SortingViewModel(ScreenViewModel):
    paste_wanted = Signal(object)
    clips_left = Signal(list)
    """With the files that are no clips of their product any more."""
    finished = Signal(list)
    """With the clips to review, as they lie in their products."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._service = session.app.service(ProductsService)
        self._paths: list[Path] = []
        self._clips: list[SortableClip] = []
        self._history: list[_Before] = []
        self._watches: dict[Path, WatchOptions | None] = {}
        self._problems: list[Problem] = []
        self._made_for: tuple[Path, list[SortableClip]] | None = None
        self._queue = AssignmentQueue(session, self._take_answer)
        self._clip_reader = Refresher(session, self._reading, self._show_clips, self._not_read)
        self._product_reader = Refresher(session, lambda: self._read_products, self._show_products)
        self._clips_read = 0
        self._lone_path: Path | None = None
        self._is_finishing = self._was_finished = False
        self._last_change = ""
        self.shows_sorted = False
        self.products = ProductPickerModel(self)
        self.grid = ClipGridModel(session, self._product_name)
        self.grid.selection.selectionChanged.connect(self.changed)

    # Reading

    def open(self, paths: Sequence[Path]) -> None:
        """Videos, or folders of them, beside the clips that are still to sort or to review."""
        kept = self._unsorted if self._was_finished else self._clips
        self._paths = [*paths, *(clip.video for clip in kept)]
        self._lone_path, self._was_finished = paths[0] if len(paths) == 1 else None, False
        self._is_finishing, self._last_change, self._problems = False, "", []
        self._clip_reader.request()
        self._product_reader.request()
        self.changed.emit()

    def refresh(self) -> None:
        self._product_reader.request()

    @property
    def reading(self) -> str:
        """Empty unless clips are being read."""
        _ = self._session.words
        text = _("Reading folders… clips found: {count}", count=self._clips_read)
        return text if self._clip_reader.is_running else ""

    @property
    def has_clips(self) -> bool:
        return bool(self._clips)

    @property
    def tabs(self) -> list[Option]:
        _, left = self._session.words, len(self._unsorted)
        return [
            Option(False, _("To sort ({count})", count=left)),
            Option(True, _("Sorted ({count})", count=len(self._clips) - left)),
        ]

    def show_tab(self, shows_sorted: bool) -> None:
        self.shows_sorted = shows_sorted
        self._show_grid()

    # Sorting

    @property
    def question(self) -> str:
        _, count = self._session.words, len(self.grid.selected)
        if not count:
            return _("Select clips, then their product")
        return _.plural("Which product is this clip of?", "Which product are these {count} clips of?", count)

    def assign(self, position: int) -> None:
        """Gives the selected clips to the product at that position of the list."""
        if clips := self.grid.selected:
            self._assign(clips, self.products.found[position])

    def unassign(self) -> None:
        _ = self._session.words
        if clips := [clip for clip in self.grid.selected if clip.product]:
            said = _.plural(
                "{count} clip has no product again.", "{count} clips have no product again.", len(clips)
            )
            self._change(clips, None, said)

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def undo(self) -> None:
        """The clips come back selected, ready for the right product."""
        if not self._history:
            return
        _, before = self._session.words, self._history.pop()
        by_product: dict[Path | None, list[SortableClip]] = defaultdict(list)
        for clip, product in before.items():
            clip.product = product
            by_product[product].append(clip)
        for product, clips in by_product.items():
            self._queue.add(clips, product)
        self._is_finishing, self._last_change, self.shows_sorted = False, _("Undone."), None not in by_product
        self._show_grid(selected=before)

    def add_products(self, text: str = "") -> None:
        """From pasted share texts, or a typed name. A single product gets the selected clips."""
        paste = PasteViewModel(self._session, text)
        paste.saved.connect(partial(self._products_made, self.grid.selected))
        self.paste_wanted.emit(paste)

    @property
    def copies_left(self) -> int:
        return len(self._queue)

    @property
    def status(self) -> str:
        _, waiting = self._session.words, self.copies_left
        copying = _("Copying… {count} to go", count=waiting) if waiting else ""
        return " ".join(filter(None, (self._last_change, copying)))

    @property
    def notes(self) -> list[Note]:
        return [self._session.note(problem) for problem in self._problems]

    def dismiss_notes(self) -> None:
        self._problems = []
        self.changed.emit()

    # Finishing

    @property
    def unsorted_count(self) -> int:
        return len(self._unsorted)

    @property
    def has_sorted(self) -> bool:
        return len(self._unsorted) < len(self._clips)

    def finish(self) -> None:
        """Waits for the copies. Anything that goes wrong meanwhile keeps the page open, to be read."""
        self._is_finishing = bool(self._queue)
        if not self._is_finishing:
            self._was_finished = True
            self.finished.emit([clip.clip for clip in self._clips if clip.clip])

    @property
    def _unsorted(self) -> list[SortableClip]:
        return [clip for clip in self._clips if clip.product is None]

    def _product_name(self, clip: SortableClip) -> str:
        return self.products.names.get(clip.product, clip.product.name) if clip.product else ""

    def _assign(self, clips: list[SortableClip], known: KnownProduct) -> None:
        _, name = self._session.words, self.products.names[known.folder]
        said = _.plural(
            "{count} clip goes to {product}.", "{count} clips go to {product}.", len(clips), product=name
        )
        change = partial(self._change, clips, known.folder, said)
        if terms := self._watches.get(known.folder):
            self._session.asked.emit(watch_question(known, terms, self._session, change))
        else:
            change()

    def _change(self, clips: list[SortableClip], product: Path | None, said: str) -> None:
        at = next((row for row, clip in enumerate(self.grid.clips) if clip is clips[0]), 0)
        had_unsorted = bool(self._unsorted)
        self._history.append({clip: clip.product for clip in clips})
        for clip in clips:
            clip.product = product
        self._queue.add(clips, product)
        self._last_change = said
        self._is_finishing = had_unsorted and not self._unsorted and not self._problems
        if self.products.query:
            self.products.search("")
        self._show_grid(at)

    def _take_answer(self, result: ClipsAssigned) -> None:
        _ = self._session.words
        if left := [clip for done in result.clips for clip in done.left]:
            self.clips_left.emit(left)
        if any(done.tasks and done.clip for done in result.clips):
            self._last_change = _("The queue has the new title and link.")
        if result.problems:
            self._problems += [problem for problem in result.problems if problem not in self._problems]
            self._is_finishing = False
        if not self._queue:
            self._settle()
        self.changed.emit()

    def _settle(self) -> None:
        chosen = [clip.product for clip in self._clips]
        for clip in self._clips:
            clip.settle()
        if chosen != [clip.product for clip in self._clips]:
            self._last_change = ""
            self._show_grid(self.grid.selection.currentIndex().row(), self.grid.selected)
        if self._is_finishing:
            self.finish()

    def _show_grid(self, at: int = 0, selected: Collection[SortableClip] = ()) -> None:
        shown = [clip for clip in self._clips if bool(clip.product) == self.shows_sorted]
        self.grid.show(shown, max(at, 0), set(selected))
        self.changed.emit()

    def _reading(self) -> Callable[[], tuple[list[ClipToSort], list[Problem]]]:
        session, paths = self._session, self._paths
        self._clips_read = 0

        def counted(count: int) -> None:
            session.checkpoint()
            if count % _COUNT_EVERY == 0:
                session.post(partial(self._show_count, count))

        def read() -> tuple[list[ClipToSort], list[Problem]]:
            if folder := next((path for path in paths if path.is_dir()), None):
                session.app.send(ChoosePlace(place="inbox", folder=folder))
            return self._service.clips_to_sort(paths, counted)

        return read

    def _show_count(self, count: int) -> None:
        self._clips_read = count
        self.changed.emit()

    def _show_clips(self, answer: tuple[list[ClipToSort], list[Problem]]) -> None:
        found, problems = answer
        known = {clip.video: clip for clip in self._clips}
        self._problems += problems
        self._clips = [known.get(clip.video, clip).renewed(clip) for clip in in_filming_order(found)]
        shown = set(self._clips)
        self._history = [before for before in self._history if shown.issuperset(before)]
        named = [
            clip for clip in self._clips if self._lone_path and self._lone_path in (clip.video, clip.clip)
        ]
        self.shows_sorted = bool(named[0].product) if named else self.has_clips and not self._unsorted
        self._show_grid(selected=named)

    def _not_read(self, problem: Problem) -> None:
        self._show_clips(([], [problem]))

    def _read_products(self) -> _Products:
        products, watches = self._service.all(), self._session.app.service(WatchingService).all()
        return products, {known.folder: watch_over(known, watches) for known in products}

    def _show_products(self, answer: _Products) -> None:
        if self._product_reader.is_outdated:
            return
        products, self._watches = answer
        self.products.show(products)
        if self._made_for:
            (folder, clips), self._made_for = self._made_for, None
            for known in (each for each in products if each.folder == folder):
                self._assign(clips, known)
        self.changed.emit()

    def _products_made(self, selected: list[SortableClip], folders: list[Path]) -> None:
        self._made_for = (folders[0], selected) if len(folders) == 1 and selected else None
        self.products.put_first(folders)
        self.products.search("")
        self._product_reader.request()
