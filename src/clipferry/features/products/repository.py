from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from sqlalchemy import Executable, Update, delete, insert, select, update

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.drives import MARK
from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.queue.tasks import Status
from clipferry.features.products.model import StudioClip, StudioStep
from clipferry.features.products.tables import product_folders, studio_ticks
from clipferry.gui_yield import yielding
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.repositories.state import ADVANCED_FEATURES_KEY, State
from clipferry.store.tables.queue import tasks
from clipferry.store.team.file_locations import FileLocations

_c = product_folders.c
_ABILITY_KEYS = {StudioStep.TAG_PRODUCT: "youtube_shopping:", StudioStep.RELATED_VIDEO: ADVANCED_FEATURES_KEY}


class _WithFolders(Repository):
    """In a team, a folder on a shared drive is stored by the drive's name."""

    @cached_property
    def _places(self) -> FileLocations | None:
        return FileLocations(self._connection, self._now) if self._machine else None

    def _stored(self, folder: Path) -> str:
        return self._places.stored(str(folder)) if self._places else str(folder)

    def _local(self, stored: str) -> str:
        return self._places.local(stored) if self._places else stored


class ProductFolders(_WithFolders):
    def known(self) -> set[Path]:
        """Those that were put on the list or queued from, forgotten ones too.

        In a team, also what others have on a shared drive, as far as the server lets this member see it.
        """
        is_shared = _c.path.startswith(MARK) & ~_c.is_forgotten
        listed = select(_c.path).where((_c.machine == self._machine) | is_shared)
        return self._folders(listed.union(select(tasks.c.root)))

    def forgotten(self) -> set[Path]:
        return self._folders(select(_c.path).filter_by(is_forgotten=True, machine=self._machine))

    def remember(self, folders: Mapping[Path, str | None]) -> None:
        """Each with the channel that it is meant for, where that is known."""
        wanted = {self._stored(folder): channel_id for folder, channel_id in folders.items()}
        own = select(_c.path, _c.is_forgotten, _c.channel_id).filter_by(machine=self._machine)
        for path, is_forgotten, channel_id in list(self._among(own, _c.path, list(wanted))):
            if (new_channel := wanted.pop(path)) != channel_id or is_forgotten:
                self._note(path, is_forgotten=False, channel_id=new_channel)
        same = {"machine": self._machine, "is_forgotten": False}
        self._insert(
            product_folders, ({"path": path, "channel_id": each, **same} for path, each in wanted.items())
        )

    def forget(self, folder: Path) -> None:
        self._note(self._stored(folder), is_forgotten=True)

    def share(self) -> None:
        """For those that were listed here before their drive had a name."""
        own = set(self._connection.scalars(select(_c.path).filter_by(machine=self._machine)))
        for path in sorted(own):
            if not path.startswith(MARK) and (shared := self._stored(Path(path))) not in own:
                self._connection.execute(self._changing(path).values(path=shared))
                own.add(shared)

    def _note(self, path: str, **values: object) -> None:
        if not self._connection.execute(self._changing(path).values(**values)).rowcount:
            row = {"path": path, "machine": self._machine, **values}
            self._connection.execute(insert(product_folders), row)

    def _changing(self, path: str) -> Update:
        return update(product_folders).filter_by(path=path, machine=self._machine)

    def _folders(self, query: Executable) -> set[Path]:
        """Without those on a drive that this computer does not know."""
        found = map(self._local, self._connection.scalars(query).all())
        return {Path(folder) for folder in yielding(found) if not folder.startswith(MARK)}


class StudioTicks(_WithFolders):
    def shorts(self) -> list[StudioClip]:
        """Every uploaded Short, the newest first."""
        done: dict[str, set[StudioStep]] = defaultdict(set)
        for video_id, step in self._connection.execute(select(studio_ticks)):
            done[video_id].add(step)
        about = tasks.c["channel_id", "product_key", "title"]
        uploaded = select(*about).filter_by(status=Status.COMPLETED).where(tasks.c.video_id.is_not(None))
        long = uploaded.where(tasks.c.kind == Kind.VIDEO, tasks.c.visibility != Visibility.PRIVATE)
        related = {
            (channel_id, key): title
            for channel_id, key, title in self._connection.execute(long.order_by(tasks.c.serial))
        }
        query = uploaded.add_columns(*tasks.c["video_id", "product_name", "root", "relative_path"])
        rows = self._connection.execute(
            query.where(tasks.c.kind == Kind.SHORT).order_by(tasks.c.serial.desc())
        ).all()
        used: dict[str, set[StudioStep]] = defaultdict(set)
        for row in yielding(rows):
            used[row.channel_id] |= done[row.video_id]
        possible = {channel_id: self._possible(channel_id, steps) for channel_id, steps in used.items()}
        return [
            StudioClip(
                video_id=row.video_id,
                channel_id=row.channel_id,
                title=row.title,
                product_key=row.product_key,
                product_name=row.product_name,
                file=Path(self._local(row.root), row.relative_path),
                related_title=related.get((row.channel_id, row.product_key), ""),
                possible=possible[row.channel_id],
                done=frozenset(done[row.video_id]),
            )
            for row in yielding(rows)
        ]

    def tick(self, video_ids: Iterable[str], step: StudioStep, *, is_done: bool) -> None:
        for chunk in in_chunks(set(video_ids)):
            chosen = delete(studio_ticks).filter_by(step=step).where(studio_ticks.c.video_id.in_(chunk))
            self._connection.execute(chosen)
            if is_done:
                self._insert(studio_ticks, ({"video_id": each, "step": step} for each in chunk))

    def set_possible(self, channel_id: str, step: StudioStep, *, is_possible: bool) -> None:
        State(self._connection, self._now).put(_ABILITY_KEYS[step] + channel_id, is_possible)

    def _possible(self, channel_id: str, used: set[StudioStep]) -> frozenset[StudioStep]:
        """Until the seller says, a channel can do what has been ticked on it."""
        state = State(self._connection, self._now)
        said = {step: state.get(key + channel_id) for step, key in _ABILITY_KEYS.items()}
        return frozenset(step for step, has in said.items() if has or (has is None and step in used))
