"""Which errors hold more than the one clip or step that met them, and for how long."""

from datetime import datetime, timedelta

from loguru import logger

from clipferry.domain.problems import Refusal, steps, team, uploads
from clipferry.domain.queue import gate
from clipferry.domain.queue.daily_cap import CAP_SPAN
from clipferry.domain.queue.gate import Wait
from clipferry.domain.queue.quota import Bucket, refilled_at
from clipferry.engine.context import Context
from clipferry.engine.platform import PlatformError, Remedy
from clipferry.store.repositories import daily_caps
from clipferry.store.transaction import Transaction

_NETWORK_CHECK = timedelta(seconds=2)
_RECHECK = timedelta(hours=1)


def hold(
    context: Context, tx: Transaction, error: Refusal, channel_id: str, *, uploading: bool
) -> dict[str, Wait]:
    """Puts the holds that an error calls for, if any, and returns them by scope."""
    if error.problem.code == team.NOT_ALLOWED.code:
        raise error
    holds = _holds_for(error, channel_id, tx.now, context.server_clock.offset, uploading)
    for scope, wait in holds.items():
        tx.holds.put(scope, wait)
        logger.warning("queue.held", scope=scope, code=wait.problem.code, values=wait.problem.values)
    if gate.cap_scope(channel_id) in holds:
        daily_caps.note_met(tx, channel_id)
    after_outage = gate.NETWORK in holds and context.coordinator.renews_token_after_outage
    if gate.channel_scope(channel_id) in holds or after_outage:
        # The next try must use whatever sign-in the user has made by then.
        context.platform.forget_token(channel_id)
    return holds


def _holds_for(
    error: Refusal, channel_id: str, now: datetime, clock_offset: timedelta, uploading: bool
) -> dict[str, Wait]:
    channel = gate.channel_scope(channel_id)
    if not isinstance(error, PlatformError):
        # The sign-in could not be read: a locked vault, or no client.
        return {channel: Wait(error.problem, now + _RECHECK)}

    reset = refilled_at(now + clock_offset) - clock_offset
    no_uploads: dict[str, Wait] = {Bucket.UPLOADS: Wait(uploads.QUOTA_SPENT(until_at=reset), reset)}
    match error.remedy:
        case Remedy.WAIT_FOR_NETWORK:
            return {gate.NETWORK: Wait(error.problem, now + _NETWORK_CHECK)}
        case Remedy.SIGN_IN:
            return {channel: Wait(error.problem, None)}
        case Remedy.AWAIT_REINSTATEMENT:
            return {channel: Wait(error.problem, now + _RECHECK)}
        case Remedy.ENABLE_API:
            return {gate.PROJECT: Wait(error.problem, now + _RECHECK)}
        case Remedy.PARK_CHANNEL if uploading:
            until = now + CAP_SPAN
            return {gate.cap_scope(channel_id): Wait(uploads.CHANNEL_CAPPED(until_at=until), until)}
        case Remedy.PARK_UPLOADS if uploading:
            return no_uploads
        case Remedy.PARK_UNITS | Remedy.PARK_UPLOADS | Remedy.PARK_CHANNEL:
            return {
                Bucket.UNITS: Wait(steps.UNITS_SPENT(until_at=reset), reset),
                **(no_uploads if uploading else {}),
            }
    return {}
