"""Every route. Each is a promise for ever, and its docstring is its text on the OpenAPI page."""

import threading
from collections.abc import Iterator
from concurrent.futures import wait
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPBearer

from clipferry.app import add_clips
from clipferry.app.application import Application
from clipferry.app.serve_token import ServeToken
from clipferry.bus.command import Command, R
from clipferry.domain.clips.product import Options
from clipferry.domain.problems import Level, Problem, Refusal, uploads
from clipferry.domain.problems.automation import STOPPING
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing.commands import Cancel, Pause, Resume, Retry, Scoped
from clipferry.features.queueing.scan import scan
from clipferry.i18n import json_output
from clipferry.web.events import follow
from clipferry.web.request_models import Name, NewClips, PageQuery, Targets
from clipferry.web.responses import Answer, refused

_REFUSAL = {"description": 'A refusal: `{"error": {"code", "level", "message"}}`'}


class Routes:
    def __init__(self, app: Application, token: ServeToken, stopping: threading.Event) -> None:
        self._app = app
        self._token = token
        self._stopping = stopping
        self._adding = threading.Lock()

    def router(self) -> APIRouter:
        # The guard checks the token. This only gives the page its Authorize button.
        bearer = Depends(HTTPBearer(auto_error=False))
        router = APIRouter(prefix="/v1", dependencies=[bearer], responses={"4XX": _REFUSAL})
        router.post("/tasks")(self.queue_clips)
        router.get("/tasks")(self.list_tasks)
        router.get("/tasks/{id}")(self.get_task)
        for action in (self.pause, self.resume, self.cancel, self.retry):
            router.post(f"/{action.__name__}")(action)
        router.get("/events", response_class=StreamingResponse)(self.follow_events)
        return router

    def queue_clips(self, asked: NewClips) -> Answer:
        """As `clipferry add`: `clips`, `skipped`, and in `queued` the new tasks' ids.

        Asking twice queues nothing twice. When faults leave nothing to queue, the status is 422.
        """
        app, words = self._app, self._app.words
        options = Options(channel=asked.channel, template=asked.template, privacy=asked.privacy)
        read = scan(map(Path, asked.paths), self._stopping.is_set)
        scanned = add_clips.partition_scan(read, options, again=asked.again)
        # One at a time, or two requests could give their clips the same number.
        with self._adding:
            found = add_clips.add(app, scanned, self._do)
        document = found.as_json(words) | {"queued": found.queued}
        if all(clip.is_refused for clip in found.clips) and (fault := next(_faults(found), None)):
            return refused(fault, words, 422, **document)
        return Answer(document)

    def list_tasks(self, page: Annotated[PageQuery, Query()]) -> Answer:
        """A page of `tasks`, in the order in which they were added, and the `total` that fit."""
        queries, words = self._app.queries, self._app.words
        listing = Listing(page.status or None, page.batch_id, text=page.text)
        tasks = [json_output.task(task, words) for task in queries.listed(listing, page.offset, page.limit)]
        return Answer({"tasks": tasks, "total": queries.listed_count(listing)})

    def get_task(self, id: Name) -> Answer:
        """One task, by its id or at least the first four characters of it."""
        queries = self._app.queries
        if not (found := queries.tasks(ids=[queries.identify(id)[1]])):
            raise Refusal(uploads.UNKNOWN_TASK(id=id))
        return Answer(json_output.task(found[0], self._app.words))

    def pause(self, targets: Targets) -> Answer:
        """`changed`, and `still_to_publish`: the tasks that YouTube has, and will publish by itself."""
        return self._steer(Pause, targets)

    def resume(self, targets: Targets) -> Answer:
        """Goes on with paused clips. `changed`."""
        return self._steer(Resume, targets)

    def cancel(self, targets: Targets) -> Answer:
        """`changed`, and `still_to_publish`: the tasks that YouTube has, and will publish by itself."""
        return self._steer(Cancel, targets)

    def retry(self, targets: Targets) -> Answer:
        """Tries failed or held clips again. `changed`, and `needs_review`: those that wait for a person."""
        queries, words = self._app.queries, self._app.words
        ids = None if targets.all else tuple(queries.task_ids(targets.ids))
        changed = self._do(Retry(task_ids=ids)).changed
        undecided = queries.tasks(statuses=[Status.NEEDS_REVIEW], ids=ids)
        needs_review = [json_output.task(task, words) for task in undecided]
        return Answer({"changed": changed, "needs_review": needs_review})

    async def follow_events(self, request: Request) -> StreamingResponse:
        """Server-sent events: `queue` at once and at each change, and `task` for each that changes."""

        def goes_on() -> bool:
            return not self._stopping.is_set() and self._token.admits(request.headers["Authorization"])

        unbuffered = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingResponse(
            follow(self._app, goes_on), headers=unbuffered, media_type="text/event-stream"
        )

    def _steer(self, command: type[Scoped], targets: Targets) -> Answer:
        queries, words = self._app.queries, self._app.words
        # Every id is looked up first, so that a mistyped one changes nothing.
        found: list[tuple[str, str | None]] = [*map(queries.identify, targets.ids)] or [("all", None)]
        asked = (command.model_validate({"scope": scope, "target_id": target}) for scope, target in found)
        document: json_output.Json = {"changed": sum(self._do(each).changed for each in asked)}
        if command is not Resume:
            named = {target for _scope, target in found}
            scheduled = queries.still_to_publish_among(named)
            document["still_to_publish"] = [json_output.task(task, words) for task in scheduled]
        return Answer(document)

    def _do(self, command: Command[R]) -> R:
        """Nothing is begun, or waited for, once the server stops: a folder may be only half read by then."""
        if not self._stopping.is_set():
            answer = self._app.send(command, "web")
            while not self._stopping.is_set():
                if wait([answer], timeout=0.2).done:
                    return answer.result()
        raise Refusal(STOPPING())


def _faults(found: add_clips.Import) -> Iterator[Problem]:
    yield from (problem for clip in found.clips for problem in clip.problems if problem.level is Level.ERROR)
    yield from (skip.problem for skip in found.skipped if skip.is_fault)
