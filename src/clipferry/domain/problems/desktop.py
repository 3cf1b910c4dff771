"""What the desktop can refuse."""

from clipferry.domain.problems import error

LOGIN_NOT_SET = error(
    "login_not_set",
    "This computer did not let Clipferry change whether it starts at login ({error}).",
    "Change it in the computer's own list of startup apps.",
)
