"""What the window and the command line both say of watches and matches."""

from clipferry.domain.clips.matching import Evidence, Match, MatchResult
from clipferry.domain.text.translatable import translatable
from clipferry.features.watching.model import WatchOptions
from clipferry.i18n.translator import Translator

_EVIDENCE = {
    Evidence.LINK: translatable("the link is in the description"),
    Evidence.NAME: translatable("the product's name is in the title"),
    Evidence.FILE_NAME: translatable("the title is the file's name"),
    Evidence.DURATION: translatable("the same length"),
    Evidence.NUMBER: translatable("the same number"),
    Evidence.ONLY_ONE: translatable("the product's only clip"),
}


def terms_in_words(terms: WatchOptions, channel_title: str, _: Translator) -> str:
    return _(
        "New clips go to {channel}, as: {privacy}. A product that says otherwise keeps its own choice.",
        channel=channel_title,
        privacy=_.visibility(terms.privacy),
    )


def left_alone(count: int, _: Translator) -> str:
    return _.plural(
        "{count} clip was there already. The watch will not queue it.",
        "{count} clips were there already. The watch will not queue them.",
        count,
    )


def evidence_in_words(match: Match, _: Translator) -> str:
    return " · ".join(_(_EVIDENCE[each]) for each in match.evidence)


def comparison_in_words(comparison: MatchResult, _: Translator) -> str:
    sure = sum(match.is_sure for match in comparison.matches)
    return _(
        "Sure matches: {sure} · Doubtful: {doubtful} · Videos read: {videos} · Quota units used: {units}",
        sure=sure,
        doubtful=len(comparison.matches) - sure,
        videos=comparison.videos,
        units=comparison.units,
    )


def marked(count: int, _: Translator) -> str:
    return _.plural(
        "{count} clip is marked as already uploaded.", "{count} clips are marked as already uploaded.", count
    )
