"""A short link is known to work, so it gives way to a tracked one only after the seller has tried that."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from clipferry.domain.clips.product import Product
from clipferry.domain.clips.product_form import with_primary
from clipferry.domain.text.links import is_plain, tracked
from clipferry.domain.text.sub_ids import Source, SubId
from clipferry.features.products.commands import SaveProduct
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.session import Session


class LinkChoice:
    def __init__(self, session: Session, tested: Callable[[], object], saved: Callable[[], object]) -> None:
        self._session = session
        self._tested, self._saved = tested, saved
        self._tried: set[str] = set()
        self.affiliate_id = ""

    def note(self, folder: Path, product: Product) -> Note | None:
        """None where the product has no second kind of link."""
        _, target = self._session.words, str(folder)
        urls = [link.url for link in (*product.links, *product.spare_links)]
        plain = next(filter(is_plain, urls), None)
        if plain is None or not product.links:
            return None
        use = partial(self._use, folder, product)
        is_primary = plain == urls[0]
        short = next((link.url for link in product.spare_links if not is_plain(link.url)), None)
        back = [Action(_("Go back to the short link"), partial(use, short), "undo", target)] if short else []
        if not self.affiliate_id:
            settings = partial(self._session.screen_wanted.emit, Screen.SETTINGS)
            actions = (Action(_("Set my affiliate id"), settings, "cog-outline"), *back * is_primary)
            if is_primary:
                return Note(
                    _("This plain link earns nothing without your affiliate id."), Tone.WARNING, "", actions
                )
            detail = _("With your affiliate id, each clip can have a tracked link of its own.")
            return Note(_("See which clip sells"), Tone.INFO, detail, actions)
        trial = tracked(plain, self.affiliate_id, SubId(Source.TEST))
        test = Action(_("Test the tracked link"), partial(self._test, trial), "open-in-new", trial)
        if is_primary:
            return Note(_("Each new clip gets a tracked link of its own."), Tone.GOOD, "", (test, *back))
        if trial not in self._tried:
            detail = _("Each clip can have a tracked link in place of the short one. Test it first.")
            return Note(_("See which clip sells"), Tone.INFO, detail, (test,))
        detail = _("Your test should also show in Shopee's click report, with the sub-id “cftest”.")
        agree = Action(_("Yes, use tracked links"), partial(use, plain), "check", target, is_main=True)
        return Note(_("Did it open the right product?"), Tone.INFO, detail, (agree, test))

    def _test(self, url: str) -> None:
        self._tried.add(url)
        self._session.link_wanted.emit(url)
        self._tested()

    def _use(self, folder: Path, product: Product, url: str) -> None:
        command = SaveProduct(folder=folder, changes=with_primary(product, url))
        self._session.send(command, lambda _result: self._saved())
