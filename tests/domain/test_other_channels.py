from clipferry.domain.clips.product import Options, Playlist
from clipferry.domain.planning.planned import Choices
from clipferry.domain.text.templates import as_template
from tests.domain.test_plan import PLAIN_LINK, TWO, folder, planned


def test_a_typed_description_pays_each_channels_own_affiliate():
    product = folder(
        link=PLAIN_LINK, options=Options(channel="UC1", playlist=Playlist(name="Home", id="PL1"))
    )
    known = {"channels": TWO, "affiliate_ids": {"UC1": "111", "UC2": "222"}}
    (shown,) = planned(product, **known)
    typed = Options(description=as_template(f"Mine {shown.link}"))
    first, second = planned(
        product, choices=Choices(for_clip={shown.clip.path: typed}, also_channels=["two"]), **known
    )
    assert [each.metadata.description for each in (first, second)] == [
        f"Mine {first.link}",
        f"Mine {second.link}",
    ]
    assert ("affiliate_id=111" in first.link, "affiliate_id=222" in second.link) == (True, True)
    assert (second.has_earning_link, second.playlist) == (True, Playlist(name="Home"))
