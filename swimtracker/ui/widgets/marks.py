"""The small shape that tells a creature's side."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter


def draw_side_mark(painter: QPainter, side: str, centre: QPointF, radius: float) -> None:
    """Round for the party, a diamond for foes and square for neutrals."""
    x, y = centre.x(), centre.y()
    if side == "party":
        painter.drawEllipse(centre, radius, radius)
    elif side == "foe":
        reach = radius * 1.2
        corners = ((0, -reach), (reach, 0), (0, reach), (-reach, 0))
        painter.drawPolygon([QPointF(x + dx, y + dy) for dx, dy in corners])
    else:
        painter.drawRect(QRectF(x - radius * 0.9, y - radius * 0.9, radius * 1.8, radius * 1.8))
