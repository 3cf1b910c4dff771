"""One set of keys for the Settings screen and `settings get|set`, wherever each value is kept.

Most are in the settings file. Templates, tag rules and a channel's affiliate id are in the database,
and so are a team's quota and pacing.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Self

from clipferry.bus.command import Command
from clipferry.data_dir import DataDir
from clipferry.domain.channel import Channel, find_channel
from clipferry.domain.clips.clip import Kind
from clipferry.domain.clock import system_clock
from clipferry.domain.problems import Refusal, data, plans
from clipferry.domain.queue.team_limits import limited
from clipferry.domain.settings import Settings, channel_key, split_key, value_of
from clipferry.domain.text.template_library import NEW_INSTALL_RULES, Library, TagRule
from clipferry.features.settings.commands import SetSettings
from clipferry.features.templates.service import SetAffiliateId, SetDefaultTemplate, SetTagRules, Templates
from clipferry.store.database import Database
from clipferry.store.files.built_in_templates import library_with
from clipferry.store.open_database import open_database

AUTO_TAGS = "auto_tags"
_TEMPLATES = {"video_template": Kind.VIDEO, "short_template": Kind.SHORT}
_AFFILIATE_ID = "affiliate_id"


@dataclass(frozen=True)
class AllSettings:
    settings: Settings
    library: Library = field(default_factory=Library)
    channels: Sequence[Channel] = ()
    affiliate_ids: Mapping[str, str] = field(default_factory=dict)
    team_limits: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, database: Database, settings: Settings) -> Self:
        with database.read() as tx:
            stored, limits = tx.using(Templates), tx.team.limits.all() if tx.team else {}
            return cls(settings, stored.library(), tx.accounts.all(), stored.affiliate_ids(), limits)

    @classmethod
    def found_in(cls, home: DataDir, settings: Settings) -> Self:
        """It makes no data folder."""
        if not home.has_data:
            return cls(settings, library_with(rules=NEW_INSTALL_RULES))

        with closing(open_database(home, system_clock)) as database:
            return cls.read(database, settings)

    def flat(self) -> dict[str, Any]:
        """Only the channels that are connected have keys."""
        rules, settings = self.library.rules, limited(self.settings, self.team_limits)
        values = {key: value for key, value in settings.flat().items() if not split_key(key)[0]}
        values |= {f"defaults.{name}": self.library.default(kind).name for name, kind in _TEMPLATES.items()}
        values[AUTO_TAGS] = "; ".join(f"{rule.word}: {', '.join(rule.tags)}" for rule in rules.tag_rules)
        for channel in self.channels:
            values |= self.settings.of_channel(channel.id).flat()
            for name, kind in _TEMPLATES.items():
                values[channel_key(channel.id, name)] = rules.own_default(kind, channel.id)
            values[channel_key(channel.id, _AFFILIATE_ID)] = self.affiliate_ids.get(channel.id, "")
        return values

    def get(self, key: str) -> Any:
        return value_of(self._by_id(key), self.flat())

    def change(self, key: str, value: Any) -> Command[None]:
        """The command that gives a key this value, which may be text, as typed."""
        self.get(key)
        key = self._by_id(key)
        channel_id, name = split_key(key)
        if name in _TEMPLATES:
            return SetDefaultTemplate(kind=_TEMPLATES[name], name=value or "", channel_id=channel_id or None)
        if key == AUTO_TAGS:
            return SetTagRules(rules=_tag_rules(value))
        if channel_id and name == _AFFILIATE_ID:
            return SetAffiliateId(channel_id=channel_id, affiliate_id=value)
        return SetSettings(values={key: value})

    def _by_id(self, key: str) -> str:
        """A key may name its channel by title, unless two have that title."""
        wanted, name = split_key(key)
        if not wanted:
            return key
        if not (channel := find_channel(self.channels, wanted)):
            raise Refusal(plans.UNKNOWN_CHANNEL(channel=wanted))
        return channel_key(channel.id, name)


def is_in_database(key: str) -> bool:
    """In a team these are everyone's, and only a manager changes them."""
    channel_id, name = split_key(key)
    return name in _TEMPLATES or key == AUTO_TAGS or (bool(channel_id) and name == _AFFILIATE_ID)


def _tag_rules(text: str) -> tuple[TagRule, ...]:
    rules = []
    for typed in filter(str.strip, re.split("[;\n]", text)):
        word, _, tags = typed.partition(":")
        rule = TagRule(word=word.strip(), tags=tuple(filter(None, map(str.strip, tags.split(",")))))
        if not (rule.word and rule.tags):
            example = "fan: cool, summer; lamp: light"
            raise Refusal(data.BAD_SETTING(key=AUTO_TAGS, value=typed.strip(), allowed=example))
        rules.append(rule)
    return tuple(rules)
