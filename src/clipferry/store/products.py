from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import delete, select

from clipferry.domain.clip import Kind
from clipferry.domain.studio import StudioClip, StudioStep
from clipferry.domain.tasks import Status
from clipferry.store.repository import Repository
from clipferry.store.tables.products import product_folders, studio_ticks
from clipferry.store.tables.queue import tasks


class ProductFolders(Repository):
    def known(self) -> set[Path]:
        """Those that were put on the list or queued from, forgotten ones too."""
        query = select(product_folders.c.path).union(select(tasks.c.root))
        return set(map(Path, self._connection.scalars(query)))

    def forgotten(self) -> set[Path]:
        query = select(product_folders.c.path).filter_by(is_forgotten=True)
        return set(map(Path, self._connection.scalars(query)))

    def remember(self, folders: Iterable[Path]) -> None:
        for folder in folders:
            self._put(product_folders, path=str(folder), is_forgotten=False)

    def forget(self, folder: Path) -> None:
        self._put(product_folders, path=str(folder), is_forgotten=True)


class StudioTicks(Repository):
    def shorts(self) -> list[StudioClip]:
        """Every uploaded Short, the newest first."""
        done: dict[str, set[StudioStep]] = defaultdict(set)
        for video_id, step in self._connection.execute(select(studio_ticks)):
            done[video_id].add(step)
        query = (
            select(*tasks.c["video_id", "title", "product_name", "root", "relative_path"])
            .filter_by(status=Status.COMPLETED, kind=Kind.SHORT)
            .where(tasks.c.video_id.is_not(None))
            .order_by(tasks.c.serial.desc())
        )
        return [
            StudioClip(video_id, title, product, Path(root, name), frozenset(done[video_id]))
            for video_id, title, product, root, name in self._connection.execute(query)
        ]

    def tick(self, video_id: str, step: StudioStep, *, is_done: bool) -> None:
        if is_done:
            self._put(studio_ticks, video_id=video_id, step=step)
        else:
            self._connection.execute(delete(studio_ticks).filter_by(video_id=video_id, step=step))
