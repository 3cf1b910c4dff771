"""HTTPS that trusts the CA bundle and the system's store, where an antivirus or an office puts its root."""

import ssl
import threading
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPSConnection
from urllib3.contrib.socks import SOCKSHTTPSConnection
from urllib3.util import create_urllib3_context

Context = TypeVar("Context", bound=ssl.SSLContext)

_loading = threading.Lock()


def is_untrusted_certificate(error: BaseException | None) -> bool:
    """Whether that is what lies behind the error."""
    if error is None:
        return False
    if isinstance(error, ssl.SSLCertVerificationError):
        return True
    return is_untrusted_certificate(error.__cause__) or is_untrusted_certificate(error.__context__)


class SystemTrustConnection(HTTPSConnection):
    """Tries the bundle first, since truststore's context is slow to load and shakes one hand at a time."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._bundle = self.ca_certs or self.ca_cert_dir
        # urllib3 would load it again for each connection.
        self.ca_certs = self.ca_cert_dir = None

    def connect(self) -> None:
        if not self._bundle:
            super().connect()
            return
        try:
            self._connect_with(context_trusting(Path(self._bundle)))
        except ssl.SSLCertVerificationError:
            # Not `close`, which forgets the proxy's tunnel.
            self.sock.close()
            self._connect_with(_system_context(Path(self._bundle)))

    def _connect_with(self, context: ssl.SSLContext) -> None:
        self.ssl_context = context
        if self.proxy_config:
            self.proxy_config = self.proxy_config._replace(ssl_context=context)
        super().connect()


class SystemTrustSocksConnection(SystemTrustConnection, SOCKSHTTPSConnection):
    pass


_WITH_SYSTEM_TRUST = {
    HTTPSConnection: SystemTrustConnection,
    SOCKSHTTPSConnection: SystemTrustSocksConnection,
}


class SystemTrustAdapter(HTTPAdapter):
    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        stock = type(pool).ConnectionCls
        pool.ConnectionCls = _WITH_SYSTEM_TRUST.get(stock, stock)
        return pool


class _SharedContext(ssl.SSLContext):
    def set_alpn_protocols(self, alpn_protocols: Iterable[str]) -> None:
        """urllib3 calls this for each connection, which would free a list that another thread is reading."""


def context_trusting(bundle: Path) -> ssl.SSLContext:
    """One for all connections, since loading a bundle costs more than sending a small clip.

    A bundle that has been saved anew is loaded anew.
    """
    with _loading:
        return _load(bundle, bundle.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _load(bundle: Path, _saved_at: int) -> ssl.SSLContext:
    context = _configured(_SharedContext(ssl.PROTOCOL_TLS_CLIENT), bundle)
    ssl.SSLContext.set_alpn_protocols(context, ["http/1.1"])
    return context


def _system_context(bundle: Path) -> ssl.SSLContext:
    """With the bundle too, which may vouch for the proxy while the system vouches for the server."""
    import truststore

    context = _configured(truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT), bundle)
    # So that SSL_CERT_FILE counts on Windows and macOS as it does on Linux.
    context.set_default_verify_paths()
    return context


def _configured(context: Context, bundle: Path) -> Context:
    stock = create_urllib3_context()
    for rule in ("options", "minimum_version", "verify_flags", "hostname_checks_common_name"):
        setattr(context, rule, getattr(stock, rule))
    if bundle.is_dir():
        context.load_verify_locations(capath=bundle)
    else:
        context.load_verify_locations(bundle)
    return context
