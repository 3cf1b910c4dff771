"""What can be wrong with the text, link, channel or time that a clip would get."""

from clipferry.domain.problems import error, warning

UNKNOWN_VARIABLE = error(
    "unknown_variable", "The text uses {name}, which is not a variable.", "Did you mean {suggestion}?"
)
UNKNOWN_TEMPLATE = error("unknown_template", "There is no template called “{name}”.", "Use one of: {known}.")
TITLE_EMPTY = error("title_empty", "The title is empty.", "Give the clip a title.")
TITLE_TOO_LONG = error(
    "title_too_long", "The title has {length} characters, and YouTube allows {limit}.", "Shorten the title."
)
TITLE_SHORTENED = warning(
    "title_shortened",
    "The title was shortened to YouTube's {limit} characters.",
    "Check that it reads well, or write a shorter one.",
)
DESCRIPTION_TOO_LONG = error(
    "description_too_long",
    "The description has {length} bytes, and YouTube allows {limit}. A Thai letter is 3 bytes.",
    "Shorten the description.",
)
DESCRIPTION_SHORTENED = warning(
    "description_shortened",
    "The description was shortened to YouTube's {limit} bytes. The link is whole.",
    "Check that it reads well, or write a shorter one.",
)
COMMENT_TOO_LONG = error(
    "comment_too_long",
    "The first comment has {length} characters, and YouTube allows {limit}.",
    "Shorten the comment.",
)
COMMENT_SHORTENED = warning(
    "comment_shortened",
    "The first comment was shortened to YouTube's {limit} characters.",
    "Check that it reads well, or write a shorter one.",
)
NO_COMMENTS = warning(
    "no_comments",
    "A clip that is private or made for kids takes no comments, so it gets no first comment.",
    "Change that if you want the comment.",
)
BRACKETS_REPLACED = warning(
    "brackets_replaced",
    "YouTube does not allow < or > in text, so ‹ and › stand in their place.",
    "Check that it reads well.",
)
TAGS_DROPPED = warning(
    "tags_dropped",
    "YouTube would not keep these tags, so they are left out: {tags}.",
    "Keep all tags within 500 characters, and each between 2 and 100.",
)

NO_LINK = warning(
    "no_link",
    "This product has no affiliate link, so the clip earns nothing.",
    "Add your link to the product's config file, as “aff_links”.",
)
LINK_EARNS_NOTHING = warning(
    "link_earns_nothing",
    "{link} is not an affiliate link, so it earns no commission.",
    "Use a link from Shopee Affiliate, or enter your affiliate id in Settings.",
)
FOREIGN_LINK = warning(
    "foreign_link",
    "{link} pays affiliate {owner}, and your id is {own}.",
    "Replace it with a link from your own Shopee Affiliate account.",
)
LINK_LEFT_OUT = warning(
    "link_left_out", "The description does not hold the affiliate link.", "Put {link} near its top."
)

NO_CHANNEL = error(
    "no_channel",
    "No channel is connected yet.",
    "Connect one under Channels.",
)
CHANNEL_NOT_CHOSEN = error(
    "channel_not_chosen",
    "Several channels are connected, and none is chosen for this clip.",
    "Choose the channel for this import, or name it in the config file.",
)
UNKNOWN_CHANNEL = error(
    "unknown_channel", "The channel “{channel}” is not connected.", "Connect it, or choose another channel."
)
CHANNEL_NOT_VERIFIED = error(
    "channel_not_verified",
    "{file} is over 15 minutes long, which {channel} may not upload yet.",
    "Verify the channel at youtube.com/verify, then sign in to it again.",
)

NOT_A_SHORT = warning(
    "not_a_short",
    "{file} is marked as a Short, but YouTube will show it as a video.",
    "A Short is upright or square, and at most 3 minutes long.",
)
IS_A_SHORT = warning(
    "is_a_short",
    "{file} is marked as a video, but YouTube will show it as a Short.",
    "A video is wider than it is tall, or over 3 minutes long.",
)

SCHEDULE_UNUSED = warning(
    "schedule_unused",
    "This clip has a publish time, but it is not public, so it will not be published then.",
    "Set its privacy to public to publish it on schedule.",
)
TIME_MOVED = warning(
    "time_moved",
    "Its publish time, {missed_at}, has passed or is taken, so it gets the next free one: {publish_at}.",
    "Change the time if that does not suit.",
)
TIME_PASSED = error(
    "time_passed",
    "Its publish time, {publish_at}, has passed, so it is held back.",
    "Give it a new time, or remove the time.",
)

ALREADY_UPLOADED = warning(
    "already_uploaded", "{file} is on this channel already.", "It will not be posted again."
)
ALREADY_QUEUED = warning("already_queued", "{file} is in the queue already.", "It will be posted only once.")
SAME_CONTENT = warning("same_content", "{file} is the same video as {other}.", "It will be posted only once.")
SAME_FOOTAGE = warning(
    "same_footage",
    "{file} seems to be the same footage as “{other}”, saved again.",
    "Leave it out, unless you want it posted twice. To post it, add it on the Upload screen.",
)
SAME_FOOTAGE_HELD = error(
    "same_footage_held",
    "{file} seems to be the same footage as “{other}”, saved again, so it is not queued.",
    "To post it all the same, add only this file, with --again.",
)
NUMBER_TAKEN = error(
    "number_taken",
    "While {file} was on screen, its number went to another clip of the product.",
    "Add the folder again.",
)
LINK_NUMBER_TAKEN = error(
    "link_number_taken",
    "While {file} was on screen, its number on the page of links changed.",
    "Add the folder again.",
)

DISCOUNT_ENDED = warning(
    "discount_ended",
    "The discount is over by the time this clip is published ({ends_at}), so it and its code are left out.",
    "Publish the clip sooner, or give the product its new discount.",
)
REPEATED_TITLE = warning(
    "repeated_title",
    "Another clip on this channel has the same title, which YouTube may take for spam.",
    "Give it a title of its own, or use a template with several titles.",
)
REPEATED_DESCRIPTION = warning(
    "repeated_description",
    "Other clips on this channel have the same description, which YouTube may take for spam.",
    "Add a line about this clip, or use another template.",
)
ON_TWO_CHANNELS = warning(
    "on_two_channels",
    "{file} also goes to {channel}. YouTube may strike channels that post the same clip.",
    "Keep each clip to one channel.",
)
MEDICAL_CLAIM = warning(
    "medical_claim",
    "The text says “{words}”, which may count as a medical claim and get the clip removed.",
    "Reword it. The list of such words is under Templates.",
)
PUBLIC_FLOOD = warning(
    "public_flood",
    "More than {limit} clips would become public on this channel in one day, which can look like spam.",
    "Spread them over several days with a schedule.",
)
