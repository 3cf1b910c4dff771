"""A certificate as an office or an antivirus makes its own, and the two ways to trust it."""

import ctypes
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.wine import IS_WINE

_X509_ASN_ENCODING, _ADD_ALWAYS = 1, 4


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


@pytest.fixture
def trust(monkeypatch, request):
    """`trust(path, by="bundle")`, or by "system"."""

    def install(path, by):
        if by == "bundle":
            monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(path))
        elif IS_WINE:
            request.addfinalizer(_add_root(path))
        else:
            # The system's verifier reads this too, and a test must leave a real computer's store alone.
            monkeypatch.setenv("SSL_CERT_FILE", str(path))

    return install


def _add_root(path):
    """To the store of Wine's prefix. Returns what removes it."""
    der = x509.load_pem_x509_certificate(path.read_bytes()).public_bytes(serialization.Encoding.DER)
    crypt, added = ctypes.WinDLL("crypt32"), ctypes.c_void_p()
    crypt.CertOpenSystemStoreW.restype = ctypes.c_void_p
    store = ctypes.c_void_p(crypt.CertOpenSystemStoreW(None, "ROOT"))
    assert crypt.CertAddEncodedCertificateToStore(
        store, _X509_ASN_ENCODING, der, len(der), _ADD_ALWAYS, ctypes.byref(added)
    )
    crypt.CertControlStore(store, 0, 3, None)

    def remove():
        crypt.CertDeleteCertificateFromStore(added)
        crypt.CertCloseStore(store, 0)

    return remove
