"""The view contract and the file names, for every file of the window."""

import ast
from pathlib import Path

import pytest

from clipferry import gui

ROOT = Path(gui.__file__).parent
SOURCES = {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in ROOT.rglob("*.py")}
OPEN_TO_VIEWS = ("clipferry.gui.", "clipferry.bundle.", "clipferry.i18n.thai_line_breaks.")
SESSION = "clipferry.gui.common.session"


def imports(source):
    """The full name of all that is imported, inside functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def below_the_viewmodel(source):
    ours = [name for name in imports(source) if name.startswith("clipferry.")]
    return [name for name in ours if not name.startswith(OPEN_TO_VIEWS) or name.startswith(SESSION)]


WITH_WIDGETS = {
    file
    for file, source in SOURCES.items()
    if any(name.startswith("PySide6.QtWidgets") for name in imports(source))
}
VIEWS = WITH_WIDGETS | {file for file in SOURCES if file.endswith("_view.py")}


def test_a_view_imports_nothing_below_its_viewmodel():
    assert "screens/upload/upload_view.py" in WITH_WIDGETS
    assert {file: names for file in VIEWS if (names := below_the_viewmodel(SOURCES[file]))} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from clipferry.domain.channel import Channel",
        "from clipferry import store",
        "def late():\n    import clipferry.engine.upload",
        "from clipferry.gui.common.session import Session",
    ],
)
def test_the_contract_can_be_broken(source):
    assert below_the_viewmodel(source)


def test_a_file_with_widgets_is_named_as_a_view():
    others = {file for file in WITH_WIDGETS if not file.endswith("_view.py")}
    # The Qt application has no widgets, but Qt keeps its class among them.
    assert {file for file in others if not file.startswith("common/widgets/")} == {"shell/qt_application.py"}


def test_a_viewmodel_has_a_file_named_so_and_knows_no_view():
    for file, source in SOURCES.items():
        classes = [node.name for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
        is_viewmodel = any(name.endswith("ViewModel") for name in classes)
        assert file.endswith("_viewmodel.py") == is_viewmodel, file
        if is_viewmodel:
            assert not [name for name in imports(source) if "_view." in name or ".widgets." in name], file
