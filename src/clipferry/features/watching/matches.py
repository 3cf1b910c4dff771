"""Compares folders with a channel's uploads, and records the matches that the user accepts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from clipferry.bus.envelope import new_id
from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.extras import Extras
from clipferry.domain.clips.matching import Candidate, ChannelVideo, Match, find_matches, renumber
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.queue.tasks import Status
from clipferry.domain.text.templates import as_template
from clipferry.features.watching.commands import ClipsMarked, MarkUploaded
from clipferry.store.files.receipts import Receipt
from clipferry.store.repositories.identities import Identities
from clipferry.store.repositories.tasks import NO_SESSION, Task
from clipferry.store.transaction import Transaction


def compare(
    tx: Transaction, channel_id: str, folders: Sequence[ProductFolder], videos: Sequence[ChannelVideo]
) -> list[Match]:
    recorded = tx.history.recorded(video.id for video in videos)
    return find_matches(
        list(_candidates(tx, channel_id, folders)),
        (folder.product for folder in folders),
        [video for video in videos if video.id not in recorded],
    )


def mark(tx: Transaction, command: MarkUploaded) -> ClipsMarked:
    """The comparison may be minutes old, so a clip or a video that has been taken since is passed over."""
    channel_id = command.channel_id
    fingerprints = {match.clip.fingerprint for match in command.matches}
    tasks = tx.tasks.with_fingerprints(fingerprints)
    taken = _taken(tx, channel_id, fingerprints) | tx.history.recorded(m.video.id for m in command.matches)
    by_product: dict[str, list[Match]] = defaultdict(list)
    for match in command.matches:
        if taken.isdisjoint(sides := (match.clip.fingerprint, match.video.id)):
            taken.update(sides)
            by_product[match.product_key].append(match)

    given = tx.history.numbers(by_product, fingerprints)
    for key, matches in by_product.items():
        numbers = renumber(given.get(key, {}), matches)
        tx.history.clear_numbers(key)
        # In a team, another client's clips keep their numbers.
        kept = tx.history.numbers([key], fingerprints).get(key, {})
        tx.history.give_numbers(
            (key, holder, number)
            for holder, number in numbers.items()
            if holder not in kept and number not in kept.values()
        )
        tx.using(Identities).remember(match.clip for match in matches)
        for match in matches:
            task = tasks.get((channel_id, match.clip.fingerprint))
            tx.history.keep(_receipt(tx, channel_id, match, task, numbers[match.clip.fingerprint]))
            if task:
                _close(tx, task, match.video, numbers[task.fingerprint])
    return ClipsMarked(marked=[match.clip.path for matches in by_product.values() for match in matches])


def _candidates(tx: Transaction, channel_id: str, folders: Sequence[ProductFolder]) -> Iterator[Candidate]:
    fingerprints = {entry.clip.fingerprint for folder in folders for entry in folder.clips}
    taken = _taken(tx, channel_id, fingerprints)
    numbers = tx.history.numbers({folder.product.key for folder in folders}, fingerprints)
    for folder in folders:
        given = numbers.get(folder.product.key, {})
        for place, entry in enumerate(folder.clips, 1):
            clip = entry.clip
            if entry.picked and clip.facts and clip.fingerprint not in taken:
                taken.add(clip.fingerprint)
                yield Candidate(clip, folder.product, given.get(clip.fingerprint, place))


def _taken(tx: Transaction, channel_id: str, fingerprints: set[str]) -> set[str]:
    """Those that are known to be on the channel, or that Clipferry itself may be putting there."""
    tasks = tx.tasks.with_fingerprints(fingerprints).items()
    busy = (key for key, task in tasks if task.final_sent or task.status is Status.ACTIVE)
    return {held for channel, held in (*tx.history.uploads_of(fingerprints), *busy) if channel == channel_id}


def _receipt(tx: Transaction, channel_id: str, match: Match, task: Task | None, number: int) -> Receipt:
    """It is dated as on YouTube, so that it does not count among today's uploads."""
    clip, video = match.clip, match.video
    return Receipt(
        task_id=task.id if task else new_id(),
        channel_id=channel_id,
        fingerprint=clip.fingerprint,
        copy_number=0,
        video_id=video.id,
        title=video.title,
        kind=clip.facts.kind if clip.facts else Kind.VIDEO,
        size=clip.size,
        duration_s=clip.facts.duration_s if clip.facts else 0,
        speed_bps=0,
        uploaded_at=video.published_at or tx.now,
        product_key=match.product_key,
        video_number=number,
        was_sent_by_us=False,
        content_hash=clip.content_hash,
    )


def _close(tx: Transaction, task: Task, video: ChannelVideo, number: int) -> None:
    """A clip that was queued already ends with the text that it has on YouTube, and with no later step."""
    text = {"title": video.title, "description": video.description}
    seen = {"privacy": video.privacy, "publish_at": video.publish_at}
    tx.tasks.update(
        task.id,
        status=Status.COMPLETED,
        video_id=video.id,
        video_number=number,
        metadata=task.metadata.model_copy(update=text | seen),
        recipe=task.recipe.model_copy(update={name: as_template(each) for name, each in text.items()}),
        extras=Extras(),
        claim=task.claim + 1,
        problem=None,
        **NO_SESSION | {"bytes_sent": task.size},
    )
    tx.activity.add([task.id], "completed")
