"""The floor for `benchmarks.starting`: the least that a program with a table and a graph can do."""

import numpy
import pyqtgraph
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QTableView

SHOWN = Qt.ItemDataRole.DisplayRole
CREATURES = 12


class Figures(QAbstractTableModel):
    def rowCount(self, parent: QModelIndex) -> int:
        return CREATURES

    def columnCount(self, parent: QModelIndex) -> int:
        return 10

    def data(self, index: QModelIndex, role: int) -> str | None:
        return str(100 * index.row() + index.column()) if role == SHOWN else None


def bare_window() -> QMainWindow:
    table, graph, rounds = QTableView(), pyqtgraph.PlotWidget(), numpy.arange(100) / 10
    table.setModel(Figures(table))
    for line in range(CREATURES):
        graph.plot(rounds, numpy.cos(rounds - line) + line, pen=(line, CREATURES))
    halves = QSplitter(Qt.Orientation.Vertical)
    for half in (table, graph):
        halves.addWidget(half)
    halves.setSizes([1, 1])
    window = QMainWindow()
    window.setCentralWidget(halves)
    window.resize(1200, 800)
    return window


def run() -> None:
    app = QApplication([])
    window = bare_window()
    window.show()
    app.exec()
