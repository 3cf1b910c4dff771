"""One TLS context for each CA bundle, since loading a bundle costs more than sending a small clip."""

import ssl
import threading
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from urllib3.util import create_urllib3_context

_loading = threading.Lock()


class _SharedContext(ssl.SSLContext):
    def set_alpn_protocols(self, alpn_protocols: Iterable[str]) -> None:
        """urllib3 calls this for each connection, which would free a list that another thread is reading."""


def context_trusting(bundle: Path) -> ssl.SSLContext:
    """A bundle that has been saved anew is loaded anew."""
    with _loading:
        return _load(bundle, bundle.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _load(bundle: Path, _saved_at: int) -> ssl.SSLContext:
    stock, context = create_urllib3_context(), _SharedContext(ssl.PROTOCOL_TLS_CLIENT)
    for rule in ("options", "minimum_version", "verify_flags", "hostname_checks_common_name"):
        setattr(context, rule, getattr(stock, rule))
    ssl.SSLContext.set_alpn_protocols(context, ["http/1.1"])
    context.load_verify_locations(bundle)
    return context
