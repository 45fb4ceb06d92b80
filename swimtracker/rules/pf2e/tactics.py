"""A foe's whole turn as one offer. Each action is chosen once the last has been played."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from swimtracker.core import queries, targets
from swimtracker.core.model.events import Acted, Checked, Damaged
from swimtracker.core.model.result import Result
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.steps import Action, Step
from swimtracker.core.offers import ATTACK, Offer, Preview
from swimtracker.core.options import preview, try_offer
from swimtracker.d20.abilities import is_spent
from swimtracker.d20.attack_offers import best_attacks, is_thrown_away, try_attack, weapon_of
from swimtracker.rules.pf2e.economy import actions_left
from swimtracker.rules.pf2e.maneuvers import earned_by, holds
from swimtracker.rules.pf2e.model import Pf2Creature, creature_in, turn_of
from swimtracker.rules.pf2e.movement import would_sink
from swimtracker.rules.pf2e.steps import Grapple, Maneuver, Stand, Swim, Trip, Use


def whole_turn(
    state: Encounter, creature: Pf2Creature, target: Pf2Creature, best: Sequence[Preview]
) -> Preview | None:
    """None unless there is more than one thing to do. `best` has its best attack, if it has any."""
    if (first := _pressing_action(state, creature) or _most_harmful(state, creature, best)) is None:
        return None
    title = f"{'Rest of the turn' if turn_of(state).spent else 'Whole turn'} on {target.name}"
    offer = Offer(first, title, ATTACK, then=partial(_follow_up, creature.id, target.id))
    tried = try_attack(state, offer, target)
    if sum(isinstance(each, Acted) for each in tried.events) < 2:
        return None
    return replace(tried, move=None) if tried.goes_nowhere else tried  # it may end by treading water


def _follow_up(id: int, target_id: int, result: Result) -> Step | None:
    """It never strikes one that is down: it turns to the next."""
    state = result.state
    if state.current is None or state.turn != id or not queries.able(state, state.current):
        return None
    others = [state.creature(target_id), *targets.enemies(state, state.current)]
    target = next((each for each in others if queries.conscious(state, each) and each.ac is not None), None)
    if target is None:
        return None
    creature = creature_in(state, id)
    if (step := _pressing_action(state, creature)) or not actions_left(state):
        return step
    if is_thrown_away(creature, weapon_of(creature, result.played[-1].step)):
        return None
    return _most_harmful(state, creature, best_attacks(state, creature, creature_in(state, target.id))[:1])


def earned_maneuver(state: Encounter, creature: Pf2Creature) -> Maneuver | None:
    """The Grab or Knockdown that its last hit allows, if that would change anything."""
    if (hit := turn_of(state).just_hit) is None or all(each.id != hit[0] for each in state.creatures):
        return None
    target = creature_in(state, hit[0])
    wanted = [*[Grapple] * (not holds(creature, target)), *[Trip] * (not target.has("prone"))]
    steps = (kind(target=target.id) for kind in wanted if queries.conscious(state, target))
    return next((each for each in steps if earned_by(state, each) and not preview(state, each).refusal), None)


def grips_to_renew(state: Encounter, creature: Pf2Creature) -> list[Grapple]:
    kept = turn_of(state).kept_grips
    return [Grapple(target=e.id) for e in state.held_by(creature) if not e.is_carried and e.id not in kept]


def constricting(state: Encounter, creature: Pf2Creature) -> Use | None:
    ready = (each for each in creature.abilities if each.is_constrict and not is_spent(state, creature, each))
    holds_any = any(each.is_gripped for each in state.held_by(creature))
    return next((Use(using=each.name) for each in ready if holds_any and not each.passive), None)


def _pressing_action(state: Encounter, creature: Pf2Creature) -> Step | None:
    wanted: list[Action | None] = [
        Swim(to="stay") if actions_left(state) == 1 and would_sink(state, creature) else None,
        earned_maneuver(state, creature),
        Stand() if creature.has("prone") else None,
        *grips_to_renew(state, creature),
    ]
    return next((each for each in wanted if each and not preview(state, each).refusal), None)


def _most_harmful(state: Encounter, creature: Pf2Creature, best: Sequence[Preview]) -> Step | None:
    """Its best attack, or a Constrict."""
    left, attacks = actions_left(state), [each for each in best if not each.refusal]
    if state.held_by(creature):  # to move would be to let go
        attacks = [each for each in attacks if not each.move]
    victims = [each for each in state.held_by(creature) if each.is_gripped]
    if (squeeze := constricting(state, creature)) and all(queries.conscious(state, each) for each in victims):
        tried = try_offer(state, Offer(squeeze), failing=["fort"])
        attacks += [tried] * (
            not tried.refusal and tried.after is not None and actions_left(tried.after) < left
        )
    return max(attacks, key=_expected_damage).step if attacks else None


def _expected_damage(option: Preview) -> float:
    """A save that is passed still lets half through."""
    total, share = 0.0, 1.0
    for event in option.events:
        if isinstance(event, Checked):
            share = event.chance if event.check == "attack" else 1 - event.chance / 2
        elif isinstance(event, Damaged):
            total += share * event.amount
    return total
