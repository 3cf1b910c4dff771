import pytest

from clipferry.domain.channel import Channel, channel_problem, find_channel

FANS, LAMPS = Channel(id="UC1", title="Fans"), Channel(id="UC2", title="Lamps")
MORE_FANS = Channel(id="UC3", title="Fans")


@pytest.mark.parametrize(
    ("connected", "wanted"), [([FANS], None), ([FANS, MORE_FANS], "UC1"), ([LAMPS, FANS], "Fans")]
)
def test_a_channel_is_found_by_id_by_title_or_as_the_only_one(connected, wanted):
    assert find_channel(connected, wanted) is FANS


@pytest.mark.parametrize(
    ("connected", "wanted", "code"),
    [
        ([], "Fans", "no_channel"),
        ([FANS], "Lamps", "unknown_channel"),
        ([FANS, LAMPS], None, "channel_not_chosen"),
        ([FANS, MORE_FANS], "Fans", "channel_not_chosen"),
    ],
)
def test_a_channel_is_never_guessed(connected, wanted, code):
    assert find_channel(connected, wanted) is None
    assert channel_problem(connected, wanted).code == code
