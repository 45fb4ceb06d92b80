"""Which part of the water the side view shows, and where that falls in pixels."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, floor, isfinite
from typing import NamedTuple

from swimtracker.core.fields import MAX_FEET
from swimtracker.core.model.state import Spot
from swimtracker.core.model.water import Stretch, Water, deck_at, spans, stretch_at
from swimtracker.players.view import Token
from swimtracker.ui.graphs.spacing import Span, round_step
from swimtracker.ui.graphs.water.picture import (
    Picture,
    StretchShape,
    ceiling_level,
    deck_level,
    floor_level,
    level_of,
)

SQUARE_FT = 5
MIN_WIDTH_FT = 60
MIN_HEIGHT_FT = 10
WHOLE_SCENE_FT = 250  # up to this long, all of the water is shown, wherever the creatures are
NEARBY_FT = 60
FEW_TOKENS = 8  # more need the room, and get only the water that they are in
WHOLE_DEPTH_FT = 90  # down to here the floor is shown, wherever the creatures are
DEEP_VIEW_FT = 40  # of deeper water, at least this much is shown
FLOOD_ROOM_FT = 10  # room for a flood with no ceiling is added this much at a time
OVERHANG = 40  # pixels that scenery is drawn past each side, so that no edge of it shows


def wanted_span(picture: Picture) -> Span:
    """The creatures, and the borders near them. It moves in steps, and not with each foot swum."""
    points = [token.rope for token in picture.tokens if token.rope is not None]
    for token in picture.tokens:
        overhang = max(0, int(token.size_ft / 2) - SQUARE_FT)
        points += (token.x - overhang, token.x + overhang)
    borders = [int(x) for section in picture.sections() for x in (section.start, section.end) if isfinite(x)]
    low, high = min(points, default=0) - SQUARE_FT, max(points, default=0) + SQUARE_FT
    borders = borders if len(picture.tokens) <= FEW_TOKENS else []
    shown = [0, *borders, low, high] if borders else [low, high]
    if max(shown) - min(shown) > max(WHOLE_SCENE_FT, 1.5 * (high - low)):
        shown = [low, high, *(x for x in borders if low - NEARBY_FT <= x <= high + NEARBY_FT)]
    low, high = min(shown), max(shown)
    step = max(10, round_step((high - low) / 12))
    low, high = floor(low / step) * step, ceil(high / step) * step
    margin = max((high - low) * 0.13, (MIN_WIDTH_FT - (high - low)) / 2)
    return low - margin, high + margin


def steady_span(shown: Span, wanted: Span, tokens: Sequence[Token]) -> Span:
    """What is shown, for as long as everyone is well inside it and it isn't mostly empty."""
    width = shown[1] - shown[0]
    inside = all(shown[0] + width * 0.06 <= token.x <= shown[1] - width * 0.06 for token in tokens)
    return shown if inside and width <= 2.5 * (wanted[1] - wanted[0]) else wanted


class Piece(NamedTuple):
    """A section that is in view, with its sides in pixels."""

    left: float
    right: float
    stretch: Stretch
    section: StretchShape


