"""When each channel last met its own daily cap, and what its history says that cap is."""

from datetime import datetime

from sqlalchemy import select

from clipferry.domain.queue.daily_cap import CAP_REMEMBERED, CAP_SPAN, DailyCap, learn_cap
from clipferry.store.tables.queue import upload_history
from clipferry.store.transaction import Transaction

_MET_KEY = "cap_met:"
_c = upload_history.c


def note_met(tx: Transaction, channel_id: str) -> None:
    tx.state.put(_MET_KEY + channel_id, tx.now.isoformat())


def by_channel(tx: Transaction) -> dict[str, DailyCap]:
    caps = {channel_id: _cap_of(tx, channel_id) for channel_id in tx.accounts.ids()}
    return {channel_id: cap for channel_id, cap in caps.items() if cap}


def _cap_of(tx: Transaction, channel_id: str) -> DailyCap | None:
    stored = tx.state.get(_MET_KEY + channel_id)
    if not stored or (met_at := datetime.fromisoformat(stored)) < tx.now - CAP_REMEMBERED:
        return None
    since = select(_c.uploaded_at).where(_c.channel_id == channel_id, _c.uploaded_at > met_at - CAP_SPAN)
    return learn_cap(tx.connection.scalars(since.order_by(_c.uploaded_at)).all(), tx.now)
