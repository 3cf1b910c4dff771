"""Fetches each connected channel's views. A channel that fails keeps its last ones, and stops no other."""

from collections.abc import Callable

from clipferry.domain.channel import Channel
from clipferry.domain.problems import Problem
from clipferry.engine.platform import Remedy
from clipferry.features.earnings.commands import ViewsFetched
from clipferry.features.earnings.problems import VIEWS_NEED_SIGN_IN, VIEWS_NOT_FETCHED
from clipferry.features.earnings.repository import VideoViews
from clipferry.store.database import Database
from clipferry.youtube.authorized_client import AuthorizedClient
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.statistics import views_and_likes


def fetch_views(database: Database, line_to: Callable[[str], AuthorizedClient]) -> ViewsFetched:
    with database.read() as tx:
        wanted = [(channel, tx.using(VideoViews).video_ids(channel.id)) for channel in tx.accounts.all()]
    fetched, problems = 0, []
    for channel, video_ids in wanted:
        try:
            counts = views_and_likes(line_to(channel.id), video_ids)
        except YouTubeError as error:
            problems.append(_problem(channel, error))
            continue
        with database.write() as tx:
            # It may have been disconnected meanwhile.
            if channel.id in tx.accounts.ids():
                tx.using(VideoViews).replace(channel.id, counts)
                fetched += len(counts)
    return ViewsFetched(fetched=fetched, problems=problems)


def _problem(channel: Channel, error: YouTubeError) -> Problem:
    """The error's own words are about uploads, and promise another try."""
    if error.remedy in (Remedy.SIGN_IN, Remedy.REFRESH_TOKEN):
        return VIEWS_NEED_SIGN_IN(channel=channel.title)
    return VIEWS_NOT_FETCHED(channel=channel.title, reason=error.reason)
