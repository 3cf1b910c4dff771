"""Previews, applies and undoes edits."""

from collections.abc import Collection
from contextlib import closing

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.editing.change import Change, EditPreview, EditView
from clipferry.domain.problems import Refusal
from clipferry.engine.steps.run_edits import run_edits
from clipferry.features.editing import apply
from clipferry.features.editing.apply import edit_task
from clipferry.features.editing.commands import DeleteVideos, EditClips, EditTask, SetThumbnail, UndoEdit
from clipferry.features.editing.preview import Seen, preview_edit, read_live
from clipferry.features.editing.problems import UNKNOWN_EDIT
from clipferry.features.editing.thumbnails import CurrentThumbnail, current_thumbnail, set_thumbnail
from clipferry.features.services import Service, Services
from clipferry.store.repositories.edits import Edits

__all__ = ["EditTask", "EditingService", "edit_task"]

_MOST_RECENT = 20


class EditingService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        context = services.context
        self._workers_lock = services.home.workers_lock
        route = services.router.in_transaction
        route(EditClips, lambda tx, command: apply.edit_clips(tx, command, context.settings()))
        route(EditTask, lambda tx, command: edit_task(tx, command, context.settings()))
        route(SetThumbnail, set_thumbnail)
        route(UndoEdit, apply.undo)
        route(DeleteVideos, apply.delete)

    def read_live(self, task_ids: Collection[str]) -> dict[str, Metadata]:
        """Asks YouTube about the published ones, for `preview`. It costs a unit for fifty."""
        youtube = self._services.youtube()
        with self._database.read() as tx:
            tasks = tx.tasks.with_ids(task_ids)
        with closing(youtube.new_transport()) as transport:
            return read_live(tasks, lambda channel_id: youtube.channel(channel_id, transport))

    def preview(self, task_ids: Collection[str], change: Change, seen: Seen | None = None) -> EditPreview:
        """Asks YouTube first, unless given what `read_live` has seen."""
        seen = self.read_live(task_ids) if seen is None else seen
        with self._database.read() as tx:
            return preview_edit(tx, task_ids, change, seen, self._context.settings())

    def thumbnail(self, task_id: str) -> CurrentThumbnail:
        with self._database.read() as tx:
            return current_thumbnail(tx, task_id, self._context.settings())

    def progress(self, edit_id: str) -> EditView:
        with self._database.read() as tx:
            for edit in tx.using(Edits).starting_with(edit_id):
                return tx.using(Edits).view(edit, tx.gate(self._context.settings()))
        raise Refusal(UNKNOWN_EDIT(id=edit_id))

    def recent(self) -> list[EditView]:
        """The newest first."""
        with self._database.read() as tx:
            record, gate = tx.using(Edits), tx.gate(self._context.settings())
            return [record.view(edit, gate) for edit in record.recent(_MOST_RECENT)]

    def apply_and_wait(self, edit_id: str) -> EditView:
        """Blocks until YouTube has the edit, or it must wait long. No upload starts because of it."""
        run_edits(self._context, self._workers_lock, lambda: self.progress(edit_id).waiting)
        return self.progress(edit_id)
