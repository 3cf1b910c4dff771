"""The folder that goes on a static host. All that is in it goes online."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from clipferry.domain.problems import Refusal
from clipferry.features.link_page.pictures import NAME_PATTERN, Picture, square_webp
from clipferry.features.link_page.problems import PAGE_FOLDER_IN_USE
from clipferry.features.products.service import writing_in
from clipferry.intake.folders import printable
from clipferry.store.files.atomic_write import replace_file

INDEX, PICTURES = "index.html", "pictures"
_OUR_MARK = b'<meta name="generator" content="link-page">'
_THREADS, _BATCH = 3, 9


class PageFolder:
    def __init__(self, folder: Path) -> None:
        """Makes it where it is missing. Refuses one that holds anything but an earlier page."""
        self._folder, self._pictures, self.index = folder, folder / PICTURES, folder / INDEX
        with writing_in(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if not self._is_ours():
                raise Refusal(PAGE_FOLDER_IN_USE(folder=str(printable(folder))))

    def add_pictures(self, pictures: Sequence[Picture]) -> set[Picture]:
        """Returns those that are there afterwards."""
        made: set[Picture] = set()
        with writing_in(self._folder), ThreadPoolExecutor(_THREADS, "link-page") as pool:
            self._pictures.mkdir(exist_ok=True)
            # In batches, since a quitting program waits for all that a pool was given.
            for first in range(0, len(pictures), _BATCH):
                made.update(filter(None, pool.map(self._add_picture, pictures[first : first + _BATCH])))
        return made

    def publish(self, html: bytes, pictures: Collection[Picture]) -> None:
        """Old pictures go last, so that a save that is cut short leaves a whole page."""
        used = {picture.name for picture in pictures}
        with writing_in(self._folder):
            replace_file(self.index, html)
            for file in self._pictures.glob(NAME_PATTERN):
                if file.name not in used:
                    file.unlink()

    def _is_ours(self) -> bool:
        # The seller may keep a host's own files beside the page.
        if self.index.exists():
            return _OUR_MARK in self.index.read_bytes()
        found = (*self._folder.glob("[!.]*"), *self._pictures.glob("[!.]*"))
        return all(path == self._pictures or path.match(NAME_PATTERN) for path in found)

    def _add_picture(self, picture: Picture) -> Picture | None:
        if not (file := self._pictures / picture.name).exists():
            if (content := square_webp(picture.source)) is None:
                return None
            replace_file(file, content)
        return picture
