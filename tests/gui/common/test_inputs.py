from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from PySide6.QtWidgets import QDoubleSpinBox

from clipferry.gui.common.theme import LIGHT, Look
from clipferry.gui.common.widgets.inputs import DateTimeInput
from clipferry.i18n.translator import Translator


@pytest.mark.parametrize(("language", "shown"), [("th", 2574), ("en", 2031)])
@pytest.mark.parametrize("typed", [2574, 2031])
def test_either_year_may_be_typed(qtbot, language, shown, typed):
    qtbot.addWidget(moment := DateTimeInput(Look(Translator(language, ZoneInfo("Asia/Bangkok")), LIGHT)))
    moment.show_value(datetime.fromisoformat("2028-02-29 18:30"))
    _day, year = moment.findChildren(QDoubleSpinBox)
    with qtbot.waitSignal(moment.chosen) as chosen:
        year.setValue(typed)
    assert chosen.args == [datetime.fromisoformat("2031-02-28 18:30")]
    assert year.value() == shown
