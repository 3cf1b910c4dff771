import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from clipferry.lazy import built_once, forget_built, lazy_imports


def test_a_module_is_loaded_only_when_its_name_is_used(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("def double(number): return 2 * number\nWORD = 'clip'")
    monkeypatch.syspath_prepend(tmp_path)
    with lazy_imports():
        from slow_to_load import WORD, double

        elsewhere = {}
        exec("from math import pi", elsewhere)
    from math import tau

    assert tau == 2 * elsewhere["pi"]
    assert not hasattr(double, "__wrapped__")
    assert "slow_to_load" not in sys.modules
    assert (double(number=2), WORD.upper()) == (4, "CLIP")
    del sys.modules["slow_to_load"]


def test_threads_that_ask_at_once_share_one_value_until_it_is_forgotten():
    class Holder:
        @built_once
        def part(self):
            return object()

    holder, together = Holder(), threading.Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        (part,) = set(pool.map(lambda _: (together.wait(), holder.part)[1], range(4)))
    forget_built(holder)
    assert holder.part is not part
