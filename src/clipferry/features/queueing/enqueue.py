"""Turns planned clips into tasks. The plan may be minutes old, so what it assumed is checked again."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from clipferry.bus.envelope import new_id
from clipferry.domain.clips.extras import Extras
from clipferry.domain.planning.planned import Earlier, PlannedClip
from clipferry.domain.planning.requeue import Decision, RequeueAction, decide, open_again_runs
from clipferry.domain.problems import Level, Problem, Refusal, plans, requeue, team
from clipferry.domain.queue.tasks import Status
from clipferry.domain.roles import Role
from clipferry.domain.settings import Settings
from clipferry.features.editing.service import EditTask, edit_task
from clipferry.features.queueing.commands import ClipsQueued, RefusedClip, StartUpload
from clipferry.media.fingerprint import FULLY_SAMPLED_BYTES
from clipferry.store.repositories.earlier import earlier_tries
from clipferry.store.repositories.identities import Identities
from clipferry.store.repositories.link_numbers import LinkNumbers
from clipferry.store.repositories.superseded import superseding
from clipferry.store.repositories.tasks import FRESH_START, NO_SESSION, Task, located_at
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn

_NAMED_PRODUCTS = 2
_Key = tuple[str, str]
"""A channel and a fingerprint."""


def enqueue(tx: Transaction, command: StartUpload, settings: Settings, random: Random) -> ClipsQueued:
    """All of it, in the caller's transaction, which should have begun with both turns."""
    tx.take_turn(Turn.NEW_CLIPS)
    batch = Batch(tx, command, settings, random)
    batch.store(tx, command.videos)
    return batch.result()


class Batch:
    """The clips of one Start, which may be stored a slice at a time. Of no use once a slice has failed."""

    def __init__(self, tx: Transaction, command: StartUpload, settings: Settings, random: Random) -> None:
        """It only reads `tx`."""
        clips = command.videos
        again = [planned for planned in clips if planned.upload_again]
        earlier = _Known.read(tx, again).earlier
        self.id = command.task_batch_id
        self.settings = settings
        self.open_runs = open_again_runs(earlier.get(_key(planned)) for planned in again)
        self.highest_link_number = max((planned.recipe.link_number or 0 for planned in clips), default=0)
        self.seen: set[_Key] = set()
        self.queued: list[str] = []
        self.refused: list[RefusedClip] = []
        self.repeats = 0
        self._name = _batch_name(clips)
        first = tx.tasks.last_serial() + 1
        places = range(first, first + len(clips))
        # Numbers and publish times are fixed already, so shuffling changes only the order of sending.
        self._shuffled = iter(random.sample(places, len(places))) if settings.pacing.shuffle else None

    def store(self, tx: Transaction, clips: Sequence[PlannedClip]) -> list[str]:
        """Returns the ids of the tasks that these became."""
        part = _Slice(tx, self, clips)
        for serial, planned in enumerate(clips, tx.tasks.last_serial() + 1):
            part.take(planned, serial, next(self._shuffled) if self._shuffled else serial)
        tx.using(Identities).remember(each.clip for each in clips if each.clip.content_hash)
        if part.queued and not self.queued:
            tx.tasks.add_batch(self.id, self._name)
        part.store()
        self.queued += part.queued
        return part.queued

    def result(self) -> ClipsQueued:
        return ClipsQueued(queued=self.queued, repeats=self.repeats, refused=self.refused)


def _batch_name(clips: Sequence[PlannedClip]) -> str:
    products = list(dict.fromkeys(planned.product_name for planned in clips if planned.will_upload))
    more = f" +{len(products) - _NAMED_PRODUCTS}" if len(products) > _NAMED_PRODUCTS else ""
    return ", ".join(products[:_NAMED_PRODUCTS]) + more


class _Known(NamedTuple):
    """What the queue and the history hold of some clips."""

    tasks: dict[_Key, Task]
    uploads: dict[_Key, tuple[int, str | None]]
    earlier: dict[_Key, Earlier]

    @classmethod
    def read(cls, tx: Transaction, clips: Sequence[PlannedClip]) -> "_Known":
        fingerprints = {planned.clip.fingerprint for planned in clips}
        tasks, uploads = tx.tasks.with_fingerprints(fingerprints), tx.history.uploads_of(fingerprints)
        return cls(tasks, uploads, earlier_tries(tx, tasks, uploads))


