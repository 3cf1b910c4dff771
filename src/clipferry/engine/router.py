"""Routes each command to the handler for its type. A repeated command id has no second effect."""

import threading
from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakValueDictionary

from loguru import logger

from clipferry.bus.bus import Bus, Handler
from clipferry.bus.command import Command, R
from clipferry.bus.envelope import Message
from clipferry.domain.problems import Refusal
from clipferry.engine.threads import Threads
from clipferry.store.database import Database
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn

C = TypeVar("C", bound=Command[Any])
C_co = TypeVar("C_co", covariant=True)


class CommandClass(Protocol[C_co, R]):
    """A subclass of `Command[R]`. Unlike `type[C]`, it lets mypy check a handler's result too."""

    TYPE: str

    def __call__(self, *args: Any, **kwargs: Any) -> C_co: ...
    def dump_result(self, result: R) -> dict[str, Any]: ...
    def load_result(self, stored: dict[str, Any]) -> R: ...


class Router:
    def __init__(self, bus: Bus, database: Database, threads: Threads) -> None:
        self._bus = bus
        self._database = database
        self._threads = threads
        self._under_way: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()

    def in_transaction(
        self, kind: CommandClass[C, R], handler: Callable[[Transaction, C], R], *turns: Turn
    ) -> None:
        """The command takes effect whole or not at all. `turns` are as for `Database.write`."""

        def handle(message: Message) -> dict[str, Any]:
            with self._database.write(*turns) as tx:
                result = tx.messages.result_of(message.envelope.id)
                if result is None:
                    result = kind.dump_result(handler(tx, cast(C, message.payload)))
                    tx.messages.mark_done(message, result)
            return result

        self._bus.serve(kind.TYPE, _logged(handle))

    def outside_transaction(self, kind: CommandClass[C, R], handler: Callable[[C], R]) -> None:
        """For a quick command whose effect is not in the database."""
        self._bus.serve(kind.TYPE, self._once(kind, handler))

    def on_own_thread(
        self, kind: CommandClass[C, R], handler: Callable[[C], R], *, is_awaited: bool = False
    ) -> None:
        """For a slow command, so that no pause waits behind it. Closing lets one that `is_awaited` end."""
        spawn = self._threads.spawn_awaited if is_awaited else self._threads.spawn
        self._bus.serve(kind.TYPE, self._once(kind, handler), spawn)

    def _once(self, kind: CommandClass[C, R], handler: Callable[[C], R]) -> Handler:
        def handle(message: Message) -> dict[str, Any]:
            with self._under_way.setdefault(message.envelope.id, threading.Lock()):
                with self._database.read() as tx:
                    result = tx.messages.result_of(message.envelope.id)
                if result is None:
                    result = kind.dump_result(handler(cast(C, message.payload)))
                    with self._database.write() as tx:
                        tx.messages.mark_done(message, result)
            return result

        return _logged(handle)


def _logged(handler: Handler) -> Handler:
    def handle(message: Message) -> dict[str, Any] | None:
        try:
            result = handler(message)
        except Refusal as refusal:
            # Without its values, which may quote what the user typed.
            logger.warning("command.refused", type=message.envelope.type, code=refusal.problem.code)
            raise
        logger.info(
            "command.done", type=message.envelope.type, **cast(Command[Any], message.payload).log_fields()
        )
        return result

    return handle
