"""Draws the scenery: the water, its hazards, and the stone and decks around it."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, cos, floor, inf, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPolygonF

from swimtracker.ui.graphs.look import NO_BRUSH, NO_PEN, RIGHT, Look, faded, stroke
from swimtracker.ui.graphs.water.frame import Frame, Piece
from swimtracker.ui.graphs.water.label_drawing import draw_depths, draw_distances, draw_names, draw_unknown
from swimtracker.ui.graphs.water.paints import Paints, evenly, gradient, noise, paints_of
from swimtracker.ui.graphs.water.picture import Picture, ceiling_level, floor_level
from swimtracker.ui.graphs.water.shelter import underground

_WAVES = {"calm": (0.06, 4.2), "rough": (0.3, 2.2), "stormy": (0.62, 2.9)}  # height and length, in units


def draw_scenery(painter: QPainter, look: Look, frame: Frame, picture: Picture) -> None:
    pieces = list(frame.pieces(picture.sections()))
    draw_without_labels(painter, look, frame, picture)
    draw_unknown(painter, look, frame, picture)
    draw_depths(painter, look, frame, pieces, picture.pressure_depth)
    draw_distances(painter, look, frame)
    draw_names(painter, look, frame, pieces, picture.pressure_depth)


def draw_without_labels(painter: QPainter, look: Look, frame: Frame, picture: Picture) -> None:
    paints, pieces = paints_of(look), list(frame.pieces(picture.sections()))
    enclosed = underground(picture.sections())
    caves = [piece for piece in pieces if piece.section in enclosed and piece.stretch.ceiling is None]
    painter.setFont(look.font)
    painter.fillRect(0, 0, frame.width, frame.height, gradient(0, frame.y(0), paints.sky, paints.horizon))
    for piece in pieces:
        if piece.stretch.ceiling is not None:
            draw_room(painter, paints, frame, piece)
        elif piece in caves:
            _draw_cave_wall(painter, paints, frame, piece)
        elif piece.stretch.conditions == "stormy" and not piece.stretch.rapids:
            _draw_storm(painter, paints, frame, piece)
    # Decks are drawn behind the water, and faintly again over it, so that their sunken parts show through.
    decks = [piece for piece in pieces if piece.stretch.deck is not None and not piece.section.is_ground]
    decks = [piece for piece in decks if not piece.section.is_ice_underfoot]
    for piece in decks:
        draw_deck(painter, paints, frame, piece, piece.section in enclosed)
    waves = [_waves(frame, piece) for piece in pieces]
    sea = _draw_sea(painter, paints, frame, pieces, waves)
    if decks:
        painter.save()
        painter.setClipPath(sea)
        painter.setOpacity(0.4)
        for piece in decks:
            draw_deck(painter, paints, frame, piece, piece.section in enclosed)
        painter.restore()
    for piece, wave in zip(pieces, waves, strict=True):
        if piece.section not in enclosed and not piece.stretch.roof:
            _draw_sunlight(painter, paints, frame, piece)
            _draw_weed(painter, paints, frame, piece)
        _draw_surface(painter, paints, frame, piece, wave)
        _draw_flow(painter, look, frame, piece)
        draw_hazards(painter, look, frame, piece, picture.pressure_depth)
    _draw_floor(painter, paints, frame, pieces)
    for piece in pieces:
        if piece.section.is_ground:
            draw_deck(painter, paints, frame, piece, piece.section in enclosed)
    draw_roofs(painter, paints, frame, [e for e in pieces if not (e in caves and e.section.has_stone_roof)])
    _draw_cave_roofs(painter, look, frame, caves)
    draw_ceilings(painter, paints, frame, pieces)
    draw_blocked(painter, paints, frame, pieces, indoors=any(each.section in enclosed for each in pieces))


def _waves(frame: Frame, piece: Piece) -> list[QPointF]:
    left, right, stretch, _ = piece
    surface, unit, origin = frame.surface_y(stretch), frame.unit, frame.x(0)
    if stretch.roof:
        return [QPointF(left, surface - unit * 0.3), QPointF(right, surface - unit * 0.3)]
    height, length = (each * unit for each in _WAVES[stretch.conditions])
    points = []
    for x in evenly(left, right, length / 10):
        phase = (x - origin) / length
        crest = 1.2 - 2 * abs(sin(phase * pi))  # sharp on top and round below
        if stretch.conditions == "calm":
            crest = sin(phase * 2 * pi)
        ease = min(1, (x - left) / unit, (right - x) / unit)
        points.append(QPointF(x, surface - height * crest * ease * (1 + 0.45 * noise(phase))))
    return points


def _draw_sea(
    painter: QPainter, paints: Paints, frame: Frame, pieces: Sequence[Piece], waves: Sequence[list[QPointF]]
) -> QPainterPath:
    """Returns its outline."""
    outline = QPainterPath()
    if not pieces:
        return outline
    corners = [QPointF(pieces[-1].right, frame.height), QPointF(pieces[0].left, frame.height)]
    polygon = QPolygonF([*(point for wave in waves for point in wave), *corners])
    outline.addPolygon(polygon)
    top = min(frame.surface_y(piece.stretch) for piece in pieces)
    painter.setPen(NO_PEN)
    painter.setBrush(gradient(top, max(frame.bottom, top + frame.unit * 6), paints.shallow, paints.deep))
    painter.drawPolygon(polygon)
    return outline


def _draw_sunlight(painter: QPainter, paints: Paints, frame: Frame, piece: Piece) -> None:
    left, right, stretch, _ = piece
    surface = frame.surface_y(stretch)
    reach = frame.bottom - surface
    painter.setPen(NO_PEN)
    painter.setBrush(gradient(surface, frame.bottom, faded(paints.foam, 0.1), faded(paints.foam, 0)))
    gap, slant = max(reach * 0.55, 40), reach * 0.22
    for index, x in enumerate(evenly(left, right, gap)[:-1]):
        width = min(right - x, gap * (0.3 + 0.2 * noise(index * 1.3)))
        corners = ((x, 0), (x + width, 0), (x + width * 1.7 + slant, reach), (x + slant, reach))
        painter.drawPolygon([QPointF(across, surface + down) for across, down in corners])


def _draw_surface(painter: QPainter, paints: Paints, frame: Frame, piece: Piece, wave: list[QPointF]) -> None:
    """The waterline; or, under a roof, shadow."""
    left, right, stretch, _ = piece
    if stretch.roof:
        top = frame.surface_y(stretch) - frame.unit * 0.3
        painter.fillRect(
            QRectF(round(left), top, round(right) - round(left), frame.height), QColor(4, 18, 38, 52)
        )
        return
    # Several lines of one pixel, which Qt draws many times faster than one thick line.
    line = QPolygonF(wave)
    painter.setPen(stroke(faded(paints.deep.lighter(110), 0.7), 1))
    painter.drawPolyline(line.translated(0, -1))
    painter.setPen(stroke(faded(paints.foam, 0.9), 1))
    for down in range(max(2, frame.radius // 8)):
        painter.drawPolyline(line.translated(0, down))


def _draw_storm(painter: QPainter, paints: Paints, frame: Frame, piece: Piece) -> None:
    left, right = round(piece.left), round(piece.right)
    surface, size = frame.surface_y(piece.stretch), frame.unit * 0.7
    sky = QRectF(left, 0, right - left, surface + frame.unit)
    painter.fillRect(sky, gradient(0, sky.bottom(), faded(paints.storm, 0.75), faded(paints.storm, 0.25)))
    painter.setPen(stroke(faded(paints.foam, 0.4), 1))
    for index, x in enumerate(evenly(left + size, right, size * 0.8)[:-1]):
        y = surface * (0.55 + 0.35 * noise(index * 2.3))
        painter.drawLine(QLineF(x, y, x - size * 0.45, y + size))


def _draw_flow(painter: QPainter, look: Look, frame: Frame, piece: Piece) -> None:
    """A field of faint arrows for the current and the undertow: the longer, the faster."""
    left, right, stretch, em = max(0, piece.left), min(frame.width, piece.right), piece.stretch, look.em
    top, bottom = frame.surface_y(stretch) + em * 0.5, min(frame.bottom, frame.floor_y(stretch))
    if not (stretch.current_along or stretch.undertow) or bottom - top < em * 0.5:
        return
    speed = (stretch.current_along**2 + stretch.undertow**2) ** 0.5
    length = min(em * (0.9 + min(speed, 40) / 16), (right - left) * 0.7, (bottom - top) * 2)
    along = QPointF(stretch.current_along / speed, stretch.undertow / speed)
    across = QPointF(-along.y(), along.x())
    painter.setBrush(NO_BRUSH)
    painter.setPen(stroke(faded(paints_of(look).foam, 0.3 if look.dark else 0.55), max(1.2, em / 11)))
    rows, columns = max(1, floor((bottom - top) / (em * 3.4))), max(1, floor((right - left) / (em * 6.5)))
    for row in range(rows):
        for column in range(columns):
            x = left + (right - left) * (column + (0.5 if rows == 1 else 0.35 + row % 2 * 0.3)) / columns
            middle = QPointF(x, top + (bottom - top) * (row + 0.5) / rows)
            tip = middle + along * (length / 2)
            barb = tip - along * em * 0.3
            painter.drawLine(middle - along * (length / 2), tip)
            painter.drawPolyline([barb + across * em * 0.22, tip, barb - across * em * 0.22])


def _draw_weed(painter: QPainter, paints: Paints, frame: Frame, piece: Piece) -> None:
    left, right, stretch, _ = piece
    if stretch.blocked or stretch.rapids:
        return
    if floor_level(stretch) < frame.bottom_level:
        return
    unit, origin = frame.unit, frame.x(0)
    ground = frame.floor_y(stretch) + unit * 0.2
    tallest = min(unit * 1.9, (ground - frame.surface_y(stretch)) * 0.3)
    painter.setPen(NO_PEN)
    painter.setBrush(faded(paints.weed, 0.4))
    for tuft in range(ceil((left + unit - origin) / unit / 2), floor((right - origin) / unit / 2)):
        for blade in range(3 if noise(tuft * 2.1) > 0.25 else 0):
            x = origin + (tuft * 2 + blade * 0.3) * unit
            height = tallest * (0.7 + 0.4 * noise(tuft + blade))
            lean = unit * (0.3 * (blade - 1) + max(-0.5, min(0.5, stretch.current_along / 8)))
            path = QPainterPath(QPointF(x, ground))
            path.quadTo(x - unit * 0.2, ground - height * 0.6, x + lean, ground - height)
            path.quadTo(x + unit * 0.15, ground - height * 0.5, x + unit * 0.2, ground)
            painter.drawPath(path)


def _draw_floor(painter: QPainter, paints: Paints, frame: Frame, pieces: Sequence[Piece]) -> None:
    if not pieces:
        return
    unit, origin, points = frame.unit, frame.x(0), []
    for left, right, stretch, _ in pieces:
        y = frame.floor_y(stretch) if floor_level(stretch) >= frame.bottom_level - 10 else frame.height + unit
        roughness = unit * 0.14 if stretch.ceiling is None else 0
        slope = min(roughness * 2, (right - left) / 4)
        for x in evenly(left + slope, right - slope, unit * 0.7 if roughness else inf):
            points.append(QPointF(x, y + roughness * noise((x - origin) / unit / 1.5)))
    below = frame.height + unit * 2
    painter.setPen(stroke(paints.sand.lighter(118), 1))
    painter.setBrush(gradient(frame.y(0), frame.height + unit * 3, paints.sand, paints.earth))
    painter.drawPolygon([*points, QPointF(pieces[-1].right, below), QPointF(pieces[0].left, below)])


def draw_hazards(
    painter: QPainter, look: Look, frame: Frame, piece: Piece, pressure_depth: int | None
) -> None:
    stretch, paints = piece.stretch, paints_of(look)
    left, right = round(max(0, piece.left)), round(min(frame.width, piece.right))
    water = QRectF(QPointF(left, frame.surface_y(stretch)), QPointF(right, frame.floor_y(stretch)))
    if stretch.cold:
        _draw_cold(painter, paints, frame, water)
    if stretch.rapids:
        _draw_white_water(painter, paints, frame, water)
    if stretch.rapids == "rocks":
        _draw_rocks(painter, paints, frame, water)
    if pressure_depth is not None and stretch.depth >= pressure_depth:
        _draw_pressure(painter, look, frame, water, frame.y(stretch.risen - pressure_depth))
    if rate := stretch.next_depth - stretch.depth:
        _draw_flood(painter, look, frame, water, rate)


def _scattered(frame: Frame, water: QRectF, gap: float) -> list[tuple[float, int]]:
    """Uneven places along the water, each with a number of its own. They hold still while panning."""
    origin, margin = frame.x(0), frame.unit * 0.9
    numbers = range(floor((water.left() - origin) / gap), ceil((water.right() - origin) / gap))
    places = [(origin + (number + 0.5 + 0.4 * noise(number * 3.1)) * gap, number) for number in numbers]
    inside = [(x, number) for x, number in places if water.left() + margin < x < water.right() - margin]
    return inside or ([(water.center().x(), 0)] if water.width() > margin else [])


def _draw_cold(painter: QPainter, paints: Paints, frame: Frame, water: QRectF) -> None:
    """A pale cast, and snowflakes."""
    tint = gradient(water.top(), water.top() + frame.unit, faded(paints.cold, 0), faded(paints.cold, 0.26))
    painter.fillRect(water.adjusted(0, 0, 0, frame.unit), tint)
    reach, height = (
        min(frame.unit * 0.33, water.height() * 0.3),
        min(water.bottom(), frame.bottom) - water.top(),
    )
    painter.setPen(stroke(faded(paints.foam, 0.7), 1.1))
    for x, number in _scattered(frame, water, frame.unit * 4):
        y = water.top() + height * (0.5 + 0.36 * sin(number * 2.4))
        arms = [(reach * sin(turn * pi / 3), reach * cos(turn * pi / 3)) for turn in range(3)]
        painter.drawLines([QLineF(x - dx, y - dy, x + dx, y + dy) for dx, dy in arms])


def _draw_white_water(painter: QPainter, paints: Paints, frame: Frame, water: QRectF) -> None:
    unit = frame.unit
    painter.setBrush(NO_BRUSH)
    for layer in range(min(3, ceil(water.height() / unit))):
        painter.setPen(stroke(faded(paints.foam, 0.8 - layer * 0.25), unit * (0.15 - layer * 0.03)))
        for x, number in _scattered(frame, water, unit * (1.9 + layer * 0.5)):
            y = water.top() + unit * (0.55 + layer * 0.6 + 0.2 * noise(number + layer))
            streak = QPainterPath(QPointF(x - unit * 0.7, y))
            streak.cubicTo(x - unit * 0.2, y - unit * 0.4, x + unit * 0.1, y + unit * 0.3, x + unit * 0.7, y)
            painter.drawPath(streak)


def _draw_rocks(painter: QPainter, paints: Paints, frame: Frame, water: QRectF) -> None:
    painter.setPen(stroke(paints.rock.darker(150), 1))
    for x, number in _scattered(frame, water, frame.unit * 3):
        height = min(frame.unit * 3.2, water.height()) * (0.7 + 0.4 * noise(number * 1.3))
        half, base = frame.unit * (0.95 + 0.3 * noise(number)), water.bottom() + frame.unit * 0.3
        corners = ((-1, 0), (-0.7, 0.6), (0.25 * noise(number * 2.2), 1), (0.55, 0.75), (1, 0))
        painter.setBrush(gradient(base - height, base, paints.rock.lighter(112), paints.rock.darker(130)))
        painter.drawPolygon([QPointF(x + half * across, base - height * up) for across, up in corners])


def _draw_pressure(painter: QPainter, look: Look, frame: Frame, water: QRectF, y: float) -> None:
    if y > frame.height - look.em:
        return
    ink = faded(paints_of(look).foam, 0.85)
    painter.fillRect(QRectF(water.left(), y, water.width(), frame.height), QColor(24, 8, 64, 80))
    painter.setPen(stroke(ink, 1.2, 5, 4))
    painter.drawLine(QLineF(water.left(), y - 1, water.right(), y - 1))
    if water.width() > look.metrics.horizontalAdvance("pressure ▼") + look.em:
        painter.drawText(
            QRectF(water.left(), y - look.em - 1, water.width() - 4, look.em), RIGHT, "pressure ▼"
        )


def _draw_flood(painter: QPainter, look: Look, frame: Frame, water: QRectF, rate: int) -> None:
    """A dashed line where the surface will be next round, and chevrons that point the way."""
    ink = faded(look.colours.accent if rate > 0 else paints_of(look).foam, 0.8)
    y, size = water.top() - rate * frame.foot_height, frame.unit * 0.25
    painter.setPen(stroke(ink, 1.2, 4, 4))
    painter.drawLine(QLineF(water.left(), y, water.right(), y))
    painter.setPen(stroke(faded(paints_of(look).foam, 0.85), 1.6))
    middle, tip = water.top() + min(frame.unit * 0.7, water.height() / 2), -size / 2 if rate > 0 else size / 2
    edges = evenly(water.left(), water.right(), frame.unit * 5)
    for x in ((a + b) / 2 for a, b in pairwise(edges) if b - a > 4 * size):
        points = ((-size, -tip), (0, tip), (size, -tip))
        painter.drawPolyline([QPointF(x + dx, middle + dy) for dx, dy in points])


def draw_room(painter: QPainter, paints: Paints, frame: Frame, piece: Piece) -> None:
    """The back wall of a stretch that has a ceiling."""
    box = _between(piece, 0, frame.height)
    painter.fillRect(box, paints.indoors)
    _draw_joints(painter, frame, box, faded(paints.rock, 0.22))


def _draw_cave_wall(painter: QPainter, paints: Paints, frame: Frame, piece: Piece) -> None:
    wall = gradient(0, frame.surface_y(piece.stretch), paints.cave.darker(108), paints.cave.lighter(108))
    painter.fillRect(_between(piece, 0, frame.height), wall)


def _draw_cave_roofs(painter: QPainter, look: Look, frame: Frame, caves: Sequence[Piece]) -> None:
    """Rock from the top of the view: down to the water where that is roofed, and elsewhere to a vault."""
    paints, unit, origin = paints_of(look), frame.unit, frame.x(0)
    outlines: list[list[QPointF]] = []
    for left, right, stretch, section in caves:
        level = frame.surface_y(stretch) + unit * 0.12 if section.has_stone_roof else look.em * 1.5
        edge = [
            QPointF(x, level + unit * 0.24 * noise((x - origin) / unit * 1.9))
            for x in evenly(left, right, unit * 0.55)
        ]
        if outlines and abs(outlines[-1][-1].x() - left) < 1:
            outlines[-1] += edge
        else:
            outlines.append(edge)
    painter.setPen(stroke(paints.rock.darker(150), 1))
    painter.setBrush(gradient(0, frame.top, paints.rock.lighter(106), paints.rock.darker(108)))
    for edge in outlines:
        painter.drawPolygon([QPointF(edge[0].x(), -2), *edge, QPointF(edge[-1].x(), -2)])


def draw_ceilings(painter: QPainter, paints: Paints, frame: Frame, pieces: Sequence[Piece]) -> None:
    """The ceiling and the stone floor of each stretch that has a ceiling."""
    for piece in pieces:
        if (level := ceiling_level(piece.stretch)) is not None:
            ceiling = _between(piece, 0, frame.y(level))
            paving = _between(piece, frame.floor_y(piece.stretch) - 1, frame.height)
            _draw_masonry(painter, paints, frame, ceiling)
            painter.fillRect(paving, paints.rock)
            painter.setPen(stroke(paints.rock.darker(150), 1.5))
            painter.drawLine(ceiling.bottomLeft(), ceiling.bottomRight())
            painter.drawLine(paving.topLeft(), paving.topRight())


def draw_roofs(painter: QPainter, paints: Paints, frame: Frame, pieces: Sequence[Piece]) -> None:
    """A slab over each run of roofed water, unless its roof is a ceiling or a boat's hull."""
    slabs: list[tuple[float, float, float, bool]] = []  # left, right, the surface under it, and if it is ice
    for left, right, stretch, section in pieces:
        if stretch.roof and section.deck_kind != "boat" and ceiling_level(stretch) != stretch.risen:
            surface = frame.surface_y(stretch)
            joins = slabs and slabs[-1][1:] == (left, surface, section.has_ice)
            slabs.append((slabs.pop()[0] if joins else left, right, surface, section.has_ice))
    unit, origin = frame.unit, frame.x(0)
    for left, right, surface, icy in slabs:
        colour = paints.ice if icy else paints.rock
        top = surface - unit * 0.9
        path = QPainterPath(QPointF(left, top))
        for x in evenly(left, right, unit * 0.55):
            path.lineTo(x, surface + unit * (0.12 + 0.24 * noise((x - origin) / unit * 1.9)))
        path.lineTo(right, top)
        path.closeSubpath()
        painter.setPen(stroke(colour.darker(145), 1))
        painter.setBrush(gradient(top, surface, colour.lighter(115), colour.darker(110)))
        painter.drawPath(path)


