"""What the user has chosen to see: a tab, a status, a batch, a search and an order."""

from datetime import datetime

from clipferry.domain.queue.listing import Listing, Sort
from clipferry.domain.queue.tasks import Status
from clipferry.domain.text.translatable import translatable
from clipferry.gui.common.display_values import Option
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session

Order = tuple[Sort, bool]
"""With whether it is descending."""

_ORDERS = {
    (Sort.ADDED, False): translatable("Oldest first"),
    (Sort.ADDED, True): translatable("Newest first"),
    (Sort.TITLE, False): translatable("Title, A to Z"),
    (Sort.TITLE, True): translatable("Title, Z to A"),
    (Sort.PRODUCT, False): translatable("Product, A to Z"),
    (Sort.PRODUCT, True): translatable("Product, Z to A"),
    (Sort.STATUS, False): translatable("Problems first"),
    (Sort.STATUS, True): translatable("Finished first"),
    (Sort.PUBLISH_TIME, False): translatable("Published soonest"),
    (Sort.PUBLISH_TIME, True): translatable("Published latest"),
    (Sort.SIZE, False): translatable("Smallest first"),
    (Sort.SIZE, True): translatable("Largest first"),
}


class FilterViewModel(ScreenViewModel):
    def __init__(self, session: Session, since: datetime) -> None:
        """The "current" tab leaves out what was done before `since`, unless it is still scheduled."""
        super().__init__(session)
        self._since = since
        self.tab = "current"
        self.status: Status | None = None
        self.batch_id: str | None = None
        self.search = ""
        self.order: Order = (Sort.ADDED, False)

    @property
    def listing(self) -> Listing:
        return Listing(
            {self.status} if self.status else None,
            self.batch_id,
            self._since if self.tab == "current" else None,
            self.search.strip(),
            self.tab == "needs_you",
            *self.order,
            keeps_scheduled=self.tab == "current",
        )

    @property
    def statuses(self) -> tuple[Option, ...]:
        _ = self._session.words
        known = (each for each in Status if self._session.team or each is not Status.AWAITING_APPROVAL)
        return (Option(None, _("Any status")), *(Option(status, _.status(status)) for status in known))

    @property
    def orders(self) -> tuple[Option, ...]:
        return tuple(Option(order, self._session.words(label)) for order, label in _ORDERS.items())

    @property
    def nothing_here(self) -> str:
        _ = self._session.words
        if self.search.strip() or self.status:
            return _("No clip matches. Try fewer words, or another filter.")
        if self.tab == "needs_you":
            return _("No clip needs you.")
        return _("No clips here. Earlier ones are under “All”.")

    def show_only(self, tab: str) -> None:
        self.batch_id, self.search = None, ""
        self.show_tab(tab)

    def show_tab(self, tab: str) -> None:
        self.tab, self.status = tab, None
        self.changed.emit()

    def show_status(self, status: str | None) -> None:
        self.tab, self.status = "all", Status(status) if status else None
        self.changed.emit()

    def show_batch(self, batch_id: str | None) -> None:
        self.batch_id = batch_id
        self.changed.emit()

    def show_matching(self, text: str) -> None:
        """A new search looks through the earlier clips too."""
        if self.tab == "current" and not self.search:
            self.tab = "all"
        self.search = text
        self.changed.emit()

    def sort_by(self, order: Order) -> None:
        self.order = order
        self.changed.emit()
