from clipferry.features.accounts.commands import SignOut
from tests.support.world import CHANNEL, OTHER_CHANNEL


def planned_channel(world):
    (shown,) = world.preview(world.product())
    return shown.channel_id


def test_the_first_channel_stays_the_default_when_a_second_is_connected(stepped):
    stepped.connect(CHANNEL)
    assert stepped.app.settings.defaults.channel is None
    stepped.connect(OTHER_CHANNEL)
    assert planned_channel(stepped) == CHANNEL


def test_the_channel_that_was_left_alone_stays_the_default(stepped):
    stepped.connect(OTHER_CHANNEL)
    stepped.do(SignOut(channel_id=CHANNEL))
    stepped.connect(CHANNEL)
    assert planned_channel(stepped) == OTHER_CHANNEL
