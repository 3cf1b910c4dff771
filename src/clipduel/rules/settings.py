"""Every figure of the rules. Times are seconds, and money is cents."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, ValidationInfo, field_validator

Seconds = Annotated[float, Field(gt=0, le=1e10)]
Count = Annotated[int, Field(ge=1, le=10**9)]
Weight = Annotated[float, Field(ge=0, le=1e6)]
MINUTE, HOUR, DAY = 60, 3600, 86400


class SettingsError(Exception):
    pass


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    session_seconds: Seconds = 30 * DAY
    idle_seconds: Seconds = 365 * DAY
    idle_warning_seconds: Seconds = 30 * DAY
    password_memory_kib: Annotated[int, Field(ge=32, le=2**22)] = 65536
    admin_link_seconds: Seconds = DAY
    email_link_seconds: Seconds = HOUR

    smtp_host: str = ""
    smtp_port: Annotated[int, Field(ge=1, le=65535)] = 587
    smtp_security: Literal["starttls", "tls", "none"] = "starttls"
    smtp_username: str = ""
    smtp_password: SecretStr = SecretStr("")
    smtp_sender: str = Field("", pattern=r"^(.+@.+)?$", validate_default=True)
    public_url: str = Field("", pattern=r"^(https?://[^/?#\s]+/?)?$", validate_default=True)

    offer_seconds: Seconds = DAY
    pending_duels: Count = 3
    pending_requests: Count = 10
    duels_an_hour: Count = 3
    clash_seconds: Seconds = 2 * HOUR
    schedule_ahead_seconds: Seconds = 365 * DAY
    reminder_seconds: Seconds = 15 * MINUTE
    removal_seconds: Seconds = HOUR
    duel_seconds: Seconds = 7200
    heartbeat_seconds: Seconds = 30
    silence_seconds: Seconds = 120
    grace_seconds: Seconds = 3 * MINUTE

    presence_seconds: Seconds = 15
    call_connect_seconds: Seconds = 10
    stun_urls: str = ""
    turn_urls: str = ""
    turn_secret: SecretStr = Field(SecretStr(""), validate_default=True)

    chunk_seconds: Seconds = 5
    chunk_quick_tries: Count = 3
    late_chunk_seconds: Seconds = 10 * MINUTE
    side_takes: Count = 100
    side_chunks: Count = 20_000
    side_bytes: Annotated[int, Field(ge=1, le=2**50)] = 4 * 2**30
    picture_height: Annotated[int, Field(ge=96, le=1080, multiple_of=2)] = 480
    video_bits_a_second: Count = 1_000_000
    recording_privacy: Literal["public", "unlisted", "private"] = "public"
    practice_channel: bool = False
    publish_hold_seconds: Annotated[float, Field(ge=0, le=1e10)] = HOUR
    publish_retry_seconds: Seconds = 5 * MINUTE

    most_stars: Count = 5
    rating_seconds: Seconds = DAY
    first_elo: Count = 1500
    elo_k: Count = 32
    currency: Annotated[str, Field(pattern="^[A-Z]{3}$")] = "USD"
    view_cents: Count = 1
    click_cents: Count = 10
    platform_percent: Annotated[int, Field(ge=0, le=100)] = 20
    notification_seconds: Seconds = 30 * DAY

    weight_language: Weight = 25
    weight_country: Weight = 20
    weight_recency: Weight = 15
    weight_follows: Weight = 15
    weight_views: Weight = 10
    weight_rating: Weight = 10
    weight_categories: Weight = 10
    weight_likes: Weight = 10
    weight_searches: Weight = 10
    weight_likeness: Weight = 10
    recency_half_life_seconds: Seconds = 3 * DAY

    name_length: Count = 50
    title_length: Count = 100
    message_length: Count = 500
    text_length: Count = 2000
    body_bytes: Count = 64 * 1024
    avatar_bytes: Count = 16 * 2**20
    chunk_bytes: Count = 8 * 2**20
    page_size: Count = 20

    sign_ups_an_hour: Count = 20
    sign_ins_a_minute: Count = 30
    password_tries_an_hour: Count = 10
    account_password_tries_an_hour: Count = 100
    reset_emails_an_hour: Count = 3
    actions_a_minute: Count = 60

    job_poll_seconds: Seconds = 1
    job_lease_seconds: Seconds = 30
    job_retry_seconds: Seconds = 30
    tidy_seconds: Seconds = HOUR

    @field_validator("smtp_sender", "public_url")
    @classmethod
    def _check_needed_for_email(cls, value: str, info: ValidationInfo) -> str:
        if info.data.get("smtp_host") and not value:
            raise ValueError("smtp_host needs it")
        return value

    @field_validator("stun_urls", "turn_urls")
    @classmethod
    def _check_ice_urls(cls, urls: str, info: ValidationInfo) -> str:
        scheme = str(info.field_name).removesuffix("_urls")
        pattern = rf"{scheme}s?:([\w.-]+|\[[\da-fA-F:]+\])(:\d{{1,5}})?"
        pattern += r"(\?transport=(udp|tcp))?" if scheme == "turn" else ""
        if not all(re.fullmatch(pattern, url) for url in urls.split()):
            raise ValueError(f"give addresses like {scheme}:HOST:PORT, with spaces between them")
        return urls.strip()

    @field_validator("turn_secret")
    @classmethod
    def _check_turn_secret(cls, secret: SecretStr, info: ValidationInfo) -> SecretStr:
        if info.data.get("turn_urls") and not secret.get_secret_value():
            raise ValueError("turn_urls needs it; give the TURN server's static-auth-secret")
        return secret


def load_settings(file: Path, environment: Mapping[str, str], **defaults: Any) -> Settings:
    """`CLIPDUEL_ELO_K` in the environment wins over `elo_k` in the TOML file."""
    try:
        given: dict[str, Any] = tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
    except (OSError, ValueError) as error:
        raise SettingsError(f"{file} cannot be read: {error}") from error
    variables = {name: f"CLIPDUEL_{name.upper()}" for name in Settings.model_fields}
    overrides = {
        name: environment[variable] for name, variable in variables.items() if variable in environment
    }
    try:
        return Settings(**defaults | given | overrides)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        where = variables[name] if name in overrides else f"{name} in {file}"
        raise SettingsError(f"{where}: {first['msg']}") from error
