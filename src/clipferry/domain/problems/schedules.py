"""What can be wrong with a schedule."""

from clipferry.domain.problems import error, warning

TOO_CLOSE = warning(
    "time_too_close",
    "Its publish time is less than {minutes} minutes from another clip's on this channel, at {other_at}.",
    "Change the time if that does not suit.",
)
PAST_THE_PERIOD = warning(
    "time_past_the_period",
    "The period has no room left, so this clip comes after it: {publish_at}.",
    "Make the period or the hours longer, or the gap shorter.",
)
TOO_FAR = error(
    "time_too_far",
    "The schedule would publish this clip centuries from now.",
    "Choose a schedule that publishes more often.",
)

TWO_RULES = error(
    "schedule_rules_clash",
    "In {file}, “{key}” gives both “{one}” and “{other}”.",
    "Keep only one of them.",
)
KEY_NEEDS_ANOTHER = error(
    "schedule_key_needs_another",
    "In {file}, “{key}” works only together with {needed}.",
    "Add what is missing, or remove the key.",
)
BAD_PER_DAY = error(
    "bad_per_day",
    "In {file}, “{key}” is “{value}”, which is not a number of clips for one day.",
    "Write a whole number from 1 to 100.",
)
BAD_CLIP_COUNT = error(
    "bad_clip_count",
    "In {file}, “{key}” is “{value}”, which is not a number of clips.",
    "Write how many clips the period should hold, such as 30.",
)
BAD_HOURS = error(
    "bad_hours",
    "In {file}, “{key}” is “{value}”, which is not two times of one day.",
    "Write the earlier time first, such as 09:00-21:00.",
)
BAD_WEEKDAYS = error(
    "bad_weekdays",
    "In {file}, “{key}” is “{value}”, which is not a list of weekdays that leaves one free.",
    "Write up to six days, such as sat, sun.",
)
BAD_DATES = error(
    "bad_dates",
    "In {file}, “{key}” is “{value}”, which is not a list of days.",
    "Write days of each month, or a day and its month, such as 25, 11.11.",
)
BAD_RANDOM_MINUTES = error(
    "bad_random_minutes",
    "In {file}, “{key}” is “{value}”, which is not a number of minutes up to an hour.",
    "Write a whole number from 0 to 60.",
)
BAD_GAP = error(
    "bad_gap",
    "In {file}, “{key}” is “{value}”, which is not a number of minutes up to a week.",
    "Write a whole number of minutes, such as 120.",
)
ENDS_BEFORE_START = error(
    "schedule_ends_before_start",
    "In {file}, “{key}” is before the schedule's start.",
    "Write a later day.",
)

UNCLEAR_TIMES = error(
    "schedule_times_unclear", "“{text}” is not a list of times.", "Write times such as 12:00, 19:30."
)
UNCLEAR_DATES = error("schedule_dates_unclear", "“{text}” is not a list of days.", BAD_DATES.fix)
NO_TIMES = error(
    "schedule_empty", "This schedule has no time to give.", "Give it at least one day and one time."
)
HOURS_REVERSED = error(
    "schedule_hours_reversed", "The hours end before they begin.", "Put the earlier time first."
)
CHOSEN_TIME_PASSED = error(
    "schedule_in_the_past", "That time has passed already.", "Choose a time that is still to come."
)

MOVE_TO_THE_PAST = error(
    "move_to_the_past",
    "{publish_at} has passed, so no clip can move there.",
    "Choose a time that is still to come.",
)
MOVE_OF_A_PUBLIC_CLIP = error(
    "move_of_a_public_clip",
    "“{title}” is public already, so it cannot be moved.",
    "YouTube schedules only clips that were never public.",
)
