"""The settings for quota and pacing that are the same for every computer of a team."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from clipferry.domain.settings import PRESET_KEY, PacingSettings, QuotaSettings, Settings

TEAM_LIMITS = frozenset(
    {PRESET_KEY}
    | {f"quota.{name}" for name in QuotaSettings.model_fields}
    # The hours suit one computer's line, and the order is chosen by whoever adds the clips.
    | {f"pacing.{name}" for name in PacingSettings.model_fields.keys() - {"hours", "shuffle"}}
)


def limits_of(settings: Settings) -> dict[str, Any]:
    return {key: value for key, value in settings.flat().items() if key in TEAM_LIMITS and key != PRESET_KEY}


def limited(settings: Settings, limits: Mapping[str, Any]) -> Settings:
    """With these limits in place of its own. A group in which one is not valid stays as it is."""
    groups = {}
    for group in ("quota", "pacing") if limits else ():
        own = getattr(settings, group)
        values = {name: limits.get(f"{group}.{name}", value) for name, value in own}
        with suppress(ValidationError):
            groups[group] = own.model_validate(values)
    return settings.model_copy(update=groups)
