"""How the other Python uploaders send files: python -m benchmarks.performance.peers NAME URL FILE…"""

import json
import os
import sys
from pathlib import Path

BODY = {"snippet": {"title": "A clip"}, "status": {"privacyStatus": "private"}}


def script(url: str, files: list[str]) -> None:
    """google-api-python-client with its default chunks, one file after another."""
    from googleapiclient.discovery import build_from_document
    from googleapiclient.discovery_cache import get_static_doc
    from googleapiclient.http import MediaFileUpload, build_http

    http = build_http()
    http.ca_certs = os.environ["REQUESTS_CA_BUNDLE"]
    document = json.loads(get_static_doc("youtube", "v3")) | {"rootUrl": f"{url}/"}
    videos = build_from_document(document, http=http).videos()
    for file in files:
        media = MediaFileUpload(file, "video/*", resumable=True)
        videos.insert(part=",".join(BODY), body=BODY, media_body=media).execute()


def chunks(url: str, files: list[str]) -> None:
    """Stock google-resumable-media with 8 MiB chunks."""
    import requests
    from google.resumable_media.requests import ResumableUpload

    transport = requests.Session()
    for file in files:
        with Path(file).open("rb") as stream:
            upload = ResumableUpload(f"{url}/upload/youtube/v3/videos?uploadType=resumable", 8 * 1024**2)
            upload.initiate(transport, stream, BODY, "video/*")
            while not upload.finished:
                upload.transmit_next_chunk(transport)


if __name__ == "__main__":
    name, url, *files = sys.argv[1:]
    {"script": script, "chunks": chunks}[name](url, files)
