import gc
import sys

from clipferry.gui.common.smooth import smoothly


def test_python_is_quick_to_switch_only_while_the_window_is_open():
    before = (sys.getswitchinterval(), gc.get_threshold())
    with smoothly():
        assert sys.getswitchinterval() < 0.001
        assert gc.isenabled()
        assert gc.get_freeze_count()
    assert (sys.getswitchinterval(), gc.get_threshold()) == before
