"""Keeps templates, tag rules and affiliate ids."""

from functools import partial

from clipferry.domain.clips.product import Product
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.text.template_library import Library, Template
from clipferry.features.services import Service, Services
from clipferry.features.templates import commands, handlers
from clipferry.features.templates.commands import SetAffiliateId, SetDefaultTemplate, SetTagRules
from clipferry.features.templates.import_export import export_templates, import_templates
from clipferry.features.templates.preview import try_template
from clipferry.features.templates.repository import Templates

__all__ = ["SetAffiliateId", "SetDefaultTemplate", "SetTagRules", "Templates", "TemplatesService"]


class TemplatesService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        stored, slow = services.router.in_transaction, services.router.on_own_thread
        stored(commands.SaveTemplate, handlers.save)
        stored(commands.DeleteTemplate, handlers.delete)
        stored(commands.SetDefaultTemplate, handlers.set_default)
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

    def affiliate_ids(self) -> dict[str, str]:
        """By channel, for those that have one of their own."""
        with self._database.read() as tx:
            return tx.using(Templates).affiliate_ids()

    def affiliate_id(self, channel_id: str | None) -> str:
        """The channel's own, else the one in the settings."""
        return self.affiliate_ids().get(channel_id or "") or self._context.settings().shopee.affiliate_id

    def try_on(self, template: Template, product: Product) -> list[PlannedClip]:
        with self._database.read() as tx:
            return try_template(tx, template, product, self._context.settings())
