"""The user's choice of light or dark, and of text size."""

from typing import cast, get_args

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtGui import QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from swimtracker.ui.widgets.basic import Sized
from swimtracker.ui.widgets.theme import DARK, LIGHT, Scheme, palette_of

_ZOOMS = range(-2, 9)
_SMALLEST_POINTS = 10  # read at arm's length, behind a screen


class Appearance(QObject):
    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        scheme = settings.value("theme")
        self.scheme: Scheme = cast(Scheme, scheme) if scheme in get_args(Scheme) else "system"
        self._zoom = cast(int, settings.value("zoom", 0, int))
        QApplication.styleHints().colorSchemeChanged.connect(self._paint)
        self._paint()
        self._scale()

    def choose(self, scheme: Scheme) -> None:
        self.scheme = scheme
        self._settings.setValue("theme", scheme)
        self._paint()

    def zoom(self, by: int) -> None:
        self._zoom = max(_ZOOMS[0], min(self._zoom + by, _ZOOMS[-1]))
        self._settings.setValue("zoom", self._zoom)
        self._scale()

    def _paint(self) -> None:
        dark_system = QApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
        theme = DARK if self.scheme == "dark" or (self.scheme == "system" and dark_system) else LIGHT
        palette = palette_of(theme)
        QApplication.setPalette(palette)
        QToolTip.setPalette(palette)
        if theme is DARK:  # where the style's outline of an empty box can't be seen
            palette.setColor(QPalette.ColorRole.Base, theme.line)
        for kind in ("QRadioButton", "QCheckBox"):
            QApplication.setPalette(palette, kind)  # type: ignore[arg-type]

    def _scale(self) -> None:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
        font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_POINTS) + self._zoom)
        QApplication.setFont(font)
        for widget in QApplication.allWidgets():
            if isinstance(widget, Sized):  # Qt doesn't tell one that has a size of its own
                widget.rescale()
