"""Reads the release feed through The Update Framework, and downloads what it vouches for."""

import hashlib
import re
from collections.abc import Callable, Iterator
from http import HTTPStatus
from pathlib import Path

import requests
import urllib3
from tuf.api import exceptions
from tuf.api.metadata import TargetFile
from tuf.ngclient import Updater
from tuf.ngclient.fetcher import FetcherInterface

from clipferry.domain.problems import Refusal
from clipferry.features.updates.model import VERSION, Release
from clipferry.features.updates.problems import CUT_OFF, EXPIRED, NOT_GENUINE, UNREACHABLE, UNTRUSTED
from clipferry.http_deadline import call_within
from clipferry.tls import SystemTrustAdapter, is_untrusted_certificate

Progress = Callable[[int], object]
"""Hears how many bytes are here. It may raise, to stop the download."""

_TIMEOUT_SECONDS = 30
_FEED_SECONDS = 90
_BLOCK_BYTES = 256 * 1024
_NETWORK_FAULTS = (requests.RequestException, urllib3.exceptions.HTTPError)


class Feed:
    def __init__(self, url: str, root: bytes, memory: Path) -> None:
        """`memory` keeps the last lists that were trusted, so that an older one is refused."""
        self._url = url.rstrip("/") + "/"
        self._root = root
        self._memory = memory

    def latest(self, platform: str) -> Release | None:
        try:
            with _new_session() as session:
                client = Updater(
                    str(self._memory), self._url, fetcher=_Fetcher(session), bootstrap=self._root
                )
                target = call_within(_FEED_SECONDS, session, lambda: client.get_targetinfo(platform))
        except exceptions.ExpiredMetadataError as error:
            raise Refusal(EXPIRED()) from error
        except (exceptions.RepositoryError, exceptions.DownloadLengthMismatchError) as error:
            raise Refusal(NOT_GENUINE()) from error
        except (exceptions.DownloadError, requests.Timeout) as error:
            raise Refusal(UNTRUSTED() if is_untrusted_certificate(error) else UNREACHABLE()) from error
        return _release(target) if target else None

    def download(self, release: Release, file: Path, progress: Progress) -> None:
        """Goes on from what `file` holds already. When this returns, it is the signed archive."""
        is_resumed = file.exists() and file.stat().st_size > 0
        # What was kept may be the start of a wrong file, through no fault of today's.
        if not (
            self._complete(release, file, progress)
            or (is_resumed and self._complete(release, file, progress))
        ):
            raise Refusal(NOT_GENUINE())

    def _complete(self, release: Release, file: Path, progress: Progress) -> bool:
        """Whether it is the signed archive. If not, it is deleted."""
        file.touch()
        if file.stat().st_size < release.size:
            try:
                self._fetch_rest(release, file, progress)
            except _NETWORK_FAULTS as error:
                if is_untrusted_certificate(error):
                    raise Refusal(UNTRUSTED()) from error
                raise Refusal(CUT_OFF() if file.stat().st_size else UNREACHABLE()) from error
        if file.stat().st_size < release.size:
            raise Refusal(CUT_OFF())
        with file.open("rb") as content:
            is_signed = hashlib.file_digest(content, "sha256").hexdigest() == release.sha256
        if not is_signed:
            file.unlink()
        return is_signed

    def _fetch_rest(self, release: Release, file: Path, progress: Progress) -> None:
        with (
            _new_session() as session,
            _get(session, self._url + release.file, file.stat().st_size) as response,
        ):
            response.raise_for_status()
            with file.open("ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as part:
                # Some servers call a .tar.gz "gzip-encoded", and it is the packed bytes that are signed.
                # `read1` returns what has come, so that a trickle too shows progress and can be stopped.
                while block := response.raw.read1(_BLOCK_BYTES, decode_content=False):
                    part.write(block)
                    if part.tell() > release.size:
                        return
                    progress(part.tell())


class _Fetcher(FetcherInterface):
    """With requests, which honours the same proxy and certificates as the uploads."""

    def __init__(self, session: requests.Session) -> None:
        self._session = session

    def _fetch(self, url: str) -> Iterator[bytes]:
        try:
            with _get(self._session, url) as response:
                if not response.ok:
                    raise exceptions.DownloadHTTPError(url, response.status_code)
                yield from response.iter_content(_BLOCK_BYTES)
        except (OSError, *_NETWORK_FAULTS) as error:
            raise exceptions.DownloadError(url) from error


def _new_session() -> requests.Session:
    session = requests.Session()
    session.mount("https://", SystemTrustAdapter())
    # With an `auth` of its own, requests adds no login from the user's .netrc.
    session.auth = lambda request: request
    session.hooks["response"].append(_drop_redirect_body)
    return session


def _drop_redirect_body(response: requests.Response, **_: object) -> None:
    """requests would read it into memory, however long."""
    if response.is_redirect:
        response.close()


def _get(session: requests.Session, url: str, start: int = 0) -> requests.Response:
    headers = {"User-Agent": "Clipferry", "Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
    return session.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS)


def _release(target: TargetFile) -> Release:
    match target.custom, target.hashes:
        case {"version": str(version), "file": str(file), "notes": dict(notes)}, {"sha256": sha256}:
            # Both become the names of files.
            if re.fullmatch(VERSION, version) and re.fullmatch("[0-9a-f]{64}", sha256):
                return Release(version, file, target.length, sha256, notes)
    raise Refusal(NOT_GENUINE())
