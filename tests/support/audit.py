"""Holds the queue's account against what is really on the practice channel."""

from collections import Counter

from clipferry.domain.problems import uploads
from clipferry.domain.queue.tasks import Status, StepStatus
from clipferry.features.queueing.commands import Review
from tests.support.world import sha256


def _repeats(things):
    return sum(count - 1 for count in Counter(things).values())


class Audit:
    """A video is known by its bytes alone, so nothing that the engine believes is taken on trust."""

    def __init__(self, world, files=()):
        """`files` may be on the channel though no task names them."""
        self._files = files
        self._world = world
        self._digests = {}

    def harm(self):
        """Counts what must never be true, at any moment."""
        server, tasks = self._world.server, self._world.tasks
        clips = set(map(self._digest, [*self._files, *(task.file for task in tasks)]))
        videos = {video.id: self._digest(video.path) for video in server.videos}
        return {
            "twice": _repeats(videos.values()),
            "corrupt": sum(digest not in clips for digest in videos.values()),
            "falsely completed": sum(
                not self._is_there(task, videos) for task in tasks if task.status is Status.COMPLETED
            ),
            "repeated writes": _repeats(playlist.title for playlist in server.playlists)
            + sum(_repeats(playlist.video_ids) for playlist in server.playlists)
            + sum(_repeats(video.comments) for video in server.videos)
            + sum(_repeats(track.language for track in video.captions) for video in server.videos),
        }

    def shortfall(self, planned):
        """Counts what must not be true once the work has ended."""
        tasks = self._world.tasks
        videos = {self._digest(video.path): video for video in self._world.server.videos}
        arrived = [(clip, videos.get(self._digest(clip.clip.path))) for clip in planned]
        # Without its video's id, a clip can be given nothing more.
        unnamed = {task.file for task in tasks if task.video_id is None}
        return {
            "lost": sum(video is None for _, video in arrived),
            "failed": sum(task.status is not Status.COMPLETED for task in tasks)
            + sum(step.status is StepStatus.FAILED for task in tasks for step in task.steps),
            "not as shown": sum(
                not self._is_as_shown(clip, video)
                for clip, video in arrived
                if video and clip.clip.path not in unnamed
            ),
        }

    def video_of(self, file):
        return next(
            (v for v in self._world.server.videos if self._digest(v.path) == self._digest(file)), None
        )

    def is_ledger_short(self):
        # The server first: the ledger is written before a request leaves.
        uploads_used, units_used = self._world.server.quota_used()
        ledger = self._world.app.queries.quota()
        return ledger.uploads_used < uploads_used or ledger.units_used < units_used

    def true_verdicts(self, *, with_link=True):
        """What a person who looks at the channel would answer for each clip in doubt."""
        waiting = self._world.app.queries.tasks(statuses=[Status.NEEDS_REVIEW])
        in_doubt = [task for task in waiting if any(p.code in uploads.IN_DOUBT for p in task.problems)]
        return [self._verdict(task, with_link) for task in in_doubt]

    def _verdict(self, task, with_link):
        for video in self._world.server.videos:
            if self._digest(video.path) == self._digest(task.file):
                link = video.id if with_link else None
                return Review(task_id=task.id, verdict="it_is_there", video=link)
        return Review(task_id=task.id, verdict="send_again")

    def _is_there(self, task, videos):
        candidates = [videos.get(task.video_id)] if task.video_id else videos.values()
        return self._digest(task.file) in candidates

    def _is_as_shown(self, planned, video):
        snippet, sent = video.resource["snippet"], planned.metadata
        playlists = [found.title for found in self._world.server.playlists if video.id in found.video_ids]
        return (
            (snippet["title"], snippet["description"]) == (sent.title, sent.description)
            and playlists == ([planned.playlist.name] if planned.playlist else [])
            and video.comments == ([planned.first_comment] if planned.first_comment else [])
            and len(video.captions) == len(planned.clip.captions)
            and bool(video.thumbnail_type) == bool(planned.clip.thumbnail)
        )

    def _digest(self, path):
        if path not in self._digests:
            self._digests[path] = sha256(path)
        return self._digests[path]
