"""Says how a page of links stands, for the window and the command line."""

from clipferry.features.link_page.model import PageStatus
from clipferry.i18n.translator import Translator


def status_text(status: PageStatus, _: Translator) -> tuple[str, str]:
    """A sentence, and its details."""
    changes = status.changes
    if status.saved_at is None:
        return _("The page is not saved yet."), _("Products for it: {count}", count=len(status.entries))
    if not status.is_outdated:
        detail = _(
            "Products: {count} · Saved {time}", count=len(status.entries), time=_.time(status.saved_at)
        )
        return _("The saved page is up to date."), detail
    parts = (
        changes.new and _("New products: {count}", count=changes.new),
        changes.changed and _("Changed products: {count}", count=changes.changed),
        changes.removed and _("Products that are gone: {count}", count=changes.removed),
        changes.has_new_heading and _("A new name or language"),
    )
    return _("The saved page is out of date."), " · ".join(str(part) for part in parts if part)
