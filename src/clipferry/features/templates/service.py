"""Keeps templates, tag rules and affiliate ids."""

from functools import partial
from pathlib import Path

from clipferry.domain.clips.clip import Clip, Kind
from clipferry.domain.clips.product import FolderClip, Options, Product, ProductFolder
from clipferry.domain.planning.plan import PlanContext, plan
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.text.template_library import NEW_INSTALL_RULES, Library, Template
from clipferry.features.services import Service, Services
from clipferry.features.templates import commands, handlers
from clipferry.features.templates.commands import SetAffiliateId, SetDefaultTemplate, SetTagRules
from clipferry.features.templates.import_export import export_templates, import_templates
from clipferry.features.templates.repository import Templates
from clipferry.store.repositories.link_numbers import LinkNumbers

__all__ = ["SetAffiliateId", "SetDefaultTemplate", "SetTagRules", "Templates", "TemplatesService"]


_MOST_TRIED_CLIPS = 5


class TemplatesService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        stored, slow = services.router.in_transaction, services.router.on_own_thread
        stored(commands.SaveTemplate, handlers.save)
        stored(commands.DeleteTemplate, handlers.delete)
        stored(commands.SetDefaultTemplate, handlers.set_default)
        stored(commands.AnswerShortOffer, handlers.answer_short_offer)
        stored(commands.SetTagRules, handlers.set_tag_rules)
        stored(commands.SetMedicalWords, handlers.set_medical_words)
        stored(commands.SetAffiliateId, handlers.set_affiliate_id)
        slow(commands.ImportTemplates, partial(import_templates, self._database))
        slow(commands.ExportTemplates, partial(export_templates, self._database))

    def library(self) -> Library:
        with self._database.read() as tx:
            return tx.using(Templates).library()

    def all(self) -> list[Template]:
        return self.library().all()

    def offers_numbered_shorts(self) -> bool:
        """To a seller from before that default, whose Shorts give no number, until they answer."""
        with self._database.read() as tx:
            stored = tx.using(Templates)
            return not (
                tx.state.get(handlers.SHORT_OFFER_ANSWERED_KEY)
                or stored.initial_rules() is NEW_INSTALL_RULES
                or stored.library().default(Kind.SHORT).gives_link_number
            )

    def affiliate_ids(self) -> dict[str, str]:
        """By channel, for those that have one of their own."""
        with self._database.read() as tx:
            return tx.using(Templates).affiliate_ids()

    def affiliate_id(self, channel_id: str | None) -> str:
        """The channel's own, else the one in the settings."""
        return self.affiliate_ids().get(channel_id or "") or self._context.settings().shopee.affiliate_id

    def try_on(self, template: Template, product: Product) -> list[PlannedClip]:
        """Plans, as a real import would, one imagined clip for each of the first titles. It stores nothing.

        The product's own text options are set aside.
        """
        with self._database.read() as tx:
            stored, link_numbers = tx.using(Templates).library(), tx.using(LinkNumbers).all([product.key])
        tried = template.model_copy(update={"name": "trial", "titles": template.titles or ("",)})
        library = Library((), [tried], stored.rules, stored.medical_words)
        options = Options(template=tried.name, tags=product.options.tags, first_comment="")
        numbers = range(min(len(tried.titles), _MOST_TRIED_CLIPS))
        folder = ProductFolder(
            path=Path(),
            config_path=Path(),
            product=product.model_copy(update={"options": options, "schedule": None}),
            clips=tuple(FolderClip(clip=Clip(path=Path(str(n)), fingerprint=f"{n:032}")) for n in numbers),
        )
        known = PlanContext(library=library, link_numbers=link_numbers)
        return list(plan([folder], Choices(), known, self._context.settings(), tx.now, needs_channel=False))
