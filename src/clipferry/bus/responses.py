from typing import Any

from clipferry.bus.envelope import Payload, Priority
from clipferry.domain.problems import Problem

Result = dict[str, Any]


class Response(Payload):
    PRIORITY = Priority.HIGH

    request_id: str


class Ack(Response):
    """A slow command has been taken up, and its answer follows."""

    TYPE = "response.ack"


class Success(Response):
    TYPE = "response.success"

    result: Result


class Error(Response):
    TYPE = "response.error"

    error: Problem
