"""How far a long change to the queue has come, in the words of the window and the command line."""

from clipferry.bus.command import Command
from clipferry.bus.events import QueueingProgress
from clipferry.bus.results import Changed
from clipferry.domain.text.translatable import translatable
from clipferry.features.queueing.commands import ActOnTasks
from clipferry.i18n.translator import Translator

_ACTIONS = {
    "pause": translatable("Pausing clips… {done} of {total}"),
    "resume": translatable("Resuming clips… {done} of {total}"),
    "cancel": translatable("Cancelling clips… {done} of {total}"),
    "retry": translatable("Putting clips back in the queue… {done} of {total}"),
    "front": translatable("Moving clips to the front… {done} of {total}"),
    "delete": translatable("Deleting clips from the queue… {done} of {total}"),
}


def action_progress(first_slice: Command[Changed], done: int, total: int, _: Translator) -> str:
    action = first_slice.action if isinstance(first_slice, ActOnTasks) else "retry"
    return _(_ACTIONS[action], done=done, total=total)


def start_progress(progress: QueueingProgress | None, _: Translator) -> str:
    if not (progress and progress.total):
        return _("Adding the clips to the queue…")
    return _("Adding the clips to the queue… {done} of {total}", done=progress.queued, total=progress.total)
