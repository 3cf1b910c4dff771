from collections.abc import Collection
from contextlib import closing

from clipferry.app.desks import Services
from clipferry.domain.edits import Change, EditPreview, EditView
from clipferry.domain.metadata import Metadata
from clipferry.domain.problems import Refusal, edits
from clipferry.engine.steps.errand import see_edits_through
from clipferry.features.queueing import editing
from clipferry.features.queueing.edit_preview import Seen, preview_edit, read_live
from clipferry.messages.edits import DeleteVideos, EditClips, UndoEdit
from clipferry.store.edits import Edits
from clipferry.youtube.api import Api

_MOST_RECENT = 20


class EditingDesk:
    def __init__(self, services: Services) -> None:
        self._context = context = services.context
        self._workers_lock = services.home.workers_lock
        route = services.router.in_transaction
        route(EditClips, lambda tx, command: editing.edit_clips(tx, command, context.settings()))
        route(UndoEdit, editing.undo)
        route(DeleteVideos, editing.delete)

    def read_live(self, task_ids: Collection[str]) -> dict[str, Metadata]:
        """Asks YouTube about the published ones, for `preview`. It costs a unit for fifty."""
        context = self._context
        with context.database.read() as tx:
            tasks = tx.tasks.with_ids(task_ids)
        with closing(context.new_wire()) as wire:
            return read_live(tasks, lambda channel_id: Api(context.line(channel_id, wire)))

    def preview(self, task_ids: Collection[str], change: Change, seen: Seen | None = None) -> EditPreview:
        """Asks YouTube first, unless given what `read_live` has seen."""
        seen = self.read_live(task_ids) if seen is None else seen
        with self._context.database.read() as tx:
            return preview_edit(tx, task_ids, change, seen, self._context.settings())

    def progress(self, edit_id: str) -> EditView:
        with self._context.database.read() as tx:
            for edit in tx.using(Edits).starting_with(edit_id):
                return tx.using(Edits).view(edit, tx.gate(self._context.settings()))
        raise Refusal(edits.UNKNOWN_EDIT(id=edit_id))

    def recent(self) -> list[EditView]:
        """The newest first."""
        with self._context.database.read() as tx:
            record, gate = tx.using(Edits), tx.gate(self._context.settings())
            return [record.view(edit, gate) for edit in record.recent(_MOST_RECENT)]

    def see_through(self, edit_id: str) -> EditView:
        """Blocks until YouTube has the edit, or it must wait long. No upload starts because of it."""
        see_edits_through(self._context, self._workers_lock, lambda: self.progress(edit_id).waiting)
        return self.progress(edit_id)
