import shutil
from contextlib import closing

import pytest

from clipferry.domain.problems import Refusal
from clipferry.store.open_database import membership_of
from tests.cli.test_damaged_files import DAMAGE
from tests.store.test_database import notices
from tests.support.world import SteppedWorld


def test_a_copied_folder_is_a_new_machine_and_a_renamed_one_is_not(stepped, tmp_path):
    stepped.queue(clips=2)
    stepped.close_app()
    machine = membership_of(stepped.home).machine()
    with closing(SteppedWorld(tmp_path / "copy", stepped.clock, stepped.server)) as copy:
        shutil.copytree(stepped.home.folder, copy.home.folder)
        copy.open()
        copy.finish()
        assert membership_of(copy.home).machine() != machine
        assert notices(copy) == ["team_folder_copied"]

    with closing(SteppedWorld(tmp_path, stepped.clock, stepped.server)) as renamed:
        renamed.home = type(stepped.home)(stepped.home.folder.rename(tmp_path / "renamed"))
        renamed.open()
        renamed.finish()
        renamed.assert_each_arrived_once()
        assert (membership_of(renamed.home).machine(), notices(renamed)) == (machine, [])


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_of_the_membership_is_rebuilt_or_named(stepped, damage):
    machine = membership_of(stepped.home).machine()
    for name in ("machine-id", "team.json"):
        file = stepped.home.folder / name
        file.write_bytes(DAMAGE[damage](file.read_bytes()))
        stepped.restart()
        assert [notice.values for notice in stepped.app.queries.notices()] == [{"file": str(file)}]
        assert membership_of(stepped.home).machine() == machine

    (login,) = stepped.home.vault.glob("team-*.bin")
    login.write_bytes(DAMAGE[damage](login.read_bytes()))
    with pytest.raises(Refusal, match="team_login_damaged"):
        stepped.restart()
