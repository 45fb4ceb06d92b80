"""Where creatures start when the GM hasn't said: the two sides apart, on ground or in water as suits each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf, isfinite

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.fields import MAX_FEET
from swimtracker.core.handlers.roster import build
from swimtracker.core.model.state import Creature, Encounter, Spot
from swimtracker.core.model.steps import Add, Step
from swimtracker.core.model.water import Water, along_deck, deck_at, merged, slide, spans, stretch_at
from swimtracker.core.refusal import Refusal

APART_FT = 30
_NEAREST_ENEMY_FT = 20  # one that can't be this far from the other side on ground takes to the water
_SQUARE_FT = 5
_PARTY_WIDTH_FT = 15
_SEARCHED_FT = 150  # to each side
_LURKING_DEPTH_FT = 10
_DETOUR_FT = 60  # how much farther it goes to have room of its own
_SPOT_KEYS = ("x", "depth", "in_water", "downstream")


def prefers_ground(creature: Creature) -> bool:
    """Those of the party stay together on ground, if they can breathe there."""
    if creature.breathes == "water":
        return False
    return creature.side == "party" or not creature.swim_speed


def with_starting_spots(state: Encounter, steps: Sequence[Step]) -> list[Step]:
    """The same steps, with a spot for each creature that they add without one."""
    newcomers: dict[int, Creature] = {}
    for index, step in enumerate(steps):
        if isinstance(step, Add) and not any(key in step.creature for key in _SPOT_KEYS):
            try:
                newcomers[index] = build(state.rules, step.creature, state)
            except Refusal:  # taking the step will say why
                return list(steps)
    spots = dict(zip(newcomers, starting_spots(state, list(newcomers.values())), strict=True))
    return [
        replace(step, creature=step.creature | {key: getattr(spots[index], key) for key in _SPOT_KEYS})
        if isinstance(step, Add) and index in spots
        else step
        for index, step in enumerate(steps)
    ]


def starting_spots(state: Encounter, newcomers: Sequence[Creature]) -> list[Spot]:
    """A spot for each, given those who are in the encounter already."""
    present, found = list(state.creatures), dict[int, Spot]()
    taken = Counter(column for each in present for column in _columns(each, each.spot))
    choices: dict[object, list[tuple[int, Spot]]] = {}
    # The party first, since the foes keep their distance from wherever it ends up.
    for index, creature in sorted(enumerate(newcomers), key=lambda each: each[1].side == "foe"):
        kind = creature.side, creature.breathes, bool(creature.swim_speed), creature.size_ft
        if kind not in choices:
            choices[kind] = _best_spots(state, present, creature)
        detour = 0 if state.started else _DETOUR_FT
        spot = found[index] = min(
            choices[kind],
            key=lambda each: each[0] + detour * sum(taken[at] for at in _columns(creature, each[1])),
        )[1]
        present.append(replace(creature, x=spot.x, depth=spot.depth, in_water=spot.in_water))
        taken.update(_columns(creature, spot))
    downstream = state.current.downstream if state.current else 0
    return [replace(found[index], downstream=downstream) for index in range(len(newcomers))]


def _columns(creature: Creature, spot: Spot) -> list[tuple[int, bool]]:
    """Each x that it would cover from there, and whether in the water."""
    reach = int(creature.size_ft / 2) // _SQUARE_FT * _SQUARE_FT
    return [(spot.x + way, spot.in_water) for way in range(-reach, reach + 1, _SQUARE_FT)]


def _best_spots(state: Encounter, present: Sequence[Creature], creature: Creature) -> list[tuple[int, Spot]]:
    """All that suit it equally well, each with how far out of the way it is."""
    water, is_foe = state.water, creature.side == "foe"
    allies = [each.x for each in present if queries.allied(each, creature)]
    enemies = {each.x for each in present if not queries.allied(each, creature)}
    party_home = _party_home(water)
    if is_foe and not enemies:  # it leaves room for the party
        enemies = {party_home, party_home + _PARTY_WIDTH_FT}
    least: float = -inf
    if state.current:  # in a fight, it joins where the action is
        home = origin = state.current.x
        enemies = set()
    elif allies or not is_foe:
        home = origin = allies[0] if allies else party_home
    else:
        least, origin = max(enemies), min(enemies)
        home = max(enemies) + APART_FT
    on_ground = prefers_ground(creature)
    lurks = not on_ground and creature.breathes != "air" and not state.started

    def faults(spot: Spot) -> tuple[bool, ...]:
        """The worst first."""
        stretch = stretch_at(water, spot.x)
        return (
            stretch.blocked,
            not queries.can_breathe(
                state, replace(creature, x=spot.x, depth=spot.depth, in_water=spot.in_water)
            ),
            any(abs(spot.x - x) < _NEAREST_ENEMY_FT for x in enemies),
            slide(water, origin, spot.x) != spot.x,
            spot.in_water and deck_at(water, spot.x) is not None and not stretch.roof,
            spot.in_water == on_ground and not (state.started and abs(spot.x - home) <= APART_FT),
            spot.x < least,
            not spot.in_water and along_deck(water, home, spot.x) != spot.x,
        )

    spots = _spots_around(water, home, _LURKING_DEPTH_FT if lurks else 0, creature.size_ft)
    judged = [(faults(spot), spot) for spot in spots]
    fewest = min(each for each, _ in judged)
    return [
        (abs(spot.x - home) + _PARTY_WIDTH_FT * (spot.x < min(0, home)), spot)
        for each, spot in judged
        if each == fewest
    ]


def _party_home(water: Water) -> int:
    """On the first ground: at the water's edge of a shore, or near the stern of a boat."""
    decks = merged((start, end) for start, end, each in spans(water) if each.deck is not None)
    start, end = decks[0] if decks else (-inf, inf)
    if isfinite(start):
        return int(min(start + _SQUARE_FT, end))
    return int(end) if isfinite(end) else 0


def _spots_around(water: Water, home: int, depth: int, size_ft: float) -> Iterator[Spot]:
    """Also at each border, so that a far shore or the end of a long tunnel is among them."""
    borders = [int(end) for _, end, _ in spans(water) if isfinite(end)]
    near = range(home - _SEARCHED_FT, home + _SEARCHED_FT + 1, _SQUARE_FT)
    beside = [x + way * _SQUARE_FT for x in borders for way in range(-3, 4)]
    for x in sorted({x for x in (*near, *beside) if abs(x) <= MAX_FEET}, reverse=True):
        if deck_at(water, x):
            yield Spot(x, 0, in_water=False)
        bottom = stretch_at(water, x).depth
        covers_it = 2 * bottom >= size_ft  # if it lies flat
        yield Spot(x, min(depth, bottom) if covers_it else 0)
