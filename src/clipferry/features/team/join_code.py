"""A login to a team's server, as a URL for this computer or as one line for a new member's."""

import base64
import re
import zlib
from pathlib import Path
from typing import Literal, Self
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from pydantic import Field

from clipferry.domain.problems import Refusal, server
from clipferry.domain.value import Value
from clipferry.features.team.problems import BAD_CERTIFICATE, BAD_CODE

_PREFIX = "clipferry1_"
_MOST_BYTES = 64 * 1024
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]+-----END CERTIFICATE-----")


class Login(Value):
    """These are all that a code can set, so it can name no file on the computer that takes it."""

    place: str = Field(pattern=r"^[^/@?#\s]*$")
    """Host and port, as in a URL."""
    database: str
    sslmode: Literal["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]
    certificate: str | None = Field(repr=False)
    """What the server's certificate must be signed by, as PEM."""
    user: str = ""
    password: str = Field("", repr=False)

    @classmethod
    def at(cls, url: str, certificate: str | None = None) -> Self:
        """The server and database of `url`, with no user yet."""
        try:
            parts = urlsplit(url)
            query = dict(parse_qsl(parts.query))
            if not certificate and (file := query.get("sslrootcert")):
                certificate = _certificates_in(Path(file).expanduser())
            host, port = quote(query.get("host", ""), safe=""), query.get("port")
            place = (host or parts.netloc.rpartition("@")[2]) + (f":{port}" if port else "")
            database = query.get("dbname") or unquote(parts.path[1:])
            sslmode = query.get("sslmode", "verify-full" if certificate else "prefer")
            fields = {"place": place, "database": database, "sslmode": sslmode, "certificate": certificate}
            return cls.model_validate(fields)
        except ValueError:
            raise Refusal(server.BAD_SERVER_URL()) from None

    @classmethod
    def from_code(cls, code: str) -> Self:
        """A chat program may have broken the line, or quoted it."""
        packed = "".join(code[:_MOST_BYTES].split()).strip("\"'`“”").removeprefix(_PREFIX)
        try:
            unpacker = zlib.decompressobj()
            text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _MOST_BYTES)
            return cls.model_validate_json(text if unpacker.eof else b"")
        except (ValueError, zlib.error):
            raise Refusal(BAD_CODE()) from None

    def for_user(self, user: str, password: str) -> Self:
        return self.model_copy(update={"user": user, "password": password})

    def code(self) -> str:
        packed = base64.urlsafe_b64encode(zlib.compress(self.model_dump_json().encode()))
        return _PREFIX + packed.decode().rstrip("=")

    def url(self) -> str:
        user, password = quote(self.user, safe=""), quote(self.password, safe="")
        database, query = quote(self.database, safe=""), urlencode({"sslmode": self.sslmode})
        return f"postgresql://{user}:{password}@{self.place}/{database}?{query}"


def _certificates_in(file: Path) -> str:
    """Only the certificates: a PEM file may hold the server's private key too."""
    try:
        with file.open(encoding="ascii", errors="ignore") as opened:
            found = _CERTIFICATE.findall(opened.read(_MOST_BYTES // 2))
    except OSError:
        found = []
    if not found:
        raise Refusal(BAD_CERTIFICATE(file=str(file)))
    return "\n".join(found) + "\n"
