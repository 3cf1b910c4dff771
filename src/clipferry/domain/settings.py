"""Every setting, with its default and safe range. A key is its dotted path, such as `upload.limit_mbps`."""

import difflib
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args, get_origin
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo

from clipferry.domain.clips.fields import CATEGORIES
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.thumbnail import ThumbnailStyle
from clipferry.domain.problems import Problem, Refusal, data
from clipferry.domain.text.links import read_affiliate_id
from clipferry.domain.value import Value

MAX_WORKERS = 10
PRESET_KEY = "pacing.preset"
_CHANNELS = "channels."
_MISSPELLING_LIKENESS = 0.8


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, OSError) as unknown:
        raise ValueError(name) from unknown
    return name


def _known_category(category_id: str) -> str:
    if category_id not in CATEGORIES:
        raise ValueError(category_id)
    return category_id


_Seconds = Annotated[float, Field(ge=0, le=3600)]
_HOURS = r"^$|^([01]\d|2[0-3]):[0-5]\d-([01]\d|2[0-3]):[0-5]\d$"


def _affiliate_id(typed: str) -> str:
    if (found := read_affiliate_id(typed)) is None:
        raise ValueError("not an affiliate id")
    return found


class _Group(Value):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


class Defaults(_Group):
    """What holds for a clip when nothing else says. None means that the user has not chosen yet."""

    channel: str | None = None
    privacy: Privacy | None = None
    made_for_kids: bool | None = None
    category_id: Annotated[str, AfterValidator(_known_category)] = "22"
    first_comment: str = ""


class ChannelDefaults(_Group):
    """What holds on one channel in place of `Defaults`. None leaves it to those."""

    id: str
    privacy: Privacy | None = None
    category_id: Annotated[str, AfterValidator(_known_category)] | None = None

    def flat(self) -> dict[str, Any]:
        values = self.model_dump(mode="json", exclude={"id"})
        return {channel_key(self.id, name): value for name, value in values.items()}


def channel_key(channel: str, name: str) -> str:
    return f"{_CHANNELS}{channel}.{name}"


def split_key(key: str) -> tuple[str, str]:
    """The channel that a key is about, if any, and its last part."""
    group, _, name = key.rpartition(".")
    return group.removeprefix(_CHANNELS) if group.startswith(_CHANNELS) else "", name


def value_of(key: str, values: Mapping[str, Any]) -> Any:
    if key not in values:
        closest = difflib.get_close_matches(key, values, n=1, cutoff=0)[0]
        raise Refusal(data.UNKNOWN_SETTING(key=key, suggestion=closest))
    return values[key]


class PacingSettings(_Group):
    enabled: bool = True
    wait_min_seconds: _Seconds = 30
    wait_max_seconds: _Seconds = 120
    gap_min_seconds: _Seconds = 10
    gap_max_seconds: _Seconds = 30
    distribution: Literal["uniform", "normal"] = "uniform"
    break_every: int = Field(15, ge=0, le=1000)
    break_min_seconds: _Seconds = 300
    break_max_seconds: _Seconds = 600
    hourly_cap: int = Field(20, ge=0, le=1000)
    shuffle: bool = False
    hours: str = Field("", pattern=_HOURS)

    @property
    def preset(self) -> str:
        matches = (name for name, values in PRESETS.items() if self == self.model_copy(update=values))
        return next(matches, "custom")


_PACE = ("wait_min_seconds", "wait_max_seconds", "gap_min_seconds", "gap_max_seconds", "break_every")
PRESETS: dict[str, dict[str, Any]] = {
    "careful": {"enabled": True, **dict(zip(_PACE, (30, 120, 10, 30, 15), strict=True)), "hourly_cap": 20},
    "quick": {"enabled": True, **dict(zip(_PACE, (5, 15, 2, 5, 0), strict=True)), "hourly_cap": 60},
    "off": {"enabled": False},
}


class UploadSettings(_Group):
    limit_mbps: float = Field(0, ge=0, le=100_000)
    stall_seconds: float = Field(60, gt=0, le=3600)
    chunked: bool = False


class RetrySettings(_Group):
    base_seconds: float = Field(2, ge=0, le=600)
    max_attempts: int = Field(15, ge=1, le=1000)


class QuotaSettings(_Group):
    uploads_per_day: int = Field(100, ge=1, le=10**9)
    units_per_day: int = Field(10_000, ge=1, le=10**9)


class ThumbnailSettings(_Group):
    auto: bool = True
    style: ThumbnailStyle = ThumbnailStyle.PLAIN


class ShopeeSettings(_Group):
    affiliate_id: Annotated[str, AfterValidator(_affiliate_id)] = ""
    tracked_links: bool = False


class BackupSettings(_Group):
    keep: int = Field(7, ge=1, le=100)


class DesktopSettings(_Group):
    close_to_tray: bool = True
    start_at_login: bool = False
    keep_awake: bool = True
    notifications: bool = True
    autosave_seconds: int = Field(30, ge=5, le=600)


class TeamSettings(_Group):
    lease_seconds: float = Field(45, ge=1, le=3600)


class UpdateSettings(_Group):
    check: Literal["ask", "daily", "never"] = "ask"


