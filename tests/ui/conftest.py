import pytest
from PySide6.QtCore import QtMsgType
from PySide6.QtWidgets import QApplication

pytest.register_assert_rewrite("tests.ui.gm")

from tests.ui.gm import GameMaster  # noqa: E402

_OFFSCREEN = "This plugin does not support"


@pytest.fixture
def gm(qtbot, qtlog, monkeypatch, tmp_path):
    """A dialog or menu left open fails the test, and so does a warning from Qt."""
    font, palette = QApplication.font(), QApplication.palette()
    master = GameMaster(qtbot, monkeypatch, tmp_path)
    yield master
    left_open = []
    while front := QApplication.activePopupWidget() or master.dialog:
        left_open.append(front.windowTitle() or "a menu")
        front.close()
    if master.window:
        master.session.document.problem = None  # or closing would ask
    master.quit()
    QApplication.clipboard().clear()
    QApplication.setFont(font)
    QApplication.setPalette(palette)
    assert not left_open
    warnings = [each.message for each in qtlog.records if each.type is not QtMsgType.QtDebugMsg]
    assert not [message for message in warnings if _OFFSCREEN not in message]
