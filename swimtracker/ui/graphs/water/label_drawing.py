"""The words and figures on the scenery: scales, the stretches' names, and what the players don't know."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QLinearGradient, QPainter

from swimtracker.core.model.water import Stretch
from swimtracker.ui.graphs.look import CENTRED, LEFT, Look, faded, fit, stroke
from swimtracker.ui.graphs.spacing import round_step
from swimtracker.ui.graphs.water.frame import SQUARE_FT, Frame, Piece
from swimtracker.ui.graphs.water.paints import paints_of
from swimtracker.ui.graphs.water.picture import Picture, floor_level
from swimtracker.wording.words import number


def label_boxes(look: Look, frame: Frame, picture: Picture) -> Iterator[QRectF]:
    """Where these words stand, for others to keep clear of."""
    em = look.em
    yield QRectF(0, 0, frame.width, em)
    yield QRectF(0, frame.height - em * 1.15, frame.width, em * 1.15)
    for depth, y in _depth_marks(look, frame, list(frame.pieces(picture.sections()))):
        yield QRectF(0, y - em, em * 0.3 + look.metrics.horizontalAdvance(f"{depth} ft"), em)
    for box in () if picture.for_players else _unknown_boxes(frame, picture):
        if text := _unknown_tag(look, box):
            width = look.metrics.horizontalAdvance(text) + em * 0.6
            yield QRectF(box.center().x() - width / 2, em * 1.4, width, em)


def _depth_marks(look: Look, frame: Frame, pieces: Sequence[Piece]) -> list[tuple[int, float]]:
    """Each depth with its y, measured from the surface of the deepest stretch in view."""
    water = [piece.stretch for piece in pieces if not piece.section.is_wall]
    if not water:
        return []
    surface = min(water, key=floor_level).risen
    step = max(SQUARE_FT, round_step(look.em * 1.8 / frame.foot_height))
    depths = range(step, surface - frame.bottom_level + 1, step)
    return [(depth, floor(frame.y(surface - depth)) + 0.5) for depth in depths]


def draw_depths(
    painter: QPainter, look: Look, frame: Frame, pieces: Sequence[Piece], pressure_depth: int | None
) -> None:
    em = look.em
    for depth, y in _depth_marks(look, frame, pieces):
        painter.setPen(stroke(faded(paints_of(look).foam, 0.09 if look.dark else 0.2), 1))
        painter.drawLine(QLineF(0, y, frame.width, y))
        in_dark_band = pressure_depth is not None and pressure_depth < depth <= pieces[0].stretch.depth
        painter.setPen(faded(paints_of(look).foam if in_dark_band else look.colours.text, 0.75))
        painter.drawText(QRectF(em * 0.3, y - em, em * 6, em), LEFT, f"{depth} ft")


def draw_distances(painter: QPainter, look: Look, frame: Frame) -> None:
    low, high = frame.span
    width = max(look.metrics.horizontalAdvance(f"{number(round(end))} ft") for end in frame.span)
    step = max(SQUARE_FT, round_step((high - low) * (width + look.em * 2) / frame.width))
    painter.setPen(faded(look.colours.text, 0.75))
    for feet in range(ceil(low / step) * step, floor(high) + 1, step):
        x, y = floor(frame.x(feet)) + 0.5, frame.height
        if width / 2 < x < frame.width - width / 2:
            painter.drawLine(QLineF(x, y - look.em * 0.22, x, y))
            box = QRectF(x - width, y - look.em * 1.25, 2 * width, look.em)
            painter.drawText(box, CENTRED, f"{number(feet)} ft")


def draw_names(
    painter: QPainter, look: Look, frame: Frame, pieces: Sequence[Piece], pressure_depth: int | None
) -> None:
    """Along the top, each over its own stretch, with as many notes on it as fit."""
    em = look.em
    for index, (left, right, stretch, _) in enumerate(pieces):
        if index:
            x = floor(left) + 0.5
            painter.setPen(stroke(faded(look.colours.text, 0.3), 1, 2, 3))
            painter.drawLine(QLineF(x, em * 0.25, x, frame.surface_y(stretch)))
        left, right = max(0, left) + em * 0.3, min(frame.width, right) - em * 0.2
        name = fit(look.bold_metrics, stretch.name, right - left)
        if len(name) < min(3, len(stretch.name)):
            continue
        painter.setFont(look.bold)
        painter.setPen(faded(look.colours.text, 0.85))
        painter.drawText(QRectF(left, em * 0.1, right - left + 1, em), LEFT, name)
        left += look.bold_metrics.horizontalAdvance(f"{name}  ") if name else 0
        shown = notes_on(stretch, pressure_depth, with_depth=floor_level(stretch) < frame.bottom_level)
        while shown and look.metrics.horizontalAdvance(", ".join(shown)) > right - left:
            shown.pop()
        painter.setFont(look.font)
        painter.drawText(QRectF(left, em * 0.1, frame.width, em), LEFT, ", ".join(shown))
    painter.setFont(look.font)


def notes_on(stretch: Stretch, pressure_depth: int | None, *, with_depth: bool) -> list[str]:
    """What is special about a stretch, the most telling first."""
    rate = stretch.next_depth - stretch.depth
    floods = stretch.rises != 0 or stretch.ceiling is not None
    crushes = pressure_depth is not None and stretch.depth >= pressure_depth
    notes = [
        f"{stretch.deck} ft high" if stretch.deck else "",
        f"{stretch.depth} ft deep" if with_depth or floods else "",
        f"{'rises' if rate > 0 else 'drains'} {abs(stretch.rises)} ft a round" if rate else "",
        {"fast": "rapids", "rocks": "rocky rapids"}.get(stretch.rapids or "", ""),
        "cold" if stretch.cold else "",
        f"current {abs(stretch.current)}{' downstream' * stretch.crosswise}" if stretch.current else "",
        f"undertow {stretch.undertow}" if stretch.undertow else "",
        stretch.conditions if stretch.conditions != "calm" else "",
        f"pressure from {pressure_depth} ft" if crushes else "",
    ]
    return [note for note in notes if note]


def draw_unknown(painter: QPainter, look: Look, frame: Frame, picture: Picture) -> None:
    """Blank for the players. For the GM it is hatched, and still shows what is there."""
    for box in _unknown_boxes(frame, picture):
        (_draw_blank if picture.for_players else _draw_hatching)(painter, look, frame, box)


def _unknown_boxes(frame: Frame, picture: Picture) -> Iterator[QRectF]:
    for start, end in picture.unknown:
        left, right = round(max(0, frame.x(start))), round(min(frame.width, frame.x(end)))
        if left < right:
            yield QRectF(left, 0, right - left, frame.height)


def _unknown_tag(look: Look, box: QRectF) -> str:
    return _longest_that_fits(look, box.width() - look.em, "Players don't know this", "Unseen")


def _draw_blank(painter: QPainter, look: Look, frame: Frame, box: QRectF) -> None:
    mist = look.colours.raised if look.dark else look.colours.line
    painter.fillRect(box, mist)
    for edge, outward in ((box.left(), -frame.unit * 0.5), (box.right(), frame.unit * 0.5)):
        if 0 < edge < frame.width:
            fading = QLinearGradient(edge, 0, edge + outward, 0)
            fading.setColorAt(0, mist)
            fading.setColorAt(1, faded(mist, 0))
            painter.fillRect(QRectF(edge, 0, outward, frame.height).normalized(), fading)
    painter.setPen(look.colours.dim)
    painter.drawText(box, CENTRED, _longest_that_fits(look, box.width(), "Unknown", "?"))


def _draw_hatching(painter: QPainter, look: Look, frame: Frame, box: QRectF) -> None:
    colours, em = look.colours, look.em
    box = box.adjusted(0, em * 1.2, 0, -em * 1.3)
    painter.fillRect(box, faded(colours.window, 0.3))
    painter.fillRect(
        box, QBrush(faded(colours.text, 0.22 if look.dark else 0.15), Qt.BrushStyle.BDiagPattern)
    )
    painter.setPen(stroke(faded(colours.text, 0.55), 1, 5, 4))
    for x in (box.left(), box.right()):
        if 0 < x < frame.width:
            painter.drawLine(QPointF(x + 0.5, box.top()), QPointF(x + 0.5, box.bottom()))
    if text := _unknown_tag(look, box):
        tag = look.pill(text, colours.dim, faded(colours.base, 0.8))
        tag.stamp(painter, box.center().x(), box.top() + em * 0.7)


def _longest_that_fits(look: Look, width: float, *texts: str) -> str:
    return next((text for text in texts if look.metrics.horizontalAdvance(text) <= width), "")
