"""Changing the water's layout: what a drag on the picture would grab, and the water that it would make."""

from math import inf
from typing import Literal, NamedTuple

from msgspec.structs import replace

from swimtracker.core.fields import MAX_FEET, values_of
from swimtracker.core.model.steps import LayWater
from swimtracker.core.model.water import Stretch, Water
from swimtracker.ui.graphs.water.frame import SQUARE_FT, Frame
from swimtracker.ui.graphs.water.picture import Picture, StretchShape, ceiling_level, floor_level
from swimtracker.ui.graphs.water.token_layout import Pixel
from swimtracker.wording.words import number

_REACH = 5  # pixels from an edge within which it is grabbed
_FINE_FOOT = 4  # pixels. Where a foot is drawn taller, heights go by single feet.


class Handle(NamedTuple):
    kind: Literal["border", "floor", "ceiling", "deck"]  # a border is the one at its stretch's far end
    section: StretchShape


class WaterEdit(NamedTuple):
    water: Water
    note: str  # the new figure, to show at the mouse
    moved_deck: tuple[StretchShape, int] | None = None  # a deck that went sideways, and by how many feet
    shift: int = 0  # the feet by which the whole scene moved ahead, to make room at its start

    def new_x(self, x: int, *, on_land: bool) -> int:
        """Where what was at x is now: a deck takes along its crew, and the ropes made fast on it."""
        if on_land and self.moved_deck and self.moved_deck[0].start <= x <= self.moved_deck[0].end:
            return x + self.moved_deck[1]
        return x + self.shift

    def applied_to(self, picture: Picture) -> Picture:
        tokens = (
            replace(each, x=self.new_x(each.x, on_land=each.place == "land")) for each in picture.tokens
        )
        return picture._replace(water=self.water, tokens=tuple(tokens))


def laying(water: Water) -> LayWater:
    return LayWater(water=tuple(map(values_of, water)))


def handle_at(frame: Frame, sections: list[StretchShape], point: Pixel) -> Handle | None:
    x, y = point
    found: list[tuple[float, Handle]] = []  # each with its distance
    for left, right, stretch, section in frame.pieces(sections):
        if section.end != inf:
            found.append((abs(x - right), Handle("border", section)))
        if not left <= x <= right:
            continue
        if not section.is_ground:  # which hides its floor
            found.append((abs(y - frame.floor_y(stretch)), Handle("floor", section)))
        if (level := ceiling_level(stretch)) is not None:
            found.append((abs(y - frame.y(level)), Handle("ceiling", section)))
        if stretch.deck is not None:
            # All of its side that is above the water will do, unless another edge is nearer.
            top = frame.standing_y(stretch)
            beside = top <= y <= frame.surface_y(stretch)
            found.append((_REACH if beside else abs(y - top), Handle("deck", section)))
    distance, handle = min(found, key=lambda each: each[0], default=(inf, None))
    return handle if distance <= _REACH else None


def dragged(frame: Frame, water: Water, handle: Handle, start: Pixel, now: Pixel) -> WaterEdit:
    """The water after dragging a handle. It reads the same as before until the mouse has gone far enough."""
    section, across, down = handle.section, now[0] - start[0], now[1] - start[1]
    index, stretch = section.number - 1, section.stretch
    along = frame.feet(now[0]) - frame.feet(start[0])
    if handle.kind == "border":
        water = _shift_borders(
            water, index, index, _snapped(section.end, along, SQUARE_FT) - int(section.end)
        )
        end = sum(each.length for each in water[: index + 1])
        return WaterEdit(water, f"{number(end)} ft along, {water[index].length} ft long")
    if handle.kind == "deck" and abs(across) > abs(down) and 0 < index < len(water) - 1:
        feet = _snapped(section.start, along, SQUARE_FT) - int(section.start)
        moved = _shift_borders(water, index - 1, index, feet)
        feet = moved[index - 1].length - water[index - 1].length
        moved = _with_gap_behind(water, moved, index, feet)
        note = f"From {section.start + feet:.0f} to {section.end + feet:.0f} ft"
        return WaterEdit(moved, note, (section, feet))

    def height(old: int, change: float, least: int) -> int:
        fine = frame.foot_height >= _FINE_FOOT or old + change < SQUARE_FT
        return max(least, min(MAX_FEET, _snapped(old, change, 1 if fine else SQUARE_FT)))

    feet_down = down / frame.foot_height
    if handle.kind == "deck":
        new = replace(stretch, deck=height(stretch.deck or 0, -feet_down, 0))
        note = f"{new.deck} ft above the water"
    elif handle.kind == "ceiling":
        old = (ceiling_level(stretch) or 0) - floor_level(stretch)
        new = refilled(stretch, stretch.depth, height(old, -feet_down, stretch.depth))
        note = f"Full at {new.ceiling} ft"
    else:
        depth = height(stretch.depth, feet_down, 1)
        ceiling = stretch.ceiling and max(1, min(MAX_FEET, stretch.ceiling + depth - stretch.depth))
        new, note = replace(stretch, depth=depth, ceiling=ceiling), f"{depth} ft deep"
    return WaterEdit((*water[:index], new, *water[index + 1 :]), note)


