"""Says what to install or do where Qt can't start, in place of Qt's abort."""

import gc
import os
import sys
from pathlib import Path

from swimtracker.errors import UserError

_LIBRARIES = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 "
    "libxkbcommon0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1"
)
_COMMANDS = "The commands run, export, import and odds need no screen."


def launch(path: Path | None, sample: str | None) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise UserError(
            f"There is no display for the window. Start it from a desktop, or with ssh -X. {_COMMANDS}"
        )
    gc.disable()  # until the window is up: starting makes many objects and no garbage
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        advice = _LIBRARIES if sys.platform == "linux" else "Install swimtracker again."
        raise UserError(f"The window needs a system library that is missing ({error}). {advice}") from None

    heard: list[str] = []

    def listen(kind: QtMsgType, context: object, message: str) -> None:
        if kind is not QtMsgType.QtFatalMsg:
            heard.append(message)
            return
        print(_diagnosis(heard or [message]), file=sys.stderr, flush=True)
        os._exit(1)  # Qt aborts as soon as this returns, and an exception can't cross it

    qInstallMessageHandler(listen)
    application = QApplication(["swimtracker"])
    qInstallMessageHandler(None)
    if application.platformName() == "offscreen" and "QT_QPA_PLATFORM" not in os.environ:
        raise UserError(_diagnosis(heard or [""]))  # Qt fell back on a window that nobody could see

    from swimtracker.ui.app import run

    return run(application, path, sample)


def _diagnosis(heard: list[str]) -> str:
    if any("could not connect to display" in message for message in heard):
        return f"The display doesn't answer. Start it from a desktop, or check DISPLAY. {_COMMANDS}"
    return f"The window can't open: {heard[0].strip()} A system library may be missing. {_LIBRARIES}"