class Settings(_Group):
    language: Literal["th", "en"] = "en"
    theme: Literal["system", "light", "dark"] = "system"
    timezone: Annotated[str, AfterValidator(_known_zone)] = "Asia/Bangkok"
    workers: int = Field(3, ge=1, le=MAX_WORKERS)
    log_level: Literal["debug", "info", "warning"] = "info"
    # Constructed, since validating would build a validator for each group at every start.
    defaults: Defaults = Defaults.model_construct()
    pacing: PacingSettings = PacingSettings.model_construct()
    upload: UploadSettings = UploadSettings.model_construct()
    retry: RetrySettings = RetrySettings.model_construct()
    quota: QuotaSettings = QuotaSettings.model_construct()
    thumbnail: ThumbnailSettings = ThumbnailSettings.model_construct()
    shopee: ShopeeSettings = ShopeeSettings.model_construct()
    backup: BackupSettings = BackupSettings.model_construct()
    desktop: DesktopSettings = DesktopSettings.model_construct()
    updates: UpdateSettings = UpdateSettings.model_construct()
    team: TeamSettings = TeamSettings.model_construct()
    channels: tuple[ChannelDefaults, ...] = ()
    damage: Problem | None = Field(None, exclude=True)
    """Why these may not be what the user chose. While it is set, nothing is planned or sent."""

    def require_intact(self) -> None:
        if self.damage:
            raise Refusal(self.damage)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def of_channel(self, channel_id: str) -> ChannelDefaults:
        return next((own for own in self.channels if own.id == channel_id), ChannelDefaults(id=channel_id))

    def defaults_for(self, channel_id: str | None) -> Defaults:
        """The channel's own, and the general ones where it has none."""
        own = self.of_channel(channel_id or "").model_dump(exclude={"id"}, exclude_none=True)
        return self.defaults.model_copy(update=own)

    def flat(self) -> dict[str, Any]:
        """Every key with its value as JSON has it."""
        keys: dict[str, Any] = {}
        for name, value in self.model_dump(mode="json", exclude={"channels"}).items():
            keys |= {f"{name}.{k}": v for k, v in value.items()} if isinstance(value, dict) else {name: value}
        for own in self.channels:
            keys |= own.flat()
        whole = {key: int(v) for key, v in keys.items() if isinstance(v, float) and v.is_integer()}
        return keys | whole | {PRESET_KEY: self.pacing.preset}

    def get(self, key: str) -> Any:
        channel_id = split_key(key)[0]
        return value_of(key, self.of_channel(channel_id).flat() if channel_id else self.flat())

    def changed(self, key: str, value: Any) -> Self:
        """Returns these settings with one key changed. The value may be text, as typed."""
        self.get(key)
        group, _, name = key.rpartition(".")
        channel_id = split_key(key)[0]
        part = self.of_channel(channel_id) if channel_id else getattr(self, group) if group else self
        fields = type(part).model_fields
        try:
            if key == PRESET_KEY:
                changes = PRESETS[value]
            else:
                changes = {name: None if value == "" and fields[name].default is None else value}
            part = part.model_validate(part.model_dump() | changes)
        except (ValidationError, KeyError, TypeError):
            allowed = ", ".join(PRESETS) if key == PRESET_KEY else _allowed(name, fields[name])
            raise Refusal(data.BAD_SETTING(key=key, value=str(value), allowed=allowed)) from None
        if channel_id:
            others = (own for own in self.channels if own.id != channel_id)
            return self.model_copy(update={"channels": (*others, part)})
        return self.model_copy(update={group: part} if group else dict(part))


def meant_key(unknown: str) -> str | None:
    """The setting that a key misspells, names without its group, or names the group of."""
    channel_id = split_key(unknown)[0]
    known = (ChannelDefaults(id=channel_id) if channel_id else Settings()).flat()

    def likeness(key: str) -> float:
        # Part by part, or a shared group would make any new key look like an old one.
        typed, parts = unknown.casefold().split("."), key.casefold().split(".")
        if len(typed) > len(parts) or typed == parts[:1]:
            return typed == parts[:1]
        pairs = zip(reversed(typed), reversed(parts), strict=False)
        return min(difflib.SequenceMatcher(None, *pair).ratio() for pair in pairs)

    closest = max(known, key=likeness)
    return closest if likeness(closest) >= _MISSPELLING_LIKENESS else None


_EXAMPLES = {
    "timezone": "Asia/Bangkok",
    "hours": "22:00-06:00",
    "affiliate_id": "15300000000",
    "privacy": ", ".join(Privacy),
    "style": ", ".join(ThumbnailStyle),
    "category_id": ", ".join(CATEGORIES),
}


def _allowed(name: str, field: FieldInfo) -> str:
    """What a setting takes, in a form that needs no translation."""
    if name in _EXAMPLES:
        return _EXAMPLES[name]
    if get_origin(field.annotation) is Literal:
        return ", ".join(get_args(field.annotation))
    bounds = [
        getattr(rule, side) for rule in field.metadata for side in ("gt", "ge", "le") if hasattr(rule, side)
    ]
    return "–".join(map(str, bounds)) or "true, false"
