"""What can be wrong with a template, a file of them, or the rules for text."""

from clipferry.domain.problems import error, warning

TEMPLATE_UNNAMED = error(
    "template_unnamed", "A template needs a name of at most {limit} letters.", "Give it a short name."
)
TEMPLATE_UNTITLED = error("template_untitled", "“{name}” has no title.", "Write at least one title in it.")
TEMPLATE_TOO_LONG = error(
    "template_too_long",
    "“{name}” is too long: a template holds at most {titles} titles, and {limit} letters in all.",
    "Shorten it.",
)
TEMPLATE_NAME_TAKEN = error(
    "template_name_taken", "There is a template called “{name}” already.", "Choose another name."
)
TEMPLATE_VARIABLE = error(
    "template_variable", "“{name}” uses {variable}, which is not a variable.", "Did you mean {suggestion}?"
)
TEMPLATE_BUILT_IN = error(
    "template_built_in", "“{name}” is built in, so it cannot be deleted.", "Just leave it unused."
)
NO_DISCLOSURE = warning(
    "no_disclosure",
    "The description does not say that its links are affiliate links.",
    "Add {variable} to it, so that viewers know that you may earn a commission.",
)

NOT_TEMPLATES = error(
    "not_templates",
    "{file} holds no templates.",
    "Choose a file that was exported from the Templates screen.",
)
TEMPLATES_TOO_LARGE = error(
    "templates_too_large",
    "{file} is larger than {limit_bytes}, or holds more than {limit} templates.",
    "Check that it is the right file, or split it.",
)
TEMPLATE_INCOMPLETE = error(
    "template_incomplete",
    "In {file}, template {number} has no “{key}”.",
    "Give each template a “name” and “titles”.",
)
TEMPLATE_TWICE = error(
    "template_twice", "{file} has two different templates called “{name}”.", "Rename one of them."
)
EXPORT_FAILED = error(
    "templates_not_written",
    "The templates cannot be written to {file}.",
    "Choose a folder that exists and that you may write to.",
)

BAD_AFFILIATE_ID = error(
    "bad_affiliate_id",
    "“{value}” is not an affiliate id.",
    "Type only its digits, such as 15300000000.",
)
