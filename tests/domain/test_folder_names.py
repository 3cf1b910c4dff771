import re

import pytest
from hypothesis import given, strategies

from clipferry.features.products.folder_names import folder_name


@pytest.mark.parametrize(
    ("product", "folder"),
    [
        ('จอ 15.6" 1/2: ดำ?', "จอ 15.6 1-2 ดำ"),
        ("พับได้...", "พับได้"),
        ("../../etc", "etc"),
        ("con", "con_"),
        ("NUL .txt", "NUL_ .txt"),
        ("Console", "Console"),
        ("???", "product"),
    ],
)
def test_a_name_is_made_safe(product, folder):
    assert folder_name(product) == folder


@given(strategies.text(max_size=200))
def test_any_name_gives_a_visible_folder_that_windows_accepts(product):
    name = folder_name(product)
    assert not re.search(r'[<>:"/\\|?*\x00-\x1f]|^[. ]|[. ]$', name)
    assert 0 < len(name.encode()) < 200
