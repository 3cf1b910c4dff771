"""Writes again, from the history, the receipts that a damaged file has lost."""

from collections.abc import Iterator

from sqlalchemy import select

from clipferry.domain.problems import Problem, data
from clipferry.store.files.receipts import Receipt, Receipts
from clipferry.store.repositories.state import RECEIPTS_SIZE_KEY
from clipferry.store.tables.queue import tasks, upload_history
from clipferry.store.transaction import Transaction

_UPLOADS = select(upload_history, tasks.c.product_key, tasks.c.video_number).outerjoin(
    tasks, tasks.c.id == upload_history.c.task_id
)


def has_shrunk(tx: Transaction, receipts: Receipts) -> bool:
    return bool((tx.state.get(RECEIPTS_SIZE_KEY) or 0) > receipts.size())


def lost_receipts(tx: Transaction, receipts: Receipts) -> list[Receipt]:
    """It reads every receipt."""
    kept = {(each.channel_id, each.fingerprint, each.copy_number) for each in receipts}
    recorded = receipts_from_history(tx)
    return [each for each in recorded if (each.channel_id, each.fingerprint, each.copy_number) not in kept]


def receipts_from_history(tx: Transaction) -> Iterator[Receipt]:
    return (
        Receipt.model_validate(
            {
                **row,
                "copy_number": row["copy"],
                "product_key": row["product_key"] or "",
                "video_number": row["video_number"] or 0,
            }
        )
        for row in tx.connection.execute(_UPLOADS).mappings()
    )


def rewrite(tx: Transaction, receipts: Receipts, lost: list[Receipt]) -> Problem:
    """They reach the file with the transaction's commit."""
    tx.history.new_receipts += lost
    tx.state.put(RECEIPTS_SIZE_KEY, receipts.size())
    return data.FILE_REBUILT(file=str(receipts.path))
