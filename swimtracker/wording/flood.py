"""What a flood will do next: the one or two things that the table should hear, in one line."""

from swimtracker.core.fields import MAX_FEET
from swimtracker.core.handlers.flood import Forecast, forecasts
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.water import Stretch, index_at
from swimtracker.wording.words import capital, counted, listed


def flood_notice(state: Encounter) -> str:
    """As in "Over Tamsin's head in 2 rounds; full in 7". For the players, give it only what they know."""
    rising = forecasts(state)
    if not rising:
        return "The water is falling" if any(each.next_depth < each.depth for each in state.water) else ""
    friends = {each.id: each for each in state.creatures if each.side != "foe"}
    occupied = {index_at(state.water, each.x) for each in friends.values()}
    is_empty, full_in, index = min(
        ((each.stretch not in occupied, each.full_in, each.stretch) for each in rising if each.full_in),
        default=(False, 0, 0),
    )
    full = f"{state.water[index].name} full".strip() if is_empty and friends else "full"
    if footing := _loss_of_footing(state, rising, friends):
        return f"{footing}; {full} in {full_in}" if full_in else footing
    return f"{capital(full)} in {counted(full_in, 'round')}" if full_in else "The water is rising"


def _loss_of_footing(state: Encounter, rising: list[Forecast], friends: dict[int, Creature]) -> str:
    """For those who are the next to lose it. Rough water, for one, takes it before it is over their heads."""
    losses = [(rounds, id, each.stretch) for each in rising for id, rounds in each.footing if id in friends]
    if not losses:
        return ""
    soonest = min(losses)[0]
    first = [(friends[id], state.water[index]) for rounds, id, index in losses if rounds == soonest]
    names = sorted(creature.name for creature, _ in first)
    who = listed(names if len(names) < 3 else [names[0], f"{len(names) - 1} others"])
    when = f"in {counted(soonest, 'round')}"
    if not all(_covers(stretch, soonest, creature) for creature, stretch in first):
        return f"Too deep for {who} to stand {when}"
    return f"Over {who}'s head {when}" if len(names) == 1 else f"Over the heads of {who} {when}"


def _covers(stretch: Stretch, rounds: int, creature: Creature) -> bool:
    depth = min(stretch.depth + rounds * stretch.rises, stretch.ceiling or MAX_FEET)
    return creature.height_ft is not None and depth >= creature.height_ft
