from random import Random

from clipferry.domain.clips.product import Options
from clipferry.domain.planning.planned import Choices
from clipferry.domain.planning.retitle import new_titles, retitle
from clipferry.domain.planning.risks import PostedClip
from clipferry.domain.scheduling.schedule import gentle_spread
from clipferry.domain.text.template_library import Library
from tests.domain.test_plan import NOW, TWO, folder, planned

POSTED = [PostedClip("UC2", "other", "other", "Posted", "", None)]
MEDICAL = ("cures",)
PLAIN = ["{product_name} on {date}", "No. {link_number}.{video_number}", "One", "Two", "Three"]
TROUBLESOME = ["", "x" * 101, "{oops}", "a <b>", "one", "posted", "ร่ม", "It cures"]


def test_a_title_planned_alone_is_what_the_whole_plan_gives():
    chance, folders = Random(1), (folder(2), folder(2, name="ร่ม"))
    paths = [entry.clip.path for each in folders for entry in each.clips]

    def whole(choices):
        return planned(
            *folders,
            choices=choices,
            channels=TWO,
            posted=POSTED,
            library=Library(built_in_medical_words=MEDICAL),
        )

    before = Choices(
        for_all=Options(channel="UC1", privacy="public"), also_channels=["UC2"], schedule=gentle_spread()
    )
    clips, alone = whole(before), 0
    for _edit in range(80):
        titles = {
            path: chance.choice(PLAIN * 3 + TROUBLESOME)
            for path in chance.sample(paths, chance.randint(1, 2))
        }
        typed = before.for_clip | {path: Options(title=title) for path, title in titles.items()}
        after = before.model_copy(update={"for_clip": typed})
        quick = retitle(clips, new_titles(before, after), POSTED, MEDICAL, NOW)
        before, clips = after, whole(after)
        assert quick in (None, clips)
        alone += quick is not None
    assert 10 < alone < 70


def test_any_other_change_takes_a_whole_plan():
    path = folder().clips[0].clip.path
    titled = Choices(for_clip={path: Options(title="Mine")})
    assert new_titles(Choices(), titled) == {path: "Mine"}
    assert new_titles(titled, Choices()) is None
    assert new_titles(Choices(left_out=[path]), titled) is None
    assert new_titles(titled, Choices(for_clip={path: Options(title="Other", privacy="public")})) is None
