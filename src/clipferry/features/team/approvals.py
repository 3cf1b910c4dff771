"""Approving, sending back and assigning. A clip that is refused never holds up the rest."""

from collections.abc import Callable, Iterable
from typing import Any

from clipferry.bus.results import RefusedTask
from clipferry.domain.clips.approval import Approval
from clipferry.domain.problems import Problem, Refusal, team, uploads
from clipferry.domain.queue.tasks import UNFINISHED, Status
from clipferry.features.team import problems
from clipferry.features.team.approved_files import read_digests
from clipferry.features.team.commands import ApprovalResult, Approve, Assign, SendBack
from clipferry.features.team.membership import tidy
from clipferry.features.team.model import NOTE_LIMIT
from clipferry.features.team.repository.approvals import Approvals, changed_since_approval, mark_of
from clipferry.store.database import Database
from clipferry.store.repositories.tasks import FRESH_START, NO_SESSION, Task
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction

_APPROVED_AT_ONCE = 50
"""Uploads wait for each transaction, several times a clip."""


def approve(database: Database, command: Approve) -> ApprovalResult:
    """The files are hashed between two transactions, so that no writer waits for the disk."""

    def objection(task: Task) -> Problem | None:
        if task.status is not Status.AWAITING_APPROVAL:
            return problems.NOT_AWAITING(file=task.path.name)
        if task.problem and task.problem.code == team.UNREADABLE_CLIP.code:
            return task.problem
        is_as_seen = mark_of(task) == command.marks[task.id]
        return None if is_as_seen else problems.CHANGED_SINCE_SEEN(file=task.path.name)

    with database.read() as tx:
        taken, _ = _sort_out(tx, command.marks, objection)
    digests = read_digests(database, taken)
    task_ids, results = list(command.marks), []
    for offset in range(0, len(task_ids), _APPROVED_AT_ONCE):
        with database.write() as tx:
            taken, result = _sort_out(tx, task_ids[offset : offset + _APPROVED_AT_ONCE], objection)
            tx.tasks.update_many({task.id: _approved(tx, task, digests.get(task.id, {})) for task in taken})
        results.append(result)
    refused = [task for result in results for task in result.refused]
    return ApprovalResult(changed=sum(result.changed for result in results), refused=refused)


def _approved(tx: Transaction, task: Task, digests: dict[str, str]) -> dict[str, Any]:
    # For files that are not on this computer, what the sending one last saw is approved.
    seen = task.approval.digests if task.approval and changed_since_approval(task) else {}
    return FRESH_START | {"status": Status.PENDING, "approval": Approval(at=tx.now, digests=seen | digests)}


def send_back(tx: Transaction, command: SendBack) -> ApprovalResult:
    if not 0 < len(note := command.note.strip()) <= NOTE_LIMIT:
        raise Refusal(problems.BAD_NOTE())

    def objection(task: Task) -> Problem | None:
        is_in_time = task.status in UNFINISHED and not task.final_sent
        return None if is_in_time else problems.TOO_LATE_TO_SEND_BACK(file=task.path.name)

    taken, result = _sort_out(tx, command.task_ids, objection)
    back = {"status": Status.AWAITING_APPROVAL, "worker": None, "problem": problems.SENT_BACK(note=note)}
    tx.tasks.update_many(
        {task.id: NO_SESSION | FRESH_START | back | {"claim": task.claim + 1} for task in taken}
    )
    return result


def assign(tx: Transaction, command: Assign) -> ApprovalResult:
    taken, result = _sort_out(tx, command.task_ids, lambda _: None)
    tx.using(Approvals).assign([task.id for task in taken], command.name and tidy(command.name))
    return result


def _sort_out(
    tx: Transaction, task_ids: Iterable[str], objection: Callable[[Task], Problem | None]
) -> tuple[list[Task], ApprovalResult]:
    """The clips to act on, and the command's result."""
    rights, wanted = tx.using(Access).rights(), dict.fromkeys(task_ids)
    found = {task.id: task for task in tx.tasks.with_ids(wanted)}
    taken, refused = [], []
    for task_id in wanted:
        if not (task := found.get(task_id)):
            problem: Problem | None = uploads.UNKNOWN_TASK(id=task_id)
        elif not (problem := objection(task) if rights.may_publish(task.channel_id) else team.NOT_ALLOWED()):
            taken.append(task)
        if problem:
            file = str(task.path) if task else ""
            refused.append(RefusedTask(task_id=task_id, file=file, problem=problem))
    return taken, ApprovalResult(changed=len(taken), refused=refused)
