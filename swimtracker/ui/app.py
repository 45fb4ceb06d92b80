"""Starting the window."""

import gc
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon

from swimtracker import __version__, presets
from swimtracker.errors import UserError
from swimtracker.folders import data_folder
from swimtracker.history.timeline import History
from swimtracker.rules import DEFAULT_GAME, GAMES, ruleset
from swimtracker.storage import recent
from swimtracker.storage.document import Document
from swimtracker.ui.application import Application
from swimtracker.ui.new_encounter import encounter_for_window
from swimtracker.ui.session import Session
from swimtracker.ui.settings import WindowSettings
from swimtracker.ui.window import MainWindow


def open_window(path: Path | None = None, sample: str | None = None) -> MainWindow:
    """Shows a file, a sample, or else the last encounter. If it can't be opened, the banner says why."""
    game = presets.sample_game(sample) if sample else str(WindowSettings().value("game"))
    rules = ruleset(game if game in GAMES else DEFAULT_GAME)
    empty = Document(History(encounter_for_window(rules)))
    window = MainWindow(Session(empty))
    if sample:
        window.files.open_sample(sample)
    elif path := path or recent.last():
        window.open_path(path)
    if window.session.document is empty:
        window.session.refresh()
    window.show()
    return window


def report_faults(window: MainWindow) -> None:
    """Logs each uncaught exception and shows it in the banner. Qt would only print it, and carry on."""
    path = data_folder() / "faults.log"

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
        elif isinstance(error, UserError):
            window.news.say(str(error), "warn")
        else:
            sys.__excepthook__(kind, error, trace)
            advice = _save_after_fault(window.session.document)
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("a", encoding="utf-8") as file:
                    print(f"{datetime.now():%Y-%m-%d %H:%M:%S}, version {__version__}", file=file)
                    traceback.print_exception(error, file=file)
                advice += f" The details are in {path}"
            window.news.say(
                f"Something went wrong in swimtracker ({kind.__name__}: {error}). {advice}", "bad"
            )

    sys.excepthook = report


def _save_after_fault(document: Document) -> str:
    """Saves, since the fault may have come between a step and its saving, and says how that went."""
    with suppress(Exception):  # saving may be the very thing that is at fault
        document.save()
        if not document.problem:
            return "The encounter was saved up to this point."
    return 'Your latest steps could NOT be saved. Try "Save as" before you quit.'


def run(app: Application, path: Path | None, sample: str | None) -> int:
    app.setDesktopFileName("swimtracker")
    app.setWindowIcon(QIcon(str(presets.RESOURCES / "icon.svg")))
    window = open_window(path, sample)
    report_faults(window)
    app.open_files_with(window.open_path)
    QTimer.singleShot(0, resume_collecting_garbage)
    return app.exec()


def resume_collecting_garbage() -> None:
    """Seldom, and never through all of Qt's bindings, since a collection may fall in a key press."""
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()
