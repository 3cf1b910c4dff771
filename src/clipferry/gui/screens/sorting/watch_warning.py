"""Asks before clips go to a watched folder, from where they are uploaded unseen."""

from collections.abc import Callable, Sequence

from clipferry.domain.clips.product_form import KnownProduct
from clipferry.features.watching.model import WatchOptions, WatchView
from clipferry.features.watching.text import terms_in_words
from clipferry.gui.common.display_values import Action, Question
from clipferry.gui.common.session import Session
from clipferry.intake.folders import real_path


def watch_over(known: KnownProduct, watches: Sequence[WatchView]) -> WatchOptions | None:
    """It reads the disk."""
    covering = (watch for watch in watches if real_path(known.folder).is_relative_to(real_path(watch.folder)))
    return next((watch.terms for watch in covering), None)


def watch_question(
    known: KnownProduct, terms: WatchOptions, session: Session, agreed: Callable[[], object]
) -> Question:
    _ = session.words
    lines = [
        _(
            "The folder of {product} is watched, so new clips are uploaded by themselves, with no preview.",
            product=known.name,
        ),
        terms_in_words(terms, session.channel_title(terms.channel), _),
    ]
    if known.product and (own := known.product.options.privacy) and own != terms.privacy:
        lines.append(_("This product's own choice is: {privacy}.", privacy=_.visibility(own)))
    return Question(_("Copy it to a watched folder?"), "\n".join(lines), Action(_("Copy and upload"), agreed))