def draw_blocked(
    painter: QPainter, paints: Paints, frame: Frame, pieces: Sequence[Piece], *, indoors: bool
) -> None:
    for piece in pieces:
        stretch = piece.stretch
        if piece.section.is_wall:
            box = _between(piece, 0 if indoors else frame.standing_y(stretch) - frame.unit / 2, frame.height)
            _draw_masonry(painter, paints, frame, box)
        elif stretch.blocked:
            level = ceiling_level(stretch)
            above_water = 0 if stretch.roof else frame.unit * 0.9
            top = frame.surface_y(stretch) - above_water if level is None else frame.y(level)
            _draw_grate(painter, paints, frame, _between(piece, top, frame.floor_y(stretch)))


def _draw_grate(painter: QPainter, paints: Paints, frame: Frame, box: QRectF) -> None:
    gap = max(5, frame.radius * 0.5)
    spare = max(0, gap - box.width()) / 2
    box = box.adjusted(-spare, 0, spare, 0)
    left, right, top, bottom = box.left(), box.right(), box.top(), box.bottom()
    painter.fillRect(box, QColor(10, 16, 24, 40))
    painter.setPen(stroke(paints.iron, max(1.5, gap * 0.28)))
    painter.drawLines([QLineF(x, top, x, bottom) for x in evenly(left, right, gap * 1.4)])
    painter.drawLines([QLineF(left, y, right, y) for y in evenly(top + gap, bottom - gap, gap * 4)])


