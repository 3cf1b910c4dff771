"""The seller's own templates and rules for text, and each channel's affiliate id."""

from sqlalchemy import delete, select

from clipferry.domain.text.template_library import NEW_INSTALL_RULES, Library, Template, TextRules, name_key
from clipferry.features.templates.tables import channel_affiliates, templates
from clipferry.store.files.built_in_templates import library_with
from clipferry.store.repositories.base import Repository
from clipferry.store.repositories.state import NUMBERED_SHORTS_KEY, State

_RULES_KEY = "text_rules"


class Templates(Repository):
    def library(self) -> Library:
        own = self._connection.scalars(select(templates.c.template).order_by(templates.c.name_key))
        return library_with(own.all(), self.rules())

    def save(self, template: Template) -> None:
        self._put(templates, name_key=name_key(template.name), template=template)

    def remove(self, name: str) -> None:
        self._connection.execute(delete(templates).filter_by(name_key=name_key(name)))

    def rules(self) -> TextRules:
        stored = State(self._connection, self._now).get(_RULES_KEY)
        return TextRules.model_validate(stored) if stored else self.initial_rules()

    def initial_rules(self) -> TextRules:
        """What holds until the seller chooses."""
        is_new = State(self._connection, self._now).get(NUMBERED_SHORTS_KEY)
        return NEW_INSTALL_RULES if is_new else TextRules()

    def save_rules(self, rules: TextRules) -> None:
        State(self._connection, self._now).put(_RULES_KEY, rules.model_dump(mode="json"))

    def affiliate_ids(self) -> dict[str, str]:
        """By channel, for those that have one of their own."""
        c = channel_affiliates.c
        own = select(c.channel_id, c.affiliate_id).where(c.affiliate_id != "")
        return dict(self._connection.execute(own).all())

    def set_affiliate_id(self, channel_id: str, affiliate_id: str) -> None:
        self._put(channel_affiliates, channel_id=channel_id, affiliate_id=affiliate_id)
