"""Where each token and its name go, so that none covers another."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil, floor, inf, sqrt
from typing import NamedTuple

from swimtracker.core.model.state import Place
from swimtracker.core.model.water import Water, deck_at, spans, stretch_at
from swimtracker.players.view import Key, Token
from swimtracker.ui.graphs.spacing import Extent, Spacing
from swimtracker.ui.graphs.water.frame import Frame
from swimtracker.ui.graphs.water.picture import level_of

Pixel = tuple[float, float]

_PITCH = 2.2  # radii between the centres of neighbours
_SHRINK = 0.85  # each try's tokens are this much smaller than the last's
_SMALL = 7  # the radius in pixels below which even those afloat or on land are stacked
_MAX_SHIFT = 4.5  # radii from its true spot that a token is moved, before all are made smaller
_LEAST_SUNK = 0.6  # radii below the surface of one who is under, however shallow the water
_HEIGHT_ORDER = {"land": 0, "wading": 1, "surface": 1, "under": 2}


class TokenLayout(NamedTuple):
    radius: float
    centres: dict[Key, Pixel]
    true_spots: dict[Key, Pixel]  # where each would be if it were alone


class _Group(NamedTuple):
    """A creature, and any that it carries. They are drawn side by side."""

    keys: list[Key]
    x: int
    depth: int
    place: Place
    row: tuple[int, int]  # the same for all at one height, and greater lower down
    allowed: Extent  # the pixels between the nearest grates
    preferred: Extent  # and those of its deck, or of its side of a roof's edge


def true_spot(frame: Frame, water: Water, x: int, depth: int, place: Place, radius: float) -> Pixel:
    stretch = stretch_at(water, x)
    surface = frame.surface_y(stretch)
    if place == "land":
        return frame.x(x), frame.standing_y(deck_at(water, x) or stretch) - radius
    if place != "under":
        return frame.x(x), surface + radius * 0.15
    floor = frame.y(stretch.risen - max(depth, stretch.depth))
    y = min(max(frame.y(stretch.risen - depth), surface + radius * 1.25), floor - radius * 0.9)
    return frame.x(x), max(y, surface + radius * _LEAST_SUNK)


def lay_out(frame: Frame, water: Water, tokens: Sequence[Token]) -> TokenLayout:
    """With the largest tokens that fit. Those out of view are left at their true spots."""
    groups = list(_groups(frame, water, [each for each in tokens if 0 <= frame.x(each.x) <= frame.width]))
    radius = float(frame.radius)
    while len(groups) * (radius * 3.4) ** 2 > frame.width * frame.height:
        radius *= _SHRINK
    while (centres := _centres(frame, water, groups, radius)) is None:
        radius *= _SHRINK
    spots = {each.key: true_spot(frame, water, each.x, each.depth, each.place, radius) for each in tokens}
    return TokenLayout(radius, spots | centres, spots)


def _groups(frame: Frame, water: Water, tokens: Sequence[Token]) -> Iterator[_Group]:
    """The party first, then by name, so that a new turn order moves nobody."""
    spots = {each.key: (each.x, each.depth, each.place) for each in tokens}
    loads = {
        each.holder: each.key for each in tokens if each.holder and spots.get(each.holder) == spots[each.key]
    }
    carried = set(loads.values())
    for token in sorted(tokens, key=lambda each: (each.key in carried, each.side != "party", each.name)):
        keys: list[Key] = []
        key: Key | None = token.key
        while key in spots and key is not None:
            keys.append(key)
            del spots[key]
            key = loads.get(key)
        if keys:
            row = -level_of(water, token.x, token.depth, token.place == "land"), _HEIGHT_ORDER[token.place]
            yield _Group(keys, token.x, token.depth, token.place, row, *_side_limits(frame, water, token))


def _side_limits(frame: Frame, water: Water, token: Token) -> tuple[Extent, Extent]:
    allowed, preferred = [-inf, inf], [-inf, inf]
    here, on_land = stretch_at(water, token.x), token.place == "land"
    deck = deck_at(water, token.x)
    for start, end, each in spans(water):
        differs = (deck is not None and each is not deck) if on_land else each.roof != here.roof
        for limits, stops in ((allowed, each.blocked and not on_land), (preferred, differs)):
            if stops and end <= token.x:
                limits[0] = frame.x(end)
            elif stops and start >= token.x:
                limits[1] = min(limits[1], frame.x(start))
    return (allowed[0], allowed[1]), (preferred[0], preferred[1])


def _centres(frame: Frame, water: Water, groups: Sequence[_Group], radius: float) -> dict[Key, Pixel] | None:
    """None if tokens of this size don't fit well enough."""
    spots = [true_spot(frame, water, each.x, each.depth, each.place, radius) for each in groups]
    ys = _heights(frame, water, groups, spots, radius)
    if ys is None:
        return None
    # In one column, taking every other row first makes a zigzag, which is narrower than a staircase.
    rows = {y: number for number, y in enumerate(sorted(set(ys)))}
    order = sorted(range(len(groups)), key=lambda at: (groups[at].x, rows[ys[at]] % 2, ys[at]))
    members = [(key, groups[at], spots[at][0], ys[at]) for at in order for key in groups[at].keys]

    pitch = radius * _PITCH
    clearances: dict[int, list[tuple[int, float]]] = {}
    latest: dict[float, int] = {}  # at each height, the member farthest right so far
    for index, (_, _, _, y) in enumerate(members):
        clearances[index] = [
            (other, sqrt(pitch**2 - (y - its) ** 2)) for its, other in latest.items() if abs(y - its) < pitch
        ]
        latest[y] = index
    columns = [list(run) for _, run in groupby(range(len(members)), key=lambda at: members[at][1].x)]
    spacing = Spacing(columns, radius * 0.3, clearances)

    xs = spacing.nearest([x for _, _, x, _ in members])
    preferred = [group.preferred for _, group, _, _ in members]
    xs, could_be_met = spacing.within(xs, preferred)
    low, high = radius, frame.width - radius
    sides = [group.allowed for _, group, _, _ in members]
    xs, behind_grates = spacing.within(xs, [(max(low, a + radius), min(high, b - radius)) for a, b in sides])
    xs, in_view = spacing.within(xs, [(low, high)] * len(xs))
    shift = max((abs(new - x) for new, (_, _, x, _) in zip(xs, members, strict=True)), default=0)
    if not in_view or (not behind_grates and radius > frame.radius * 0.45):
        return None
    met = all(a - 1e-6 <= x <= b + 1e-6 for x, (a, b) in zip(xs, preferred, strict=True))
    if could_be_met and not met and radius > frame.radius * 0.55:
        return None
    if shift > _MAX_SHIFT * frame.radius and radius > frame.radius * 0.9:
        return None
    return {key: (x, y) for x, (key, _, _, y) in zip(xs, members, strict=True)}


