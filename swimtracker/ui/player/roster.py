"""The turn order as the players see it, in type as large as the window allows."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from swimtracker.players.view import Meter, PlayerView, Row, Token
from swimtracker.ui.graphs.look import LEFT, NO_PEN, RIGHT, Look, faded, fit
from swimtracker.ui.graphs.water.creature_drawing import face_of, token_sprite

# Heights are in shares of a column. A party member's row has more to say than a stranger's.
_PARTY_SHARES, _STRANGER_SHARES = 5, 2
_SHARES_IN_A_COLUMN = 44  # beyond this, a second column is easier to read
_FEWEST_SHARES = 26  # so that two creatures don't get rows half the window high
_NARROWEST_ROW = 20  # in shares of height


def _shares(token: Token) -> int:
    return _PARTY_SHARES if token.vitals else _STRANGER_SHARES


def columns_for(tokens: Sequence[Token]) -> int:
    """As few as leave each row legible."""
    total, columns = sum(map(_shares, tokens)), 1
    while total > columns * max(_SHARES_IN_A_COLUMN, 22 * columns):
        columns += 1
    return columns


def row_boxes(tokens: Sequence[Token], size: QSize) -> list[QRect]:
    """Down the first column and then the next, with the columns about equally long."""
    columns = columns_for(tokens)
    length = sum(map(_shares, tokens)) / columns
    places: list[tuple[int, int]] = []
    filled = [0] * columns
    for token in tokens:
        column = min(columns - 1, int((sum(filled) + _shares(token) / 2) / length))
        places.append((column, filled[column]))
        filled[column] += _shares(token)
    width = size.width() // columns
    share = min(size.height() / max(_FEWEST_SHARES, *filled), width / _NARROWEST_ROW)
    return [
        QRect(column * width, int(top * share), width, int(_shares(token) * share))
        for token, (column, top) in zip(tokens, places, strict=True)
    ]


class Roster(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Turn order")
        self._view: PlayerView | None = None
        self._look: Look | None = None

    def show_view(self, view: PlayerView) -> None:
        """Repaints only the rows that change."""
        old, self._view = self._view, view
        if old is None or [*map(_shares, old.tokens)] != [*map(_shares, view.tokens)]:
            self.update()
            return
        for before, now, box in zip(old.rows, view.rows, self.boxes(), strict=True):
            if before != now:
                self.update(box)

    def boxes(self) -> list[QRect]:
        return row_boxes(self._view.tokens, self.size()) if self._view else []

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._look = None
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, ratio = self._view, self.devicePixelRatioF()
        if view is None:
            return
        if self._look is None or self._look.ratio != ratio:
            self._look = Look(self.font(), ratio, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, box in zip(view.rows, self.boxes(), strict=True):
                if event.region().intersects(box):
                    share = box.height() / _shares(row.token)
                    draw_row(painter, self._look, QRectF(box), share, row)


_SMALLEST_NAME = 0.6  # how far a long name shrinks before it is cut
_DETAIL_SIZES = (1, 0.85, 0.7, 0.6)  # tried in turn, until all the details fit
_LINE_SPACING = 1.2
_DOT = " · "


def sized_to(font: QFont, pixels: float, *, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPixelSize(max(6, round(pixels)))
    font.setBold(bold)
    return font


def draw_row(painter: QPainter, look: Look, box: QRectF, unit: float, row: Row) -> None:
    """Every size follows from `unit`, a fifth of the height of a party member's row."""
    colours, current, token = look.colours, row.is_current, row.token
    gap = max(1, round(unit * 0.12))
    box = box.adjusted(0, gap, -2 * gap, -gap)
    painter.setPen(NO_PEN)
    painter.setBrush(colours.accent if current else colours.base)
    painter.drawRoundedRect(box, unit * 0.5, unit * 0.5)
    face = face_of(token)._replace(danger=None, badge="")
    radius = round(unit * (1.1 if token.vitals else 0.7))
    look.sprite(token_sprite, face, radius).stamp(painter, box.left() + unit * 1.6, box.center().y())

    text = box.adjusted(unit * 3.1, 0, -unit * 0.35, 0)
    name_ink = colours.on_accent if current else colours.dim if token.dead else colours.text
    details_ink = colours.on_accent if current else colours.bad if row.in_danger else colours.dim
    said = list(row.details)
    if token.vitals is None:  # one line, with the name first
        font, lines = _fitted(look.font, unit * 0.9, said, QSizeF(text.width() * 0.55, unit * 1.1))
        metrics = QFontMetricsF(font)
        line = fit(metrics, lines[0], text.width() * 0.55)
        _write(painter, font, details_ink, text, RIGHT, line)
        text.setRight(text.right() - metrics.horizontalAdvance(line) - unit * 0.4)
        _draw_name(painter, look.font, name_ink, text, unit * 1.15, token)
        return
    meters = text.adjusted(text.width() - min(unit * 9, text.width() * 0.42), unit * 0.35, 0, -unit * 0.35)
    _draw_meters(painter, look, meters, row)
    text.setRight(meters.left() - unit * 0.35)
    name_height = unit * 1.9
    font, lines = _fitted(look.font, unit, said, QSizeF(text.width(), text.height() - name_height - unit / 2))
    line_height = font.pixelSize() * _LINE_SPACING
    top = text.center().y() - (name_height + len(lines) * line_height) / 2
    _draw_name(
        painter, look.font, name_ink, QRectF(text.left(), top, text.width(), name_height), unit * 1.55, token
    )
    for index, line in enumerate(lines):
        place = QRectF(text.left(), top + name_height + index * line_height, text.width(), line_height)
        _write(painter, font, details_ink, place, LEFT, fit(QFontMetricsF(font), line, text.width()))


