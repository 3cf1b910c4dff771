"""The base of every command: a request that a ViewModel, the command line or a script can send."""

from typing import Any, Generic, TypeVar, cast

from clipferry.bus.envelope import Payload
from clipferry.domain.value import Value

R = TypeVar("R", bound=Value | None)


class Command(Payload, Generic[R]):
    """Declares its result's type, a `Value` or None: `class BackUp(Command[BackupMade])`.

    A result is stored as JSON, so it holds no secret, and a field that is added later needs a default.
    """

    DESTINATION = "orchestrator"

    @classmethod
    def dump_result(cls, result: R) -> dict[str, Any]:
        return {} if result is None else result.model_dump(mode="json")

    @classmethod
    def load_result(cls, stored: dict[str, Any]) -> R:
        generics = (base.__pydantic_generic_metadata__ for base in cls.__mro__ if issubclass(base, Command))
        (kind,) = next(generic["args"] for generic in generics if generic["origin"] is Command)
        return cast(R, None if kind in (None, type(None)) else kind.model_validate(stored))

    def log_fields(self) -> dict[str, object]:
        """What the log says of this command besides its type. Never what the user typed."""
        return {}
