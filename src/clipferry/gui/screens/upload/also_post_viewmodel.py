"""The choice of further channels for all the clips."""

from collections.abc import Callable

from clipferry.gui.common.display_values import Option
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.upload.pending_import import PendingImport
from clipferry.gui.screens.upload.table.table_viewmodel import TableViewModel


class AlsoPostViewModel(ScreenViewModel):
    def __init__(
        self, session: Session, pending: PendingImport, table: TableViewModel, replan: Callable[[], None]
    ) -> None:
        super().__init__(session)
        self._pending, self._table, self._replan = pending, table, replan

    @property
    def chosen(self) -> tuple[str, ...]:
        return self._pending.also_channels

    @property
    def is_offered(self) -> bool:
        return self.has_several_channels or bool(self.chosen)

    @property
    def options(self) -> tuple[Option, ...]:
        """Each value is some channels' ids. The channel that every clip goes to anyway is not among them."""
        session, _ = self._session, self._session.words
        own = self._table.preview.first_channels
        others = tuple(each.id for each in session.channels if {each.id} != own and session.may_edit(each.id))
        values = [(), *((channel,) for channel in others), others, self.chosen]
        return tuple(
            Option(value, ", ".join(map(session.channel_title, value)) or _("No other channel"))
            for value in dict.fromkeys(values)
        )

    def choose(self, channels: tuple[str, ...]) -> None:
        self._pending.also_channels = channels
        self._replan()
