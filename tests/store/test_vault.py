import os

import keyring
import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from keyring.backend import KeyringBackend

from clipferry.domain.problems import Refusal
from clipferry.store.files.vault import Vault


@pytest.fixture
def system_keyring():
    class Remembering(KeyringBackend):
        priority = 0

        def get_password(self, service, username):
            return passwords.get((service, username))

        def set_password(self, service, username, password):
            passwords[service, username] = password

    passwords, before = {}, keyring.get_keyring()
    keyring.set_keyring(Remembering())
    yield passwords
    keyring.set_keyring(before)


def test_with_no_keyring_the_key_is_256_bits_in_a_private_file(tmp_path):
    sealed = Vault(tmp_path).seal("secret", "purpose")
    key = (tmp_path / "key").read_bytes()
    assert (len(key), AESGCM(key).decrypt(sealed[:12], sealed[12:], b"purpose")) == (32, b"secret")
    assert Vault(tmp_path).key_place() == "file"
    assert os.name == "nt" or (tmp_path / "key").stat().st_mode & 0o077 == 0


def test_what_is_altered_or_meant_for_another_task_does_not_open(tmp_path):
    vault = Vault(tmp_path)
    sealed = vault.seal("secret", "task 1")
    assert sealed != vault.seal("secret", "task 1")
    assert [vault.unseal(sealed, "task 2"), vault.unseal(sealed[:-1], "task 1"), vault.unseal(b"", "")] == [
        None
    ] * 3


def test_the_keyring_comes_first(tmp_path, system_keyring, monkeypatch):
    monkeypatch.setenv("CLIPFERRY_PASSPHRASE", "unused")
    Vault(tmp_path).put("client", {"a": 1})
    assert (Vault(tmp_path).key_place(), Vault(tmp_path).get("client")) == ("keyring", {"a": 1})
    assert not (tmp_path / "key").exists()

    system_keyring.clear()
    with pytest.raises(Refusal, match="vault_locked"):
        Vault(tmp_path).get("client")


def test_a_wrong_passphrase_is_refused_and_destroys_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("CLIPFERRY_PASSPHRASE", "รหัสผ่าน")
    Vault(tmp_path).put("client", {"a": 1})
    for wrong in ("other", ""):
        monkeypatch.setenv("CLIPFERRY_PASSPHRASE", wrong)
        with pytest.raises(Refusal, match="vault_locked"):
            Vault(tmp_path).put("client", {"a": 2})
    monkeypatch.setenv("CLIPFERRY_PASSPHRASE", "รหัสผ่าน")
    assert (Vault(tmp_path).key_place(), Vault(tmp_path).get("client")) == ("passphrase", {"a": 1})
