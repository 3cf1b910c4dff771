import sys

from clipferry.gui.common import theme


def test_the_icons_load_no_gpl_part_of_qt():
    assert theme.qtawesome.IconicFont
    assert "PySide6.QtDataVisualization" not in sys.modules
