"""Where clips come from when the seller picks none: every known product, or the demo. It all reads the disk.

Products are imported on first use, since the Upload screen is the first to be painted.
"""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from clipferry.gui.common.display_values import Action, Note
from clipferry.gui.common.session import Session
from clipferry.gui.screens.sorting.sorting_launcher import SortingLauncher


def every_product(session: Session, listed: Collection[Path]) -> list[Path]:
    """The folders that have clips, and those on screen, which may have lost their last one.

    Sorting opens first if last time's folder has new clips. Ones that were passed over then are not new.
    """
    from clipferry.features.products.service import ProductsService

    _, service = session.words, session.app.service(ProductsService)
    folders = [each.folder for each in service.all() if each.videos or each.folder in listed]
    inbox, _problems = service.clips_to_sort(())
    if inbox and not max(inbox, key=lambda each: each.filmed.filmed_at).clip:
        unsorted = [each.filmed.path for each in inbox if not each.clip]
        session.post(partial(session.sorting_wanted.emit, unsorted))
    elif not folders:
        note = Note(
            _("No product has a clip yet."), detail=_("Drop the clips from your phone on this window.")
        )
        session.post(partial(session.told.emit, note))
    return folders


def demo(session: Session, sorting: SortingLauncher) -> list[Path]:
    """Opens the sample phone clips that are still to sort, and returns the products that are ready-made."""
    from clipferry.features.products.service import ProductsService

    folder, share_texts = session.app.sample_phone_clips()
    clips, _problems = session.app.service(ProductsService).clips_to_sort([folder])
    if not all(each.clip for each in clips):
        session.post(partial(_begin_sorting, session, sorting, folder, share_texts))
    return session.app.sample_products()


def _begin_sorting(session: Session, sorting: SortingLauncher, folder: Path, share_texts: str) -> None:
    def paste() -> None:
        session.told.emit(None)
        sorting.open([folder])
        sorting.model.add_products(share_texts)

    _ = session.words
    sorting.open([folder])
    text = _("Sample clips from a phone. First make their products from Shopee's share texts.")
    session.told.emit(Note(text, actions=(Action(_("Paste the sample texts"), paste, is_main=True),)))
