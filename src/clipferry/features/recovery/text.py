"""What is said about a backup file, in the window and in the terminal."""

from clipferry.features.recovery.model import BackupExported, BackupImported
from clipferry.i18n.translator import Translator


def exported(result: BackupExported, _: Translator) -> tuple[str, str]:
    """A headline, and what to do next."""
    counts = _(
        "Posted clips: {clips} · Products: {products}", clips=result.uploaded, products=result.products
    )
    advice = _("It holds no videos and no sign-in, so copy your product folders too.")
    return _("The backup is saved as {file}.", file=result.file), f"{counts}\n{advice}"


def imported(result: BackupImported, _: Translator) -> tuple[str, str]:
    """A headline, and what to do next."""
    products = len(result.found) + len(result.made)
    counts = _("Posted clips: {clips} · Products: {products}", clips=result.uploaded, products=products)
    advice = [_("Sign-ins, watched folders and webhooks are not in the file, so set up here those you need.")]
    if result.queued:
        waiting = _(
            "Clips still in the queue: {count}. Those that go public are paused: "
            "quit Clipferry on the other computer, then resume them.",
            count=result.queued,
        )
        advice.append(waiting)
    return _("Brought in. {counts}", counts=counts), "\n".join(advice)
