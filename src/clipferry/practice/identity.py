"""The channels of the practice server, and the OAuth client that may sign in to them."""

from dataclasses import dataclass
from typing import Any

CLIENT_ID = "clipferry-practice.apps.example"
CLIENT_SECRET = "practice-client-opens-nothing-real"
CONSENT_PATH = "/o/oauth2/auth"
TOKEN_PATH = "/token"


@dataclass(frozen=True)
class PracticeChannel:
    id: str
    title: str

    @property
    def uploads_playlist_id(self) -> str:
        return "UU" + self.id[2:]


CHANNELS = (
    PracticeChannel("UCpracticeChannel0000001", "ช่องทดลอง (Practice)"),
    PracticeChannel("UCpracticeChannel0000002", "ครัวทดลอง (Practice kitchen)"),
    PracticeChannel("UCpracticeChannel0000003", "แกดเจ็ตทดลอง (Practice gadgets)"),
)
CHANNELS_BY_ID = {channel.id: channel for channel in CHANNELS}


def client_config(url: str) -> dict[str, Any]:
    """The content of a `client_secret.json` for the practice server at `url`."""
    return {
        "installed": {
            "client_id": CLIENT_ID,
            "client_secret": CLIENT_SECRET,
            "project_id": "clipferry-practice",
            "auth_uri": url + CONSENT_PATH,
            "token_uri": url + TOKEN_PATH,
            "redirect_uris": ["http://localhost"],
        }
    }