def _with_gap_behind(water: Water, moved: Water, index: int, feet: int) -> Water:
    """A deck that is pulled away from another leaves water between them, and doesn't stretch that one."""
    way = 1 if feet > 0 else -1
    left, entered = water[index - way], water[index + way]
    if not feet or left.deck is None or entered.deck is not None:
        return moved
    parts = (left, replace(entered, length=abs(feet)))[::way]
    return (*moved[: index - way], *parts, *moved[index - way + 1 :])


def refilled(stretch: Stretch, depth: int, ceiling: int | None) -> Stretch:
    """With a new depth or ceiling. It gains its roof as it becomes full, and loses it as air comes back."""
    new = replace(stretch, depth=depth, ceiling=ceiling)
    return new if new.full == stretch.full else replace(new, roof=new.full)


def _snapped(old: float, change: float, step: int) -> int:
    return int(old) if abs(change) < step / 2 else round((old + change) / step) * step


def _shift_borders(water: Water, first: int, last: int, feet: int) -> Water:
    """Moves the far borders of the stretches `first` to `last`, and no others. No stretch is squeezed out."""
    before, after, endless = water[first], water[last + 1], last + 2 == len(water)
    most = MAX_FEET if endless else max(0, after.length - SQUARE_FT)
    least = max(min(0, SQUARE_FT - before.length), after.length - MAX_FEET)
    feet = max(least, min(most, MAX_FEET - before.length, feet))
    before = replace(before, length=before.length + feet)
    after = after if endless else replace(after, length=after.length - feet)
    return (*water[:first], before, *water[first + 1 : last + 1], after, *water[last + 2 :])


def split_point(section: StretchShape, feet: float) -> int | None:
    """The square nearest `feet` at which a stretch can be split, if it has one. No border is at 0 or less."""
    low, high = max(0, section.start), min(MAX_FEET, section.end)
    step = SQUARE_FT if high - low >= 2 * SQUARE_FT else 1
    at = int(max(low + step, min(high - step, round(feet / step) * step)))
    return at if low < at < high else None


def split(water: Water, section: StretchShape, at: int) -> Water:
    """Both halves are like the whole."""
    index, stretch = section.number - 1, section.stretch
    length = at - int(max(0, section.start))
    rest = stretch.length - length if section.end != inf else stretch.length
    return (
        *water[:index],
        replace(stretch, length=length),
        replace(stretch, length=rest),
        *water[index + 1 :],
    )


def removed(water: Water, section: StretchShape) -> Water:
    """A neighbour takes its place: by preference open water, then one as deep, then the longer.

    Water that it had cut in two is one stretch again. No other border moves.
    """
    index = section.number - 1
    beside = [at for at in (index - 1, index + 1) if 0 <= at < len(water)]
    heir = min(
        (water[at] for at in beside),
        key=lambda each: (
            each.deck is not None or each.blocked,
            each.depth != section.stretch.depth,
            -each.length,
        ),
    )
    joined = [index, *(at for at in beside if replace(water[at], length=heir.length) == heir)]
    first, last = min(joined), max(joined)
    length = min(MAX_FEET, sum(each.length for each in water[first : last + 1]))
    return (*water[:first], replace(heir, length=length), *water[last + 1 :])
