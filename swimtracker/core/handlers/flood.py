"""Water that rises or drains with each new round."""

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.fields import MAX_FEET
from swimtracker.core.handlers.environment import rebuild
from swimtracker.core.model.events import WaterRose
from swimtracker.core.model.state import Creature, Encounter, Spot
from swimtracker.core.model.water import Stretch, Water, deck_at, index_at
from swimtracker.core.play import AnyPlay

FORECAST_ROUNDS = 600  # how far ahead a loss of footing is looked for


class Forecast(Struct, frozen=True):
    """What is coming in one rising stretch. A count of 1 means when the next round begins."""

    stretch: int  # its index
    full_in: int | None  # None if it has no ceiling
    footing: tuple[tuple[int, int], ...]  # the id of each one that stands there, and when it no longer can


def risen(stretch: Stretch) -> Stretch:
    """The stretch one round later."""
    depth = stretch.next_depth
    change = depth - stretch.depth
    if not change:
        return stretch
    deck = None if stretch.deck is None or stretch.deck < change else min(stretch.deck - change, MAX_FEET)
    total = max(-MAX_FEET, min(stretch.risen + change, MAX_FEET))
    later = replace(stretch, depth=depth, deck=deck, risen=total)
    return later if later.ceiling is None else replace(later, roof=later.full)


def rise(play: AnyPlay) -> None:
    state = play.state
    if not any(stretch.rises for stretch in state.water):
        return
    water = tuple(map(risen, state.water))
    for number, (old, new) in enumerate(zip(state.water, water, strict=True), 1):
        if new is not old:
            lost = old.deck is not None and new.deck is None
            play.emit(
                WaterRose(
                    rule="flood",
                    stretch=number,
                    name=new.name,
                    old=old.depth,
                    depth=new.depth,
                    full=new.full,
                    deck_lost=lost,
                )
            )
    spots = {each.id: _spot_after(state, each, water) for each in state.creatures}
    carried = {
        each.id: spots[each.hold.holder] for each in state.creatures if each.hold and each.hold.carries
    }
    rebuild(play, spots | carried, water=water)


def _spot_after(state: Encounter, creature: Creature, water: Water) -> Spot:
    x = creature.x
    if not creature.in_water:
        return Spot(x, 0, in_water=deck_at(state.water, x) is not None and deck_at(water, x) is None)
    index = index_at(state.water, x)
    old, new = state.water[index], water[index]
    is_held = (creature.has("immobile") or creature.is_gripped) and not creature.is_carried
    drained = new.depth < old.depth and not new.roof and state.rules.movement.can_stand(creature, new)
    if drained and is_held:
        return Spot(x, 0)
    if creature.depth:
        return Spot(x, max(0, creature.depth + new.depth - old.depth))
    lost_footing = queries.place(state, creature) == "wading" and not state.rules.movement.can_stand(
        creature, new
    )
    stays_down = is_held or (state.rules.movement.stays_on_bottom(creature) and not creature.has("floats"))
    return Spot(x, new.depth if lost_footing and stays_down else 0)


def forecasts(state: Encounter) -> list[Forecast]:
    """For each stretch that is rising, if nobody moves. Before the start, as from round 1."""
    found = []
    for index, stretch in enumerate(state.water):
        if stretch.next_depth > stretch.depth:
            full_in = (
                None if stretch.ceiling is None else -((stretch.depth - stretch.ceiling) // stretch.rises)
            )
            here = (each for each in state.creatures if _stands_in(state, each, index))
            footing = [
                (each.id, rounds) for each in here if (rounds := _rounds_standing(state, each, stretch))
            ]
            found.append(Forecast(index, full_in, tuple(sorted(footing, key=lambda each: each[1]))))
    return found


def _stands_in(state: Encounter, creature: Creature, index: int) -> bool:
    if creature.holder is not None or not queries.alive(state, creature):
        return False
    if not creature.in_water:
        return deck_at(state.water, creature.x) == state.water[index]
    return index_at(state.water, creature.x) == index and queries.place(state, creature) == "wading"


def _rounds_standing(state: Encounter, creature: Creature, stretch: Stretch) -> int | None:
    for rounds in range(1, FORECAST_ROUNDS):
        stretch, before = risen(stretch), stretch
        if stretch is before:
            break
        on_deck = not creature.in_water and stretch.deck is not None
        if not on_deck and (stretch.roof or not state.rules.movement.can_stand(creature, stretch)):
            return rounds
    return None
