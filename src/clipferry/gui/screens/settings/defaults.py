"""The settings that decide what a new clip gets: on all channels, and on one."""

from collections.abc import Sequence

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.fields import CATEGORIES
from clipferry.domain.settings import channel_key
from clipferry.features.settings.model import AUTO_TAGS, AllSettings
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import Option
from clipferry.gui.screens.settings.fields import SettingField
from clipferry.gui.screens.templates.form import in_order
from clipferry.i18n.translator import Translator


def for_all_channels(_: Translator, known: AllSettings) -> list[SettingField]:
    ask = Option(None, _("Ask at the next Start"))
    channels = (Option(None, _("Not chosen")), *(Option(each.id, each.title) for each in known.channels))
    kids = (ask, Option(False, _("No")), Option(True, _("Yes")))
    templates = _templates(_, known)
    return [
        SettingField(
            "defaults.channel",
            _("Channel"),
            _("Where a clip goes when its product names no channel."),
            channels,
        ),
        SettingField("defaults.privacy", *_privacy(_), (ask, *drafts.privacies(_))),
        SettingField(
            "defaults.made_for_kids",
            _("Made for kids"),
            _("YouTube asks this for every clip. Yes turns its comments off."),
            kids,
        ),
        SettingField("defaults.category_id", *_category(_), drafts.choices("category_id", _)),
        SettingField("defaults.video_template", *_template(_, Kind.VIDEO), templates),
        SettingField("defaults.short_template", *_template(_, Kind.SHORT), templates),
        SettingField(
            AUTO_TAGS, _("Automatic tags"), _("Adds tags to the clips of products that mention a word.")
        ),
        SettingField(
            "defaults.first_comment",
            _("First comment"),
            _("Posted under each clip once it is published. Leave it empty for none."),
            example="{shopee_link}",
        ),
        SettingField(
            "thumbnail.auto",
            _("Make thumbnails"),
            _("Takes a frame from a video that has no picture of its own. Not for Shorts."),
        ),
        SettingField(
            "thumbnail.style",
            _("Thumbnail style"),
            _("Writes the product's name, price and discount on that frame."),
            drafts.styles(_),
        ),
        SettingField(
            "shopee.affiliate_id",
            _("Shopee affiliate id"),
            _("Open one of your own affiliate links on a computer, and paste the address that it leads to."),
            example="15300000000",
        ),
        SettingField(
            "shopee.tracked_links",
            _("Tracked links"),
            _("New clips get a tracked link in place of the short one. Test one first, under Products."),
        ),
    ]


def for_channel(_: Translator, known: AllSettings, channel_id: str) -> list[SettingField]:
    general, templates = known.settings.defaults, _templates(_, known)

    def field(name: str, words: tuple[str, str], usual: str, options: Sequence[Option]) -> SettingField:
        as_usual = Option(None, _("As usual: {value}", value=usual))
        return SettingField(channel_key(channel_id, name), *words, (as_usual, *options))

    privacy = _.visibility(general.privacy) if general.privacy else _("Not chosen")
    category = _(CATEGORIES[general.category_id].label)
    return [
        field("privacy", _privacy(_), privacy, drafts.privacies(_)),
        field("category_id", _category(_), category, drafts.choices("category_id", _)),
        *(
            field(f"{kind.value}_template", _template(_, kind), known.library.default(kind).label, templates)
            for kind in (Kind.VIDEO, Kind.SHORT)
        ),
        SettingField(
            channel_key(channel_id, "affiliate_id"),
            _("Shopee affiliate id"),
            _("Leave it empty to use the one under New clips."),
            example="15300000000",
        ),
    ]


def _privacy(_: Translator) -> tuple[str, str]:
    return _("Privacy"), _("Who may see a clip when its product does not say. Publish times need Public.")


def _category(_: Translator) -> tuple[str, str]:
    return drafts.label("category_id", _), _("For a clip whose product names none.")


def _template(_: Translator, kind: Kind) -> tuple[str, str]:
    label = _("Template for Shorts") if kind is Kind.SHORT else _("Template for videos")
    return label, _("Writes the title and description when the product names no template.")


def _templates(_: Translator, known: AllSettings) -> tuple[Option, ...]:
    return tuple(Option(each.name, each.label) for each in in_order(known.library, _))
