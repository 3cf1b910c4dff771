"""JSON answers, and the status that each refusal gets."""

import json
from typing import Any

from fastapi.responses import JSONResponse

from clipferry.domain.problems import Problem, Refusal, accounts, data, team, uploads
from clipferry.domain.problems.automation import STOPPING
from clipferry.i18n import json_output
from clipferry.i18n.translator import Translator
from clipferry.store.failures import StorageFailure

_STATUSES = {
    team.NOT_ALLOWED.code: 403,
    STOPPING.code: 503,
    uploads.UNKNOWN_TASK.code: 404,
    accounts.VAULT_LOCKED.code: 503,
    data.VAULT_KEY_DAMAGED.code: 503,
    uploads.CRASHED.code: 500,
}


def encoded(document: object) -> bytes:
    """A file's name need not be valid Unicode."""
    return json.dumps(document, ensure_ascii=False).encode(errors="replace")


class Answer(JSONResponse):
    def render(self, content: Any) -> bytes:
        return encoded(content)


def refused(problem: Problem, words: Translator, status: int, **more: object) -> Answer:
    return Answer({"error": json_output.problem(problem, words), **more}, status)


def status_of(refusal: Refusal) -> int:
    return 503 if isinstance(refusal, StorageFailure) else _STATUSES.get(refusal.problem.code, 409)
