from pathlib import PurePosixPath, PureWindowsPath

import pytest

from clipferry.domain.clips.drives import for_here, for_team

WINDOWS = {"NAS": PureWindowsPath(r"\\nas\Clips"), "Z": PureWindowsPath("Z:/")}
MAC = {"nas": PurePosixPath("/Volumes/น้ํา"), "inner": PurePosixPath("/Volumes/น้ํา/ลูกค้า")}


def test_a_folder_crosses_between_windows_and_posix():
    stored = for_team(PureWindowsPath(r"\\NAS\clips\พัดลม\v2"), WINDOWS)
    assert stored == "drive:NAS/พัดลม/v2"
    assert for_here(stored, MAC) == MAC["nas"] / "พัดลม" / "v2"
    assert for_here(for_team(PurePosixPath("/Volumes/น้ำ/ร่ม"), MAC), WINDOWS) == WINDOWS["NAS"] / "ร่ม"
    assert for_team(PureWindowsPath("z:/"), WINDOWS) == "drive:Z"


def test_the_inner_drive_names_a_folder_and_one_on_no_drive_stays_as_it_is():
    assert for_team(MAC["inner"] / "a", MAC) == "drive:inner/a"
    assert for_team(PurePosixPath("/Volumes/น้ำดื่ม"), MAC) == "/Volumes/น้ำดื่ม"


@pytest.mark.parametrize(
    "stored", ["drive:other/a", "drive:NAS/../a", r"drive:NAS/C:\a", r"drive:NAS/a\..\..", "/a"]
)
def test_no_stored_folder_leads_out_of_its_drive(stored):
    assert for_here(stored, WINDOWS) is None
