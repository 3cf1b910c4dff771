"""What to say about the keys of a config file that mean nothing to Clipferry.

Most get a warning. One that may have been meant to say who sees a clip, or when, stops the folder.
"""

import difflib
from collections.abc import Mapping

from clipferry.domain.problems import Level, Problem, Refusal, configs
from clipferry.intake.section import Section
from clipferry.intake.values.text import squashed

MAX_UNKNOWN_KEYS = 500
_LIKENESS = 0.75
_LIKENESS_ELSEWHERE = 0.85
"""A key must be closer to one of another section, or "stars" would be taken for a misplaced "start"."""
_NOTES = ("_", "$", "//", "#", "comment", "note", "หมายเหตุ")

_VITAL_HOMES = {
    "youtube.privacy": "privacy privacy_status visibility public private unlisted ความเป็นส่วนตัว",
    "youtube.channel": "channel channel_id",
    "youtube.made_for_kids": "made_for_kids self_declared_made_for_kids for_kids",
    "youtube.enabled": "enabled disabled",
    "schedule.start": "start start_datetime publish_at publish_date publish_time scheduled_at",
    "schedule.every_hours": "every_hours interval_hours",
    "schedule.slots": "slots schedule_times",
    "schedule.timezone": "timezone",
    "schedule": "schedule",
    "videos.NAME.skip": "skip",
}
_VITAL = {squashed(key): home for home, keys in _VITAL_HOMES.items() for key in keys.split()}
_VITAL_GROUPS = ("youtube", "videos", "platforms", "uploadconfig", "props")
_OTHER_HOMES = {
    "prod_detail": "prod_code prod_name price discount discount_ends prod_short_descr prod_long_descr"
    " prod_tags short_name",
    "youtube": "title description tags category_id playlist template language first_comment",
    "": "aff_links discount_code",
}
_ELSEWHERE = {
    squashed(key): f"{home}.{key}".lstrip(".") for home, keys in _OTHER_HOMES.items() for key in keys.split()
}


def review(root: Section) -> list[Problem]:
    """Returns the warnings, or raises `Refusal`. A key that many entries repeat is named once."""
    warnings: dict[tuple[str, int], Problem] = {}
    for section, key in root.unasked():
        seen_as = key, len(section.asked)
        if key.strip().casefold().startswith(_NOTES) or seen_as in warnings:
            continue
        if len(warnings) == MAX_UNKNOWN_KEYS:
            raise Refusal(configs.CONFIG_TOO_MANY_KEYS(file=root.file, limit=MAX_UNKNOWN_KEYS))
        problem = warnings[seen_as] = _problem(section, key)
        if problem.level is Level.ERROR:
            raise Refusal(problem)
    return list(warnings.values())


def _problem(section: Section, key: str) -> Problem:
    place = {"file": section.file, "key": section.path_of(key)}
    word = squashed(key)[:100]
    is_about_time = "everyhours" in section.asked or "mon" in section.asked
    # A key of this section that is spelt much the same is likelier than one of another section.
    here = _closest(word, section.asked, _LIKENESS)
    is_likelier = here and (here in _VITAL or word not in _VITAL)
    meant = here if is_likelier else _closest(word, _VITAL | _ELSEWHERE, _LIKENESS_ELSEWHERE)
    if meant is None:
        if is_about_time:
            return configs.SCHEDULE_KEY_UNKNOWN(**place, known=", ".join(list(section.asked.values())[:7]))
        return configs.KEY_UNKNOWN(**place)

    suggestion = section.asked[meant] if meant == here else (_VITAL | _ELSEWHERE)[meant]
    is_group = isinstance(section.members[key], dict | list)
    is_vital = is_about_time or meant in _VITAL or (is_group and meant in _VITAL_GROUPS)
    return (configs.VITAL_KEY_MISSPELT if is_vital else configs.KEY_MISSPELT)(**place, suggestion=suggestion)


def _closest(word: str, known: Mapping[str, str], likeness: float) -> str | None:
    return next(iter(difflib.get_close_matches(word, known, n=1, cutoff=likeness)), None)
