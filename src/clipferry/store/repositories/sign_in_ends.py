"""When each of this computer's sign-ins ends. It is no secret, so asking for it opens no keyring."""

from datetime import timedelta

from clipferry.domain.channel import TESTING_LIFE, Channel, SignInEnd
from clipferry.store.repositories.state import APP_PUBLISHED_KEY, SIGN_IN_END_KEY
from clipferry.store.transaction import Transaction


def by_channel(tx: Transaction) -> list[tuple[Channel, SignInEnd]]:
    """The soonest first, without those that have no end."""
    ends = ((channel, _get(tx, channel.id)) for channel in tx.accounts.all())
    return sorted(((channel, end) for channel, end in ends if end), key=lambda pair: pair[1].at)


def note_stated(tx: Transaction, channel_id: str, life: timedelta) -> None:
    _put(tx, channel_id, SignInEnd(at=tx.now + life, is_certain=True))


def note_unstated(tx: Transaction, channel_id: str, client_id: str) -> None:
    """Google's silence proves nothing, so an app counts as in “Testing” until it is known to be published."""
    forget(tx, channel_id)
    if tx.state.get(APP_PUBLISHED_KEY) != client_id:
        _put(tx, channel_id, SignInEnd(at=tx.now + TESTING_LIFE, is_certain=False))


def note_working(tx: Transaction, channel_id: str, client_id: str) -> None:
    """A sign-in that works well past its supposed end shows that the app is published."""
    if (end := _get(tx, channel_id)) and tx.now > end.at + timedelta(hours=1):
        forget(tx, channel_id)
        note_published(tx, client_id)


def note_published(tx: Transaction, client_id: str) -> None:
    """An end that Google has stated still stands."""
    tx.state.put(APP_PUBLISHED_KEY, client_id)
    for channel, end in by_channel(tx):
        if not end.is_certain:
            forget(tx, channel.id)


def forget(tx: Transaction, channel_id: str) -> None:
    tx.state.remove_all(SIGN_IN_END_KEY + channel_id)


def _get(tx: Transaction, channel_id: str) -> SignInEnd | None:
    stored = tx.state.get(SIGN_IN_END_KEY + channel_id)
    return SignInEnd.model_validate(stored) if stored else None


def _put(tx: Transaction, channel_id: str, end: SignInEnd) -> None:
    tx.state.put(SIGN_IN_END_KEY + channel_id, end.model_dump(mode="json"))
