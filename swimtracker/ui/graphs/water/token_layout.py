"""How large each token is, and where it goes: where its creature is, or as near as leaves each one readable.

Every token keeps clear a middle as large as a Medium creature's token. The rest of a larger one lies behind
its neighbours, since the rules let them stand that near.
"""

from collections.abc import Iterator, Sequence
from math import ceil, inf, sqrt
from typing import NamedTuple

from swimtracker.core.model.state import Place
from swimtracker.core.model.water import Water, deck_at, deck_kind, merged, spans, stretch_at
from swimtracker.players.view import Key, Token
from swimtracker.ui.graphs.spacing import Span, clamped
from swimtracker.ui.graphs.water.frame import SQUARE_FT, Frame

Pixel = tuple[float, float]

_PITCH = 2.05  # radii between the centres of neighbours
_TIGHT_PITCH = 1.8  # where that would push some out of their squares: the rims overlap
_SHRINK = 0.85  # each try's tokens are this much smaller than the last's
_READABLE = 10  # the least radius in pixels, until the view is too full for it
_LEAST_SHARE = 0.7  # of a Medium token's radius, for the smallest creatures
_MOST_HEIGHT = 0.3  # of the view, for the radius of the largest
_LEAST_SUNK = 0.6  # radii below the surface of one who is under, however shallow the water


class TokenLayout(NamedTuple):
    radius: float  # of a Medium creature's token
    radii: dict[Key, float]
    centres: dict[Key, Pixel]
    true_spots: dict[Key, Pixel]  # where each would be if it were alone
    huddled: frozenset[Key] = frozenset()  # those that share their spot with at least two others

    def key_at(self, x: float, y: float) -> Key | None:
        """Of the token that is seen at a point."""
        hits = []
        for key, (its_x, its_y) in self.centres.items():
            distance, radius = sqrt((x - its_x) ** 2 + (y - its_y) ** 2), self.radii[key]
            if distance <= max(radius, self.radius) + 2:
                hits.append(((0 if distance <= self.radius + 2 else radius, distance), key))
        return min(hits, key=lambda hit: hit[0])[1] if hits else None


class _Room(NamedTuple):
    """Where the centre of a token may go."""

    across: Span
    down: Span


def true_spot(frame: Frame, water: Water, x: int, depth: int, place: Place, radius: float) -> Pixel:
    stretch = stretch_at(water, x)
    surface = frame.surface_y(stretch)
    if place == "land":
        y = frame.standing_y(deck_at(water, x) or stretch) - radius
    elif place != "under":
        y = surface + radius * 0.15
    else:
        floor = frame.y(stretch.risen - max(depth, stretch.depth))
        middle = min(radius, frame.radius)  # the rest of a large token may stick out
        y = max(frame.y(stretch.risen - depth), surface + middle * 1.25)
        y = max(min(y, floor - max(middle * 0.9, radius * _LEAST_SUNK)), surface + radius * _LEAST_SUNK)
    return frame.x(x), max(radius, min(frame.height - radius, y))


def lay_out(frame: Frame, water: Water, tokens: Sequence[Token]) -> TokenLayout:
    """Tokens shrink a little, if that lets each stay in its own square. Those out of view aren't moved."""
    huddles = _huddles([each for each in tokens if 0 <= frame.x(each.x) <= frame.width])
    radius = min(frame.radius, max(_READABLE, frame.radius * 0.68, frame.square * 0.55))
    least = max(_READABLE, frame.radius * 0.5, min(radius * _SHRINK**2, frame.square / _TIGHT_PITCH))
    while sum(map(len, huddles)) * (radius * 3.4) ** 2 > frame.width * frame.height:
        radius *= _SHRINK
    exact = radius >= min(least, frame.radius)  # in a view so full, it is no use trying
    while True:
        radii = _radii(frame, tokens, radius)
        spots = {e.key: true_spot(frame, water, e.x, e.depth, e.place, radii[e.key]) for e in tokens}
        centres = _centres(frame, water, huddles, spots, radius, exact=exact)
        if centres is not None:
            huddled = frozenset(each.key for huddle in huddles if len(huddle) > 2 for each in huddle)
            return TokenLayout(radius, radii, spots | centres, spots, huddled)
        if not exact:
            radius *= _SHRINK
        elif radius > least:
            radius = max(least, radius * _SHRINK)
        else:
            exact = False


def _radii(frame: Frame, tokens: Sequence[Token], medium: float) -> dict[Key, float]:
    """To scale along the water, as far as the view's height allows. A larger creature is always larger."""
    by_size = {}
    for size in {each.size_ft for each in tokens}:
        squares = size / SQUARE_FT
        to_scale = squares * min(frame.square / 2, frame.radius)
        by_size[size] = max(to_scale, medium * sqrt(squares)) if squares > 1 else medium * squares
    room, largest = frame.height * _MOST_HEIGHT - medium, max(by_size.values(), default=0) - medium
    squeeze = room / largest if largest > room > 0 else 1
    for size, radius in by_size.items():
        is_large = radius > medium
        by_size[size] = (
            medium + (radius - medium) * squeeze if is_large else max(radius, medium * _LEAST_SHARE)
        )
    return {each.key: by_size[each.size_ft] for each in tokens}


