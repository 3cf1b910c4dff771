"""A short link is known to work, so tracked ones take its place only after the seller has tried one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from clipferry.domain.clips.product import Product
from clipferry.domain.clips.product_form import KnownProduct, with_primary
from clipferry.domain.clips.tracking import TrackingCoverage, trackable_link, trial_link
from clipferry.domain.text.links import is_plain, is_short_link
from clipferry.features.products.commands import SaveProduct
from clipferry.features.products.service import ProductsService
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.session import Session


class LinkChoice:
    def __init__(self, session: Session, tested: Callable[[], object], saved: Callable[[], object]) -> None:
        self._session = session
        self._tested, self._saved = tested, saved
        self._tested_id = ""
        self.affiliate_id = ""

    def note(self, folder: Path, product: Product) -> Note | None:
        """None where there is nothing to choose, or to explain."""
        _, is_on = self._session.words, self._session.settings.shopee.tracked_links
        if (plain := trackable_link(product)) is None:
            is_short = product.links and is_short_link(product.links[0].url)
            how = Action(_("Show me how"), self._open_help, "help-circle-outline")
            detail = _("This link does not tell which clip led to an order. A tracked one does.")
            return Note(_("See which clip sells"), Tone.INFO, detail, (how,)) if is_short else None
        is_primary = plain == product.links[0].url
        back = self._back_to_short_link(folder, product) if is_primary and not is_on else ()
        if not self.affiliate_id:
            return self._without_id(is_primary, back)
        trial = trial_link(plain, self.affiliate_id)
        test = Action(_("Test the tracked link"), partial(self._test, trial), "open-in-new", trial)
        if is_on:
            back = (Action(_("Go back to short links"), self._switch_off, "undo"),)
        if is_on or is_primary:
            return Note(_("Each new clip gets a tracked link of its own."), Tone.GOOD, "", (test, *back))
        if self._tested_id != self.affiliate_id:
            detail = _("Test one tracked link, then switch them on for all your products.")
            return Note(_("See which clip sells"), Tone.INFO, detail, (test,))
        detail = _("Your test should also show in Shopee's click report, with the sub-id “cftest”.")
        agree = Action(_("Yes, use for all products"), self._switch_on, "check", is_main=True)
        return Note(_("Did it open the right product?"), Tone.INFO, detail, (agree, test))

    def _without_id(self, is_primary: bool, back: tuple[Action, ...]) -> Note:
        _ = self._session.words
        settings = partial(self._session.tab_wanted.emit, Screen.SETTINGS, "clips")
        actions = (
            Action(_("Set my affiliate id"), settings, "cog-outline"),
            Action(_("Where do I find it?"), self._open_help, "help-circle-outline"),
            *back,
        )
        if is_primary:
            return Note(
                _("This plain link earns nothing without your affiliate id."), Tone.WARNING, "", actions
            )
        detail = _("With your affiliate id, each clip can have a tracked link of its own.")
        return Note(_("See which clip sells"), Tone.INFO, detail, actions)

    def _back_to_short_link(self, folder: Path, product: Product) -> tuple[Action, ...]:
        """For a product whose own file has the plain link first, and the short one as a spare."""
        short = next((link.url for link in product.spare_links if not is_plain(link.url)), None)
        if short is None:
            return ()
        _, command = self._session.words, SaveProduct(folder=folder, changes=with_primary(product, short))
        save = partial(self._session.send, command, lambda _result: self._saved())
        return (Action(_("Go back to the short link"), save, "undo", str(folder)),)

    def _open_help(self) -> None:
        Screen.HELP.viewmodel(self._session).open("tracking")
        self._session.screen_wanted.emit(Screen.HELP)

    def _test(self, url: str) -> None:
        self._tested_id = self.affiliate_id
        self._session.link_wanted.emit(url)
        self._tested()

    def _switch_on(self) -> None:
        session = self._session
        count = partial(session.compute, session.app.service(ProductsService).all, self._tell_coverage)
        session.change_settings({"shopee.tracked_links": True}, count)

    def _switch_off(self) -> None:
        self._session.change_settings({"shopee.tracked_links": False}, self._saved)

    def _tell_coverage(self, known: Sequence[KnownProduct]) -> None:
        _, coverage = self._session.words, TrackingCoverage.of(known)
        detail = _(
            "Products that can be tracked: {tracked} · That cannot: {untracked}",
            tracked=len(coverage.trackable),
            untracked=len(coverage.untrackable),
        )
        text = _("Tracked links are on, for later products too. Queued and uploaded clips keep their links.")
        self._session.told.emit(Note(text, Tone.GOOD, detail))
        self._saved()
