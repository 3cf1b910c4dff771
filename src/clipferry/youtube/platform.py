"""YouTube as the engine's `Platform`. Importing this loads requests and Google's libraries."""

from collections.abc import Callable, Sequence
from datetime import datetime

from clipferry.domain.channel import OAuthClient
from clipferry.domain.problems import uploads
from clipferry.domain.queue.tasks import StepKind
from clipferry.engine.context import Context
from clipferry.engine.platform import Platform, Remedy, Spend, Transport
from clipferry.engine.steps.outcome import StepOutcome, failed
from clipferry.store.repositories.jobs import Job
from clipferry.store.repositories.tasks import Task
from clipferry.youtube.addresses import Addresses
from clipferry.youtube.api import PAGE_SIZE
from clipferry.youtube.authorized_client import AuthorizedClient
from clipferry.youtube.channel_uploads import ChannelUploads
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.resumable import CHUNK_BYTES, ResumableSession
from clipferry.youtube.steps import checks, edit, playlist, text, thumbnail
from clipferry.youtube.steps.step import Step
from clipferry.youtube.tokens import AccessToken
from clipferry.youtube.transport import HttpTransport

_ONE_BY_ONE: dict[StepKind, Callable[[Step], StepOutcome]] = {
    StepKind.CONFIRM: checks.confirm,
    StepKind.THUMBNAIL: thumbnail.set_thumbnail,
    StepKind.PLAYLIST: playlist.add_to_playlist,
    StepKind.CAPTIONS: text.add_captions,
    StepKind.COMMENT: text.add_comment,
    StepKind.EDIT: edit.edit_video,
}


class YouTube(Platform):
    """One for each `Application`, so that workers and features share each channel's access token."""

    chunk_bytes = CHUNK_BYTES
    read_back_batch = PAGE_SIZE

    def __init__(self, context: Context, addresses: Addresses) -> None:
        self._context = context
        self._addresses = addresses
        self._tokens: dict[str, AccessToken] = {}

    def new_transport(self, stall_seconds: float | None = None) -> HttpTransport:
        return HttpTransport(stall_seconds or self._context.settings().upload.stall_seconds)

    def channel(self, channel_id: str, transport: Transport, spend: Spend | None = None) -> "YouTubeChannel":
        assert isinstance(transport, HttpTransport)
        client = self.client(channel_id, transport, spend)
        return YouTubeChannel(self._context, client, self._token(channel_id))

    def client(
        self, channel_id: str, transport: HttpTransport, spend: Spend | None = None
    ) -> AuthorizedClient:
        spend, token = spend or self._context.database.spend, self._token(channel_id)
        return AuthorizedClient(transport, self._addresses, token, spend, self._context.server_clock)

    def video_url(self, video_id: str) -> str:
        return self._addresses.video(video_id)

    def forget_token(self, channel_id: str) -> None:
        self._token(channel_id).forget()

    def _token(self, channel_id: str) -> AccessToken:
        def login() -> tuple[OAuthClient, str | None]:
            logins = self._context.logins
            logins.require_intact(channel_id)
            return logins.client(), logins.refresh_token(channel_id)

        return self._tokens.setdefault(channel_id, AccessToken(login, self._context.server_clock))


class YouTubeChannel(ChannelUploads):
    """The engine's `ChannelClient`, which features read the channel through too."""

    def __init__(self, context: Context, client: AuthorizedClient, token: AccessToken) -> None:
        super().__init__(client)
        self._context = context
        self._token = token

    def new_session(self, size: int) -> ResumableSession:
        return ResumableSession(self._line, size)

    def resume_session(self, size: int, uri: str) -> ResumableSession:
        if not (address := uri and self._line.addresses.session(uri)):
            raise YouTubeError(Remedy.RESTART_SESSION, uploads.SESSION_EXPIRED())
        session = ResumableSession(self._line, size, address)
        session.ask()
        return session

    def server_time(self) -> datetime:
        """Where that is not known, it fetches a token, whose answer tells the time."""
        if not self._context.server_clock.is_known:
            self._token.forget()
            self._token.get(self._line.transport)
        return self._context.server_clock.now()

    def run_steps(self, batch: Sequence[tuple[Job, Task]]) -> list[StepOutcome]:
        steps = [Step(self._context, job, task, self) for job, task in batch]
        if steps and steps[0].job.kind is StepKind.READ_BACK:
            return checks.read_back(steps)
        return [_run(step) for step in steps]


def _run(step: Step) -> StepOutcome:
    if step.task.problem and step.task.is_damaged:
        return failed(step.task.problem)
    return _ONE_BY_ONE[step.job.kind](step)
