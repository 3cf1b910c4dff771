"""A bare YouTube client on `requests`, so that the server is not judged by the code that it judges."""

import hashlib
from base64 import urlsafe_b64encode
from urllib.parse import parse_qsl, urlsplit

import requests

from clipferry.practice.identity import CHANNELS, client_config

UNIT = 256 * 1024
SCOPE = "https://www.googleapis.com/auth/youtube.force-ssl"
VERIFIER = "v" * 64
REDIRECT = "http://127.0.0.1:9/"
PARTS = "snippet,status,paidProductPlacementDetails"


def reason(response):
    return response.status_code, response.json()["error"]["errors"][0]["reason"]


def redirected(response):
    assert response.status_code == 302
    return dict(parse_qsl(urlsplit(response.headers["Location"]).query))


class Client(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.trust_env = False
        self.url = url
        self.config = client_config(url)["installed"]

    def consent(self, **changes):
        challenge = urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).rstrip(b"=")
        query = {
            "client_id": self.config["client_id"],
            "redirect_uri": REDIRECT,
            "response_type": "code",
            "scope": SCOPE,
            "state": "the-state",
            "code_challenge": challenge,
            "code_challenge_method": "S256",
        }
        return self.get(self.config["auth_uri"], params=query | changes, allow_redirects=False)

    def token(self, **form):
        client = {name: self.config[name] for name in ("client_id", "client_secret")}
        return self.post(self.config["token_uri"], data=client | form)

    def exchange(self, code, **changes):
        form = {"grant_type": "authorization_code", "code_verifier": VERIFIER, "redirect_uri": REDIRECT}
        return self.token(code=code, **form | changes)

    def sign_in(self, channel_id=CHANNELS[0].id):
        self.tokens = self.exchange(redirected(self.consent(login_hint=channel_id))["code"]).json()
        self.headers["Authorization"] = f"Bearer {self.tokens['access_token']}"
        return self

    def refresh(self):
        response = self.token(grant_type="refresh_token", refresh_token=self.tokens["refresh_token"])
        if "access_token" in response.text:
            self.headers["Authorization"] = f"Bearer {response.json()['access_token']}"
        return response

    def api(self, method, path, json=None, **query):
        return self.request(method, f"{self.url}/youtube/v3/{path}", params=query, json=json)

    def channels(self):
        return self.api("GET", "channels", part="snippet,contentDetails,status", mine="true")

    def read(self, video_id):
        return self.api("GET", "videos", part="snippet,status,processingDetails", id=video_id).json()[
            "items"
        ][0]

    def open(self, size=10, snippet=(), status=(), headers=(), **query):
        return self.post(
            f"{self.url}/upload/youtube/v3/videos",
            params={"uploadType": "resumable", "part": PARTS} | query,
            json={"snippet": {"title": "พัดลม", **dict(snippet)}, "status": dict(status)},
            headers={
                "X-Upload-Content-Length": str(size),
                "X-Upload-Content-Type": "video/*",
                **dict(headers),
            },
        )

    def begin(self, content, **video):
        return self.open(len(content), **video).headers["Location"]

    def send_bytes(self, uri, content, start=0, end=None):
        piece = content[start:end]
        stated = f"bytes {start}-{start + len(piece) - 1}/{len(content)}"
        return self.put(uri, data=piece, headers={"Content-Range": stated}, timeout=30)

    def ask(self, uri, content):
        return self.put(uri, headers={"Content-Range": f"bytes */{len(content)}"}, timeout=30)

    def kept(self, uri, content):
        response = self.ask(uri, content)
        assert response.status_code == 308
        return int(response.headers.get("Range", "bytes=0--1").removeprefix("bytes=0-")) + 1

    def upload(self, content=b"0123456789", **video):
        return self.send_bytes(self.begin(content, **video), content).json()["id"]

    def set_thumbnail(self, video_id, picture, kind="image/jpeg"):
        url = f"{self.url}/upload/youtube/v3/thumbnails/set?uploadType=media&videoId={video_id}"
        return self.post(url, data=picture, headers={"Content-Type": kind})

    def add_to_playlist(self, playlist_id, video_id, kind="youtube#video"):
        snippet = {"playlistId": playlist_id, "resourceId": {"kind": kind, "videoId": video_id}}
        return self.api("POST", "playlistItems", {"snippet": snippet}, part="snippet")