class _Slice:
    """The clips of a batch that are checked and stored in one transaction."""

    def __init__(self, tx: Transaction, batch: Batch, clips: Sequence[PlannedClip]) -> None:
        self._tx = tx
        self._batch = batch
        self._rights = tx.using(Access).require(Role.EDITOR)
        self._tasks, self._uploads, self._earlier = _Known.read(tx, clips)
        fingerprints = {planned.clip.fingerprint for planned in clips}
        self._numbers = tx.history.numbers({planned.product_key for planned in clips}, fingerprints)
        self._given = {(key, number) for key, given in self._numbers.items() for number in given.values()}
        self._link_numbers = _LinkNumbers(tx.using(LinkNumbers), clips, batch.highest_link_number)
        self._new: list[Task] = []
        self._new_numbers: list[tuple[str, str, int]] = []
        self._replaced: dict[str, dict[str, Any]] = {}
        self._extras: dict[Extras, Extras] = {}
        """Most clips have the same, and share one in memory."""

    @property
    def queued(self) -> list[str]:
        return [*self._replaced, *(task.id for task in self._new)]

    def take(self, planned: PlannedClip, serial: int, position: int) -> None:
        if planned.is_refused or planned.channel_id is None:
            errors = (problem for problem in planned.problems if problem.level is Level.ERROR)
            return self._refuse(planned, next(errors, plans.NO_CHANNEL()))
        channel_id = planned.channel_id
        if not self._rights.has(Role.EDITOR, channel_id):
            return self._refuse(planned, team.NOT_ALLOWED())
        key = _key(planned)
        if key in self._batch.seen or plans.SAME_CONTENT.among(planned.problems):
            self._batch.repeats += 1
            return None
        earlier, uploaded = self._tasks.get(key), self._uploads.get(key)
        decision = decide(
            self._earlier.get(key),
            again=planned.upload_again,
            open_runs=self._batch.open_runs,
            privacy=planned.new_privacy,
        )
        if not _is_as_shown(planned, decision) or _is_unconfirmed(planned, earlier):
            return self._refuse(planned, requeue.CHANGED_SINCE_PREVIEW(file=planned.clip.path.name))
        is_changed = decision.action is not RequeueAction.KEEP
        if is_changed and earlier and earlier.final_sent and not self._rights.may_publish(channel_id):
            return self._refuse(planned, team.NOT_ALLOWED())
        if decision.is_repeat:
            return self._repeat(planned, earlier, decision)
        if not self._link_numbers.can_keep(planned):
            return self._refuse(planned, plans.LINK_NUMBER_TAKEN(file=planned.clip.path.name))
        if not self._keep_number(planned):
            return self._refuse(planned, plans.NUMBER_TAKEN(file=planned.clip.path.name))

        planned = self._link_numbers.keep(planned)
        self._batch.seen.add(key)
        placed = {"batch_id": self._batch.id, "position": position, **located_at(planned.clip.path)}
        if earlier and decision.action is RequeueAction.REPLACE:
            self._replaced[earlier.id] = placed | _restarted(earlier, self._content(planned))
        else:
            self._new.append(
                Task(
                    id=new_id(),
                    serial=serial,
                    channel_id=channel_id,
                    fingerprint=planned.clip.fingerprint,
                    copy=uploaded[0] + 1 if uploaded else 0,
                    created_at=self._tx.now,
                    **placed,
                    **self._content(planned),
                )
            )
        return None

    def store(self) -> None:
        tx = self._tx
        tx.tasks.add(self._new)
        tx.tasks.update_many(self._replaced)
        tx.history.give_numbers(self._new_numbers)
        self._link_numbers.store()
        tx.activity.add(self.queued, "queued")

    def _repeat(self, planned: PlannedClip, task: Task | None, decision: Decision) -> None:
        if task and decision.action is RequeueAction.CHANGE_PRIVACY:
            try:
                self._change_privacy(task, planned)
            except Refusal as refusal:
                return self._refuse(planned, refusal.problem)
        if task:
            self._follow_move(task, planned)
        self._batch.seen.add(_key(planned))
        self._batch.repeats += 1
        return None

    def _change_privacy(self, task: Task, planned: PlannedClip) -> None:
        if not task.final_sent:
            edit_task(self._tx, EditTask(task_id=task.id, privacy=planned.new_privacy), self._batch.settings)
            return
        values = _restarted(task, {"metadata": planned.metadata, "extras": task.extras})
        if task.status is Status.PAUSED:
            del values["status"]
        self._tx.tasks.update(task.id, **values)
        self._tx.activity.add([task.id], "edited")

    def _content(self, planned: PlannedClip) -> dict[str, Any]:
        clip, extras = planned.clip, Extras.of(planned, self._batch.settings)
        if planned.upload_again:
            extras = extras.model_copy(
                update={"again_run": min(self._batch.open_runs, default=self._batch.id)}
            )
        return {
            "size": clip.size,
            "mtime_ns": clip.mtime_ns,
            "content_hash": clip.content_hash,
            "approval": None,
            "duration_s": clip.facts.duration_s if clip.facts else 0,
            "kind": planned.kind,
            "product_key": planned.product_key,
            "product_name": planned.product_name,
            "video_number": planned.video_number,
            "metadata": planned.metadata,
            "recipe": planned.recipe,
            "extras": self._extras.setdefault(extras, extras),
        }

    def _keep_number(self, planned: PlannedClip) -> bool:
        numbers, fingerprint = self._numbers.setdefault(planned.product_key, {}), planned.clip.fingerprint
        if fingerprint not in numbers and (planned.product_key, planned.video_number) not in self._given:
            self._given.add((planned.product_key, planned.video_number))
            numbers[fingerprint] = planned.video_number
            self._new_numbers.append((planned.product_key, fingerprint, planned.video_number))
        return numbers.get(fingerprint) == planned.video_number

    def _follow_move(self, task: Task, planned: PlannedClip) -> None:
        # An editor who only adds a folder again must not undo an approval.
        may_move = self._rights.may_publish(task.channel_id) or task.status is Status.AWAITING_APPROVAL
        if may_move and task.path != planned.clip.path:
            self._tx.tasks.move(task.id, planned.clip.path)
            self._tx.activity.add([task.id], "relinked")

    def _refuse(self, planned: PlannedClip, problem: Problem) -> None:
        self._batch.refused.append(
            RefusedClip(file=planned.clip.path, problem=problem, channel_id=planned.channel_id)
        )


