"""What can be wrong with a folder or its config file."""

from clipferry.domain.problems import error, warning

PATH_MISSING = error(
    "path_missing",
    "There is no file or folder at {path}.",
    "Check the spelling, and that its drive is connected.",
)
PATH_UNREADABLE = error(
    "path_unreadable",
    "{path} cannot be opened.",
    "Check that you may read it, and that no other program has locked it.",
)
PATH_NOT_VIDEO = error(
    "path_not_video",
    "{path} is neither a video nor a product folder.",
    "Choose a folder, or a video file such as MP4 or MOV.",
)
NAME_GARBLED = error(
    "name_garbled",
    "The name of {path} has garbled letters, as after unpacking an old ZIP file.",
    "Rename it, and add it again.",
)

NO_CONFIG = warning(
    "no_config",
    "{folder} has videos but no config.json, so it is not a product.",
    "Put a config.json with the product's name in it.",
)
CONFIG_MISNAMED = warning(
    "config_misnamed",
    "{folder} has no config.json, but it has {file}.",
    "Rename that file to config.json. Turn on “File name extensions” to see its whole name.",
)
CONFIG_NOT_A_PRODUCT = warning(
    "config_not_a_product",
    "{file} in {folder} describes no product.",
    "A product needs a config.json with its name, as “prod_name” inside “prod_detail”.",
)
PRODUCT_SWITCHED_OFF = warning(
    "product_switched_off",
    "{file} switches this product off for YouTube.",
    "To upload it, set “{key}” to true.",
)
NO_VIDEOS = warning(
    "no_videos",
    "{folder} is a product, but it has no videos.",
    "Put its clips, such as MP4 or MOV files, beside {file}.",
)
CLIPS_SKIPPED = warning(
    "clips_skipped", "{file} says to skip {clips}.", "To upload a clip, remove “skip” from its entry."
)

CONFIG_EMPTY = error(
    "config_empty",
    "{file} is empty.",
    "Write the product's details in it, or copy the file of another product and change it.",
)
CONFIG_TOO_LARGE = error(
    "config_too_large",
    "{file} is larger than {limit_bytes}, far more than a product needs.",
    "Check that it is the right file.",
)
CONFIG_TOO_DEEP = error(
    "config_too_deep",
    "{file} has brackets more than {limit} levels deep.",
    "Check that it is the right file.",
)
CONFIG_TOO_MANY_KEYS = error(
    "config_too_many_keys",
    "{file} has more than {limit} keys that Clipferry does not know.",
    "Check that it is the right file.",
)
CONFIG_NOT_PLAIN_TEXT = error(
    "config_not_plain_text",
    "{file} is not plain text.",
    "Save it as plain text in UTF-8. In TextEdit, choose Format, then Make Plain Text.",
)
CONFIG_DAMAGED_LETTERS = error(
    "config_damaged_letters",
    "{file} has damaged letters on line {line}.",
    "Type that line again, and save the file as UTF-8.",
)
CONFIG_SYNTAX = error(
    "config_syntax",
    "{file} cannot be understood at line {line}: {text}",
    "Look for a missing comma, quote or bracket there, or on the line before.",
)
CONFIG_CUT_SHORT = error(
    "config_cut_short",
    "{file} ends too early, at line {line}: {text}",
    "Add the missing text, quote or closing bracket, or copy the file again.",
)

