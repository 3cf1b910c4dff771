"""Cuts a command about thousands of clips into short ones, so that other writers get their turn between."""

from collections.abc import Sequence

from clipferry.bus.command import Command
from clipferry.bus.results import Changed
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.tasks import CAN_CANCEL, CAN_PAUSE, CAN_RESUME
from clipferry.features.queueing.commands import ActOnTasks, Cancel, Pause, Resume, Retry, Scoped, TaskAction
from clipferry.store.queries import Queries

SLICE = 1000
REST_MS = 110
"""Between two slices. Another process that waits for SQLite's lock tries every 100 ms."""

_ACTIONS: dict[type[Scoped], TaskAction] = {Pause: "pause", Resume: "resume", Cancel: "cancel"}
_FITTING = {"pause": CAN_PAUSE, "resume": CAN_RESUME, "cancel": CAN_CANCEL}


def batches_of(command: Command[Changed], queries: Queries) -> list[Command[Changed]]:
    """Carried out in this order, they come to the same as the one. Each takes effect whole or not at all."""
    if isinstance(command, Scoped) and command.scope != "task":
        action = _ACTIONS[type(command)]
        batch_id = command.target_id if command.scope == "batch" else None
        ids = queries.listed_ids(Listing(_FITTING[action], batch_id))
        if len(ids) > SLICE:
            # The command itself comes last, for clips that were added meanwhile.
            return [*batches_of(ActOnTasks(action=action, task_ids=tuple(ids)), queries), command]
    if not isinstance(command, ActOnTasks | Retry) or len(named := command.task_ids or ()) <= SLICE:
        return [command]
    is_to_front = isinstance(command, ActOnTasks) and command.action == "front"
    ids = list(dict.fromkeys(named))
    if not is_to_front:
        # Workers go on between slices, and must not start a clip that is about to be stopped.
        places = queries.places_in_line()
        ids.sort(key=lambda task_id: places.get(task_id, len(places)))
    parts = [tuple(ids[start : start + SLICE]) for start in range(0, len(ids), SLICE)]
    return [command.model_copy(update={"task_ids": part}) for part in parts[:: -1 if is_to_front else 1]]


def total_of(results: Sequence[Changed]) -> Changed:
    kept = [task_id for result in results for task_id in result.kept or ()]
    return Changed(changed=sum(result.changed for result in results), kept=kept)
