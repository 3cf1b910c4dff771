"""What the desktop can refuse, or do to uploads."""

from clipferry.domain.problems import error, warning

LOGIN_NOT_SET = error(
    "login_not_set",
    "This computer did not let Clipferry change whether it starts at login ({error}).",
    "Change it in the computer's own list of startup apps.",
)
ON_BATTERY = warning(
    "on_battery",
    "This computer is on battery, so uploads may stop soon after the screen goes off.",
    "Plug it in, and leave the lid open.",
)
