"""Tokens, the client secret and session URIs, sealed with AES-256-GCM."""

import hashlib
import json
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from filelock import FileLock

from clipferry.domain.problems import Problem, Refusal, accounts, data
from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.store.failures import disk_failures
from clipferry.store.files.atomic_write import write_atomically

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KeyPlace = Literal["keyring", "passphrase", "file"]

_SERVICE = "Clipferry"
_KEY_BYTES = 32
_NONCE_BYTES = 12


class Vault:
    """Entries are files outside the database, so that a token stays on its machine and out of backups."""

    def __init__(self, folder: Path, *, guarded: bool = True) -> None:
        """An unguarded vault, for practice, keeps its key in a file and so never asks for a password."""
        self._folder = folder
        self._guarded = guarded
        self._about = folder / "key.json"

    def seal(self, secret: str, purpose: str) -> bytes:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, secret.encode(), purpose.encode())

    def unseal(self, sealed: bytes, purpose: str) -> str | None:
        """None for what was sealed with another key or for another purpose, or has been altered."""
        from cryptography.exceptions import InvalidTag

        nonce, content = sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:]
        try:
            return self._cipher.decrypt(nonce, content, purpose.encode()).decode()
        except (InvalidTag, ValueError):
            return None

    def put(self, name: str, value: dict[str, Any]) -> None:
        path = self._entry(name)
        write_atomically(path, self.seal(json.dumps(value), path.name))

    def get(self, name: str) -> dict[str, Any] | None:
        return self._read(self._entry(name))

    def all(self, kind: str) -> list[dict[str, Any]]:
        """Every entry whose name is `kind:…`."""
        return [value for path in sorted(self._folder.glob(f"{kind}-*.bin")) if (value := self._read(path))]

    def require_intact(self, name: str) -> None:
        """`get` gives None for a damaged entry, so that it can be replaced. This names it."""
        if (path := self._entry(name)).exists() and self._read(path) is None:
            raise Refusal(self._damage_of(path))

    def find_damage(self) -> list[Problem]:
        try:
            return [
                self._damage_of(path) for path in sorted(self._folder.glob("*.bin")) if not self._read(path)
            ]
        except Refusal as refusal:
            return [refusal.problem]

    def has(self, name: str) -> bool:
        return self._entry(name).exists()

    def remove(self, name: str) -> None:
        self._entry(name).unlink(missing_ok=True)

    def key_place(self) -> KeyPlace | None:
        with suppress(OSError, ValueError, KeyError, TypeError):
            place: KeyPlace = json.loads(self._about.read_bytes())["place"]
            return place
        return None

    def _entry(self, name: str) -> Path:
        # A digest is a safe file name even where letter case is ignored.
        return self._folder / f"{name.partition(':')[0]}-{hashlib.sha256(name.encode()).hexdigest()[:16]}.bin"

    def _damage_of(self, entry: Path) -> Problem:
        if (kind := entry.name.partition("-")[0]) == "team":
            return data.TEAM_LOGIN_DAMAGED(file=str(entry), marker=str(self._folder.with_name("team.json")))
        kinds = {"client": data.CLIENT_DAMAGED, "login": data.SIGN_IN_DAMAGED}
        return kinds.get(kind, data.SECRET_DAMAGED)(file=str(entry))

    def _read(self, path: Path) -> dict[str, Any] | None:
        try:
            sealed = retry_on_file_lock(path.read_bytes)
        except FileNotFoundError:
            return None
        value: dict[str, Any] | None = json.loads(self.unseal(sealed, path.name) or "null")
        return value

    @cached_property
    def _cipher(self) -> "AESGCM":
        # Most commands read no secret, and need not wait for OpenSSL to load.
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        with disk_failures(self._folder):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._folder / "key.lock"):
                return AESGCM(self._stored_key() if self._about.exists() else self._new_key())

    def _new_key(self) -> bytes:
        key, salt = secrets.token_bytes(_KEY_BYTES), secrets.token_hex(16)
        place: KeyPlace
        if self._guarded and _from_keyring(salt, store=key) == key:
            place = "keyring"
        elif self._guarded and (derived := _from_passphrase(salt)):
            place, key = "passphrase", derived
        else:
            place = "file"
            write_atomically(self._folder / "key", key)
        write_atomically(
            self._about, json.dumps({"place": place, "salt": salt, "check": _check(key)}).encode()
        )
        return key

    def _stored_key(self) -> bytes:
        finders: dict[str, Callable[[str], bytes | None]] = {
            "keyring": _from_keyring,
            "passphrase": _from_passphrase,
        }
        suspect = self._about
        with suppress(OSError, ValueError, KeyError, TypeError):
            about = json.loads(self._about.read_bytes())
            place, salt, check = about["place"], about["salt"], about["check"]
            if place == "file":
                suspect = self._folder / "key"
                key: bytes | None = suspect.read_bytes()
            else:
                key = finders[place](salt)
            if key and _check(key) == check:
                return key
            if place != "file":
                raise Refusal(accounts.VAULT_LOCKED(folder=str(self._folder)))
        raise Refusal(data.VAULT_KEY_DAMAGED(file=str(suspect), folder=str(self._folder)))


def _check(key: bytes) -> str:
    return hashlib.sha256(b"clipferry key check" + key).hexdigest()


def _from_passphrase(salt: str) -> bytes | None:
    if not (passphrase := os.environ.get("CLIPFERRY_PASSPHRASE")):
        return None
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

    return Scrypt(bytes.fromhex(salt), _KEY_BYTES, n=2**15, r=8, p=3).derive(
        passphrase.encode("utf-8", "replace")
    )


def _from_keyring(name: str, store: bytes | None = None) -> bytes | None:
    import keyring

    # Each system's keyring fails in ways of its own; any of them means that there is none to use.
    with suppress(Exception):
        if store:
            keyring.set_password(_SERVICE, name, store.hex())
        return bytes.fromhex(keyring.get_password(_SERVICE, name) or "") or None
    return None
