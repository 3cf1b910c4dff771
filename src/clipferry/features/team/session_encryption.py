"""Session URIs in a team: AES-256-GCM under the channel's key, so that any of its publishers can go on."""

import secrets
from contextlib import suppress

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from clipferry.domain.problems import Refusal, team
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction

_NONCE_BYTES = 12


def seal(tx: Transaction, channel_id: str, task_id: str, uri: str) -> bytes:
    if not (keys := tx.using(Access).channel_keys(channel_id)):
        raise Refusal(team.NOT_ALLOWED())
    nonce = secrets.token_bytes(_NONCE_BYTES)
    return nonce + AESGCM(keys[0]).encrypt(nonce, uri.encode(), task_id.encode())


def unseal(tx: Transaction, channel_id: str, task_id: str, sealed: bytes) -> str | None:
    """None for anyone who may not publish there, and for what has been altered."""
    nonce, content = sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:]
    for key in tx.using(Access).channel_keys(channel_id):
        with suppress(InvalidTag, ValueError):
            return AESGCM(key).decrypt(nonce, content, task_id.encode()).decode()
    return None
