"""Brings a restored database up to date with what happened after its backup was made."""

from collections.abc import Iterable
from datetime import datetime

from clipferry.domain.queue.quota import Bucket, quota_day
from clipferry.store.files.receipts import Receipt
from clipferry.store.repositories.state import RECONCILE_KEY, RESTORED_KEY
from clipferry.store.transaction import Transaction


def catch_up(tx: Transaction, backup_at: datetime | None, receipts: Iterable[Receipt]) -> None:
    """The receipts say exactly what was uploaded since. For anything that they lack, the channel is asked."""
    known = tx.history.keys()
    for receipt in receipts:
        if receipt.key not in known:
            known.add(receipt.key)
            _replay(tx, receipt)

    # The replay must not write them again.
    tx.history.new_receipts.clear()
    doubt_since(tx, backup_at)
    tx.state.put(RECONCILE_KEY, True)


def doubt_since(tx: Transaction, moment: datetime | None) -> None:
    """What is queued may have been sent since then without a record here, so the channel is asked."""
    if moment and moment > tx.now:
        # It was read from a wrong clock, and says nothing of how far back to look.
        moment = None
    earlier = tx.state.get(RESTORED_KEY)
    since = earlier["since"] if earlier else moment and moment.isoformat()
    tx.state.remove_all(RESTORED_KEY)
    tx.state.put(RESTORED_KEY, {"since": since, "last_serial": tx.tasks.last_serial()})
    tx.jobs.doubt_all_writes()


def _replay(tx: Transaction, receipt: Receipt) -> None:
    task = tx.tasks.with_fingerprints([receipt.fingerprint]).get((receipt.channel_id, receipt.fingerprint))
    if task and task.copy == receipt.copy_number:
        sent = task._replace(content_hash=receipt.content_hash)
        tx.complete(sent, receipt.video_id, receipt.speed_bps, found=True)
        for kind, _ in () if receipt.was_sent_by_us else task.extras.steps():
            tx.jobs.remove(task.id, kind)
    else:
        tx.history.keep(receipt)
    numbers = tx.history.numbers([receipt.product_key], [receipt.fingerprint]).get(receipt.product_key, {})
    if receipt.fingerprint not in numbers and receipt.video_number not in numbers.values():
        tx.history.give_numbers([(receipt.product_key, receipt.fingerprint, receipt.video_number)])
    if receipt.was_sent_by_us and quota_day(receipt.uploaded_at) == quota_day(tx.now):
        tx.ledger.spend(Bucket.UPLOADS, 1)
