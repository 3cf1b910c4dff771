"""Runs trial uploads, and deletes the clip of one that was cut short."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from clipferry.domain.problems import Refusal, plans, team
from clipferry.engine.platform import Interrupted, Transport
from clipferry.features.export_file import save_export
from clipferry.features.services import Service, Services
from clipferry.features.trial_upload import problems
from clipferry.features.trial_upload.cleanup import TrialJournal, delete_from_channel
from clipferry.features.trial_upload.commands import (
    DeleteTrialLeftovers,
    Leftovers,
    RunTrialUpload,
    TrialProgress,
    TrialResult,
)
from clipferry.features.trial_upload.model import UNITS, TrialStep
from clipferry.features.trial_upload.report import differences, report
from clipferry.features.trial_upload.trial import FIRST_PIECE_BYTES, Trial
from clipferry.media.ffmpeg import FfmpegFailed
from clipferry.media.trial_clip import trial_clip, trial_thumbnail
from clipferry.store.files.atomic_write import write_atomically
from clipferry.store.team.access import Access

_CLEAN_UP_EVERY = timedelta(hours=1)
_AWAIT_CHANNEL = timedelta(days=7)
"""YouTube's policies let nothing of a disconnected channel be kept for longer."""
_TIMEOUT_SECONDS = 30


class TrialUploadService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._journal = TrialJournal(self._context.vault)
        self._report_file = services.home.folder / "trial-upload.json"
        self._transport: Transport | None = None
        self._cleaned_up_at: datetime | None = None
        services.router.on_own_thread(RunTrialUpload, self._run)
        services.router.on_own_thread(DeleteTrialLeftovers, self._clean_up)
        self._context.periodic_tasks.append(self._clean_up_if_due)

    def save_report(self, file: Path) -> None:
        """Copies the last trial's report to where the user wants it."""
        save_export(file, self._report_file.read_bytes())

    def close(self) -> None:
        if transport := self._transport:
            transport.interrupt()

    def _run(self, command: RunTrialUpload) -> TrialResult:
        context, channel_id = self._context, command.channel_id
        self._require_ready(channel_id)
        try:
            clip = trial_clip(at_least_bytes=FIRST_PIECE_BYTES + FIRST_PIECE_BYTES // 4)
        except FfmpegFailed:
            raise Refusal(problems.NO_CLIP()) from None

        def announce(step: TrialStep) -> None:
            context.bus.publish(TrialProgress(done=list(trial.results), running=step), "trial")

        with self._exclusive_transport() as transport:
            # The opening is never repeated, so it must not meet a stale token.
            self._services.youtube().forget_token(channel_id)
            self._delete_leftovers(transport)
            channel = self._services.youtube().channel(channel_id, transport)
            trial = Trial(context, channel_id, channel, transport, clip, trial_thumbnail())
            trial.run(announce)
        is_practice = self._services.home.practice
        content = report(trial.results, trial.observations, context.clock(), is_practice=is_practice)
        write_atomically(self._report_file, content)
        return TrialResult(
            steps=trial.results, differences=differences(trial.observations), report_file=self._report_file
        )

    def _require_ready(self, channel_id: str) -> None:
        with self._database.read() as tx:
            if channel_id not in tx.accounts.ids():
                raise Refusal(plans.UNKNOWN_CHANNEL(channel=channel_id))
            if not tx.using(Access).rights().may_publish(channel_id):
                raise Refusal(team.NOT_ALLOWED())
            quota = tx.gate(self._context.settings()).quota
        # Deleting costs units too, so a trial that could not finish does not begin.
        if not quota.uploads_left or quota.units_left < UNITS:
            raise Refusal(problems.NO_QUOTA(reset_at=quota.resets_at))

    def _clean_up_if_due(self) -> None:
        now = self._context.clock()
        if not self._cleaned_up_at or abs(now - self._cleaned_up_at) >= _CLEAN_UP_EVERY:
            self._cleaned_up_at = now
            with suppress(Refusal):
                if self._journal.all():
                    self._context.bus.request(DeleteTrialLeftovers(), "trial")

    def _clean_up(self, _: DeleteTrialLeftovers) -> Leftovers:
        # A running trial deletes its own clip, and the check-up names a locked vault.
        with suppress(Refusal):
            if self._journal.all():
                with self._exclusive_transport() as transport:
                    self._delete_leftovers(transport)
                    left = self._journal.all()
                return Leftovers(
                    problems={each.channel_id: problems.NOT_DELETED(title=each.title) for each in left}
                )
        return Leftovers(problems={})

    def _delete_leftovers(self, transport: Transport) -> None:
        with self._database.read() as tx:
            connected, now = tx.accounts.ids(), tx.now
        for video in self._journal.all():
            channel = self._services.youtube().channel(video.channel_id, transport)
            with suppress(Refusal):
                is_given_up = video.channel_id not in connected and now - video.started_at > _AWAIT_CHANNEL
                if is_given_up or delete_from_channel(channel, video, now):
                    self._journal.remove(video)

    @contextmanager
    def _exclusive_transport(self) -> Iterator[Transport]:
        """One at a time in a data folder, so that no process takes a running trial's clip as left over."""
        try:
            with (
                FileLock(self._services.home.folder / "trial.lock", blocking=False),
                closing(self._services.youtube().new_transport(_TIMEOUT_SECONDS)) as self._transport,
            ):
                yield self._transport
        except Timeout:
            raise Refusal(problems.ALREADY_RUNNING()) from None
        except Interrupted:
            raise Refusal(problems.OFFLINE()) from None