def _draw_masonry(painter: QPainter, paints: Paints, frame: Frame, box: QRectF) -> None:
    painter.fillRect(box, paints.rock)
    _draw_joints(painter, frame, box, faded(paints.rock.darker(135), 0.35))


def _draw_joints(painter: QPainter, frame: Frame, box: QRectF, colour: QColor) -> None:
    """The lines between stone blocks. They line up from one stretch to the next."""
    height = round(frame.unit * 1.2)
    tile = QImage(height * 2, height * 2, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(0)
    with QPainter(tile) as pen:
        for row in (0, height):
            pen.fillRect(0, row, 2 * height, 1, colour)
            pen.fillRect(row, row + 1, 1, height - 1, colour)
    painter.setBrushOrigin(round(frame.x(0)) % tile.width(), 0)
    painter.fillRect(box, QBrush(tile))
    painter.setBrushOrigin(0, 0)


def _between(piece: Piece, top: float, bottom: float) -> QRectF:
    """On whole pixels, so that no seam shows between neighbours."""
    return QRectF(QPointF(round(piece.left), round(top)), QPointF(round(piece.right), round(bottom)))


class _Deck(NamedTuple):
    """Its measures in pixels."""

    left: float
    right: float
    top: float
    surface: float
    floor: float
    unit: float
    origin: float  # of x = 0, from which rough edges are measured so that they hold still while panning
    has_masts: bool
    bottom: float  # of the view
    is_underground: bool


def draw_deck(painter: QPainter, paints: Paints, frame: Frame, piece: Piece, is_underground: bool) -> None:
    left, right, stretch, section = piece
    assert section.deck_kind
    levels = frame.standing_y(stretch), frame.surface_y(stretch), frame.floor_y(stretch)
    deck = _Deck(
        left, right, *levels, frame.unit, frame.x(0), section.has_masts, frame.height, is_underground
    )
    draw = {"bank": _draw_bank, "boat": _draw_boat, "pier": _draw_pier, "ledge": _draw_ledge}
    draw[section.deck_kind](painter, paints, deck)


def _mound(deck: _Deck, spread: float, roughness: float) -> QPainterPath:
    """Flat on top, with rough sides that reach `spread` farther out at the floor."""
    left, right, top, _, floor, unit, *_ = deck
    bottom = floor + unit
    side = [
        (spread * (y - top) / (bottom - top) + roughness * noise((y - top) / unit * 2.3) * (y > top), y)
        for y in evenly(top, bottom, unit * 0.6)
    ]
    path = QPainterPath()
    path.addPolygon(
        [*(QPointF(right + out, y) for out, y in side), *(QPointF(left - out, y) for out, y in side[::-1])]
    )
    path.closeSubpath()
    return path


def _draw_bank(painter: QPainter, paints: Paints, deck: _Deck) -> None:
    """Down to the foot of the view, in the floor's own colours, so that the two are one piece of ground."""
    left, right, top, surface, _, unit, origin, *_ = deck
    earth = gradient(surface, deck.bottom + unit * 3, paints.sand, paints.earth)
    painter.fillPath(_mound(deck._replace(floor=deck.bottom), unit * 0.9, unit * 0.08), earth)
    topsoil = gradient(top, top + unit * 1.2, faded(paints.hull, 0.4), faded(paints.hull, 0))
    painter.fillRect(QRectF(left, top, right - left, unit * 1.2), topsoil)
    if deck.is_underground:
        return
    painter.setPen(stroke(paints.grass, unit * 0.3))
    painter.drawLine(QLineF(left, top + unit * 0.13, right, top + unit * 0.13))
    blades = []
    for tuft in range(ceil((left - origin) / unit), int((right - origin) // unit) + 1):
        x, height = origin + tuft * unit, unit * (0.3 + 0.2 * noise(tuft))
        if noise(tuft * 1.9) > 0:
            blades += [QLineF(x + lean / 3, top, x + lean, top - height) for lean in (-3, 0, 3)]
    painter.setPen(stroke(paints.grass, 1.2))
    painter.drawLines(blades)


def _draw_ledge(painter: QPainter, paints: Paints, deck: _Deck) -> None:
    left, right, top, _, floor, unit, *_ = deck
    painter.setPen(stroke(paints.rock.darker(135), 1))
    painter.setBrush(gradient(top, floor, paints.rock.lighter(108), paints.rock.darker(118)))
    painter.drawPath(_mound(deck, 0, unit * 0.2))
    painter.setBrush(paints.rock.lighter(128))
    painter.drawRoundedRect(QRectF(left - unit * 0.2, top, right - left + unit * 0.4, unit * 0.32), 2, 2)


def _draw_pier(painter: QPainter, paints: Paints, deck: _Deck) -> None:
    left, right, top, surface, floor, unit, *_ = deck
    thick = unit * 0.32
    inset = min(thick * 1.5, (right - left) / 2)
    posts = evenly(left + inset, right - inset, unit * 3.2)
    if surface - top > unit:
        painter.setPen(stroke(faded(paints.hull, 0.7), max(1, thick * 0.35)))
        for one, other in pairwise(posts):
            painter.drawLines(
                [QLineF(one, top + thick, other, surface), QLineF(one, surface, other, top + thick)]
            )
    for x in posts:
        painter.fillRect(QRectF(x - thick / 2, top - thick * 0.7, thick, floor - top + unit), paints.hull)
    painter.fillRect(QRectF(left, top, right - left, thick), paints.wood)
    painter.setPen(stroke(faded(paints.hull, 0.6), 1))
    painter.drawLines([QLineF(x, top + 1, x, top + thick - 1) for x in evenly(left, right, unit * 0.7)])


def _draw_boat(painter: QPainter, paints: Paints, deck: _Deck) -> None:
    """With its bow ahead."""
    left, right, top, surface, floor_y, unit, *_ = deck
    length = right - left
    keel = min(floor_y, surface + min(unit * 1.6, unit * 0.55 + (surface - top) * 0.25))
    rake = min(length * 0.22, (keel - top) * 1.1)
    rail, prow = unit * 0.22, min(unit * 0.6, length * 0.1)
    if deck.has_masts:
        _draw_masts(painter, paints, deck)
    hull = QPainterPath(QPointF(left - prow * 0.4, top - prow * 0.7))
    hull.quadTo(left + prow, top, left + rake, top)
    hull.lineTo(right - rake, top)
    hull.quadTo(right - prow, top, right + prow, top - prow)
    sheer = QPainterPath(hull)
    hull.quadTo(right - rake * 0.25, keel, right - rake * 1.2, keel)
    hull.lineTo(left + rake * 0.7, keel)
    hull.quadTo(left, keel, left - prow * 0.4, top - prow * 0.7)
    painter.fillPath(hull, gradient(top, keel, paints.hull.lighter(125), paints.hull.darker(115)))

    planks = QPainterPath()
    for y in evenly(top, keel, unit * 0.45)[1:-1]:
        planks.addRect(left - prow, floor(y), length + 2 * prow, 1)
    painter.fillPath(planks.intersected(hull), faded(paints.hull.darker(160), 0.4))
    if surface - top > unit * 1.6 and length > unit * 4:
        painter.setPen(stroke(paints.wood, 1))
        painter.setBrush(paints.hull.darker(190))
        for x in evenly(left + rake, right - rake, unit * 2.2):
            painter.drawEllipse(QPointF(x, top + unit * 0.75), unit * 0.17, unit * 0.17)
    painter.setBrush(NO_BRUSH)
    painter.setPen(stroke(paints.wood, rail))
    painter.drawPath(sheer.translated(0, rail / 2))


def _draw_masts(painter: QPainter, paints: Paints, deck: _Deck) -> None:
    """As tall as the sky allows, below the row of names."""
    left, right, top, _, _, unit, *_ = deck
    length, peak = right - left, max(unit * 1.15, top - unit * 6)
    count = max(1, min(3, int(length / (unit * 5))))
    half = min(length / count * 0.3, (top - peak) * 0.8)
    for number in range(count):
        x = left + length * (number + 0.5) / count
        head, foot = peak + unit * 0.2, top - (top - peak) * 0.25
        sail = QPainterPath(QPointF(x - half * 0.75, head))
        sail.lineTo(x + half * 0.75, head)
        sail.quadTo(x + half * 1.25, (head + foot) / 2, x + half, foot)
        sail.quadTo(x, foot - unit * 0.35, x - half, foot)
        sail.quadTo(x - half * 0.65, (head + foot) / 2, x - half * 0.75, head)
        painter.setPen(stroke(paints.hull, unit * 0.16))
        painter.drawLine(QLineF(x, top, x, peak))
        painter.setPen(stroke(faded(paints.hull, 0.45), 1))
        painter.setBrush(faded(paints.sail, 0.85))
        painter.drawPath(sail)
