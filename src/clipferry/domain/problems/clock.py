"""A clock that disagrees with YouTube's."""

from clipferry.domain.problems import warning

CLOCK_WRONG = warning(
    "clock_wrong",
    "This computer's clock is wrong: it said {computer_at} when YouTube's said {youtube_at}.",
    "Set the time zone and turn on automatic time in the computer's settings (in a team, on its server).",
)
CLOCK_PAUSED = warning(
    "clock_paused",
    "This clip would become public, and is paused because this computer's clock was wrong.",
    "Put the clock right, check the clip's dates and publish time, then press Resume.",
)
