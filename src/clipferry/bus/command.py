"""The base of every command: a request that a ViewModel, the command line or a script can send."""

from clipferry.bus.envelope import Payload


class Command(Payload):
    DESTINATION = "orchestrator"

    def log_fields(self) -> dict[str, object]:
        """What the log says of this command besides its type. Never what the user typed."""
        return {}
