"""Puts videos on the practice channel as another tool would have."""

from uuid import uuid4

from clipferry.practice import videos
from tests.support.world import CHANNEL


def uploaded_elsewhere(server, monkeypatch, *titles_and_durations):
    state, shown, durations = server._state, videos.shown, {}

    def with_duration(state, video):
        """The practice channel does not measure its videos."""
        resource = shown(state, video)
        resource["contentDetails"]["duration"] = durations.get(video.id, "P0D")
        return resource

    monkeypatch.setattr(videos, "shown", with_duration)
    with state.lock:
        for title, duration in titles_and_durations:
            parts = {"snippet": {"title": title, "description": ""}, "status": {"privacyStatus": "public"}}
            video = videos.create(state, uuid4().hex[:11], CHANNEL, parts, state.now(), size=0, sha256="")
            durations[video.id] = duration
