"""Takes a tiny private clip through all that an upload needs, with the calls that the queue uses."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from clipferry.domain.clips.metadata import DESCRIPTION_LIMIT_BYTES, Metadata, Privacy
from clipferry.domain.problems import Problem, Refusal, uploads
from clipferry.domain.queue.backoff import backoff
from clipferry.engine.context import Context
from clipferry.engine.platform import PlatformError, Remedy, Transport
from clipferry.features.trial_upload import problems
from clipferry.features.trial_upload.cleanup import TrialJournal, delete_from_channel, find_on_channel
from clipferry.features.trial_upload.model import Observation, StepResult, TrialStep, TrialVideo

if TYPE_CHECKING:
    from clipferry.youtube.platform import YouTubeChannel
    from clipferry.youtube.resources import LiveVideo

T = TypeVar("T")

FIRST_PIECE_BYTES = 256 * 1024
"""The smallest that YouTube takes."""
_TRIES = 6
_LONGEST_WAIT_SECONDS = 20
_PASSING = (Remedy.RETRY, Remedy.REFRESH_TOKEN, Remedy.AWAIT_VIDEO)
_UNEXPLAINED = (*_PASSING, Remedy.RESTART_SESSION, Remedy.FIX_CLIP, Remedy.GIVE_UP)
_COMPARED = ("title", "description", "tags", "category_id", "privacy")
_OVER_THE_LIMIT_IN_BYTES = "ก" * (DESCRIPTION_LIMIT_BYTES // 3 + 1)


@dataclass(frozen=True)
class _Bytes:
    """An `UploadBody` in memory."""

    content: bytes

    def __len__(self) -> int:
        return len(self.content)

    def __iter__(self) -> Iterator[memoryview]:
        yield memoryview(self.content)


class Trial:
    """Runs once. `Interrupted` ends it at any point, and leaves the clip to the journal."""

    def __init__(
        self,
        context: Context,
        channel_id: str,
        channel: "YouTubeChannel",
        transport: Transport,
        clip: bytes,
        thumbnail: bytes,
    ) -> None:
        self._context = context
        self._channel = channel
        self._transport = transport
        self._clip = clip
        self._thumbnail = thumbnail
        self._journal = TrialJournal(context.vault)
        self._video = TrialVideo(
            channel_id=channel_id, marker=secrets.token_hex(6), size=len(clip), started_at=context.clock()
        )
        self._metadata = Metadata(
            title=self._video.title,
            description="คลิปทดสอบ ลบได้เลย\nA trial clip. It is safe to delete.",
            tags=("ทดสอบ", "trial upload"),
            privacy=Privacy.PRIVATE,
            notify_subscribers=False,
        )
        self.results: list[StepResult] = []
        self.observations: list[Observation] = []

    def run(self, announce: Callable[[TrialStep], None]) -> None:
        def passes(step: TrialStep, work: Callable[[], None]) -> bool:
            announce(step)
            problem = None
            try:
                work()
            except PlatformError as error:
                problem = _explain(error)
            except Refusal as refusal:
                problem = refusal.problem
            self.results.append(StepResult(step=step, problem=problem))
            return problem is None

        if (
            passes(TrialStep.SEND, self._send_first_piece)
            and passes(TrialStep.RESUME, self._resume)
            and passes(TrialStep.READ_BACK, self._read_back)
        ):
            passes(TrialStep.EDIT, self._edit)
            passes(TrialStep.THUMBNAIL, self._set_thumbnail)
        if self._video in self._journal.all():
            passes(TrialStep.DELETE, self._delete)

    def _send_first_piece(self) -> None:
        session = self._channel.new_session(len(self._clip))
        self._remember()
        try:
            # Never tried again, since each opening spends an upload.
            session.open(self._metadata)
        except PlatformError as error:
            # Only an opening that lost its answer can have left a stub.
            if error.remedy is not Remedy.RETRY:
                self._journal.remove(self._video)
            raise
        self._remember(session_uri=session.uri)
        try:
            session.send(_Bytes(self._clip[:FIRST_PIECE_BYTES]))
        except PlatformError as error:
            # A real break serves as well as the staged one.
            if error.remedy not in _PASSING:
                raise
        else:
            self._observe("first_piece_kept_whole", True, session.offset == FIRST_PIECE_BYTES)
        with suppress(PlatformError):
            self._observe("stub_before_last_byte", False, bool(find_on_channel(self._channel, self._video)))

    def _resume(self) -> None:
        def send_the_rest() -> str:
            session = self._channel.resume_session(len(self._clip), self._video.session_uri)
            if not session.video_id:
                session.send(_Bytes(self._clip[session.offset :]))
            if not session.video_id:
                raise PlatformError(Remedy.RETRY, uploads.CONNECTION_LOST(), reason="unfinished")
            return session.video_id

        self._transport.close()
        self._remember(video_id=self._retry(send_the_rest))
        repeated = None
        with suppress(PlatformError):
            repeated = self._channel.resume_session(len(self._clip), self._video.session_uri).video_id
        self._observe("finished_session_repeats_its_answer", True, repeated == self._video.video_id)

    def _read_back(self) -> None:
        live = self._retry(self._read)
        self._remember(was_seen=True)
        status = live.item.get("status", {})
        self._observe("synthetic_media_flag_is_returned", False, "containsSyntheticMedia" in status)
        if reason := status.get("rejectionReason") or status.get("failureReason"):
            raise Refusal(problems.REFUSED(reason=reason))
        self._compare(live, self._metadata, "upload")

    def _edit(self) -> None:
        renamed = self._metadata.model_copy(update={"title": f"{self._video.title} แก้ไขแล้ว"})
        self._compare(self._retry(lambda: self._update(renamed)), renamed, "edit")
        name = "description_over_5000_bytes_accepted"
        try:
            self._update(renamed.model_copy(update={"description": _OVER_THE_LIMIT_IN_BYTES}))
        except PlatformError as error:
            if error.reason == "invalidDescription":
                self._observe(name, False, False)
        else:
            self._observe(name, False, True)

    def _set_thumbnail(self) -> None:
        try:
            self._retry(lambda: self._channel.set_thumbnail(self._video_id, self._thumbnail))
        except PlatformError as error:
            if error.reason == "forbidden":
                raise Refusal(problems.NO_THUMBNAIL()) from None
            raise

    def _delete(self) -> None:
        with suppress(PlatformError):
            if self._retry(lambda: delete_from_channel(self._channel, self._video, self._context.clock())):
                self._journal.remove(self._video)
                return
        raise Refusal(problems.NOT_DELETED(title=self._video.title))

    @property
    def _video_id(self) -> str:
        assert self._video.video_id
        return self._video.video_id

    def _read(self) -> "LiveVideo":
        if live := self._channel.live_videos([self._video_id]).get(self._video_id):
            return live
        raise PlatformError(Remedy.AWAIT_VIDEO, uploads.REFUSED_VIDEO(), reason="videoNotFound")

    def _update(self, wanted: Metadata) -> "LiveVideo":
        live = self._read()
        return self._channel.update_video(live, live.over(self._metadata), wanted) or live

    def _compare(self, live: "LiveVideo", sent: Metadata, after: str) -> None:
        kept = live.over(sent)
        # YouTube may return tags in an order of its own.
        if set(kept.tags) == set(sent.tags):
            kept = kept.model_copy(update={"tags": sent.tags})
        differing = [field for field in _COMPARED if getattr(kept, field) != getattr(sent, field)]
        for field in _COMPARED:
            self._observe(f"{field}_kept_after_{after}", True, field not in differing)
        if differing:
            raise Refusal(problems.DIFFERS(key=", ".join(differing)))

    def _remember(self, **facts: object) -> None:
        """Each fact is stored before the request that depends on it."""
        self._video = self._video.model_copy(update=facts)
        self._journal.save(self._video)

    def _observe(self, name: str, assumed: bool, seen: bool) -> None:
        self.observations.append(Observation(name=name, assumed=assumed, seen=seen))

    def _retry(self, request: Callable[[], T]) -> T:
        base_seconds = self._context.settings().retry.base_seconds
        for failures in range(1, _TRIES):
            try:
                return request()
            except PlatformError as error:
                wait = backoff(failures, base_seconds, self._context.random, error.retry_after)
                if error.remedy not in _PASSING or wait.total_seconds() > _LONGEST_WAIT_SECONDS:
                    raise
            self._transport.interrupted.wait(wait.total_seconds())
        return request()


def _explain(error: PlatformError) -> Problem:
    """The queue's own words promise that the work goes on by itself, which a trial does not."""
    if error.problem.code in (uploads.OFFLINE.code, uploads.CONNECTION_LOST.code):
        return problems.OFFLINE()
    return problems.REFUSED(reason=error.reason) if error.remedy in _UNEXPLAINED else error.problem
