"""What can be wrong with a branding file."""

from clipferry.domain.problems import warning

UNREADABLE = warning(
    "branding_unreadable",
    "The branding file {path} cannot be read ({error}), so the usual look is used.",
    'Save it as UTF-8 text, with one key on each line and its value in straight quotes: name = "My Shop".',
)
UNKNOWN_KEY = warning(
    "branding_unknown_key",
    "The branding file {path} has the unknown key “{key}”, so the usual look is used.",
    "Use only name, logo, accent, side_bar, support_link and report_footer.",
)
BAD_TEXT = warning(
    "branding_bad_text",
    "“{key}” in the branding file {path} is not a short text, so the usual look is used.",
    "Write one line of at most {limit} characters, in quotes.",
)
BAD_COLOUR = warning(
    "branding_bad_colour",
    "“{key}” in the branding file {path} is not a colour, so the usual look is used.",
    'Write a colour code in quotes, such as "#2458d3".',
)
BAD_LINK = warning(
    "branding_bad_link",
    "“{key}” in the branding file {path} is not a link, so the usual look is used.",
    "Write a whole address that starts with https:// or mailto:, in quotes.",
)
BAD_LOGO = warning(
    "branding_bad_logo",
    "“{key}” in the branding file {path} is not a picture that can be shown, so the usual look is used.",
    "Put an SVG, PNG or JPEG file of at most {limit_bytes} beside the branding file, and give its name.",
)
