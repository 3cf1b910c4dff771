"""The base of every command: a request that a ViewModel, the command line or a script can send."""

from clipferry.bus.envelope import Payload


class Command(Payload):
    DESTINATION = "orchestrator"
