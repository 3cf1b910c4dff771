"""No released name goes away. `tests/test_api.py` does the same for the Python API."""

from tests.releases.surface import RELEASED, answered, declared

NAMES = RELEASED.read_text("utf-8").splitlines()


def test_every_released_flag_setting_code_message_event_and_column_is_still_declared():
    assert {name for name in NAMES if not name.startswith("json ")} - set(declared()) == set()


def test_every_released_json_key_is_still_answered(world):
    assert {name for name in NAMES if name.startswith("json ")} - set(
        map(str.strip, answered(world))
    ) == set()
