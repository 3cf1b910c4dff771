"""Exception handlers, which answer with JSON for the API and with a page for people."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from clipduel.rules.refusals import Refusal


class Refused(BaseModel):
    code: str
    message: str
    values: dict[str, object]


def add_error_handlers(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, error_response)


def error_response(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    page = getattr(request.app.state, "refusal_page", None)
    response: Response
    if page and not request.scope["path"].startswith("/api/"):
        response = page(request, refusal)
    else:
        body = Refused(code=refusal.code, message=str(refusal), values=refusal.values)
        response = JSONResponse(body.model_dump(), refusal.status)
    if refusal.code == "too_fast":
        response.headers["Retry-After"] = str(refusal.values["seconds"])
    return response


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        if first["loc"][0] == "path":
            return Refusal("not_found")
        name = [part for part in first["loc"] if isinstance(part, str)][-1]
        field = name[:50].encode(errors="replace").decode()
        return Refusal("required" if first["type"] == "missing" else "invalid", field=field)
    code = {404: "not_found", 405: "bad_method"}.get(getattr(error, "status_code", 0))
    return Refusal(code) if code else Refusal("invalid", field="body")
