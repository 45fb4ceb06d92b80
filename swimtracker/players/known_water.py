"""Which water the players know.

They see the open water that the party started in, as far as the first roofed or blocked stretch each way.
Of all the rest they know only what a party member has come within sight of. The GM can overrule this for
any stretch.
"""

from functools import lru_cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core.model.state import Encounter
from swimtracker.core.model.water import Stretch, Water, index_at, merged, spans
from swimtracker.history.timeline import History, opening_index

SIGHT_FT = 20
Range = tuple[float, float]  # from and to, in feet along the water; either end may be infinite
UNKNOWN = Stretch(roof=True, blocked=True, revealed=False)  # stands in for water that the players don't know


class KnownPart(Struct, frozen=True):
    """As much of one stretch as is known."""

    index: int  # of the stretch, in the GM's water
    start: float
    end: float


class KnownWater(Struct, frozen=True):
    true_water: Water
    parts: tuple[KnownPart, ...]
    unknown: tuple[Range, ...]
    water: Water  # laid from x = 0 as usual, with `UNKNOWN` wherever they don't know it

    def shows(self, x: int) -> bool:
        if not self.unknown:
            return True
        index = index_at(self.true_water, x)
        return any(part.index == index and part.start <= x <= part.end for part in self.parts)

    def number_of(self, index: int) -> int | None:
        """A stretch's number among those that the players know, if they know it."""
        return next((number for number, part in enumerate(self.parts, 1) if part.index == index), None)


def party_starts(history: History) -> tuple[int, ...]:
    """The x of each party member when the fight began, or now if it hasn't."""
    opening = history.line[opening_index(history)].state
    return _party_xs(opening) or _party_xs(history.state) or (0,)


def known_water(state: Encounter, starts: tuple[int, ...]) -> KnownWater:
    if not any(map(_stops_sight, state.water)):
        return _known_water(state.water, (), (0,))
    return _known_water(state.water, (*state.visited, *((x, x) for x in _party_xs(state))), starts)


def _stops_sight(stretch: Stretch) -> bool:
    flooded = stretch.full and stretch.risen > 0  # it was open, and seen, until the water filled it
    return (stretch.roof and not flooded) or stretch.blocked or stretch.revealed is False


def _party_xs(state: Encounter) -> tuple[int, ...]:
    return tuple(each.x for each in state.creatures if each.side == "party" and not each.hidden)


@lru_cache(maxsize=64)
def _known_water(water: Water, visited: tuple[tuple[int, int], ...], starts: tuple[int, ...]) -> KnownWater:
    in_sight = merged((start - SIGHT_FT, end + SIGHT_FT) for start, end in visited)
    in_the_open = {index for x in starts for index in _open_around(water, index_at(water, x))}
    parts: list[KnownPart] = []
    for index, (start, end, stretch) in enumerate(spans(water)):
        if stretch.revealed or index in in_the_open:
            parts.append(KnownPart(index, start, end))
        elif stretch.revealed is None:
            overlaps = ((max(start, near), min(end, far)) for near, far in in_sight)
            parts += [KnownPart(index, near, far) for near, far in overlaps if near < far]
    edges = [-inf, *(float(edge) for part in parts for edge in (part.start, part.end)), inf]
    unknown = tuple((start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end)
    return KnownWater(water, tuple(parts), unknown, _laid_out(water, parts))


def _open_around(water: Water, index: int) -> range:
    """The indexes of the stretches that can be seen from this one, with nothing in the way."""
    stops = [at for at, stretch in enumerate(water) if _stops_sight(stretch)]
    first = max((at + 1 for at in stops if at <= index), default=0)
    return range(first, min((at for at in stops if at >= index), default=len(water)))


def _laid_out(water: Water, parts: list[KnownPart]) -> Water:
    """Each known part is as long as it is known to be, so that no true length shows."""
    laid: list[Stretch] = []
    edge = 0
    for part in parts:
        stretch = replace(water[part.index], revealed=None)
        if part.start > edge:
            laid.append(replace(UNKNOWN, length=int(part.start) - edge))
            edge = int(part.start)
        if part.end == inf:
            return (*laid, stretch)
        if part.end > edge or not laid:  # the first stretch holds all that lies behind x = 0
            laid.append(replace(stretch, length=max(1, int(part.end) - edge)))
            edge += laid[-1].length
    return (*laid, UNKNOWN)
