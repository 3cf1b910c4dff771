from datetime import timedelta
from random import Random

import pytest

from clipferry.domain.clips.product import Options
from clipferry.domain.planning import risks
from clipferry.domain.planning.editable_plan import EditablePlan
from clipferry.domain.planning.plan import PlanContext, Planner, plan
from clipferry.domain.planning.planned import Choices
from clipferry.domain.planning.risks import PostedClip
from clipferry.domain.scheduling.schedule import gentle_spread
from clipferry.domain.settings import Settings
from clipferry.domain.text.template_library import Library
from tests.domain.test_plan import NOW, TWO, folder

KNOWN = PlanContext(
    channels=TWO,
    posted=[PostedClip("UC2", "other", "other", "Posted", "", NOW)],
    library=Library(built_in_medical_words=("cures",)),
)
PLAIN = ["{product_name} on {date}", "No. {link_number}.{video_number}", "One", "Two", None]
TROUBLESOME = ["", "x" * 101, "{oops}", "a <b>", "one", "posted", "ร่ม", "It cures"]
EDITS = {
    "title": PLAIN * 3 + TROUBLESOME,
    "description": ["Same", "Other {shopee_link}", "It cures", None],
    "tags": [("fan",), ("cures",), None],
    "privacy": ["public", "unlisted", None],
    "made_for_kids": [True, None],
    "publish_at": [NOW + timedelta(days=2), None, None, None],
    "unscheduled": [True, None, None],
    "channel": ["UC2", None, None, None],
}
PUBLIC = Options(channel="UC1", privacy="public")


def editable(folders, choices):
    made = EditablePlan(Planner(choices, KNOWN, Settings(), NOW), folders)
    return made, list(made.each_clip())


@pytest.mark.parametrize("schedule", [None, gentle_spread()])
def test_an_edit_planned_alone_is_what_the_whole_plan_gives(schedule, monkeypatch):
    monkeypatch.setattr(risks, "PUBLIC_CLIPS_A_DAY", 3)
    monkeypatch.setattr(risks, "CLIPS_SHARING_A_DESCRIPTION", 2)
    chance, folders = Random(1), (folder(4), folder(2, name="ร่ม"))
    paths = [entry.clip.path for each in folders for entry in each.clips]
    choices = Choices(for_all=PUBLIC, also_channels=["UC2"], schedule=schedule, mix_products=True)
    (made, clips), alone, with_others = editable(folders, choices), 0, 0
    for _edit in range(200):
        edited, typed = chance.sample(paths, chance.randint(1, 2)), dict(choices.for_clip)
        for path in edited:
            field = chance.choice(list(EDITS))
            typed[path] = Options(**vars(typed.get(path, Options())) | {field: chance.choice(EDITS[field])})
        choices = choices.model_copy(update={"for_clip": typed})
        if (revised := made.revise(choices)) is None:
            made, clips = editable(folders, choices)
            continue
        new = {each.destination: each for copies in revised.values() for each in copies}
        clips = [new.get(each.destination, each) for each in clips]
        assert clips == list(plan(folders, choices, KNOWN, Settings(), NOW))
        alone, with_others = alone + 1, with_others + bool(revised.keys() - set(edited))
    assert alone > 100
    assert with_others > 10


def test_an_edit_plans_only_the_clips_whose_warning_it_ends():
    product = folder(40)
    first, *others = (entry.clip.path for entry in product.clips)
    made, _clips = editable([product], Choices(for_all=PUBLIC))
    revised = made.revise(Choices(for_all=PUBLIC, for_clip={first: Options(privacy="unlisted")}))
    assert revised.keys() == {first, others[risks.PUBLIC_CLIPS_A_DAY - 1]}


def test_a_change_to_the_whole_import_takes_a_whole_plan():
    product = folder(2)
    made, _clips = editable([product], Choices(for_all=PUBLIC))
    assert made.revise(Choices(for_all=PUBLIC, left_out=[product.clips[0].clip.path])) is None
