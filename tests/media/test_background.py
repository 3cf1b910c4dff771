import subprocess
import sys

import psutil
import pytest

from clipferry.media.subprocesses import run_in_background
from tests.support.wine import IS_WINE

UNTIL_LOWERED = """
import psutil
own = psutil.Process()
while psutil.POSIX and own.nice() == own.parent().nice() < 19:
    pass
print(int(own.nice()))
"""


@pytest.mark.skipif(IS_WINE, reason="Wine ignores the priority class that a process is created with.")
def test_a_program_gives_way_to_the_uploads():
    priority = int(run_in_background([sys.executable, "-c", UNTIL_LOWERED], 30).stdout)
    if sys.platform == "win32":
        assert priority == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert priority >= min(19, psutil.Process().nice() + 5)


def test_one_that_fails_or_hangs_says_so():
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run_in_background([sys.executable, "-c", "exit('no codec')"], 30)
    assert b"no codec" in failure.value.stderr
    with pytest.raises(subprocess.TimeoutExpired):
        run_in_background([sys.executable, "-c", "import time; time.sleep(600)"], 0.01)
