"""The classes of pyqtgraph that we use, imported in half the usual time.

PySide builds each of its classes when it is first asked for. pyqtgraph asks for them all, to copy every name
of QtCore, QtGui and QtWidgets into a module of its own. Here it gets modules that pass each request on.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets

__all__ = ["GraphicsView", "ViewBox"]


@contextmanager
def _passed_on(real: ModuleType) -> Iterator[None]:
    copy = ModuleType(real.__name__.replace("PySide6", "pyqtgraph.Qt"))
    vars(copy)["__getattr__"] = partial(getattr, real)
    sys.modules.setdefault(copy.__name__, copy)
    list_names, vars(real)["__dir__"] = real.__dir__, list  # so that it finds nothing to copy
    try:
        yield
    finally:
        vars(real)["__dir__"] = list_names


with _passed_on(QtCore), _passed_on(QtGui), _passed_on(QtWidgets):
    from pyqtgraph import GraphicsView, ViewBox