def _draw_name(painter: QPainter, font: QFont, ink: QColor, box: QRectF, size: float, token: Token) -> None:
    font = sized_to(font, size, bold=not token.dead)
    squeeze = box.width() / (QFontMetricsF(font).horizontalAdvance(token.name) + 4)
    font.setPixelSize(max(6, int(size * max(_SMALLEST_NAME, min(1, squeeze)))))
    _write(painter, font, ink, box, LEFT, fit(QFontMetricsF(font), token.name, box.width()))


def _write(
    painter: QPainter, font: QFont, ink: QColor, box: QRectF, side: Qt.AlignmentFlag, text: str
) -> None:
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(box, side, text)


def _fitted(font: QFont, size: float, said: list[str], room: QSizeF) -> tuple[QFont, list[str]]:
    """The largest font in which the details fit, and their lines. What still doesn't fit is counted."""
    for scale in _DETAIL_SIZES:
        font = sized_to(font, size * scale)
        lines = _wrapped(QFontMetricsF(font), said, room.width())
        most = max(1, int(room.height() / (font.pixelSize() * _LINE_SPACING)))
        if len(lines) <= most:
            break
    if len(lines) > most > 1:
        lines[most - 1 :] = [[f"and {sum(map(len, lines[most - 1 :]))} more"]]
    return font, [_DOT.join(line) for line in lines[:most]]


def _wrapped(metrics: QFontMetricsF, said: list[str], width: float) -> list[list[str]]:
    lines: list[list[str]] = []
    for each in said:
        if lines and metrics.horizontalAdvance(_DOT.join([*lines[-1], each])) <= width:
            lines[-1].append(each)
        else:
            lines.append([each])
    return lines


def _draw_meters(painter: QPainter, look: Look, box: QRectF, row: Row) -> None:
    colours, vitals = look.colours, row.token.vitals
    assert vitals and row.hit_points
    box = QRectF(box.left(), box.top(), box.width(), box.height() * 0.47)
    paper = colours.selected if vitals.hp > 0 else colours.bad_wash
    inks = (paper, faded(colours.good, 0.35), colours.text)
    _draw_meter(painter, look, box, row.hit_points, *inks)
    if row.air is None:
        return
    inks = {
        "breathing": (colours.selected, faded(colours.accent, 0.12), colours.dim),
        "holding": (colours.selected, faded(colours.accent, 0.4), colours.text),
        "low": (colours.warn_wash, colours.warn_fill, colours.text),
        "out": (colours.bad, colours.bad, colours.on_accent),
    }[vitals.danger]
    box.translate(0, box.height() * 0.53 / 0.47)
    _draw_meter(painter, look, box, row.air, *inks)


def _draw_meter(
    painter: QPainter, look: Look, box: QRectF, meter: Meter, paper: QColor, fill: QColor, ink: QColor
) -> None:
    corner = box.height() * 0.22
    painter.setPen(look.colours.line)
    painter.setBrush(paper)
    painter.drawRoundedRect(box, corner, corner)
    if meter.filled > 0:
        painter.setPen(NO_PEN)
        painter.setBrush(fill)
        painter.drawRoundedRect(
            QRectF(box.left(), box.top(), box.width() * min(1, meter.filled), box.height()), corner, corner
        )
    box, label, value = box.adjusted(corner, 0, -corner, 0), meter.label, meter.value
    size = box.height() * 0.68
    needed = QFontMetricsF(sized_to(look.font, size, bold=True)).horizontalAdvance(f"{label} {value}")
    size *= min(1, box.width() / needed)
    _write(painter, sized_to(look.font, size * 0.85), ink, box, LEFT, label)
    _write(painter, sized_to(look.font, size, bold=ink != look.colours.dim), ink, box, RIGHT, value)
