"""Tries each thing that an upload needs, in order, and names what is wrong."""

from collections.abc import Iterator

from clipferry.domain.channel import TESTING_LIFE, Channel
from clipferry.domain.clock import Clock
from clipferry.domain.problems import Problem, Refusal, accounts, uploads
from clipferry.engine.platform import Remedy
from clipferry.features.accounts.channel_facts import ChannelFacts
from clipferry.features.accounts.connections import FAILED_SIGN_IN_KEY
from clipferry.features.accounts.model import Check, Finding
from clipferry.features.accounts.problems import (
    NO_ANSWER,
    NOT_CONNECTED,
    PERHAPS_TESTING,
    SIGN_IN_ENDS,
    UNREACHABLE,
    UNVERIFIED,
)
from clipferry.store.database import Database
from clipferry.store.files.logins import Logins
from clipferry.youtube.remedies import YouTubeError

_TRIES = 2
_UNEXPLAINED = (Remedy.RETRY, Remedy.REFRESH_TOKEN, Remedy.GIVE_UP)


class Checkup:
    def __init__(self, database: Database, logins: Logins, facts: ChannelFacts, clock: Clock) -> None:
        self._database = database
        self._logins = logins
        self._facts = facts
        self._clock = clock

    def run(self) -> list[Finding]:
        findings = list(self._findings())
        server_clock = self._facts.server_clock
        if server_clock.is_known and (problem := server_clock.problem()):
            findings.insert(0, Finding(check=Check.CLOCK, problem=problem))
        else:
            self._facts.delete_expired()
        return findings

    def _findings(self) -> Iterator[Finding]:
        try:
            self._logins.client()
        except Refusal as refusal:
            yield Finding(check=Check.CLIENT, problem=refusal.problem)
            return
        with self._database.read() as tx:
            connected, failed_sign_in = tx.accounts.connected(), tx.state.get(FAILED_SIGN_IN_KEY)
            channels = [channel for channel in tx.accounts.all() if channel.id in connected]

        of_channels: list[Finding] = []
        for channel in channels:
            try:
                of_channels += self._examine(channel)
            except YouTubeError as error:
                yield from _for_all_channels(error)
                yield from of_channels
                return
        yield Finding(check=Check.CLIENT)
        if any(found.check is Check.VERIFIED for found in of_channels):
            yield Finding(check=Check.API)
        yield from of_channels
        if not channels:
            if failed_sign_in:
                yield Finding(check=Check.LAST_SIGN_IN, problem=Problem.model_validate(failed_sign_in))
            yield Finding(check=Check.SIGN_IN, problem=NOT_CONNECTED())

    def _examine(self, channel: Channel) -> list[Finding]:
        """Raises what every other channel would meet too."""
        problems: dict[Check, Problem | None]
        try:
            channel = self._refresh(channel.id)
        except YouTubeError as error:
            if error.remedy in _UNEXPLAINED:
                problems = {Check.SIGN_IN: NO_ANSWER(reason=error.reason)}
            elif _concerns_one_channel(error):
                problems = {Check.SIGN_IN: error.problem}
            else:
                raise
            if error.reason == "invalid_grant" and self._logins.times(channel.id).fit_testing(self._clock()):
                problems[Check.LIFETIME] = PERHAPS_TESTING()
        else:
            unverified = None if channel.allows_long_videos else UNVERIFIED()
            problems = {Check.SIGN_IN: None, Check.VERIFIED: unverified}
            if (life := self._facts.sign_in_life(channel.id)) and life <= TESTING_LIFE:
                problems[Check.LIFETIME] = SIGN_IN_ENDS(end_at=self._clock() + life)
        return [
            Finding(check=check, problem=problem, channel_id=channel.id, channel_title=channel.title)
            for check, problem in problems.items()
        ]

    def _refresh(self, channel_id: str) -> Channel:
        for _ in range(_TRIES - 1):
            try:
                return self._facts.refresh(channel_id)
            except YouTubeError as error:
                if error.remedy not in _UNEXPLAINED:
                    raise
        return self._facts.refresh(channel_id)


def _concerns_one_channel(error: YouTubeError) -> bool:
    is_about_access = error.remedy in (Remedy.SIGN_IN, Remedy.AWAIT_REINSTATEMENT)
    return is_about_access and error.problem.code != accounts.CLIENT_DEAD.code


def _for_all_channels(error: YouTubeError) -> list[Finding]:
    problem = error.problem
    if problem.code == accounts.CLIENT_DEAD.code:
        return [Finding(check=Check.CLIENT, problem=problem)]
    if problem.code == uploads.OFFLINE.code:
        problem = UNREACHABLE()
    return [Finding(check=Check.CLIENT), Finding(check=Check.API, problem=problem)]
