"""Keeps the preview up to date with the pending import, off the GUI thread."""

from collections.abc import Callable
from typing import NamedTuple

from clipferry.domain.problems import Problem
from clipferry.features.queueing.service import QueueingService
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.upload.pending_import import PendingImport
from clipferry.gui.screens.upload.preview import Preview, make_preview
from clipferry.gui.screens.upload.preview_reviser import PreviewReviser


class _Planned(NamedTuple):
    preview: Preview
    reviser: PreviewReviser | None = None


class PreviewPlanner(Refresher[_Planned]):
    def __init__(
        self,
        session: Session,
        pending: PendingImport,
        show: Callable[[Preview], object],
        fail: Callable[[Problem], object],
    ) -> None:
        self._reviser: PreviewReviser | None = None

        def keep(planned: _Planned) -> None:
            self._reviser = planned.reviser
            show(planned.preview)

        super().__init__(session, self._planning, keep, fail)
        self._pending = pending
        self._needs_whole_plan = False

    def plan_all(self) -> None:
        """For when the files, the settings or the queue may have changed."""
        self._needs_whole_plan = True
        self.request()

    def _planning(self) -> Callable[[], _Planned]:
        pending, app, pause = self._pending, self._session.app, self._session.checkpoint
        reviser = None if self._needs_whole_plan else self._reviser
        self._reviser, self._needs_whole_plan = None, False
        folders, is_partial = list((pending.folders | pending.glimpsed).values()), bool(pending.glimpsed)
        choices = pending.choices(self._session.words)

        def plan() -> _Planned:
            if not folders:
                return _Planned(Preview())
            if reviser and (revised := reviser.revise(choices)):
                return _Planned(revised, reviser)
            whole = app.service(QueueingService).editable_plan(folders, choices)
            preview = make_preview(app, folders, whole.each_clip(), pause, is_partial=is_partial)
            return _Planned(preview, None if is_partial else PreviewReviser(app, whole, preview))

        return plan
