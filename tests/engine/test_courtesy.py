from itertools import chain, count, repeat
from types import SimpleNamespace

import pytest

from clipferry.engine.claims import claim
from clipferry.engine.steps import courtesy


@pytest.fixture
def looks(stepped, monkeypatch):
    """How often a step looks at the processor before it goes on, given the CPU seconds that it reads."""
    monkeypatch.setattr(courtesy, "_LOOK_SECONDS", 0)
    context = stepped.app.services.context
    wire = context.new_transport()

    def looks(readings):
        read = []
        step = SimpleNamespace(context=context, line=SimpleNamespace(wire=wire))
        courtesy.give_way(step, lambda: read.append(next(readings)) or read[-1])
        return len(read) // 2

    yield looks
    wire.close()


def test_a_step_waits_only_while_uploads_are_short_of_the_processor_and_not_for_ever(stepped, looks):
    assert looks(count(step=100)) == 0
    stepped.add(stepped.product())
    with stepped.app.services.context.database.write() as tx:
        assert claim(tx, tx.gate(stepped.app.settings), 1, lambda _: True)
    assert looks(repeat(0)) == 1
    assert looks(chain(range(0, 600, 100), repeat(600))) == 4
    assert looks(count(step=100)) == courtesy._MOST_LOOKS
