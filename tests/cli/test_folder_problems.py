import pytest


@pytest.mark.parametrize("command", ["check", "add"])
def test_a_problem_of_the_folder_is_told_once(world, clipferry, command):
    folder = world.product(clips=3)
    (folder / "3.psd").write_bytes(b"8BPS")
    assert clipferry(command, folder).out.count("3.psd. Save it as JPG") == 1
