from clipferry.features.products.commands import AssignClips
from tests.support.videos import make_clip
from tests.support.world import CHANNEL
from tests.team.agency import Agency, approve_all


def test_an_editors_correction_needs_approval_again(tmp_path, empty_url, request):
    agency = Agency(tmp_path, empty_url)
    request.addfinalizer(agency.close)
    editor, video = agency.hire("ploy", "editor"), make_clip(tmp_path / "IMG_1.MOV")
    fan, fryer = (editor.product(name, clips=0) for name in ("Fan", "Fryer"))
    editor.do(AssignClips(videos=(video,), folder=fan))
    editor.add(fan, channel=CHANNEL)
    approve_all(agency.owner)
    assert editor.do(AssignClips(videos=(video,), folder=fryer))["problems"] == []
    task = agency.owner.task
    assert (task.status, task.product_name, task.file.parent) == ("awaiting_approval", "Fryer", fryer)
