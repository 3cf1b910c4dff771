"""A certificate as an office or an antivirus makes its own, and the two ways to trust it."""

import ctypes
import ssl
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.wine import IS_WINE

_X509_ASN_ENCODING, _ADD_ALWAYS, _COMMIT = 1, 4, 3


def self_signed(path):
    """Writes one for localhost to `path`, and returns a server's context that shows it."""
    key, now, serial = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC), x509.random_serial_number()
    name, day = x509.Name.from_rfc4514_string(f"CN=Office {serial}"), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), serial, now - day, now + day)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


@pytest.fixture(scope="session")
def system_root(tmp_path_factory):
    """Wine reads its store once in a process, so this must be there before any certificate is refused."""
    self_signed(path := tmp_path_factory.mktemp("root") / "root.pem")
    with _in_wines_store(path) if IS_WINE else nullcontext():
        yield path


@pytest.fixture
def trust(system_root, monkeypatch):
    """Has a server trusted, by the "bundle" or by the "system"."""

    def install(context, path, by):
        if by == "bundle":
            monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(path))
            return
        context.load_cert_chain(system_root)
        if not IS_WINE:
            # The system's verifier reads this too, and a test must leave a real computer's store alone.
            monkeypatch.setenv("SSL_CERT_FILE", str(system_root))

    return install


@contextmanager
def _in_wines_store(path):
    der = x509.load_pem_x509_certificate(path.read_bytes()).public_bytes(serialization.Encoding.DER)
    crypt, added = ctypes.WinDLL("crypt32"), ctypes.c_void_p()
    crypt.CertOpenSystemStoreW.restype = ctypes.c_void_p
    store = ctypes.c_void_p(crypt.CertOpenSystemStoreW(None, "ROOT"))
    assert crypt.CertAddEncodedCertificateToStore(
        store, _X509_ASN_ENCODING, der, len(der), _ADD_ALWAYS, ctypes.byref(added)
    )
    crypt.CertControlStore(store, 0, _COMMIT, None)
    yield
    crypt.CertDeleteCertificateFromStore(added)
    crypt.CertCloseStore(store, 0)
