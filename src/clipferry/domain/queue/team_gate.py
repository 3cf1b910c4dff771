"""What holds work back for a team: only what holds it back on every computer that could do it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from clipferry.domain.problems import machines
from clipferry.domain.queue.gate import Gate, Wait, longest
from clipferry.domain.queue.tasks import StepKind


@dataclass(frozen=True)
class TeamGate(Gate):
    """Its own fields are this computer's."""

    gates: Mapping[str, Gate]
    """By computer: this one first, then the others that are running."""
    passes: Mapping[str, Mapping[str, Wait]]
    """By task or job, then by computer: why that one leaves it to the others."""
    subject: str = ""

    def about(self, subject: str) -> Gate:
        return replace(self, subject=subject) if subject in self.passes else self

    def upload_wait(self, channel_id: str, *, resuming: bool) -> Wait | None:
        return self._shortest(channel_id, lambda gate: gate.upload_wait(channel_id, resuming=resuming))

    def step_wait(self, channel_id: str, kind: StepKind, cost: int) -> Wait | None:
        return self._shortest(channel_id, lambda gate: gate.step_wait(channel_id, kind, cost))

    def channel_free_at(self, channel_id: str) -> datetime:
        """A forecast takes it that somebody will switch a computer on."""
        times = (gate.channel_free_at(channel_id) for gate in self._signed_in(channel_id).values())
        return min(times, default=self.now)

    def _shortest(self, channel_id: str, ask: Callable[[Gate], Wait | None]) -> Wait | None:
        passes = self.passes.get(self.subject, {})
        waits = [
            longest([passes.get(machine), ask(gate)]) for machine, gate in self._signed_in(channel_id).items()
        ]
        if None in waits:
            return None
        nobody = Wait(machines.NOBODY_SIGNED_IN(), None)
        return min(filter(None, waits), key=lambda wait: self.free_at(wait, self.now), default=nobody)

    def _signed_in(self, channel_id: str) -> dict[str, Gate]:
        return {machine: gate for machine, gate in self.gates.items() if channel_id in gate.connected}