class Frame(NamedTuple):
    width: int
    height: int
    span: Span
    top_level: int
    bottom_level: int
    top: int  # the pixel row of `top_level`
    bottom: int  # and of `bottom_level`
    radius: int  # of a Medium creature's token, at most

    def x(self, feet: float) -> float:
        low, high = self.span
        return (feet - low) * self.width / (high - low)

    def feet(self, x: float) -> float:
        low, high = self.span
        return low + x * (high - low) / self.width

    @property
    def square(self) -> float:
        """The width of one."""
        return SQUARE_FT * self.width / (self.span[1] - self.span[0])

    @property
    def foot_height(self) -> float:
        return (self.bottom - self.top) / (self.top_level - self.bottom_level)

    def y(self, level: float) -> float:
        return self.top + (self.top_level - level) * self.foot_height

    def level(self, y: float) -> float:
        return self.top_level - (y - self.top) / self.foot_height

    @property
    def unit(self) -> int:
        """The size of waves, weed, planks and the like."""
        return max(self.radius, 11)

    def surface_y(self, stretch: Stretch) -> float:
        return self.y(stretch.risen)

    def floor_y(self, stretch: Stretch) -> float:
        """Below the view, for a floor that is too deep to show."""
        return min(self.y(floor_level(stretch)), self.height + self.unit)

    def standing_y(self, stretch: Stretch) -> float:
        """Where those on land stand: the deck, or a roof's top. Even a deck at 0 ft clears the waves."""
        return self.y(stretch.risen + (stretch.deck or 0)) - self.unit * (0.9 if stretch.roof else 0.4)

    def pieces(self, sections: Iterable[StretchShape]) -> Iterator[Piece]:
        for each in sections:
            if each.start < self.span[1] and each.end > self.span[0]:
                left, right = max(-OVERHANG, self.x(each.start)), min(self.width + OVERHANG, self.x(each.end))
                yield Piece(left, right, each.stretch, each)

    def spot_at(self, water: Water, x: float, y: float) -> Spot:
        """The nearest square, or the place on a deck that the point is over or just beside."""
        along = max(-MAX_FEET, min(MAX_FEET, round(self.feet(x) / SQUARE_FT) * SQUARE_FT))
        stretch = stretch_at(water, along)
        # Those afloat reach above the waterline, so land starts a little higher.
        if y < self.surface_y(stretch) - self.radius * 0.6:
            decks = [(start, end) for start, end, each in spans(water) if each.deck is not None]
            if not decks or deck_at(water, along):
                return Spot(along, 0, in_water=False)
            edge = min((each for ends in decks for each in ends), key=lambda each: abs(each - along))
            near = abs(self.x(edge) - x) <= 2 * self.radius
            return Spot(int(edge), 0, in_water=False) if near else Spot(along, 0)
        depth = max(0.0, stretch.risen - self.level(y))
        squares = round(depth / SQUARE_FT) * SQUARE_FT
        return Spot(along, stretch.depth if stretch.depth - depth < abs(squares - depth) else squares)


def frame_of(width: int, height: int, em: int, span: Span, picture: Picture) -> Frame:
    sections = [each for each in picture.sections() if each.start < span[1] and each.end > span[0]]
    shown = [each.stretch for each in sections]
    levels = [level_of(picture.water, each.x, each.depth, each.place == "land") for each in picture.tokens]
    top_level = max([0, *levels, *map(_highest_level, shown)])
    bottom_level = min(_lowest_level(shown, min(levels, default=0)), top_level - MIN_HEIGHT_FT)
    radius = round(min(em if height < 17 * em else em * 1.25, height / 12))
    indoors = any(ceiling_level(each) == top_level for each in shown)
    masts = height * 0.07 * any(each.has_masts for each in sections)
    top = min(height // 2, round(em * 2.8 if indoors else radius * 2.9 + em * 1.1 + masts))
    bottom = max(top + 1, round(height - em * 1.9))
    return Frame(width, height, span, top_level, bottom_level, top, bottom, radius)


def _highest_level(stretch: Stretch) -> int:
    """The room that it needs above: for its ceiling or its deck, or for a flood to rise into."""
    ceiling = ceiling_level(stretch)
    if ceiling is None and (stretch.rises > 0 or stretch.risen > 0):
        ceiling = ceil(max(1, stretch.risen) / FLOOD_ROOM_FT) * FLOOD_ROOM_FT
    return max(each for each in (ceiling, deck_level(stretch), stretch.risen) if each is not None)


def _lowest_level(shown: Sequence[Stretch], deepest: int) -> int:
    """Down to the floor, unless that is so far below everyone that they would all look to be afloat."""
    floor = min(map(floor_level, shown), default=-MIN_HEIGHT_FT)
    depth = DEEP_VIEW_FT
    while depth < -deepest * 1.2:
        depth *= 2
    return min(deepest, floor if -floor <= max(WHOLE_DEPTH_FT, depth * 1.5) else -depth)
