from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """An immutable value that can be stored, and sent in a message, as JSON."""

    # Validators are built on first use, so that a command pays only for the models it needs.
    model_config = ConfigDict(frozen=True, defer_build=True)
