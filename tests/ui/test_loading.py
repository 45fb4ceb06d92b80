"""What is slow to load waits until it is needed."""

import subprocess
import sys


def test_the_window_loads_no_reader_of_files_and_only_the_qt_classes_that_it_uses():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from swimtracker.ui.app import open_window
application = QApplication([])
window = open_window(sample="ferry")
print(sorted({"openpyxl", "jinja2"} & set(sys.modules)))
from PySide6 import QtWidgets
from pyqtgraph.Qt import QtWidgets as theirs
print("QWizard" in vars(theirs), "QWizard" in dir(QtWidgets), theirs.QWizard is QtWidgets.QWizard)
window.close()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["[]", "False True True"]


def test_the_welcome_screen_asks_which_game_and_the_next_start_loads_only_that_one(gm):
    gm.launch()
    welcome = gm.window.welcome
    assert welcome.games["pf1"].isChecked() and welcome.buttons["sample.ferry"].isVisible()
    gm.click(welcome.games["newera"])
    assert gm.state.rules.name == "newera" and not welcome.buttons["sample.ferry"].isVisible()
    gm.press("Ctrl+N")
    assert gm.state.rules.name == "newera"
    gm.quit()
    script = """
import sys
from PySide6.QtWidgets import QApplication
from swimtracker.ui.app import open_window
application = QApplication([])
window = open_window()
application.processEvents()
print(*{name.split(".")[2] for name in sys.modules if name.startswith("swimtracker.rules.")})
window.close()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "newera"
