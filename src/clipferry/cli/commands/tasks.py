"""`tasks`: lists the queue. Scripts poll it, so it loads no feature unless it exports."""

from clipferry.cli import shapes
from clipferry.cli.invocation import Invocation
from clipferry.domain.queue.listing import Listing


def tasks(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    if file := call.arguments.out and call.arguments.out.absolute():
        from clipferry.features.queueing.service import QueueingService

        call.app.service(QueueingService).export(Listing(), file)
        console.say(_("The list is saved as {file}.", file=str(file)))
    if console.wants_json:
        console.answer(tasks_json(call) | ({"file": str(file)} if file else {}))
    if file or console.wants_json:
        return
    listed = call.app.queries.tasks()
    remarks = call.app.queries.remarks(listed)
    for task in listed:
        is_part_sent = 0 < task.bytes_sent < task.bytes_total
        share = f" {task.bytes_sent / task.bytes_total:.0%}" if is_part_sent else ""
        status = _.status(task.status) + share
        console.say(f"{task.id[:8]}  {status}  {task.metadata.title}  {task.video_id or task.file}")
        for problem in (*task.problems, *remarks[task.id]):
            console.problem(problem, " " * 10)
    if not listed:
        console.say(_("The queue is empty. Add clips with “clipferry add FOLDER”."))


def tasks_json(call: Invocation) -> shapes.Json:
    return {"tasks": [shapes.task(task, call.console.words) for task in call.app.queries.tasks()]}
