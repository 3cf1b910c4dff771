"""Every setting, in the words and the order of the screen."""

from dataclasses import dataclass
from zoneinfo import available_timezones

from clipferry.domain.settings import Settings
from clipferry.gui.common.display_values import Option
from clipferry.i18n.translator import Translator

_ZONES = tuple(Option(name, name) for name in sorted(available_timezones()))
"""Listing them reads hundreds of files, which is done with the import, off the GUI thread."""


@dataclass(frozen=True)
class SettingField:
    """Its control follows from it: a list where it has options, a number where it has bounds."""

    key: str
    label: str
    explanation: str
    options: tuple[Option, ...] = ()
    decimals: int = 0
    example: str = ""
    is_detail: bool = False
    """Folded away until asked for."""

    @property
    def explained(self) -> str:
        """With the range of a number."""
        if not self.bounds:
            return self.explanation
        lowest, highest = (f"{bound:,.2f}".removesuffix(".00") for bound in self.bounds)
        return f"{self.explanation} ({lowest}–{highest})"

    @property
    def bounds(self) -> tuple[float, float] | None:
        group, _, name = self.key.rpartition(".")
        info = type(getattr(Settings(), group, Settings())).model_fields.get(name)
        rules = info.metadata if info else ()
        found = {side: getattr(r, side) for r in rules for side in ("gt", "ge", "le") if hasattr(r, side)}
        if "le" not in found:
            return None
        return found["ge"] if "ge" in found else found["gt"] + 10**-self.decimals, found["le"]


def general(_: Translator) -> list[SettingField]:
    themes = (Option("system", _("As the computer")), Option("light", _("Light")), Option("dark", _("Dark")))
    levels = (
        Option("warning", _("Only problems")),
        Option("info", _("Normal")),
        Option("debug", _("Everything")),
    )
    languages = (Option("th", "ภาษาไทย"), Option("en", "English"))
    return [
        SettingField(
            "language",
            "ภาษา · Language",
            _("The language of this window. It does not change your clips."),
            languages,
        ),
        SettingField("theme", _("Colours"), _("Light or dark."), themes),
        SettingField("timezone", _("Time zone"), _("Times are shown and read in this zone."), _ZONES),
        SettingField(
            "log_level", _("Log"), _("How much is written to the log file. It never holds a sign-in."), levels
        ),
    ]


def desktop(_: Translator) -> list[SettingField]:
    return [
        SettingField(
            "desktop.close_to_tray",
            _("Keep uploading when the window is closed"),
            _("Clipferry stays as a small icon beside the clock. Quit it from that icon."),
        ),
        SettingField(
            "desktop.start_at_login",
            _("Start with the computer"),
            _("Opens Clipferry when you log in, so that waiting clips go on by themselves."),
        ),
        SettingField(
            "desktop.keep_awake",
            _("Keep the computer awake"),
            _("Only while clips are being sent. The screen may still turn off. Plug a laptop in."),
        ),
        SettingField(
            "desktop.notifications",
            _("Notifications"),
            _("Tells you when the uploads are done, and when a clip needs you."),
        ),
        SettingField(
            "desktop.autosave_seconds",
            _("Seconds between auto-saves"),
            _("Folders not started yet and unsaved typing come back after a crash or a restart."),
        ),
    ]


def pacing(_: Translator) -> list[SettingField]:
    presets = (Option("careful", _("Careful")), Option("quick", _("Quick")), Option("off", _("Off")))
    spreads = (Option("uniform", _("Evenly")), Option("normal", _("Mostly near the middle")))
    after = _("Seconds to wait after an upload ends.")
    between = _("Seconds between the starts of two uploads.")
    rest = _("Seconds that a break lasts.")
    details = (
        ("enabled", _("Leave gaps"), _("Turns the waits, breaks and hourly limit below on or off.")),
        ("wait_min_seconds", _("Shortest wait"), after),
        ("wait_max_seconds", _("Longest wait"), after),
        ("gap_min_seconds", _("Shortest gap"), between),
        ("gap_max_seconds", _("Longest gap"), between),
        ("break_every", _("Uploads between breaks"), _("0 means no breaks.")),
        ("break_min_seconds", _("Shortest break"), rest),
        ("break_max_seconds", _("Longest break"), rest),
        ("hourly_cap", _("Most uploads in an hour"), _("0 means no limit.")),
    )
    return [
        SettingField(
            "pacing.preset",
            _("Pacing"),
            _(
                "Gaps between uploads keep a channel from looking like spam. "
                "Careful sends up to 20 clips an hour, Quick up to 60, and Off leaves no gaps."
            ),
            presets,
        ),
        SettingField(
            "pacing.hours",
            _("Upload only during"),
            _("Such as 22:00-06:00 for the night. Leave it empty for all day."),
            example="22:00-06:00",
        ),
        SettingField(
            "pacing.shuffle",
            _("Mix the order"),
            _("Sends clips in a random order. Their numbers and publish times stay."),
        ),
        *(SettingField(f"pacing.{name}", label, text, is_detail=True) for name, label, text in details),
        SettingField(
            "pacing.distribution",
            _("How waits are drawn"),
            _("Each is random, between the shortest and the longest."),
            spreads,
            is_detail=True,
        ),
    ]


def connection(_: Translator) -> list[SettingField]:
    granted = _("What Google grants your project each day. Change it only if Google has raised it.")
    return [
        SettingField("workers", _("Uploads at once"), _("More is quicker on a fast connection.")),
        SettingField(
            "upload.limit_mbps",
            _("Speed limit (Mbps)"),
            _("For all uploads together, to leave room for others. 0 means no limit."),
            decimals=2,
        ),
        SettingField("quota.uploads_per_day", _("Daily quota: uploads"), granted),
        SettingField(
            "quota.units_per_day",
            _("Daily quota: units"),
            _("Thumbnails, playlists, captions and comments use these.") + " " + granted,
        ),
        SettingField(
            "upload.stall_seconds",
            _("Seconds before reconnecting"),
            _("A connection that moves nothing for this long is opened again."),
            decimals=2,
            is_detail=True,
        ),
        SettingField(
            "upload.chunked",
            _("Send in small pieces"),
            _("Slower, but helps in an office that cuts long uploads."),
            is_detail=True,
        ),
        SettingField(
            "retry.base_seconds",
            _("First wait after an error"),
            _("In seconds. It doubles with each further error."),
            decimals=2,
            is_detail=True,
        ),
        SettingField(
            "retry.max_attempts",
            _("Tries before giving up"),
            _("Counts only tries in a row that send nothing."),
            is_detail=True,
        ),
        SettingField(
            "team.lease_seconds",
            _("Seconds before another computer takes over"),
            _("In a team: if this computer is silent for this long, another goes on with its uploads."),
            is_detail=True,
        ),
    ]


def backups(_: Translator) -> list[SettingField]:
    return [
        SettingField(
            "backup.keep",
            _("Backups to keep"),
            _("The queue and its history are backed up every day. Your videos are not."),
        )
    ]


def updates(_: Translator) -> list[SettingField]:
    answers = (
        Option("ask", _("Ask me")),
        Option("daily", _("Check once a day")),
        Option("never", _("Only when I ask")),
    )
    text = _("It sends nothing about you, and installs nothing until you say so.")
    return [SettingField("updates.check", _("Look for new versions"), text, answers)]
