"""Opens a window and leaves at the end of its first paint. `benchmarks.starting` times this.

`bare` is the floor: an empty table and a plot. Any other arguments go to swimtracker's own command.
"""

import os
import resource
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def leave() -> None:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)
    os._exit(0)


def leave_after_paint(window: QMainWindow, event: object) -> None:
    QTimer.singleShot(0, leave)  # once the window's children have had their part of this paint


def bare() -> None:
    import pyqtgraph
    from PySide6.QtWidgets import QSplitter, QTableWidget

    app = QApplication([])
    window, splitter, plot = QMainWindow(), QSplitter(), pyqtgraph.PlotWidget()
    for line in range(12):
        plot.plot([line + point % 7 for point in range(100)])
    splitter.addWidget(QTableWidget(12, 10))
    splitter.addWidget(plot)
    window.setCentralWidget(splitter)
    window.resize(1200, 800)
    window.show()
    app.exec()


if __name__ == "__main__":
    QMainWindow.paintEvent = leave_after_paint
    if sys.argv[1:] == ["bare"]:
        bare()
    else:
        from swimtracker.cli import main

        main(sys.argv[1:])
