"""Plans an import against what the data folder knows. It writes nothing."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache

from clipferry.domain.clips.extras import units_of
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.planning.editable_plan import EditablePlan
from clipferry.domain.planning.plan import PlanContext, Planner, plan
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.problems import accounts
from clipferry.domain.queue.forecast import Forecast, Work, forecast
from clipferry.domain.settings import Settings
from clipferry.features.queueing.identify import identify
from clipferry.features.templates.service import Templates
from clipferry.gui_yield import yielding
from clipferry.store.database import Database
from clipferry.store.repositories import daily_caps, sign_in_ends
from clipferry.store.repositories.earlier import earlier_tries
from clipferry.store.repositories.link_numbers import LinkNumbers
from clipferry.store.repositories.playlist_privacy import PlaylistPrivacy
from clipferry.store.repositories.posted import PostedClips
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction

_MOST_NAMED = 500
"""How far down the line the queue's own forecast looks for late clips. One for new clips looks at all."""


def preview(
    database: Database,
    folders: Sequence[ProductFolder],
    choices: Choices,
    settings: Settings,
    now: datetime,
    *,
    needs_channel: bool = True,
) -> list[PlannedClip]:
    folders, known = _identified(database, folders)
    return list(plan(folders, choices, known, settings, now, needs_channel=needs_channel))


def editable_plan(
    database: Database, folders: Sequence[ProductFolder], choices: Choices, settings: Settings, now: datetime
) -> EditablePlan:
    folders, known = _identified(database, folders)
    return EditablePlan(Planner(choices, known, settings, now), folders)


def _identified(
    database: Database, folders: Sequence[ProductFolder]
) -> tuple[Sequence[ProductFolder], PlanContext]:
    folders = identify(database, folders)
    with database.read() as tx:
        return folders, plan_context(tx, folders)


def forecast_with(database: Database, planned: Sequence[PlannedClip], settings: Settings) -> Forecast:
    with database.read() as tx:
        gate = tx.gate(settings)
        free_at = cache(gate.channel_free_at)
        queued, owed = tx.tallies.work_ahead(free_at, None if planned else _MOST_NAMED), tx.jobs.units_owed()
        caps, ends = daily_caps.by_channel(tx), sign_in_ends.by_channel(tx)
    new = [
        Work(
            clip.metadata.title,
            clip.metadata.publish_at,
            units_of(clip, settings),
            free_at(clip.channel_id or ""),
            channel_id=clip.channel_id or "",
        )
        for clip in yielding(planned)
        if clip.will_upload
    ]
    ahead = forecast(queued + new, owed, gate.quota, gate.settings, gate.now, caps)
    outlasted = tuple(
        accounts.QUEUE_OUTLASTS_SIGN_IN(channel=channel.title, end_at=end.at)
        for channel, end in ends
        if gate.now < end.at < ahead.channels_done_at.get(channel.id, gate.now)
    )
    return ahead.model_copy(update={"outlasted_sign_ins": outlasted})


def plan_context(tx: Transaction, folders: Sequence[ProductFolder]) -> PlanContext:
    fingerprints = {entry.clip.fingerprint for folder in folders for entry in folder.clips}
    earlier = earlier_tries(tx, tx.tasks.with_fingerprints(fingerprints), tx.history.uploads_of(fingerprints))
    channels = tx.accounts.all()
    return PlanContext(
        channels=channels,
        awaited_channels=tx.using(Access).named_channels() - {channel.id for channel in channels},
        numbers=tx.history.numbers({folder.product.key for folder in folders}, fingerprints),
        earlier=earlier,
        taken_times=tx.tasks.taken_times(),
        library=tx.using(Templates).library(),
        affiliate_ids=tx.using(Templates).affiliate_ids(),
        link_numbers=tx.using(LinkNumbers).all({folder.product.key for folder in folders}),
        posted=tx.using(PostedClips).latest(),
        playlist_privacy={each.id: tx.using(PlaylistPrivacy).of_channel(each.id) for each in channels},
    )
