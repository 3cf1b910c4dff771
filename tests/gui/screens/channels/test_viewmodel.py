from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.practice.identity import CHANNELS
from tests.gui.desk import press


def test_a_dropped_client_file_leads_to_a_channel(newcomer, server, tmp_path):
    newcomer.drop([newcomer.client_file(tmp_path)])
    newcomer.until(lambda: newcomer.channels.has_client)
    assert newcomer.screen is Screen.CHANNELS
    newcomer.sign_in()
    assert newcomer.links[0].startswith(server.url)
    assert [card.title for card in newcomer.channels.cards] == [CHANNELS[0].title]
    newcomer.until(lambda: newcomer.channels.key_place.startswith("Your sign-ins are encrypted"))


def test_a_wrong_client_file_is_explained(newcomer, tmp_path):
    (file := tmp_path / "client_secret.json").write_text("not JSON")
    newcomer.drop([file])
    newcomer.until(lambda: newcomer.message)
    assert newcomer.message.tone is Tone.ERROR
    assert "Desktop app" in newcomer.message.detail


def test_a_sign_in_can_be_cancelled(desk):
    desk.channels.sign_in()
    desk.until(lambda: desk.channels.sign_in_url)
    desk.channels.cancel_sign_in()
    desk.until(lambda: not desk.channels.is_signing_in)
    assert (desk.message.text, desk.message.tone) == ("The sign-in was not finished.", Tone.INFO)


def test_switching_then_disconnecting_leaves_no_default_behind(desk):
    desk.sign_in(CHANNELS[1])

    def second():
        return next(card for card in desk.channels.cards if card.title == CHANNELS[1].title)

    press(second().actions, "Use this channel")
    desk.until(lambda: second().state.text == "Connected. New clips go here.")
    press(second().actions, "Disconnect")
    assert len(desk.channels.cards) == 2
    desk.confirm()
    desk.until(lambda: len(desk.channels.cards) == 1 and desk.session.settings.defaults.channel is None)
