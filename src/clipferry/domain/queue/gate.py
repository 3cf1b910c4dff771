"""What holds work back at one moment.

A wait that concerns many clips (quota, pacing, the network, a channel) is stored once, not on each of them.
The engine asks the gate what may start, and the screens ask the same gate why the rest may not.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from clipferry.domain.problems import Problem, accounts, edits, steps, uploads
from clipferry.domain.queue.pacing import Pace, within_hours
from clipferry.domain.queue.quota import Bucket, Quota
from clipferry.domain.queue.tasks import StepKind
from clipferry.domain.settings import Settings

NETWORK = "network"
PROJECT = "project"
OPENING = "opening"
"""Holds new sessions while YouTube fails to open them, since each try spends an upload."""

NEVER = datetime(9999, 1, 1, tzinfo=UTC)


def channel_scope(channel_id: str) -> str:
    """Holds all work for a channel."""
    return f"channel:{channel_id}"


def cap_scope(channel_id: str) -> str:
    """Holds a channel's uploads, but not the steps after them."""
    return f"cap:{channel_id}"


def stopping_scope(channel_id: str) -> str:
    """Holds a channel's uploads while thousands of clips are being paused or cancelled."""
    return f"stopping:{channel_id}"


def step_scope(kind: StepKind, channel_id: str) -> str:
    return f"{kind}:{channel_id}"


def new_playlists_scope(channel_id: str) -> str:
    return f"new_playlists:{channel_id}"


def recheck_scopes(channel_id: str) -> tuple[str, ...]:
    """Holds whose end is a guess: when one runs out, a single clip tries before the rest follow."""
    return PROJECT, OPENING, channel_scope(channel_id), cap_scope(channel_id)


def is_one_machines(scope: str) -> bool:
    """Whether, in a team, it may be true of one computer only: its network, its sign-in, its Cloud client."""
    return scope in (NETWORK, PROJECT, OPENING, *Bucket) or scope.startswith(channel_scope(""))


class Wait(NamedTuple):
    problem: Problem
    until: datetime | None
    """None: until the user acts."""


def longest(waits: Iterable[Wait | None]) -> Wait | None:
    return max(filter(None, waits), key=lambda wait: wait.until or NEVER, default=None)


@dataclass(frozen=True)
class Gate:
    now: datetime
    settings: Settings
    quota: Quota
    pace: Pace
    holds: Mapping[str, Wait]
    """By scope. Some may have run out."""
    connected: Set[str]

    def about(self, subject: str) -> "Gate":
        """The gate for one task or job. Only a team's differs from one to the next."""
        return self

    def upload_wait(self, channel_id: str, *, resuming: bool) -> Wait | None:
        """Going on with an open session costs no quota, so only a new one is rationed and paced."""
        waits = [*self._common(channel_id), self._held(stopping_scope(channel_id))]
        if not resuming:
            waits += map(self._held, (OPENING, cap_scope(channel_id), Bucket.UPLOADS))
            waits += self._paced()
            if not self.quota.uploads_left and not self._held(Bucket.UPLOADS):
                reset = self.quota.resets_at
                waits.append(Wait(uploads.QUOTA_SPENT(until_at=reset), reset))
        wait = longest(waits)
        if wait and wait.until is None:
            return wait
        free_at = wait.until if wait and wait.until else self.now
        opens = within_hours(free_at, self.settings.pacing.hours, self.settings.zone)
        if opens == free_at:
            return wait
        return Wait(uploads.OUTSIDE_HOURS(hours=self.settings.pacing.hours, until_at=opens), opens)

    def step_wait(self, channel_id: str, kind: StepKind, cost: int) -> Wait | None:
        held = self._held(step_scope(kind, channel_id))
        return longest([*self._common(channel_id), held, self.units_wait(kind, cost)])

    def units_wait(self, kind: StepKind, cost: int) -> Wait | None:
        held = self._held(Bucket.UNITS)
        if not held and self.quota.affords(kind, cost):
            return None
        until = (held and held.until) or self.quota.resets_at
        why = edits.EDITS_WAIT if kind is StepKind.EDIT else steps.UNITS_SPENT
        return Wait(why(until_at=until), until)

    def channel_free_at(self, channel_id: str) -> datetime:
        """When the channel's own holds end, for the forecast."""
        wait = longest(self._held(scope) for scope in recheck_scopes(channel_id))
        return self.free_at(wait, self.now) if channel_id in self.connected else NEVER

    def free_at(self, wait: Wait | None, not_before: datetime) -> datetime:
        """When work with a `not_before` of its own can go. `NEVER` stands for "once the user acts"."""
        return max(not_before, (wait.until or NEVER) if wait else self.now)

    @property
    def offline(self) -> Problem | None:
        """Stands until a request gets through, so also during each new try."""
        return self.holds[NETWORK].problem if NETWORK in self.holds else None

    def needs_recheck(self, channel_id: str) -> bool:
        return any(scope in self.holds for scope in recheck_scopes(channel_id))

    def _common(self, channel_id: str) -> list[Wait | None]:
        gone = None if channel_id in self.connected else Wait(accounts.SIGNED_OUT(), None)
        damage = Wait(self.settings.damage, None) if self.settings.damage else None
        return [damage, gone, self._held(channel_scope(channel_id)), self._held(PROJECT), self._held(NETWORK)]

    def _held(self, scope: str) -> Wait | None:
        hold = self.holds.get(scope)
        return hold if hold and (hold.until or NEVER) > self.now else None

    def _paced(self) -> list[Wait]:
        pacing = self.settings.pacing
        gap = uploads.ON_BREAK if self.pace.on_break else uploads.PACED
        times = ((gap, self.pace.next_start), (uploads.HOURLY_CAP, self.pace.capped_until(pacing)))
        return [Wait(why(until_at=at), at) for why, at in times if pacing.enabled and at and at > self.now]
