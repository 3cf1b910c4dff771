from typing import Any

from clipferry.bus.envelope import Payload, Priority
from clipferry.domain.problems import Problem


class Response(Payload):
    PRIORITY = Priority.HIGH

    request_id: str


class Ack(Response):
    """A slow command has been taken up, and its answer follows."""

    TYPE = "response.ack"


class Success(Response):
    TYPE = "response.success"

    result: dict[str, Any]
    """As `Command.dump_result` gives it."""


class Error(Response):
    TYPE = "response.error"

    error: Problem
