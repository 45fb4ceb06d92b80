"""Starts Qt. Where it can't start, says what to install or do, instead of letting Qt abort."""

import builtins
import gc
import os
import sys
from pathlib import Path

from swimtracker.errors import UserError

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libxkbcommon0 libfontconfig1 fonts-dejavu-core "
    "libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 "
    "libsm6 libice6 libwayland-cursor0 libwayland-egl1"
)
_REMEDY = (
    f"On Debian or Ubuntu: sudo apt install {DEBIAN_PACKAGES}"
    if sys.platform == "linux"
    else "Install swimtracker again."
)
_COMMANDS = "The commands run, export, import and odds need no screen."


def launch(path: Path | None, sample: str | None) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise UserError(
            f"There is no display for the window. Start it from a desktop, or with ssh -X. {_COMMANDS}"
        )
    try:
        load_qt()
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler

        from swimtracker.ui.application import Application
    except ImportError as error:
        raise UserError(f"The window needs a system library that is missing ({error}). {_REMEDY}") from None

    messages: list[str] = []

    def collect(kind: QtMsgType, context: object, message: str) -> None:
        if kind is not QtMsgType.QtFatalMsg:
            messages.append(message)
            return
        print(_diagnosis(messages or [message]), file=sys.stderr, flush=True)
        os._exit(1)  # Qt aborts as soon as this returns, and an exception can't cross it

    qInstallMessageHandler(collect)
    # macOS also sends each argument, even Python's script, as a file to open. Qt drops those listed here.
    application = Application(["swimtracker", *(sys.orig_argv[1:] if sys.platform == "darwin" else ())])
    qInstallMessageHandler(None)
    if application.platformName() == "offscreen" and "QT_QPA_PLATFORM" not in os.environ:
        raise UserError(_diagnosis(messages or [""]))  # Qt fell back on a window that nobody could see

    from swimtracker.ui.app import run

    return run(application, path, sample)


def load_qt() -> None:
    """Loads PySide so that the rest of the start is quick."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts an idle thread for each core
    gc.disable()  # until the window is up: starting makes many objects and no garbage
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    # For its `__feature__` switches, which we don't use, PySide would read the source of each later module.
    builtins.__import__ = plain_import


def _diagnosis(messages: list[str]) -> str:
    if any("could not connect to display" in message for message in messages):
        return f"The display doesn't answer. Start it from a desktop, or check DISPLAY. {_COMMANDS}"
    return f"The window can't open: {messages[0].strip()} A system library may be missing. {_REMEDY}"
