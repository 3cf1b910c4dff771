"""One clip's own editor: its text, picture and time, in the queue or on YouTube."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.thumbnail import ThumbnailChoice
from clipferry.domain.problems import Problem, plans, uploads
from clipferry.domain.queue.tasks import Status, TaskView
from clipferry.features.editing.commands import EditTask, SetThumbnail
from clipferry.features.editing.service import EditingService
from clipferry.features.queueing.commands import Retry
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import SCHEDULED, Form, Note, Tone
from clipferry.gui.common.screen_viewmodel import DialogViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.thumbnail.thumbnail_request import ThumbnailRequest
from clipferry.gui.screens.thumbnail.thumbnail_viewmodel import ThumbnailViewModel
from clipferry.media.frames import frame
from clipferry.media.thumbnails import kind_on_youtube

_FRAME_WIDTH = 480


class ClipEditorViewModel(DialogViewModel):
    saved = Signal()
    refused = Signal(object)
    thumbnail_asked = Signal(object)

    def __init__(self, session: Session, task: TaskView) -> None:
        super().__init__(session)
        _, now, metadata = session.words, session.app.clock(), task.metadata
        self._task = task
        self._typed: dict[str, Any] = {}
        self._request: ThumbnailRequest | None = None
        self._new_thumbnail: ThumbnailChoice | None = None
        self.picture: bytes | None = None
        self.video, self.title = task.file, metadata.title
        self.will_retry = task.status is Status.FAILED
        if task.video_id and metadata.publish_at and metadata.publish_at <= now:
            metadata = metadata.model_copy(update={"privacy": Privacy.PUBLIC, "publish_at": None})
        draft = drafts.draft_of(metadata, task.kind, _, now)
        if plans.TIME_PASSED.among(task.problems) or uploads.REFUSED_TIME.among(task.problems):
            self._typed["publish_at"] = drafts.tomorrow(_, now)
            draft = draft._replace(**self._typed)
        is_public = task.video_id and metadata.privacy is Privacy.PUBLIC
        self.form = Form(
            draft, drafts.privacies(_) if is_public else drafts.visibilities(_), (), drafts.count
        )

    def load(self) -> None:
        self._session.compute(self._read_thumbnail, self._show_thumbnail, self._refuse)

    @property
    def facts(self) -> str:
        task, session = self._task, self._session
        return "\n".join(
            (task.short_name, session.channel_title(task.channel_id), session.words.status(task.status))
        )

    @property
    def is_upright(self) -> bool:
        return (self._request or self._task).kind is Kind.SHORT

    @property
    def can_choose_thumbnail(self) -> bool:
        return self._request is not None

    def edit(self, field: str, value: Any) -> None:
        self._typed[field] = value
        if field == "visibility" and value == SCHEDULED:
            self._typed.setdefault("publish_at", self.form.draft.publish_at)

    def choose_thumbnail(self) -> None:
        if self._request:
            model = ThumbnailViewModel(self._session, self._request)
            model.chosen.connect(self._take_thumbnail)
            self.thumbnail_asked.emit(model)

    def save(self) -> None:
        command = EditTask(task_id=self._task.id, **drafts.changes(self._typed, self._session.words))
        self._session.send(command, self._save_thumbnail, self._refuse)

    def _read_thumbnail(self) -> tuple[ThumbnailRequest, bool]:
        task = self._task
        current = self._session.app.service(EditingService).thumbnail(task.id)
        kind = kind_on_youtube(task.file, task.kind)
        return ThumbnailRequest(
            task.file, current.duration_s, current.text, current.choice, kind
        ), current.is_set

    def _show_thumbnail(self, found: tuple[ThumbnailRequest, bool]) -> None:
        request, is_set = found
        self._request = request
        make = (lambda: request.make().jpeg) if is_set else partial(frame, request.video, 0, _FRAME_WIDTH)
        # A clip whose file has gone can still be edited.
        self._session.compute(make, partial(self._show_picture, request), lambda _problem: None)
        self.announce(self.changed)

    def _show_picture(self, request: ThumbnailRequest, jpeg: bytes) -> None:
        if request is self._request:
            self.picture = jpeg
            self.announce(self.changed)

    def _take_thumbnail(self, choice: ThumbnailChoice) -> None:
        if self._request:
            self._new_thumbnail = choice
            self._show_thumbnail((self._request._replace(choice=choice), True))

    def _save_thumbnail(self, _result: object) -> None:
        if self._new_thumbnail:
            command = SetThumbnail(task_id=self._task.id, choice=self._new_thumbnail)
            self._session.send(command, self._finish, self._refuse)
        else:
            self._finish(None)

    def _finish(self, _result: object) -> None:
        _ = self._session.words
        if self.will_retry:
            self._session.send(Retry(task_ids=(self._task.id,)))
        if self._task.video_id and (self._typed or self._new_thumbnail):
            detail = _("Keep Clipferry open for a moment. The Queue tells you if it has to wait.")
            self._session.told.emit(Note(_("The change is on its way to YouTube."), Tone.GOOD, detail))
        self.announce(self.saved)

    def _refuse(self, problem: Problem) -> None:
        self.announce(self.refused, self._session.note(problem))
