"""Cuts a command about thousands of clips into short ones, so that other writers get their turn between."""

from collections.abc import Sequence

from clipferry.bus.command import Command
from clipferry.bus.results import Changed
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.tasks import CAN_CANCEL, CAN_PAUSE, CAN_RESUME, Status
from clipferry.features.queueing.commands import ActOnTasks, Cancel, Pause, Resume, Retry, Scoped, TaskAction
from clipferry.store.queries import Queries

SLICE = 1000

_ACTIONS: dict[type[Scoped], TaskAction] = {Pause: "pause", Resume: "resume", Cancel: "cancel"}
_FITTING = {"pause": CAN_PAUSE, "resume": CAN_RESUME, "cancel": CAN_CANCEL}


def batches_of(command: Command[Changed], queries: Queries) -> list[Command[Changed]]:
    """Carried out in this order, they come to the same as the one. Each takes effect whole or not at all."""
    if (named := _by_name(command, queries)) and size_of(named) > SLICE:
        # The command itself comes last, for clips that were added meanwhile.
        return [*_slices(named, named.task_ids or (), queries), command]
    if not isinstance(command, ActOnTasks | Retry) or size_of(command) <= SLICE:
        return [command]
    ids = list(dict.fromkeys(command.task_ids or ()))
    if isinstance(command, ActOnTasks) and command.action == "front":
        return _cut(command, ids)[::-1]
    # Clips that were added together are stored together, so each slice writes fewer pages.
    places = {task_id: place for place, task_id in enumerate(queries.listed_ids(Listing()))}
    return _slices(command, sorted(ids, key=lambda task_id: places.get(task_id, -1)), queries)


def size_of(command: Command[Changed]) -> int:
    """How many clips it names."""
    return len(command.task_ids or ()) if isinstance(command, ActOnTasks | Retry) else 0


def clips_done(slices_done: int, total: int) -> int:
    return min(slices_done * SLICE, total)


def total_of(results: Sequence[Changed]) -> Changed:
    kept = [task_id for result in results for task_id in result.kept or ()]
    return Changed(changed=sum(result.changed for result in results), kept=kept)


def _by_name(command: Command[Changed], queries: Queries) -> ActOnTasks | Retry | None:
    """A command about all clips, or a batch, as one that names them in the order in which they were added."""
    if isinstance(command, Retry) and command.task_ids is None:
        return command.model_copy(update={"task_ids": tuple(queries.listed_ids(Listing([Status.FAILED])))})
    if isinstance(command, Scoped) and command.scope != "task":
        action = _ACTIONS[type(command)]
        ids = queries.listed_ids(Listing(_FITTING[action], command.target_id))
        return ActOnTasks(action=action, task_ids=tuple(ids))
    return None


def _slices(command: ActOnTasks | Retry, ids: Sequence[str], queries: Queries) -> list[Command[Changed]]:
    if isinstance(command, Retry) or command.action == "resume":
        return _cut(command, ids)
    # The first slice stops the running uploads, and no other starts before its own slice has come.
    running = set(queries.listed_ids(Listing([Status.ACTIVE])))
    holding = command.model_copy(update={"holds_uploads": True})
    return _cut(holding, sorted(ids, key=lambda task_id: task_id not in running))


def _cut(command: ActOnTasks | Retry, ids: Sequence[str]) -> list[Command[Changed]]:
    parts = (tuple(ids[start : start + SLICE]) for start in range(0, len(ids), SLICE))
    return [command.model_copy(update={"task_ids": part}) for part in parts]
