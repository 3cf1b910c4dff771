"""Puts the parts together: the web application, and the runner of timed jobs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from anyio import to_thread
from fastapi import Depends, FastAPI

from clipduel import api
from clipduel.broadcast import merge_job, publish_job, routes
from clipduel.broadcast.publishing import Publisher
from clipduel.pages import emails
from clipduel.pages.routes import add_pages
from clipduel.services.housekeeping import create_job_runner
from clipduel.services.jobs import JobRunner
from clipduel.services.site import Site
from clipduel.web.auth import check_csrf
from clipduel.web.errors import add_error_handlers
from clipduel.web.idempotency import IdempotentForms
from clipduel.web.security import SecurityMiddleware

_PAGE_THREADS = 8
"""Python runs one thread at a time. With the usual 40, a rush of pages leaves video no turn."""


@asynccontextmanager
async def _few_threads(_app: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = _PAGE_THREADS
    yield


def create_app(site: Site) -> FastAPI:
    app = FastAPI(
        title="Clipduel",
        version="1",
        description=api.GUIDE,
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(check_csrf)],
        lifespan=_few_threads,
    )
    app.state.site = site
    app.add_middleware(IdempotentForms)
    app.add_middleware(SecurityMiddleware)
    add_error_handlers(app)
    routes.add_broadcast(app)
    app.include_router(api.router)
    add_pages(app)
    return app


def create_runner(site: Site) -> JobRunner:
    runner, publisher = create_job_runner(site), Publisher(site)
    publisher.resume()
    runner.register_leased("merge", merge_job.run)
    runner.register_leased("publish", partial(publish_job.run, publisher))
    runner.register_leased("reset_email", emails.send_reset_link)
    return runner
