"""Draws the creatures: their tokens, names, holds and ropes."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QRadialGradient

from swimtracker.core import queries
from swimtracker.core.model.state import Side
from swimtracker.core.model.water import deck_at, stretch_at
from swimtracker.players.view import Key, Token
from swimtracker.ui.graphs.look import CENTRED, NO_BRUSH, NO_PEN, Look, Sprite, faded, fit, stroke
from swimtracker.ui.graphs.water.frame import Frame
from swimtracker.ui.graphs.water.paints import paints_of
from swimtracker.ui.graphs.water.picture import Picture
from swimtracker.ui.graphs.water.token_layout import FreeSpace, Pixel, TokenLayout, place_name

_ORIGIN = QPointF()
_RING_STEPS = 60


class Face(NamedTuple):
    """All that a token's picture depends on."""

    initials: str
    colour: int
    side: Side
    hidden: bool
    dead: bool
    unconscious: bool
    danger: queries.Danger | None  # None where its breath is a secret, or it needs none
    ring: int  # how much is left, in `_RING_STEPS`
    badge: str


def initials(name: str) -> str:
    """As in "Br" for Brannoc, "GO" for a giant octopus and "S2" for the second shark."""
    words = ["".join(filter(str.isalnum, word)) for word in name.split()]
    words = [word for word in words if word] or [name.strip() or "?"]
    if len(words) == 1:
        return words[0][:2].capitalize()
    return words[0][0].upper() + (words[-1][-2:] if words[-1].isdecimal() else words[1][0].upper())


def face_of(token: Token) -> Face:
    vitals, dead = token.vitals, token.dead
    unconscious = not (token.conscious or dead)
    danger, ring, badge = None, 0, "z" if unconscious else ""
    if vitals and vitals.air is not None and not dead:
        danger = vitals.danger
        ring = min(_RING_STEPS, -(-_RING_STEPS * vitals.air // max(1, vitals.full_air)))
        if token.side == "foe" and danger != "breathing":
            danger = "holding"  # amber and red are kept for the party's danger
        badge = {"low": str(vitals.air), "out": "!"}.get(danger, badge)
    return Face(
        initials(token.name),
        token.colour,
        token.side,
        token.hidden,
        dead,
        unconscious,
        danger,
        ring,
        badge,
    )


def token_sprite(look: Look, face: Face, radius: float) -> Sprite:
    sprite = Sprite(radius * 2.7, radius * 2.7, look.ratio)
    colours = look.colours
    colour = colours.dim if face.dead else colours.creature(face.colour)
    inner = radius * (0.84 if face.danger in (None, "breathing") else 0.66)
    with sprite.painter() as painter:
        painter.translate(sprite.width / 2, sprite.height / 2)
        painter.setPen(NO_PEN)
        if not face.hidden:
            painter.setBrush(QColor(0, 12, 28, 60))
            painter.drawEllipse(QPointF(0, radius * 0.09), radius + 0.5, radius + 0.5)
        painter.setBrush(faded(colours.base, 0.3) if face.hidden else colours.base)
        if face.hidden:
            painter.setPen(stroke(colours.text, max(1, radius / 14), 3, 2.5))
        painter.drawEllipse(_ORIGIN, radius, radius)
        painter.setOpacity(0.55 if face.hidden else 1)
        _draw_ring(painter, look, face, radius)

        # Discs for the party, diamonds for foes and squares for neutrals, so that no colour is needed.
        painter.setPen(NO_PEN)
        painter.setBrush(faded(colour, 0.35) if face.dead or face.unconscious else colour)
        if face.side == "party":
            painter.drawEllipse(_ORIGIN, inner, inner)
        else:
            painter.save()
            painter.rotate(45 if face.side == "foe" else 0)
            half = inner * (0.9 if face.side == "foe" else 0.85)
            painter.drawRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), half * 0.4, half * 0.4)
            painter.restore()
        painter.setOpacity(1)
        pale = face.dead or face.unconscious or face.hidden
        painter.setPen(colours.text if pale else look.ink_on(colour))
        if face.dead:
            reach = inner * 0.45
            painter.setPen(stroke(colours.text, max(1.5, radius / 7)))
            painter.drawLines([QLineF(-reach, -reach, reach, reach), QLineF(-reach, reach, reach, -reach)])
        else:
            _write(painter, look, face.initials, _ORIGIN, min(inner, radius * 0.74))
        if face.badge:
            _draw_badge(painter, look, face, radius)
    return sprite


