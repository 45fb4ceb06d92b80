"""What a new layout of the water does to the creatures in it, as steps and in words."""

from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.line.names import names
from swimtracker.core.model.state import Creature, Encounter, Spot
from swimtracker.core.model.steps import PlaceAt, Set, Step
from swimtracker.core.model.water import Water, deck_at, merged, stretch_at
from swimtracker.core.starting_spots import prefers_ground, starting_spots
from swimtracker.ui.graphs.water.frame import SQUARE_FT
from swimtracker.ui.graphs.water.layout_edits import WaterEdit, laying
from swimtracker.ui.graphs.water.picture import Picture


class Relaying(NamedTuple):
    steps: list[Step]
    news: str = ""  # who had to be moved, and who has lost their air
    is_dangerous: bool = False


def new_scene(state: Encounter, water: Water) -> Relaying:
    """Before the fight everyone takes a starting spot in it. In a fight, they move only if they must."""
    if state.started:
        return relaying(state, WaterEdit(water, ""))
    movers = [each for each in state.creatures if not each.is_carried]
    spots = starting_spots(replace(state, water=water, creatures=()), movers)
    return Relaying([laying(water), *map(_placing, movers, spots)])


def relaying(state: Encounter, edit: WaterEdit) -> Relaying:
    after = replace(state, water=edit.water)
    steps: list[Step] = [laying(edit.water)]
    told: dict[str, list[Creature]] = {}
    breathless = []
    is_river = any(each.crosswise for each in edit.water)
    for creature in state.creatures:
        carrier = state.creature(creature.holder) if creature.is_carried and creature.holder else creature
        along = replace(carrier.spot, x=edit.new_x(carrier.x, on_land=not carrier.in_water))
        spot, where = _safe_spot(state.water, edit.water, carrier, along)
        spot = replace(spot, downstream=carrier.downstream if is_river else 0)
        if spot != creature.spot and carrier is creature:
            steps.append(_placing(creature, spot))
        if creature.rope is not None and (rope := edit.new_x(creature.rope, on_land=True)) != creature.rope:
            steps.append(Set(who=creature.id, changes={"rope": rope}))
        if where:
            told.setdefault(where, []).append(creature)
        moved = replace(creature, x=spot.x, depth=spot.depth, in_water=spot.in_water)
        if queries.can_breathe(state, creature) and not queries.can_breathe(after, moved):
            breathless.append(creature)
    said = [f"Moved {where}: {names(who)}." for where, who in told.items()]
    said += [f"No air there now for {names(breathless)}."] if breathless else []
    return Relaying(steps, " ".join(said), bool(breathless))


def _placing(creature: Creature, spot: Spot) -> PlaceAt:
    return PlaceAt(
        who=creature.id, x=spot.x, depth=spot.depth, in_water=spot.in_water, downstream=spot.downstream
    )


def _safe_spot(old: Water, new: Water, creature: Creature, spot: Spot) -> tuple[Spot, str]:
    """With where that is, in words, unless it can stay."""
    if not spot.in_water:
        return _on_ground(old, new, creature, spot)
    solid = _solid_around(new, spot.x)
    if solid is None or _solid_around(old, creature.x):  # the GM may have put it in a bank's shallows
        return spot, ""
    if deck_at(new, spot.x) and prefers_ground(creature) and not spot.depth:
        return Spot(spot.x, 0, in_water=False), "onto the bank"
    edge = min(solid, key=lambda x: abs(x - spot.x))
    x = int(edge) + (SQUARE_FT if edge == solid[1] else -SQUARE_FT)
    x = int(edge) if _solid_around(new, x) else x
    return Spot(x, min(spot.depth, stretch_at(new, x).depth)), "to the nearest water"


def _on_ground(old: Water, new: Water, creature: Creature, spot: Spot) -> tuple[Spot, str]:
    if deck_at(new, spot.x):
        return spot, ""
    edges = [x for each in Picture(new).sections() if each.deck_kind for x in (each.start, each.end)]
    if edges:
        return replace(spot, x=int(min(edges, key=lambda x: abs(x - spot.x)))), "to the nearest ground"
    # Where there never was a deck, a creature may be on land anywhere.
    return (Spot(spot.x, 0), "into the water") if deck_at(old, creature.x) else (spot, "")


def _solid_around(water: Water, x: int) -> tuple[float, float] | None:
    """The two ends of the bank, wall or grate that x is inside, if there is any water beyond it."""
    solid = merged(
        (each.start, each.end) for each in Picture(water).sections() if each.is_ground or each.stretch.blocked
    )
    return next((each for each in solid if each[0] < x < each[1] and each != (-inf, inf)), None)