def _heights(
    frame: Frame, water: Water, groups: Sequence[_Group], spots: Sequence[Pixel], radius: float
) -> list[float] | None:
    """Each group's y. A crowd at one height is stacked in several lines, so that it is less wide."""
    pitch = radius * _PITCH
    lines: list[list[int]] = []  # the groups on each
    rows: list[list[int]] = []  # the lines at each height
    stacked: dict[int, list[tuple[int, float]]] = {}
    order = sorted(range(len(groups)), key=lambda at: (groups[at].row, groups[at].x))
    for _, row in groupby(order, key=lambda at: groups[at].row):
        rows.append([])
        for crowd in _crowds(list(row), spots, pitch):
            count = _line_count(frame, water, [groups[at] for at in crowd], radius)
            for number in range(count):
                stacked[len(lines)] = [(len(lines) - 1, pitch)] if number else []
                rows[-1].append(len(lines))
                lines.append(crowd[number::count])

    wanted = [min(spots[at][1] for at in line) for line in lines]
    low, high = radius, frame.height - radius
    above_floor: list[Extent] = []
    right_side_of_surface: list[Extent] = []
    in_view: list[Extent] = []
    for line, y in zip(lines, wanted, strict=True):
        group = groups[line[0]]
        stretch, under = stretch_at(water, group.x), group.place == "under"
        surface = frame.surface_y(stretch)
        above_floor.append((-inf, max(y, frame.floor_y(stretch) - radius * 0.9)))
        afloat = (y, inf if radius < _SMALL else y)
        right_side_of_surface.append(
            (-inf, y) if group.place == "land" else (min(y, surface + radius), inf) if under else afloat
        )
        in_view.append((max(low, min(surface + radius * _LEAST_SUNK, frame.bottom)) if under else low, high))

    spacing = Spacing(rows, radius * 0.3, stacked)
    ys, fits = spacing.nearest(wanted), True
    for limits in (above_floor, right_side_of_surface, in_view):
        ys, fits = spacing.within(ys, limits)
    by_group = {at: y for line, y in zip(lines, ys, strict=True) for at in line}
    return [by_group[at] for at in range(len(groups))] if fits else None


