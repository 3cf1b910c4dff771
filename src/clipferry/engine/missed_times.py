"""Finds a new publish time for a clip that has missed its own."""

from datetime import datetime

from clipferry.domain.scheduling.schedule import Schedule
from clipferry.store.repositories.tasks import Task
from clipferry.store.transaction import Transaction

_MOST_AHEAD = 50
"""Clips go in the order of their times, so few are ahead but those that other workers hold."""


def next_slot(tx: Transaction, task: Task, rule: Schedule, now: datetime) -> datetime:
    """The rule's next free time, leaving one first for each clip that was due earlier and is yet to move."""
    taken = tx.tasks.taken_times().get(task.channel_id, set())
    for ahead in tx.tasks.due_before(task.channel_id, task.metadata.publish_at or now, _MOST_AHEAD):
        if its_rule := ahead.recipe.rule:
            taken.add(its_rule.next_free(now, its_rule.zone(ahead.recipe.timezone), taken))
    return rule.next_free(now, rule.zone(task.recipe.timezone), taken)