def _key(planned: PlannedClip) -> _Key:
    return planned.channel_id or "", planned.clip.fingerprint


def _is_as_shown(planned: PlannedClip, decision: Decision) -> bool:
    """Whether the decision, made now, still gives the channel what the preview showed."""
    if decision.is_repeat:
        was_left_alone = planned.is_repeat and not planned.new_privacy
        return was_left_alone or decision.metadata == planned.metadata
    if decision.action is RequeueAction.ADD and decision.earlier:
        # Another copy than the one that was shown has been uploaded since.
        shown = planned.earlier
        if not shown or shown.task_id != decision.earlier.task_id or shown.status is not Status.COMPLETED:
            return False
    return not planned.is_repeat


def _is_unconfirmed(planned: PlannedClip, task: Task | None) -> bool:
    """Whether another file with the same samples was queued after the preview, which never compared them."""
    clip = planned.clip
    is_other_file = task is not None and task.mtime_ns != clip.mtime_ns
    return is_other_file and planned.earlier is None and clip.size > FULLY_SAMPLED_BYTES


def _restarted(task: Task, content: dict[str, Any]) -> dict[str, Any]:
    """The columns that put a task back in line with new content. A new claim number stops its worker."""
    in_line = FRESH_START | {"status": Status.PENDING, "claim": task.claim + 1, "worker": None}
    if not task.final_sent:
        return content | NO_SESSION | in_line
    # Only its session can tell whether the video exists, and is fed only the file that it began with.
    extras = superseding(task, content["metadata"], content["extras"])
    return (
        content | {"extras": extras, "mtime_ns": task.mtime_ns, "content_hash": task.content_hash} | in_line
    )


class _LinkNumbers:
    """Gives each product the number that its preview showed, unless another has taken it since."""

    def __init__(self, stored: LinkNumbers, planned: Sequence[PlannedClip], highest_shown: int) -> None:
        self._stored = stored
        self._numbers = stored.all({clip.product_key for clip in planned})
        self._taken = set(self._numbers.values())
        self._highest = max([highest_shown, *self._taken])
        self._new: dict[str, int] = {}

    def can_keep(self, planned: PlannedClip) -> bool:
        """Another number will do for a clip whose text shows none."""
        shown = planned.recipe.link_number
        is_shown = planned.recipe.uses("link_number") or str(shown) in planned.first_comment
        return not is_shown or self._number_for(planned) == shown

    def keep(self, planned: PlannedClip) -> PlannedClip:
        number = self._number_for(planned)
        if planned.product_key not in self._numbers:
            self._numbers[planned.product_key] = self._new[planned.product_key] = number
            self._taken.add(number)
            self._highest = max(self._highest, number)
        if number == planned.recipe.link_number:
            return planned
        return planned.model_copy(update={"recipe": planned.recipe.with_link_number(number)})

    def store(self) -> None:
        self._stored.give(self._new)

    def _number_for(self, planned: PlannedClip) -> int:
        shown = planned.recipe.link_number
        free = shown if shown and shown not in self._taken else self._highest + 1
        return self._numbers.get(planned.product_key, free)
