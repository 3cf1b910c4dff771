"""What can be wrong with a video file, or the files beside it."""

from clipferry.domain.problems import error, warning

CLIP_UNREADABLE = error(
    "clip_unreadable",
    "{file} cannot be opened.",
    "Check that you may read it, and that no other program has locked it.",
)
CLIP_EMPTY = error("clip_empty", "{file} is an empty file.", "Copy or export the video again.")
CLIP_CUT_OFF = error(
    "clip_cut_off", "{file} is cut off: its end is missing.", "Copy or export the video again."
)
CLIP_NOT_VIDEO = error(
    "clip_not_video", "{file} is not a video, or it is damaged.", "Copy or export the video again."
)
CLIP_AUDIO_ONLY = error("clip_audio_only", "{file} has sound but no picture.", "Export it again as a video.")
CLIP_TOO_LARGE = error(
    "clip_too_large",
    "{file} is larger than YouTube's limit of {limit_bytes}.",
    "Export it at a lower quality, or split it.",
)
CLIP_TOO_LONG = error(
    "clip_too_long", "{file} is longer than YouTube's limit of {hours} hours.", "Split it into shorter clips."
)
CLIP_BEING_COPIED = error(
    "clip_being_copied", "{file} is still being copied.", "Add it again when the copy has finished."
)
VIDEO_TYPE_UNSUPPORTED = warning(
    "video_type_unsupported",
    "Left out: {files}. Clipferry cannot read this type of video.",
    "Export it as MP4. If it is still downloading, let it finish.",
)

NO_FRAME = warning("no_frame", "No picture could be taken from {file}.", "Check that the video plays.")
PICTURE_MISSING = warning(
    "picture_missing",
    "The thumbnail {file} is not in the product's folder, so it is left out.",
    "Put the picture there, or correct its name in the config file.",
)
PICTURE_UNUSABLE = warning(
    "picture_unusable",
    "{file} cannot be read as a picture, so it is not used as the thumbnail.",
    "Save it again as JPG, PNG or WEBP.",
)
PICTURE_TOO_LARGE = warning(
    "picture_too_large",
    "{file} is over {limit_bytes} or {megapixels} megapixels, so it is not used as the thumbnail.",
    "Save a smaller copy: 1280 by 720 is enough.",
)
PICTURE_TYPE_UNSUPPORTED = warning(
    "picture_type_unsupported",
    "Not used as a thumbnail, since Clipferry cannot read this type of picture: {files}.",
    "Save it as JPG, under its clip's name: 1.jpg for 1.mp4.",
)
PICTURES_UNUSED = warning(
    "pictures_unused",
    "In the folder, but not the thumbnail of any clip: {files}.",
    "To use one, make it the only picture with its clip's name: 1.jpg for 1.mp4.",
)
CAPTION_TYPE_UNSUPPORTED = warning(
    "caption_type_unsupported",
    "Not used as captions, since Clipferry cannot read this type of file: {files}.",
    "Save it as SRT, under its clip's name: 1.th.srt for 1.mp4.",
)
CAPTIONS_UNUSED = warning(
    "captions_unused",
    "In the folder, but not the captions of any clip: {files}.",
    "To use one, give it its clip's name: 1.th.srt for 1.mp4.",
)
CAPTION_FILE_UNUSABLE = warning(
    "caption_file_unusable",
    "{file} holds no timed captions that can be read, so it is left out.",
    "Export it again as SRT or VTT.",
)
CAPTION_FILE_TOO_LARGE = warning(
    "caption_file_too_large",
    "{file} is over the {limit_bytes} that captions may have, so it is left out.",
    "Check that it is the right file.",
)
CAPTION_LANGUAGE_UNKNOWN = warning(
    "caption_language_unknown",
    "The name of {file} gives no language that Clipferry knows, so it is left out.",
    "Name it like {example}.",
)
CAPTION_LANGUAGE_TAKEN = warning(
    "caption_language_taken",
    "{file} is left out, since {other} holds the captions in that language.",
    "Keep one caption file for each language.",
)
