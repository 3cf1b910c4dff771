"""`edit` and `undo`."""

from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.cli.queue import task_ids, tell_changed
from clipferry.domain.problems import Refusal
from clipferry.messages import commands


def edit(call: Invocation) -> Exit:
    arguments, changed, status = call.arguments, 0, Exit.DONE
    for task_id in list(task_ids(call)):
        try:
            call.do(
                commands.EditTask(
                    task_id=task_id,
                    title=arguments.title,
                    description=arguments.description,
                    tags=None if arguments.tags is None else tuple(arguments.tags.split(",")),
                    category_id=arguments.category,
                    privacy=arguments.privacy,
                    publish_at=arguments.publish_at,
                )
            )
            changed += 1
        except Refusal as refusal:
            call.console.refuse(refusal.problem)
            status = Exit.NEEDS_ATTENTION
    tell_changed(call, changed)
    return status