def _huddles(tokens: Sequence[Token]) -> list[list[Token]]:
    """Those at each spot, with a holder just before its load. The party's get first choice, then the fewest.

    The order goes by sides and names, so that a new turn order moves nobody.
    """
    by_key, holders = {each.key: each for each in tokens}, {each.holder for each in tokens}

    def order(token: Token) -> tuple[bool, bool, str, bool, str]:
        first = token if token.holder is None else by_key.get(token.holder, token)
        return first.key not in holders, first.side != "party", first.name, first is not token, token.name

    by_spot: dict[tuple[int, int, bool], list[Token]] = {}
    for token in sorted(tokens, key=order):
        by_spot.setdefault((token.x, token.depth, token.place == "land"), []).append(token)
    return sorted(by_spot.values(), key=lambda huddle: (all(e.side != "party" for e in huddle), len(huddle)))


def _centres(
    frame: Frame,
    water: Water,
    huddles: Sequence[Sequence[Token]],
    spots: dict[Key, Pixel],
    radius: float,
    *,
    exact: bool,
) -> dict[Key, Pixel] | None:
    """None if there is no room for them all or, with `exact`, if any would have to leave its square."""
    pitch, centres = radius * (_PITCH if exact else _TIGHT_PITCH), dict[Key, Pixel]()
    view = _Room((radius, frame.width - radius), (radius, frame.height - radius))
    taken: list[Pixel] = []
    for huddle in huddles:
        room = _room(frame, water, huddle[0], radius, view)
        for token, (across, down) in zip(huddle, _offsets(frame, huddle, spots, room, pitch), strict=True):
            x, y = spots[token.key]
            own_room = room._replace(down=(min(y, room.down[0]), max(y, room.down[1])))
            wanted = x + across, clamped(y + down, own_room.down)
            for each in (own_room, own_room._replace(across=view.across), view):
                if centre := _nearest_free(wanted, taken, each, pitch):
                    break
            if centre is None:
                return None
            if exact and (abs(centre[0] - x) > frame.square / 2 + 1 or abs(centre[1] - y) > radius):
                return None
            centres[token.key] = centre
            taken.append(centre)
    return centres


def _room(frame: Frame, water: Water, token: Token, radius: float, view: _Room) -> _Room:
    """On its own side of the waterline, of any grate, bank or roof's edge, or on its own deck."""
    (left, right), (top, bottom) = view
    here, deck, on_land = stretch_at(water, token.x), deck_at(water, token.x), token.place == "land"
    for start, end, each in spans(water):
        differs = (deck is not None and each.deck != deck.deck) if on_land else each.roof != here.roof
        is_shore = not on_land and deck_kind(start, end, each) == "bank"
        if each.blocked or differs or is_shore:
            gap = radius * each.blocked
            if end <= token.x:
                left = max(left, frame.x(end) + gap)
            elif start >= token.x:
                right = min(right, frame.x(start) - gap)
    if left > right:
        left = right = clamped((left + right) / 2, view.across)
    y = true_spot(frame, water, token.x, token.depth, token.place, radius)[1]
    if token.place != "under":
        return _Room((left, right), (top, y))
    lowest = min(bottom, frame.floor_y(here) - radius * 0.9)
    return _Room((left, right), (min(y, max(top, frame.surface_y(here) + radius)), max(y, lowest)))


def _offsets(
    frame: Frame, huddle: Sequence[Token], spots: dict[Key, Pixel], room: _Room, pitch: float
) -> Iterator[Pixel]:
    """From their spot: one row if the square has room for it, and otherwise a block about as wide as high."""
    count, (x, y) = len(huddle), spots[huddle[0].key]
    (left, right), (top, bottom) = room
    columns = max(int(frame.square / pitch) + 1, ceil(sqrt(count)))
    rows = min(ceil(count / columns), int((bottom - top) / pitch) + 1)
    columns = ceil(count / rows)
    half_height = (ceil(count / columns) - 1) * pitch / 2
    lowest = clamped(y, (top + half_height, bottom - half_height)) + half_height - y if rows > 1 else 0
    for index in range(count):
        row, column = divmod(index, columns)
        half_width = (min(columns, count - row * columns) - 1) * pitch / 2
        middle = clamped(x, (left + half_width, right - half_width))
        yield middle - x - half_width + column * pitch, lowest - row * pitch


def _nearest_free(wanted: Pixel, taken: Sequence[Pixel], room: _Room, pitch: float) -> Pixel | None:
    """Sideways sooner than up or down, since depth decides who drowns."""
    x, y = wanted
    best, least_cost, clear = None, inf, pitch - 0.01
    for shift in _shifts(y, room.down, pitch / 2):
        if (1.5 * shift) ** 2 >= least_cost:
            break
        level, free = y + shift, [clamped(x, room.across)]
        blocked = [
            (its_x - (half := sqrt(clear**2 - (its_y - level) ** 2)), its_x + half)
            for its_x, its_y in taken
            if -clear < its_y - level < clear
        ]
        for start, end in merged(blocked):
            if start < free[0] < end:
                free = [each for each in (start, end) if room.across[0] <= each <= room.across[1]]
                break
        for each in free:
            if (cost := (each - x) ** 2 + (1.5 * shift) ** 2) < least_cost:
                best, least_cost = (each, level), cost
    return best


def _shifts(y: float, limits: Span, step: float) -> Iterator[float]:
    """Up and down from y, the smallest first."""
    yield 0
    for number in range(1, int(max(y - limits[0], limits[1] - y) / step) + 1):
        yield from (each for each in (-number * step, number * step) if limits[0] <= y + each <= limits[1])
