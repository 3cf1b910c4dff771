"""How loudly a clip's problems are told: what stops it or costs money stands out."""

from collections.abc import Iterable

from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Problem, configs, files, plans, requeue
from clipferry.gui.common.display_values import Badge, Tone
from clipferry.gui.common.session import tone_of
from clipferry.gui.screens.upload.listed_clip import ListedClip
from clipferry.i18n.translator import Translator

_HARMLESS = frozenset(
    kind.code
    for kind in (
        plans.ALREADY_UPLOADED,
        plans.ALREADY_QUEUED,
        plans.SAME_CONTENT,
        plans.BRACKETS_REPLACED,
        plans.DESCRIPTION_SHORTENED,
        plans.IS_A_SHORT,
        plans.NO_COMMENTS,
        plans.TIME_MOVED,
        requeue.ALREADY_SENT_AGAIN,
        files.PICTURES_UNUSED,
        files.CAPTIONS_UNUSED,
        configs.KEY_UNKNOWN,
        configs.ENTRY_WITHOUT_FILE,
        configs.DATE_READ_DAY_FIRST,
    )
)
_LOUDEST_FIRST = (Tone.ERROR, Tone.WARNING, Tone.INFO)


def tone(problem: Problem) -> Tone:
    return Tone.INFO if problem.code in _HARMLESS else tone_of(problem)


def problems_of(listed: ListedClip) -> list[Problem]:
    """Each once, the loudest first. What is said about the whole import is not said again for every clip."""
    said_for_all = {plans.PUBLIC_FLOOD.code, plans.ON_TWO_CHANNELS.code if len(listed.copies) > 1 else ""}
    problems: list[Problem] = []
    for planned in listed.unsent or listed.copies:
        problems += [p for p in planned.problems if p.code not in said_for_all and p not in problems]
    return sorted(problems, key=lambda problem: _LOUDEST_FIRST.index(tone(problem)))


def earns_nothing(copies: Iterable[PlannedClip]) -> bool:
    return any(planned.will_upload and not planned.has_earning_link for planned in copies)


def status(listed: ListedClip, _: Translator) -> Badge | None:
    """A word or two for the clip's row. Its text is empty where there is only a note to read."""
    problems = problems_of(listed)
    if any(planned.is_refused for planned in listed.copies):
        return Badge(_("Needs fixing"), Tone.ERROR)
    if listed.is_posted:
        return Badge(_("Queued") if plans.ALREADY_QUEUED.among(problems) else _("Posted"))
    if listed.lead.is_repeat:
        return Badge(_("Duplicate file"))
    if earns_nothing(listed.copies):
        return Badge(_("Earns nothing"), Tone.ERROR)
    if problems and tone(problems[0]) is Tone.WARNING:
        is_title = problems[0].code == plans.REPEATED_TITLE.code
        return Badge(_("Same title") if is_title else _("Take a look"), Tone.WARNING)
    if listed.lead.metadata.made_for_kids:
        return Badge(_("For kids"))
    return Badge("") if problems else None
