"""Plans a few new titles without planning the other clips again."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from clipferry.domain.clips.product import NOTHING_SAID
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.planning.risks import PostedClip
from clipferry.domain.text.phrases import Phrases, comparable

_MOST_TITLES = 200
"""For more, a whole plan is hardly slower, and lets the window draw meanwhile."""


def new_titles(before: Choices, after: Choices) -> dict[Path, str] | None:
    """None unless a few typed titles are all that differs."""
    if before.model_copy(update={"for_clip": after.for_clip}) != after:
        return None
    titles = {}
    for clip in before.for_clip.keys() | after.for_clip.keys():
        old, new = (vars(choices.for_clip.get(clip, NOTHING_SAID)) for choices in (before, after))
        if old != new:
            if new["title"] is None or old | {"title": new["title"]} != new:
                return None
            titles[clip] = new["title"]
    return titles if len(titles) <= _MOST_TITLES else None


def retitle(
    clips: Sequence[PlannedClip],
    titles: Mapping[Path, str],
    posted: Iterable[PostedClip],
    medical_words: Iterable[str],
    now: datetime,
) -> list[PlannedClip] | None:
    """What `plan` would give with these titles, or None where one may raise or end any clip's problem."""
    medical = Phrases(medical_words)
    in_use = Counter((each.channel_id, comparable(each.title)) for each in posted)
    in_use.update(_title_on_channel(planned) for planned in clips if planned.will_upload)
    retitled = list(clips)
    for position, old in enumerate(clips):
        if (title := titles.get(old.clip.path)) is None:
            continue
        recipe = old.recipe.model_copy(update={"title": title})
        metadata, problems = recipe.write(old.metadata, now)
        new = retitled[position] = old.model_copy(update={"recipe": recipe, "metadata": metadata})
        before, after = _title_on_channel(old), _title_on_channel(new)
        in_use[before] -= 1
        is_repeated = in_use[before] or in_use[after]
        in_use[after] += 1
        if (
            old.earlier
            or not old.will_upload
            or is_repeated
            or problems != old.recipe.write(old.metadata, now)[1]
            or medical.found_in(before[1]) != medical.found_in(after[1])
        ):
            return None
    return retitled


def _title_on_channel(planned: PlannedClip) -> tuple[str, str]:
    return planned.channel_id or "", comparable(planned.metadata.title)
