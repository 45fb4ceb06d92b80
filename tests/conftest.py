import gc
import os
import sys
from itertools import count
from pathlib import Path

import pytest

from swimtracker.rules import GAMES, Game
from tests.reefside import REEFSIDE

_HOMES = count()

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # off screen, Qt looks for fonts only in this folder
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))


def pytest_collection_finish():
    """Or collecting garbage would take a twentieth of the run, going through the same objects."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def qapp_cls():
    from swimtracker.ui.application import Application

    return Application


@pytest.fixture(scope="session")
def qapp(qapp):
    """Off screen, Qt asks for the font "Sans Serif", which only Linux has. macOS warns about it."""
    from PySide6.QtGui import QFont

    if family := {"win32": "Segoe UI", "darwin": "Helvetica Neue"}.get(sys.platform):
        qapp.setFont(QFont(family, qapp.font().pointSize()))
    return qapp


@pytest.fixture(scope="session", autouse=True)
def compiled_once(tmp_path_factory):
    """Where Python is told to keep no bytecode, each process that a test starts would compile everything."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(tmp_path_factory.mktemp("bytecode"))


@pytest.fixture(autouse=True)
def home(request, tmp_path_factory, monkeypatch):
    """No test touches the real data folder. Most touch none, so none is made for them."""
    if "tmp_path" in request.fixturenames:
        folder = request.getfixturevalue("tmp_path") / "home"
    else:
        folder = tmp_path_factory.getbasetemp() / f"home {next(_HOMES)}"
    monkeypatch.setenv("SWIMTRACKER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def third_game(request, monkeypatch):
    """Reefside is in the registry only for a test whose `game` it is."""
    if hasattr(request.node, "callspec") and request.node.callspec.params.get("game") == REEFSIDE.name:
        monkeypatch.setitem(GAMES, REEFSIDE.name, Game(REEFSIDE.title, "reefside", "tests"))
