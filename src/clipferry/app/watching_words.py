"""What the window and the command line both say of watches and matches."""

from clipferry.app.words import Words
from clipferry.domain.matching import Comparison, Evidence, Match
from clipferry.domain.text import translatable
from clipferry.domain.watching import Terms

_EVIDENCE = {
    Evidence.LINK: translatable("the link is in the description"),
    Evidence.NAME: translatable("the product's name is in the title"),
    Evidence.FILE_NAME: translatable("the title is the file's name"),
    Evidence.DURATION: translatable("the same length"),
    Evidence.NUMBER: translatable("the same number"),
    Evidence.ONLY_ONE: translatable("the product's only clip"),
}


def terms_in_words(terms: Terms, channel_title: str, _: Words) -> str:
    return _(
        "New clips go to {channel}, as: {privacy}. A product that says otherwise keeps its own choice.",
        channel=channel_title,
        privacy=_.visibility(terms.privacy),
    )


def left_alone(count: int, _: Words) -> str:
    return _.plural(
        "{count} clip was there already. The watch will not queue it.",
        "{count} clips were there already. The watch will not queue them.",
        count,
    )


def evidence_in_words(match: Match, _: Words) -> str:
    return " · ".join(_(_EVIDENCE[each]) for each in match.evidence)


def comparison_in_words(comparison: Comparison, _: Words) -> str:
    sure = sum(match.is_sure for match in comparison.matches)
    return _(
        "Sure matches: {sure} · Doubtful: {doubtful} · Videos read: {videos} · Quota units used: {units}",
        sure=sure,
        doubtful=len(comparison.matches) - sure,
        videos=comparison.videos,
        units=comparison.units,
    )


def marked(count: int, _: Words) -> str:
    return _.plural(
        "{count} clip is marked as already uploaded.", "{count} clips are marked as already uploaded.", count
    )
