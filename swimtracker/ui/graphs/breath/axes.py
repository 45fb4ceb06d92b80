"""The breath graph's scales, and the grid that shows them."""

from collections.abc import Sequence
from math import ceil, floor, log
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from swimtracker.core.queries import LOW_AIR_ROUNDS
from swimtracker.ui.graphs.breath.lines import BreathLine
from swimtracker.ui.graphs.look import CENTRED, LEFT, RIGHT, Look, faded, stroke
from swimtracker.ui.graphs.spacing import Span, round_step

ALWAYS_LINEAR_AIR = 40  # a Constitution of 20
COMPRESSED_SHARE = 0.2  # of the plot's height


def air_range(lines: Sequence[BreathLine]) -> tuple[int, int]:
    """The air up to which the scale is linear, and the air at its top.

    The linear part fits the party's usual breath. What lies above is compressed, so that a whale's
    600 rounds don't flatten a halfling's 6.
    """
    peaks = {line.id: max(point.air for point in line.points) for line in lines}
    ours = (
        [peaks[line.id] for line in lines if not (line.foe or line.summoned)] or list(peaks.values()) or [20]
    )
    limit = max(ALWAYS_LINEAR_AIR, 2 * sorted(ours)[(len(ours) - 1) // 2])
    linear = _rounded_up(max(peak for peak in ours if peak <= limit))
    top = max(linear, _rounded_up(max(peaks.values(), default=0)))
    return (top, top) if top * (1 - COMPRESSED_SHARE) <= linear else (linear, top)


def _rounded_up(air: int) -> int:
    step = max(10, round_step(air / 8))
    return max(1, ceil(air / step)) * step


class Axes(NamedTuple):
    width: int
    height: int
    left: float
    top: float
    bottom: float
    span: Span
    linear_air: int  # see `air_range`
    top_air: int

    @property
    def round_width(self) -> float:
        return self.width / (self.span[1] - self.span[0])

    def x(self, at: float) -> float:
        low, high = self.span
        return (at - low) * self.width / (high - low)

    def at(self, x: float) -> float:
        return self.span[0] + x / self.round_width

    def y(self, air: float) -> float:
        if self.top_air == self.linear_air:
            share = air / self.linear_air
        elif air <= self.linear_air:
            share = air / self.linear_air * (1 - COMPRESSED_SHARE)
        else:
            share = 1 - COMPRESSED_SHARE * log(self.top_air / air) / log(self.top_air / self.linear_air)
        return self.bottom - share * (self.bottom - self.top)

    def column(self, round: int) -> QRectF:
        left = max(self.left, self.x(round - 1))
        return QRectF(left, self.top, max(2, self.x(round) - left), self.bottom - self.top)


def left_margin(look: Look, top_air: int) -> float:
    """Room for the longest figure on the scale of air."""
    return look.metrics.horizontalAdvance("0" * max(2, len(str(top_air)))) + look.em * 0.7


def draw_axes(painter: QPainter, look: Look, axes: Axes) -> None:
    colours, em = look.colours, look.em
    painter.fillRect(0, 0, axes.width, axes.height, colours.base)
    low = axes.y(LOW_AIR_ROUNDS)
    painter.fillRect(QRectF(axes.left, low, axes.width, axes.bottom - low), faded(colours.warn_wash, 0.7))
    painter.setFont(look.font)

    step = round_step(axes.linear_air * em * 1.5 / max(1, axes.bottom - axes.y(axes.linear_air)))
    levels = [*range(0, axes.linear_air + 1, step)]
    if axes.top_air > axes.linear_air:
        compressed = QRectF(axes.left, axes.top, axes.width, axes.y(axes.linear_air) - axes.top)
        painter.fillRect(compressed, faded(colours.window, 0.6))
        levels = [air for air in levels if axes.y(air) - axes.top >= em] + [axes.top_air]
    for air in levels:
        y = floor(axes.y(air)) + 0.5
        painter.setPen(stroke(faded(colours.line, 0.55) if air else colours.dim, 1))
        painter.drawLine(QLineF(axes.left, y, axes.width, y))
        painter.setPen(colours.dim)
        painter.drawText(QRectF(0, y - em / 2, axes.left - em * 0.3, em), RIGHT, str(air))

    painter.drawText(QRectF(em * 0.3, 0, axes.width, em * 1.2), LEFT, "Rounds of air")
    row = QRectF(em * 0.3, axes.height - em * 1.15, axes.width, em)
    painter.drawText(row, LEFT, "Round")
    clear = row.left() + look.metrics.horizontalAdvance("Round ")
    width = look.metrics.horizontalAdvance(f"{axes.span[1]:.0f}")
    step = round_step((width + em * 1.2) / axes.round_width)
    for round in range(max(1, ceil(axes.span[0] / step)) * step, ceil(axes.span[1]) + 1, step):
        x = axes.x(round - 0.5)
        if clear < x - width / 2 < axes.width - width:
            painter.drawText(QRectF(x - width, row.top(), 2 * width, em), CENTRED, str(round))
            painter.drawLine(QLineF(floor(x) + 0.5, axes.bottom + 1, floor(x) + 0.5, axes.bottom + em * 0.25))
