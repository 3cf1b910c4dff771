"""The token that `clipferry serve` asks of every request."""

import hmac
import os
import re
import secrets

from clipferry.data_dir import DataDir
from clipferry.domain.problems import Refusal
from clipferry.domain.problems.automation import TOKEN_IS_SET, WEAK_TOKEN
from clipferry.store.files.vault import Vault

_ENTRY = "serve:token"
_SHORTEST = 16


class ServeToken:
    def __init__(self, home: DataDir) -> None:
        self._vault = Vault(home.vault, guarded=not home.practice)
        self._given = os.environ.get("CLIPFERRY_SERVE_TOKEN", "").strip()
        if self._given and not re.fullmatch(rf"[!-~]{{{_SHORTEST},}}", self._given):
            raise Refusal(WEAK_TOKEN(length=_SHORTEST))

    def current(self) -> str:
        """Read anew each time, so that a new one shuts the old one out of a server that is running."""
        if self._given:
            return self._given
        if not (kept := self._vault.get(_ENTRY)):
            self._vault.require_intact(_ENTRY)
        return str(kept["token"]) if kept else self.renew()

    def renew(self) -> str:
        if self._given:
            raise Refusal(TOKEN_IS_SET())
        token = secrets.token_hex(32)
        self._vault.put(_ENTRY, {"token": token})
        return token

    def admits(self, authorization: str) -> bool:
        scheme, _, offered = authorization.partition(" ")
        is_same = hmac.compare_digest(offered.strip().encode(), self.current().encode())
        return is_same and scheme.lower() == "bearer"
