"""What a flood will do next: the one or two things that the table should hear, in one line."""

from msgspec import Struct

from swimtracker.core.fields import MAX_FEET
from swimtracker.core.handlers.flood import forecasts
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.water import Stretch, index_at
from swimtracker.wording.words import capital, counted, listed


class FloodOutlook(Struct, frozen=True):
    rising: bool  # else it is draining
    names: tuple[str, ...] = ()  # of the next to lose their footing, foes aside
    footing_in: int = 0  # rounds
    over_heads: bool = False  # by then; rough water, for one, takes their footing sooner
    full_in: int | None = None  # rounds
    full_stretch: str = ""  # the name of what will be full, if only foes are there


def flood_outlook(state: Encounter) -> FloodOutlook | None:
    """None while no water moves. For the players, give it a state with only what they know."""
    rising = forecasts(state)
    if not rising:
        return (
            FloodOutlook(rising=False) if any(each.next_depth < each.depth for each in state.water) else None
        )
    friends = {each.id: each for each in state.creatures if each.side != "foe"}
    footing = [(rounds, id, each.stretch) for each in rising for id, rounds in each.footing if id in friends]
    soonest = min(footing, default=(0,))[0]
    first = [(id, index) for rounds, id, index in footing if rounds == soonest]
    occupied = {index_at(state.water, each.x) for each in friends.values()}
    empty, full_in, index = min(
        ((each.stretch not in occupied, each.full_in, each.stretch) for each in rising if each.full_in),
        default=(False, None, 0),
    )
    return FloodOutlook(
        rising=True,
        names=tuple(sorted(friends[id].name for id, _ in first)),
        footing_in=soonest,
        over_heads=all(_covers(state.water[index], soonest, friends[id]) for id, index in first),
        full_in=full_in,
        full_stretch=state.water[index].name if empty and friends else "",
    )


def _covers(stretch: Stretch, rounds: int, creature: Creature) -> bool:
    depth = min(stretch.depth + rounds * stretch.rises, stretch.ceiling or MAX_FEET)
    return creature.height_ft is not None and depth >= creature.height_ft


def flood_notice(outlook: FloodOutlook | None) -> str:
    """As in "Over Tamsin's head in 2 rounds; full in 7"."""
    if outlook is None:
        return ""
    full = f"{outlook.full_stretch} full".strip()
    if outlook.names:
        footing = f"{_footing(outlook)} in {counted(outlook.footing_in, 'round')}"
        return f"{footing}; {full} in {outlook.full_in}" if outlook.full_in else footing
    if outlook.full_in:
        return f"{capital(full)} in {counted(outlook.full_in, 'round')}"
    return "The water is rising" if outlook.rising else "The water is falling"


def _footing(outlook: FloodOutlook) -> str:
    names = outlook.names
    who = listed(names if len(names) < 3 else [names[0], f"{len(names) - 1} others"])
    if not outlook.over_heads:
        return f"Too deep for {who} to stand"
    return f"Over {who}'s head" if len(names) == 1 else f"Over the heads of {who}"
