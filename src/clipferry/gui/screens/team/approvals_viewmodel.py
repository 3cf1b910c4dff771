"""The clips that wait for approval: look at one, then approve it, send it back or assign it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.app.application import Application
from clipferry.domain.clips.clip import VIDEO_SUFFIXES, Kind
from clipferry.domain.problems import Problem
from clipferry.domain.roles import Role
from clipferry.features.team.commands import ApprovalResult, Approve, Assign, SendBack
from clipferry.features.team.model import NOTE_LIMIT, Member, Submission
from clipferry.features.team.service import TeamService
from clipferry.gui.common.display_values import Action, Note, Option, Question, Row, Tone
from clipferry.gui.common.lazy_list_model import LazyListModel
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.session import Session
from clipferry.gui.screens.team.tab_viewmodel import TeamTabViewModel
from clipferry.gui.screens.team.text import submission_facts, submission_row
from clipferry.media import thumbnails
from clipferry.media.frames import frame

_PICTURE_WIDTH = 640


class Waiting(NamedTuple):
    clips: Sequence[Submission]
    members: Sequence[Member]


class ApprovalsViewModel(TeamTabViewModel[Waiting]):
    player_wanted = Signal(object)
    """With the file to play."""
    note_wanted = Signal(object)
    """With what to call with the note."""

    note_limit = NOTE_LIMIT

    def __init__(self, session: Session) -> None:
        super().__init__(session, lambda: partial(_read, session.app))
        self._pictures = session.shared(PictureCache)
        self._large_picture = PictureCache(session, kept=1, most_waiting=1)
        self._large_picture.arrived.connect(self.changed)
        self._listed: list[Submission] = []
        self._chosen: list[Submission] = []
        self._marks: dict[str, str] = {}
        """Each chosen clip's, as it was when it was chosen. A later change is not approved unseen."""
        self._position = 0
        self._is_busy = False
        self.is_picking = False
        self.filter = "waiting"
        self.rows = LazyListModel(self._row, self)
        self._pictures.arrived.connect(self.rows.redraw)

    @property
    def filters(self) -> list[Option]:
        _ = self._session.words
        return [
            Option("waiting", _("Waiting for approval")),
            Option("sent_back", _("Sent back")),
            Option("mine", _("Assigned to me")),
        ]

    def show_only(self, name: str) -> None:
        self.filter, self._position = name, 0
        self._stop_picking()

    def choose(self, position: int) -> None:
        if not self.is_picking:
            self._position, self._marks = position, {}
            self._arrange()

    def pick(self, position: int) -> None:
        if self.is_picking:
            clip = self._listed[position]
            if self._marks.pop(clip.task_id, None) is None:
                self._marks[clip.task_id] = clip.mark
            self._arrange()

    @property
    def picking_actions(self) -> list[Action]:
        _, count = self._session.words, len(self._listed)
        every = Action(_("Select all {count} in this list", count=count), self._pick_all, "select-all")
        if self.is_picking:
            return [every, Action(_("Stop selecting"), self._stop_picking, "close")]
        several = Action(_("Select several"), self._start_picking, "checkbox-multiple-marked-outline")
        return [several] if count > 1 else []

    # What is chosen

    @property
    def heading(self) -> str:
        _ = self._session.words
        if clip := self._one:
            return clip.metadata.title
        return _.plural("{count} clip selected", "{count} clips selected", len(self._chosen))

    @property
    def facts(self) -> list[tuple[str, str]]:
        return submission_facts(clip, self._session) if (clip := self._one) else []

    @property
    def picture(self) -> bytes | None:
        if not (clip := self._one):
            return None
        return self._large_picture.get(clip.model_dump_json(), partial(_picture_of, clip))

    @property
    def notes(self) -> list[Note]:
        _, clip = self._session.words, self._one
        if self.is_picking:
            return [Note(_("Click the clips that you want, or press Space on them."))]
        if clip and clip.problem:
            return [self._session.note(clip.problem)]
        return [Note(_("Sent back: {note}", note=clip.note), Tone.WARNING)] if clip and clip.note else []

    @property
    def has_chosen(self) -> bool:
        return bool(self._chosen)

    @property
    def assignees(self) -> tuple[list[Option], str | None]:
        """Those who can work on all the chosen clips, and the one who has them all."""
        _, channels = self._session.words, {clip.channel_id for clip in self._chosen}
        members = self.known.members if self.known else ()
        able = [each.name for each in members if all(each.has(Role.EDITOR, c) for c in channels)]
        names = {clip.assignee or "" for clip in self._chosen}
        options = [Option("", _("Nobody")), *(Option(name, name) for name in able)]
        return options, names.pop() if len(names) == 1 else None

    def assign(self, name: str) -> None:
        self._session.send(Assign(task_ids=tuple(self._marks), name=name or None))

    def play(self) -> None:
        if clip := self._one:
            self._session.compute(partial(_is_playable, clip.file), partial(self._play, clip.file))

    @property
    def _one(self) -> Submission | None:
        return self._chosen[0] if self._chosen and not self.is_picking else None

    def _play(self, file: Path, is_playable: bool) -> None:
        _ = self._session.words
        if is_playable:
            self.player_wanted.emit(file)
        else:
            text = _("This computer cannot find “{file}”.", file=file.name)
            fix = _("If it is on a shared drive, say where that is, under Shared drives.")
            self._session.told.emit(Note(text, Tone.WARNING, fix))

    def approve(self) -> None:
        _, count = self._session.words, len(self._marks)
        send = partial(self._send, Approve(marks=dict(self._marks)))
        if count > 1:
            text = _("They are uploaded and published as they stand.")
            title = _("Approve {count} clips?", count=count)
            self._session.asked.emit(Question(title, text, Action(_("Approve"), send)))
        else:
            send()

    def send_back(self) -> None:
        ids = tuple(self._marks)
        self.note_wanted.emit(lambda note: self._send(SendBack(task_ids=ids, note=note)))

    def _send(self, command: Approve | SendBack) -> None:
        if not self._is_busy:
            self._is_busy = True
            self._session.send(command, partial(self._settled, command), self._refused)

    def _settled(self, command: Approve | SendBack, result: ApprovalResult) -> None:
        _, self._is_busy = self._session.words, False
        if isinstance(command, Approve):
            text = _.plural("{count} clip is approved.", "{count} clips are approved.", result.changed)
        else:
            text = _.plural("{count} clip is sent back.", "{count} clips are sent back.", result.changed)
        note = Note(text, Tone.GOOD)
        if refused := result.refused:
            why = self._session.note(refused[0].problem)
            note = Note(note.text, Tone.WARNING, f"{why.text} {why.detail}") if result.changed else why
        self._session.told.emit(note)
        self._stop_picking()
        self.refresh()

    def _refused(self, problem: Problem) -> None:
        self._is_busy = False
        self._session.tell(problem)

    def _start_picking(self) -> None:
        self.is_picking = True
        self._arrange()

    def _pick_all(self) -> None:
        self._marks = {clip.task_id: clip.mark for clip in self._listed} | self._marks
        self._arrange()

    def _stop_picking(self) -> None:
        self.is_picking, self._marks = False, {}
        self._arrange()

    def _show(self, known: Waiting) -> None:
        self.known = known
        self._arrange()

    def _arrange(self) -> None:
        """When the clip in view leaves the list, the next one takes its place."""
        self._listed = [clip for clip in (self.known.clips if self.known else ()) if self._is_wanted(clip)]
        self._chosen = [clip for clip in self._listed if clip.task_id in self._marks]
        if not self._chosen and not self.is_picking:
            self._chosen = self._listed[self._position :][:1] or self._listed[-1:]
        self._marks = {clip.task_id: self._marks.get(clip.task_id, clip.mark) for clip in self._chosen}
        self.rows.resize(len(self._listed))
        self.changed.emit()

    def _is_wanted(self, clip: Submission) -> bool:
        if not self._session.may_publish(clip.channel_id):
            return False
        if self.filter == "mine":
            members = self.known.members if self.known else ()
            return any(each.is_me and each.name == clip.assignee for each in members)
        return (clip.note is not None) == (self.filter == "sent_back")

    def _row(self, position: int) -> Row | None:
        if position >= len(self._listed):
            return None
        clip = self._listed[position]
        is_chosen = clip.task_id in self._marks
        return submission_row(clip, self._session)._replace(
            picture=self._pictures.of(clip.file),
            stamp="✓" if is_chosen and self.is_picking else "",
            is_selected=is_chosen,
        )


def _read(app: Application) -> Waiting:
    return Waiting(app.service(TeamService).submissions(), app.service(TeamService).members())


def _is_playable(file: Path) -> bool:
    """Someone else named this file, so it may be anything."""
    return file.suffix.lower() in VIDEO_SUFFIXES and file.is_file()


def _picture_of(clip: Submission) -> bytes:
    """The thumbnail that would be published, or else one of the clip's frames."""
    if (choice := clip.extras.thumbnail) is None:
        return frame(clip.file, clip.duration_s / 2, _PICTURE_WIDTH)
    if choice.picture:
        choice = choice.model_copy(update={"picture": clip.file.parent / choice.picture})
    kind = thumbnails.kind_on_youtube(clip.file, Kind.VIDEO)
    return thumbnails.make(clip.file, clip.duration_s, choice, clip.offer, kind).jpeg
