"""The players' screen. What it shows follows from a `PlayerView` and its size, and from nothing else."""

from PySide6.QtCore import QByteArray, QPointF, QRect, QRectF, QSettings, Qt
from PySide6.QtGui import (
    QFontMetricsF,
    QGuiApplication,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QWidget

from swimtracker.players.view import PlayerView
from swimtracker.ui.graphs.look import fit
from swimtracker.ui.graphs.water.side_view import SideView
from swimtracker.ui.player.roster import Roster, columns_for, sized_to
from swimtracker.ui.widgets.basic import screen_of
from swimtracker.ui.widgets.theme import colours

GEOMETRY_KEY = "player_window/geometry"
SCREEN_KEY = "player_window/screen"


class PlayerWindow(QWidget):
    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self.setWindowTitle("Players – swimtracker")
        self.setAccessibleName("Player window")
        # Closing the GM's window ends the program, whether or not this one is still open.
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 300)
        self._settings = settings
        self.view: PlayerView | None = None
        self.roster, self.side_view = Roster(), SideView(interactive=False)
        self.roster.setParent(self)
        self.side_view.setParent(self)
        self.resize(1280, 720)
        self._restore()
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._screen_removed)

    def show_view(self, view: PlayerView) -> None:
        old, self.view = self.view, view
        if view == old:
            return
        self.roster.show_view(view)
        self.side_view.show_players_view(view)
        self._lay_out()
        if old is None or old.headings != view.headings:
            self.update(self._header())

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _margin(self) -> int:
        return min(self.width(), self.height()) // 50

    def _header(self) -> QRect:
        return QRect(0, 0, self.width(), min(self.height() // 9, self.width() // 14))

    def _lay_out(self) -> None:
        margin, tokens = self._margin(), self.view.tokens if self.view else ()
        body = self.rect().adjusted(margin, self._header().height(), -margin, -margin)
        share = 0 if not tokens else 0.38 if columns_for(tokens) == 1 else 0.6
        if body.width() >= body.height():
            split = round(body.width() * share)
            self.roster.setGeometry(body.adjusted(0, 0, split - body.width(), 0))
            self.side_view.setGeometry(body.adjusted(split + margin // 2 if split else 0, 0, 0, 0))
        else:
            split = round(body.height() * 0.56) if tokens else 0
            self.roster.setGeometry(body.adjusted(0, 0, 0, split - body.height()))
            self.side_view.setGeometry(body.adjusted(0, split + margin // 2, 0, 0))

    def _restore(self) -> None:
        saved, name = self._settings.value(GEOMETRY_KEY), self._settings.value(SCREEN_KEY)
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            return
        named = [screen for screen in QGuiApplication.screens() if screen.name() == name]
        if not named:
            self._move_to(QGuiApplication.primaryScreen())
        elif not any(screen.geometry().contains(self.geometry().center()) for screen in named):
            state = self.windowState()  # the screens have been rearranged
            self._move_to(named[0])
            self.setWindowState(state)

    def _screen_removed(self, gone: QScreen) -> None:
        others = [screen for screen in QGuiApplication.screens() if screen is not gone]
        centre = self.geometry().center()
        if others and not any(each.geometry().contains(centre) for each in others):
            self._move_to(others[0])

    def _move_to(self, screen: QScreen) -> None:
        """As a plain window: on the GM's own screen, a full one would hide the tracker."""
        self.setWindowState(Qt.WindowState.WindowNoState)
        room = screen.availableGeometry()
        box = QRect(room.topLeft(), self.size().boundedTo(room.size() * 0.8))
        box.moveCenter(room.center())
        self.setScreen(screen)
        self.setGeometry(box)

    def paintEvent(self, event: QPaintEvent) -> None:
        header, margin = self._header(), self._margin()
        if self.view is None or not event.region().intersects(header):
            return
        box, theme = QRectF(header.adjusted(margin * 3 // 2, 0, -margin * 3 // 2, 0)), colours()
        round, turn, dc, title = self.view.headings
        baseline = box.center().y() + box.height() * 0.2
        with QPainter(self) as painter:
            for text, size, ink, is_title in (
                (round, 0.54, theme.text, False),
                (turn, 0.54, theme.accent, False),
                (dc, 0.42, theme.text, False),
                (title, 0.3, theme.dim, True),
            ):
                font = sized_to(self.font(), box.height() * size, bold=not is_title)
                metrics = QFontMetricsF(font)
                if text and box.width() > box.height() * 2:
                    room = box.width() * (0.6 if text is turn and dc else 1)
                    text = fit(metrics, text, room)
                    painter.setFont(font)
                    painter.setPen(ink)
                    width = metrics.horizontalAdvance(text)
                    painter.drawText(QPointF(box.right() - width if is_title else box.left(), baseline), text)
                    box.setLeft(box.left() + width + box.height() * 0.5)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def hideEvent(self, event: QHideEvent) -> None:
        self._settings.setValue(GEOMETRY_KEY, self.saveGeometry())
        self._settings.setValue(SCREEN_KEY, screen_of(self).name())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F10:  # the key that opened it
            self.close()
        toggles = event.key() == Qt.Key.Key_F11 or event.matches(QKeySequence.StandardKey.FullScreen)
        if toggles or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.toggle_full_screen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()
