"""Saves and deletes templates, and changes the rules for text."""

from clipferry.domain.clips.clip import Kind
from clipferry.domain.planning.plan_text import unknown_template
from clipferry.domain.problems import Refusal
from clipferry.domain.text.links import read_affiliate_id
from clipferry.domain.text.template_library import (
    NUMBERED_SHORT,
    ChannelTemplate,
    Library,
    Template,
    name_key,
)
from clipferry.features.templates import commands
from clipferry.features.templates.problems import BAD_AFFILIATE_ID, TEMPLATE_BUILT_IN, TEMPLATE_NAME_TAKEN
from clipferry.features.templates.repository import Templates
from clipferry.features.templates.validation import fault_of, tidied
from clipferry.intake.section import excerpt
from clipferry.store.transaction import Transaction

SHORT_OFFER_ANSWERED_KEY = "short_offer_answered"
_DEFAULTS = {Kind.VIDEO: "video_template", Kind.SHORT: "short_template"}


def checked(template: Template, library: Library) -> Template:
    """As it will be kept. A changed built-in template is still called what it was."""
    template = tidied(template)
    if fault := fault_of(template):
        raise Refusal(fault)
    original = library.original(template.name)
    return template.model_copy(update={"caption": original.caption if original else ""})


def save(tx: Transaction, command: commands.SaveTemplate) -> commands.TemplateSaved:
    stored, old = tx.using(Templates), command.replaces
    library = stored.library()
    template = checked(command.template, library)
    is_renamed = old is None or name_key(old) != name_key(template.name)
    if is_renamed and library.find(template.name):
        raise Refusal(TEMPLATE_NAME_TAKEN(name=template.name))
    if old and is_renamed and library.is_own(old):
        stored.remove(old)
        _move_defaults(tx, old, template.name)
    stored.save(template)
    return commands.TemplateSaved(name=template.name)


def delete(tx: Transaction, command: commands.DeleteTemplate) -> None:
    stored = tx.using(Templates)
    library = stored.library()
    template = _existing(library, command.name)
    if not library.is_own(template.name):
        raise Refusal(TEMPLATE_BUILT_IN(name=template.label))
    stored.remove(template.name)
    if not library.original(template.name):
        _move_defaults(tx, template.name, None)


def set_default(tx: Transaction, command: commands.SetDefaultTemplate) -> None:
    library, kind, channel_id = tx.using(Templates).library(), command.kind, command.channel_id
    name = _existing(library, command.name).name if command.name else None
    if channel_id is None:
        _change_rules(tx, {_DEFAULTS[kind]: name or tx.using(Templates).initial_rules().default_for(kind)})
        return
    others = (
        own for own in library.rules.channel_templates if (own.channel_id, own.kind) != (channel_id, kind)
    )
    chosen = [ChannelTemplate(channel_id=channel_id, kind=kind, name=name)] if name else []
    _change_rules(tx, {"channel_templates": (*others, *chosen)})


def answer_short_offer(tx: Transaction, command: commands.AnswerShortOffer) -> None:
    tx.state.put(SHORT_OFFER_ANSWERED_KEY, True)
    if command.is_accepted:
        library = tx.using(Templates).library()
        numbered = library.in_language(
            _existing(library, NUMBERED_SHORT), library.default(Kind.SHORT).language
        )
        set_default(tx, commands.SetDefaultTemplate(kind=Kind.SHORT, name=numbered.name))


def set_tag_rules(tx: Transaction, command: commands.SetTagRules) -> None:
    _change_rules(tx, {"tag_rules": tuple(rule for rule in command.rules if rule.word.strip() and rule.tags)})


def set_medical_words(tx: Transaction, command: commands.SetMedicalWords) -> None:
    words = command.words and tuple(dict.fromkeys(filter(None, map(str.strip, command.words))))
    _change_rules(tx, {"medical_words": words})


def set_affiliate_id(tx: Transaction, command: commands.SetAffiliateId) -> None:
    if (affiliate_id := read_affiliate_id(command.affiliate_id)) is None:
        raise Refusal(BAD_AFFILIATE_ID(value=excerpt(command.affiliate_id)))
    tx.using(Templates).set_affiliate_id(command.channel_id, affiliate_id)


def _existing(library: Library, name: str) -> Template:
    if template := library.find(name):
        return template
    raise Refusal(unknown_template(name, library))


def _move_defaults(tx: Transaction, old: str, new: str | None) -> None:
    """None for a template that is gone."""
    rules, initial = tx.using(Templates).rules(), tx.using(Templates).initial_rules()
    moved = {
        key: new or initial.default_for(kind)
        for kind, key in _DEFAULTS.items()
        if name_key(rules.default_for(kind)) == name_key(old)
    }
    of_channels = tuple(
        own.model_copy(update={"name": new}) if name_key(own.name) == name_key(old) else own
        for own in rules.channel_templates
        if new or name_key(own.name) != name_key(old)
    )
    _change_rules(tx, {**moved, "channel_templates": of_channels})


def _change_rules(tx: Transaction, changes: dict[str, object]) -> None:
    stored = tx.using(Templates)
    stored.save_rules(stored.rules().model_copy(update=changes))
