from clipferry.practice.identity import CHANNELS
from tests.gui.desk import mends, press
from tests.support.elsewhere import uploaded_elsewhere
from tests.support.videos import make_product


def test_a_first_use_is_warned_above_start_and_led_to_matching(connected, server, monkeypatch, tmp_path):
    uploaded_elsewhere(server, monkeypatch, ("Fan review", "PT1S"))
    upload = connected.upload
    connected.add(make_product(tmp_path / "fan", "Fan"), clips=1)
    assert [note.text for note in upload.warnings] == ["The channel seems to have 1 of these clips already."]
    with connected.qtbot.waitSignal(upload.dialogs.match_asked):
        press(mends(upload.warnings), "Compare with the channel")


def test_a_second_channel_leaves_the_rows_on_the_first(connected, tmp_path):
    connected.add(make_product(tmp_path / "fan", "Fan"), clips=1)
    connected.sign_in(CHANNELS[1])
    connected.until(lambda: connected.session.settings.defaults.channel == CHANNELS[0].id)
    connected.until(lambda: [clip.channel_id for clip in connected.upload.preview.clips] == [CHANNELS[0].id])
