"""Reads the `client_secret.json` that Google Cloud hands out."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from clipferry.domain.channel import OAuthClient
from clipferry.domain.problems import Refusal, accounts
from clipferry.youtube.addresses import is_google, is_loopback

_LARGEST_BYTES = 64 * 1024


def read_client(path: Path) -> OAuthClient:
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(_LARGEST_BYTES))
    except FileNotFoundError:
        raise Refusal(accounts.CLIENT_MISSING(file=str(path))) from None
    except (OSError, ValueError, RecursionError):
        raise Refusal(accounts.CLIENT_UNREADABLE(file=path.name)) from None
    return client_from(content, path.name)


def client_from(content: Any, file: str) -> OAuthClient:
    match content:
        case {"installed": installed}:
            try:
                client = OAuthClient.model_validate(installed)
            except ValidationError:
                # `from None`, since pydantic quotes its input.
                raise Refusal(accounts.CLIENT_UNREADABLE(file=file)) from None
        case {"web": _} | {"type": "service_account"}:
            raise Refusal(accounts.CLIENT_WRONG_TYPE(file=file))
        case _:
            raise Refusal(accounts.CLIENT_UNREADABLE(file=file))
    for address in (client.auth_uri, client.token_uri):
        if not is_google(address) and not is_loopback(address):
            raise Refusal(accounts.CLIENT_FOREIGN(file=file, host=address[:80]))
    return client