def _draw_ring(painter: QPainter, look: Look, face: Face, radius: float) -> None:
    if face.danger in (None, "breathing"):
        return
    colours, middle = look.colours, radius * 0.845
    box = QRectF(-middle, -middle, 2 * middle, 2 * middle)
    pen = stroke(colours.bad if face.danger == "out" else colours.line, radius * 0.21)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen)
    painter.drawEllipse(box)
    if face.danger != "out":
        pen.setColor(
            colours.warn_fill
            if face.danger == "low"
            else colours.dim
            if face.side == "foe"
            else colours.accent
        )
        painter.setPen(pen)
        painter.drawArc(box, 90 * 16, 360 * 16 * face.ring // _RING_STEPS)


def _draw_badge(painter: QPainter, look: Look, face: Face, radius: float) -> None:
    colours = look.colours
    paper = {"out": colours.bad, "low": colours.warn_fill}.get(face.danger or "", colours.dim)
    centre, reach = QPointF(radius * 0.76, -radius * 0.76), radius * 0.48
    painter.setPen(stroke(colours.base, 1))
    painter.setBrush(paper)
    painter.drawEllipse(centre, reach, reach)
    painter.setPen(look.ink_on(paper))
    _write(painter, look, face.badge, centre, reach * 1.35)


def _write(painter: QPainter, look: Look, text: str, centre: QPointF, reach: float) -> None:
    """As large as fits in a circle."""
    font = QFont(look.bold)
    font.setPixelSize(max(5, round(reach * 1.1)))
    width = QFontMetricsF(font).horizontalAdvance(text)
    if width > reach * 1.7:
        font.setPixelSize(max(4, int(font.pixelSize() * reach * 1.7 / width)))
    painter.setFont(font)
    painter.drawText(
        QRectF(centre.x() - 2 * reach, centre.y() - 2 * reach, 4 * reach, 4 * reach), CENTRED, text
    )


def turn_sprite(look: Look, radius: float) -> Sprite:
    """The glow behind whoever has the turn."""
    reach, colour = radius * 1.9, look.colours.accent if look.dark else QColor("white")
    sprite = Sprite(2 * reach, 2 * reach, look.ratio)
    glow = QRadialGradient(_ORIGIN, reach)
    glow.setColorAt(0.55, faded(colour, 0.85))
    glow.setColorAt(1, faded(colour, 0))
    with sprite.painter() as painter:
        painter.translate(sprite.width / 2, sprite.height / 2)
        painter.setPen(NO_PEN)
        painter.setBrush(glow)
        painter.drawEllipse(_ORIGIN, reach, reach)
        painter.setBrush(look.colours.text if look.dark else look.colours.accent)
        painter.drawEllipse(_ORIGIN, radius * 1.2, radius * 1.2)
    return sprite


def name_sprite(look: Look, name: str, current: bool, faint: bool) -> Sprite:
    colours, name = look.colours, fit(look.metrics, name, look.em * 6)
    if current:
        return look.pill(name, colours.on_accent, colours.accent)
    return look.pill(
        name, colours.dim if faint else colours.text, faded(colours.base, 0.5 if faint else 0.72)
    )


def note_sprite(look: Look, text: str) -> Sprite:
    return look.pill(text, look.colours.base, look.colours.text)


FEW_TOKENS = 8
MAX_LEADERS = 40  # more lines than this would only be a blur


class Captions(NamedTuple):
    """Where the words go. A name that has no room is left out."""

    names: dict[Key, Pixel]
    notice: Pixel


class Destination(NamedTuple):
    """Where something would end up."""

    end: Pixel
    note: str
    start: Pixel | None = None
    face: Face | None = None


def place_captions(look: Look, frame: Frame, picture: Picture, layout: TokenLayout) -> Captions:
    space, em, radius = FreeSpace(frame.width, frame.height), look.em, layout.radius
    in_view = [token for token in picture.tokens if 0 <= layout.centres[token.key][0] <= frame.width]
    for token in in_view:
        space.take(*layout.centres[token.key], 2 * radius, 2 * radius)
    space.take(frame.width / 2, em / 2, frame.width, em)
    space.take(frame.width / 2, frame.height - em * 0.55, frame.width, em * 1.1)
    notice = frame.width / 2, em * 1.9
    if picture.notice:
        sprite = look.sprite(_notice_sprite, picture.notice, frame.width)
        places = [
            (x, notice[1]) for x in (notice[0], frame.width - sprite.width / 2 - 4, sprite.width / 2 + 4)
        ]
        notice = space.take_first_free(places, sprite.width, em) or (notice[0], frame.height - em * 0.65)
    names = {}
    for token in sorted(in_view, key=lambda each: (each.side != "party", each.name)):
        numbered = token.side != "party" and token.name[-1].isdecimal()
        if numbered and len(in_view) > FEW_TOKENS and token.key != picture.turn:
            continue  # the "S2" on its token says enough
        sprite = look.sprite(name_sprite, token.name, False, False)
        size, on_land = (sprite.width, sprite.height), token.place == "land"
        if at := place_name(space, layout.centres[token.key], radius, size, on_land=on_land):
            names[token.key] = at
    return Captions(names, notice)


def draw_creatures(
    painter: QPainter,
    look: Look,
    frame: Frame,
    picture: Picture,
    layout: TokenLayout,
    captions: Captions,
    selected: Sequence[Key],
) -> None:
    centres, radius, turn = layout.centres, layout.radius, picture.turn
    if picture.notice:
        look.sprite(_notice_sprite, picture.notice, frame.width).stamp(painter, *captions.notice)
    _draw_leaders(painter, look, layout)
    for token in picture.tokens:
        if token.place == "land" and not deck_at(picture.water, token.x):
            _draw_footing(painter, look, radius, centres[token.key])
        if token.rope is not None:
            post = deck_at(picture.water, token.rope) or stretch_at(picture.water, token.rope)
            start = frame.x(token.rope), frame.standing_y(post)
            _draw_rope(painter, look, frame.unit, start, centres[token.key])
        if token.holder in centres:
            _draw_bond(painter, look, radius, centres[token.holder], centres[token.key], token.gripped)
    if turn in centres:
        look.sprite(turn_sprite, radius).stamp(painter, *centres[turn])
    painter.setPen(stroke(look.colours.text, max(1.5, radius / 8)))
    painter.setBrush(NO_BRUSH)
    for token in picture.tokens:
        if token.key in selected and token.key != turn:
            painter.drawEllipse(QPointF(*centres[token.key]), radius * 1.1, radius * 1.1)
    for token in sorted(picture.tokens, key=lambda token: (token.key == turn, token.side == "party")):
        look.sprite(token_sprite, face_of(token), radius).stamp(painter, *centres[token.key])
    for token in picture.tokens:
        if token.key in captions.names:
            sprite = look.sprite(name_sprite, token.name, token.key == turn, token.hidden or token.dead)
            sprite.stamp(painter, *captions.names[token.key])


def _notice_sprite(look: Look, text: str, view_width: int) -> Sprite:
    colours = look.colours
    text = fit(look.bold_metrics, text, view_width - look.em)
    return look.pill(text, look.ink_on(colours.warn_fill), colours.warn_fill, bold=True)


def _draw_leaders(painter: QPainter, look: Look, layout: TokenLayout) -> None:
    """A line from each token that had to make room, to a dot where its creature really is."""
    lines = [QLineF(*centre, *layout.true_spots[key]) for key, centre in layout.centres.items()]
    lines = [line for line in lines if line.length() > layout.radius * 1.3]
    if len(lines) > MAX_LEADERS:
        return
    painter.setPen(stroke(faded(look.colours.text, 0.35), 1))
    painter.drawLines(lines)
    painter.setPen(stroke(faded(look.colours.text, 0.6), 3.5))
    painter.drawPoints([line.p2() for line in lines])


def _draw_footing(painter: QPainter, look: Look, radius: float, centre: Pixel) -> None:
    """A plain mark under one who is on land where the water has no deck."""
    x, y = centre[0], centre[1] + radius * 1.1
    painter.setPen(stroke(faded(look.colours.dim, 0.8), max(2, radius / 6)))
    painter.drawLine(QLineF(x - radius, y, x + radius, y))


def _draw_rope(painter: QPainter, look: Look, unit: float, start: Pixel, end: Pixel) -> None:
    """It sags from a post where it is made fast."""
    (x, y), colour = start, paints_of(look).rope
    top = y - unit * 0.35
    sag = min(unit * 1.5, hypot(end[0] - x, end[1] - top) * 0.15)
    path = QPainterPath(QPointF(x, top))
    path.quadTo((x + end[0]) / 2, (top + end[1]) / 2 + sag, *end)
    painter.strokePath(path, stroke(colour, max(2, unit / 7)))
    painter.strokePath(path, stroke(faded(look.colours.base, 0.55), max(1, unit / 14), 2, 3))
    painter.setPen(stroke(colour, unit * 0.28))
    painter.drawLine(QLineF(x, y, x, top - unit * 0.1))


def _draw_bond(
    painter: QPainter, look: Look, radius: float, carrier: Pixel, load: Pixel, gripped: bool
) -> None:
    """One loop round both: red and solid for a grip, and dashed for a tow."""
    line, reach = QLineF(*carrier, *load), radius * 1.25
    colour, width = look.colours.bad if gripped else paints_of(look).wood, max(1.5, radius / 7)
    painter.save()
    painter.translate(line.p1())
    painter.rotate(-line.angle())
    painter.setPen(stroke(colour, width) if gripped else stroke(colour, width, 2, 0.8))
    painter.setBrush(faded(colour, 0.35))
    painter.drawRoundedRect(QRectF(-reach, -reach, line.length() + 2 * reach, 2 * reach), reach, reach)
    painter.restore()


def draw_destination(
    painter: QPainter, look: Look, frame: Frame, radius: float, destination: Destination
) -> None:
    ink = look.colours.text
    x = max(radius, min(frame.width - radius, destination.end[0]))
    y = max(radius, min(frame.height - radius, destination.end[1]))
    end, width = QPointF(x, y), max(1.5, radius / 9)
    if destination.start and (way := QLineF(QPointF(*destination.start), end)).length() > radius * 2.4:
        near = radius * 1.1 / way.length()
        tip = way.pointAt(1 - near)
        painter.setPen(stroke(ink, width, 3, 2))
        painter.drawLine(way.pointAt(near), tip)
        barbs = [QLineF.fromPolar(radius * 0.55, way.angle() + turn).p2() + tip for turn in (152, -152)]
        painter.setPen(NO_PEN)
        painter.setBrush(ink)
        painter.drawPolygon([tip, *barbs])
    if destination.face:
        painter.setOpacity(0.6)
        look.sprite(token_sprite, destination.face, radius).stamp(painter, x, y)
        painter.setOpacity(1)
    painter.setPen(stroke(ink, width, 2.5, 2))
    painter.setBrush(NO_BRUSH if destination.face else faded(look.colours.base, 0.45))
    painter.drawEllipse(end, radius, radius)
    draw_note(painter, look, frame, destination.note, (x, y), radius)


def draw_note(painter: QPainter, look: Look, frame: Frame, text: str, at: Pixel, clearance: float) -> None:
    """Above a point, or below it if there is no room, and always in view."""
    note = look.sprite(note_sprite, text)
    x, y = max(note.width / 2, min(frame.width - note.width / 2, at[0])), max(0, min(frame.height, at[1]))
    gap = clearance + note.height * 0.75
    note.stamp(painter, x, y - gap if y > gap + note.height / 2 else y + gap)