def _crowds(row: Sequence[int], spots: Sequence[Pixel], pitch: float) -> list[list[int]]:
    """The runs of neighbours that would overlap."""
    crowds: list[list[int]] = []
    for at in row:
        if crowds and spots[at][0] - spots[crowds[-1][-1]][0] < pitch:
            crowds[-1].append(at)
        else:
            crowds.append([at])
    return crowds


def _line_count(frame: Frame, water: Water, crowd: Sequence[_Group], radius: float) -> int:
    """Depth decides who drowns, so a crowd spreads sideways sooner than up and down."""
    first, pitch = crowd[0], radius * _PITCH
    if first.place != "under" and radius >= _SMALL:
        return 1
    stretch = stretch_at(water, first.x)
    surface = frame.surface_y(stretch)
    room = surface if first.place == "land" else frame.floor_y(stretch) - surface
    own_width = (frame.x(crowd[-1].x) - frame.x(first.x)) / pitch + 1
    wanted = ceil(len(crowd) / max(4, own_width, sqrt(2 * len(crowd))))
    return max(1, min(wanted, int(room / pitch)))


_CELL = 2  # pixels


class FreeSpace:
    """Which parts of the view are taken: a bit for each cell, so that asking about a box is cheap."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self._height = width, height
        self._rows = [0] * (height // _CELL + 2)

    def take(self, x: float, y: float, width: float, height: float) -> None:
        """Marks a box, centred on a point, as taken."""
        rows, mask = self._cells(x, y, width, height)
        self._rows[rows] = [row | mask for row in self._rows[rows]]

    def take_first_free(self, points: list[Pixel], width: float, height: float) -> Pixel | None:
        """Takes a box around the first point where it is in view and free."""
        for x, y in points:
            if width / 2 <= x <= self.width - width / 2 and height / 2 <= y <= self._height - height / 2:
                rows, mask = self._cells(x, y, width, height)
                if not any(row & mask for row in self._rows[rows]):
                    self.take(x, y, width, height)
                    return x, y
        return None

    def _cells(self, x: float, y: float, width: float, height: float) -> tuple[slice, int]:
        left, top = max(0, floor((x - width / 2) / _CELL)), max(0, floor((y - height / 2) / _CELL))
        return slice(top, top + ceil(height / _CELL)), ((1 << ceil(width / _CELL)) - 1) << left


def place_name(space: FreeSpace, token: Pixel, radius: float, size: Pixel, *, on_land: bool) -> Pixel | None:
    """Below its token, or else above or beside it. On land, below is the last choice: the deck is there."""
    (x, y), (width, height), gap = token, size, radius + _CELL + 1
    middle = max(width / 2, min(space.width - width / 2, x))
    below, above = (middle, y + gap + height / 2), (middle, y - gap - height / 2)
    beside = [(x + gap + width / 2, y), (x - gap - width / 2, y)]
    return space.take_first_free(
        [above, *beside, below] if on_land else [below, above, *beside], width, height
    )
