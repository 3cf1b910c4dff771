"""Commands that change what is queued."""

from clipferry.bus.command import Command
from clipferry.bus.results import Changed
from clipferry.cli import shapes
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.cli.progress import progress_line
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing import command_batches, commands
from clipferry.features.queueing.problems import KEPT_IN_DOUBT
from clipferry.features.queueing.text import action_progress
from clipferry.features.queueing.write_pacer import WritePacer

_Target = tuple[str, str | None]
_MOST_LISTED = 20


def pause(call: Invocation) -> None:
    _stop(call, commands.Pause)


def resume(call: Invocation) -> None:
    tell_changed(call, _send_to_each(call, commands.Resume, _targets(call)))


def cancel(call: Invocation) -> None:
    _stop(call, commands.Cancel)


def retry(call: Invocation) -> Exit:
    ids = None if call.arguments.all else tuple(call.app.queries.task_ids(call.arguments.ids))
    tell_changed(call, _do_in_slices(call, commands.Retry(task_ids=ids)).changed)
    undecided = call.app.queries.tasks(statuses=[Status.NEEDS_REVIEW], ids=ids)
    for task in undecided:
        call.console.hint(f"{task.id[:8]}  {task.file}")
        for problem in task.problems:
            call.console.refuse(problem)
    return Exit.NEEDS_ATTENTION if undecided else Exit.DONE


def front(call: Invocation) -> None:
    tell_changed(
        call, _do_in_slices(call, commands.ActOnTasks(action="front", task_ids=_named(call))).changed
    )


def delete(call: Invocation) -> Exit:
    result = _do_in_slices(call, commands.ActOnTasks(action="delete", task_ids=_named(call)))
    tell_changed(call, result.changed, kept=result.kept)
    if not result.kept:
        return Exit.DONE
    for task in call.app.queries.tasks(ids=result.kept):
        call.console.hint(f"{task.id[:8]}  {task.file}")
    call.console.refuse(KEPT_IN_DOUBT(count=len(result.kept)))
    return Exit.NEEDS_ATTENTION


def review(call: Invocation) -> None:
    arguments = call.arguments
    task_id = call.app.queries.identify(arguments.id)[1]
    if arguments.send_again:
        call.do(commands.Review(task_id=task_id, verdict="send_again"))
    else:
        call.do(commands.Review(task_id=task_id, verdict="it_is_there", video=arguments.there or None))
    tell_changed(call, 1)


def relink(call: Invocation) -> None:
    tell_changed(call, call.do(commands.Relink(folder=call.arguments.folder)).changed)


def _stop(call: Invocation, command: type[commands.Scoped]) -> None:
    """Also names what it cannot stop: the clips that YouTube publishes by itself."""
    console, _, targets = call.console, call.console.words, _targets(call)
    changed = _send_to_each(call, command, targets)
    named = {target for _scope, target in targets}
    scheduled = call.app.queries.still_to_publish_among(named)
    more = {"still_to_publish": [shapes.task(task, _) for task in scheduled]} if scheduled else {}
    tell_changed(call, changed, **more)
    if scheduled:
        console.say(
            _.plural(
                "YouTube will still publish {count} clip",
                "YouTube will still publish {count} clips",
                len(scheduled),
            )
        )
        for task in scheduled[:_MOST_LISTED]:
            at = task.metadata.publish_at
            console.say(f"{task.id[:8]}  {_.time(at) if at else ''}  {task.metadata.title}")
        if rest := scheduled[_MOST_LISTED:]:
            console.say(_("…and {count} more like this. --json lists them all.", count=len(rest)))
        console.say(_("To unschedule them and keep them private: clipferry edit ID… --privacy private"))


def _targets(call: Invocation) -> list[_Target]:
    """Every id is looked up first, so that a mistyped one changes nothing."""
    return [*map(call.app.queries.identify, call.arguments.ids)] or [("all", None)]


def _send_to_each(call: Invocation, command: type[commands.Scoped], targets: list[_Target]) -> int:
    asked = (command.model_validate({"scope": scope, "target_id": target}) for scope, target in targets)
    return sum(_do_in_slices(call, each).changed for each in asked)


def _named(call: Invocation) -> tuple[str, ...]:
    queries, arguments = call.app.queries, call.arguments
    return tuple(queries.listed_ids(Listing()) if arguments.all else queries.task_ids(arguments.ids))


def tell_changed(call: Invocation, count: int, **more: object) -> None:
    _ = call.console.words
    call.console.say(_.plural("{count} clip changed.", "{count} clips changed.", count))
    call.console.answer({"changed": count, **more})


def _do_in_slices(call: Invocation, command: Command[Changed]) -> Changed:
    slices = command_batches.batches_of(command, call.app.queries)
    if len(slices) == 1:
        return call.do(slices[0])
    _, total = call.console.words, sum(map(command_batches.size_of, slices))
    pacer, results = WritePacer(), list[Changed]()
    try:
        with progress_line(call.console) as show:
            for part in slices:
                show(action_progress(slices[0], command_batches.clips_done(len(results), total), total, _))
                results.append(call.do(part))
                pacer.rest()
    except KeyboardInterrupt:
        call.console.hint(_("Stopped partway: only some clips are changed. Run it again for the rest."))
        raise
    return command_batches.total_of(results)