NO_PRODUCT_NAME = error(
    "no_product_name", "{file} gives no product name.", "Write the name as “prod_name” inside “prod_detail”."
)
KEY_UNKNOWN = warning(
    "key_unknown",
    "{file} has “{key}”, which Clipferry does not know, so it is ignored.",
    "Check its spelling, or remove it.",
)
KEY_MISSPELT = warning(
    "key_misspelt",
    "{file} has “{key}”, which Clipferry does not know, so it is ignored.",
    "Did you mean “{suggestion}”?",
)
VITAL_KEY_MISSPELT = error(
    "vital_key_misspelt",
    "{file} has “{key}”, which Clipferry does not know. "
    "Ignoring it could change who sees the clips, or when.",
    "Did you mean “{suggestion}”?",
)
SCHEDULE_KEY_UNKNOWN = error(
    "schedule_key_unknown",
    "{file} has “{key}”, which Clipferry does not know. "
    "Ignoring it could change who sees the clips, or when.",
    "Remove it, or use one of these keys: {known}.",
)
KEY_REPEATED = error(
    "key_repeated",
    "{file} gives “{key}” twice, with different values.",
    "Keep the one that you mean, and remove the other.",
)
ENTRY_WITHOUT_FILE = warning(
    "entry_without_file",
    "{file} has an entry for “{name}”, but the folder has no such video.",
    "Make the name under “videos” the same as the file's, or remove the entry.",
)
SCHEDULE_WITHOUT_TIMES = error(
    "schedule_without_times",
    "In {file}, “{key}” is switched on but gives no time.",
    "Give it a “start” or “slots”, or set “enabled” to false.",
)
SCHEDULE_WITH_TWO_RULES = error(
    "schedule_with_two_rules",
    "In {file}, “{key}” gives both weekly slots and an interval.",
    "Keep either “slots” or “every_hours”.",
)

BAD_GROUP = error(
    "bad_group",
    "In {file}, “{key}” is “{value}”, which is not a group of keys.",
    "Write its keys and their values between curly brackets.",
)
BAD_TEXT = error(
    "bad_text",
    "In {file}, “{key}” is “{value}”, which is not text.",
    "Write the words between double quotes.",
)
BAD_BOOLEAN = error(
    "bad_boolean", "In {file}, “{key}” is “{value}”, which is not a yes or a no.", "Write true or false."
)
BAD_PRIVACY = error(
    "bad_privacy",
    "In {file}, “{key}” is “{value}”, which is not a privacy setting.",
    "Write public, unlisted or private.",
)
BAD_KIND = error(
    "bad_kind", "In {file}, “{key}” is “{value}”, which is not a kind of clip.", "Write video or short."
)
BAD_CHOICE = error(
    "bad_choice", "In {file}, “{key}” is “{value}”, which is not one of its choices.", "Use one of: {known}."
)
BAD_CATEGORY = error(
    "bad_category",
    "In {file}, “{key}” is “{value}”, which is not a category that YouTube offers.",
    "Write a category's name or number, such as 22 (People & Blogs) or 26 (Howto & Style).",
)
BAD_LANGUAGE = error(
    "bad_language",
    "In {file}, “{key}” is “{value}”, which is not a language.",
    "Write a language code, such as th or en.",
)
BAD_PLAYLIST = error(
    "bad_playlist",
    "In {file}, “{key}” is “{value}”, which is not a playlist.",
    "Write the playlist's id, or a name of at most 150 characters.",
)
BAD_LINK = error(
    "bad_link",
    "In {file}, “{key}” is “{value}”, which is not a link.",
    "Paste the whole link and nothing else, such as https://s.shopee.co.th/AbCd123.",
)
BAD_DATE = error(
    "bad_date",
    "In {file}, “{key}” is “{value}”, which is not a clear date and time.",
    "Write a day that exists, as in 2030-01-31 18:00.",
)
BAD_TIMES = error(
    "bad_times",
    "In {file}, “{key}” is “{value}”, which is not a list of times of day.",
    "Write each time as in 19:30.",
)
BAD_INTERVAL = error(
    "bad_interval",
    "In {file}, “{key}” is “{value}”, which is not an interval between a minute and a year.",
    "Write a number of hours, such as 24.",
)
BAD_ZONE = error(
    "bad_zone",
    "In {file}, “{key}” is “{value}”, which is not a time zone.",
    "Write a zone's name, such as Asia/Bangkok.",
)
DATE_READ_DAY_FIRST = warning(
    "date_read_day_first",
    "In {file}, “{key}” is “{value}”, which is read with the day before the month.",
    "Check the publish time. Written as in 2030-01-31, a date cannot be misread.",
)
BAD_PRICE = warning(
    "bad_price",
    "In {file}, “{key}” is “{value}”, which is not a clear price, so no price is shown.",
    "Write the price in baht, such as 199, 1,290.50 or 459-899.",
)
