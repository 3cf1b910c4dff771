"""What can be wrong with a request about the queue as a list."""

from clipferry.domain.problems import error, warning

NOT_CSV = error("queue_format", "The list cannot be saved as “{file}”.", "End the file's name with .csv.")
KEPT_IN_DOUBT = warning(
    "kept_in_doubt",
    "Clips that may be on the channel already were not deleted: {count}.",
    "Let them finish, or say whether they are there. Then delete them.",
)
CLIP_ON_ITS_WAY = error(
    "clip_on_its_way",
    "{file} may have reached YouTube as a clip of {product}, so it keeps that product for now.",
    "Let it finish, or say on the Queue screen whether it is there. Then try again.",
)
PUBLISHED_AS_OTHER = warning(
    "published_as_other_product",
    "{file} is on YouTube already as “{title}”, and still has the details and link of {product}.",
    "Correct its text from the Products screen, or edit or delete it on the Queue screen.",
)
OWN_TEXT_REPLACED = warning(
    "own_text_replaced",
    "What you wrote for {file} gave way to the new product's text: “{old}” is now “{new}”.",
    "To use your own title or description again, edit the clip on the Queue screen.",
)
TAKEN_OFF_QUEUE = warning(
    "taken_off_queue",
    "{file} was in the queue, and will not be uploaded.",
    "Once it has the right product, start it again from the Upload screen.",
)
