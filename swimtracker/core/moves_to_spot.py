"""The moves that take the current creature toward a spot, found by trying them on the real rules."""

from functools import partial

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import passed
from swimtracker.core.engine import steps_of
from swimtracker.core.handlers.movement import path_length
from swimtracker.core.model import steps
from swimtracker.core.model.events import Acted, Checked
from swimtracker.core.model.result import Result
from swimtracker.core.model.state import Creature, Encounter, Spot
from swimtracker.core.model.steps import Action, Step, Travel
from swimtracker.core.model.water import Water, along_deck, deck_at, nearest_opening, slide
from swimtracker.core.offers import Offer, Preview
from swimtracker.core.options import standing_up, try_offer
from swimtracker.core.refusal import Refusal


def move_toward(state: Encounter, goal: Spot) -> Preview:
    """As many moves as get there, or as the turn has room for. They stop at the first failed check.

    If the rules refuse the first, the preview says why. Raises a `Refusal` if no move would get it nearer.
    """
    creature = state.current
    assert creature
    has_decks = any(each.deck is not None for each in state.water)
    if not (goal.in_water or has_decks) and queries.place(state, creature) == "under":
        goal = replace(goal, depth=0, in_water=True)  # with no land in the picture, "up" means the surface
    first = _next_move(state, creature, goal)
    if first is None:
        raise Refusal(f"{creature.name} can get no farther that way.", code="no-farther")
    if first.offer.title:  # the game's own way to move a victim, which is a whole action
        return first
    tried = try_offer(state, Offer(first.step, then=partial(_follow_up, creature.id, goal)))
    kinds = steps_of(state.rules)
    labels = dict.fromkeys(kinds[each.do].label for each in tried.events if isinstance(each, Acted))
    title = ", ".join(labels).capitalize() or first.step.label
    return replace(tried, offer=replace(tried.offer, title=title))


def _follow_up(id: int, goal: Spot, result: Result) -> Step | None:
    checks = [each for each in result.events if isinstance(each, Checked) and each.who and each.who.id == id]
    creature = result.state.current
    if creature is None or creature.id != id or not all(passed(each.outcome) for each in checks):
        return None
    move = _next_move(result.state, creature, goal)
    return move.step if move and not move.refusal else None


def _next_move(state: Encounter, creature: Creature, goal: Spot) -> Preview | None:
    """The best of the first choices that help. One that the GM could force is not passed over."""
    if creature.spot == goal:
        return None
    aim = goal if goal.in_water or not creature.in_water else _landing(state.water, creature.x, goal)
    choices = (_in_the_water if creature.in_water else _on_land)(state, creature, goal, aim)
    impossible = None
    for alternatives in choices:
        offers = [state.rules.offers.with_victim(state, creature, e) or Offer(e) for e in alternatives]
        tried = [try_offer(state, each) for each in offers]
        if moves := [(each.move.end, each) for each in tried if each.move and not each.goes_nowhere]:
            return min(moves, key=lambda move: path_length(move[0], aim))[1]
        for each in tried:
            if each.refusal and each.refusal.forceable:
                return each
            if each.refusal:
                impossible = impossible or each
    return impossible


def _on_land(state: Encounter, creature: Creature, goal: Spot, aim: Spot) -> list[list[Action]]:
    """It keeps to its deck for as long as that leads the right way."""
    walk, enter = _travels(state, creature, aim), _if_the_game_has(state, steps.Enter)
    if goal.in_water and not deck_at(state.water, creature.x):
        return [enter, walk]
    deck_ends = along_deck(state.water, creature.x, goal.x) != goal.x
    return [walk, enter] if goal.in_water or deck_ends else [walk]


def _in_the_water(state: Encounter, creature: Creature, goal: Spot, aim: Spot) -> list[list[Action]]:
    if not goal.in_water and creature.spot == aim:
        return [_if_the_game_has(state, steps.ClimbOut)]
    stand = None if aim.depth else standing_up(state, creature)
    return [[stand] if stand else [], _travels(state, creature, aim)]


def _landing(water: Water, x: int, goal: Spot) -> Spot:
    """Where a swimmer at x climbs out, to walk the rest of the way."""
    edge = along_deck(water, goal.x, slide(water, goal.x, x)) if deck_at(water, goal.x) else goal.x
    opening = nearest_opening(water, edge)
    return Spot(edge if opening is None else opening, 0, downstream=goal.downstream)


def _travels(state: Encounter, creature: Creature, aim: Spot) -> list[Action]:
    """Each kind of move that the game suggests here. Wading, which needs no check, comes before a swim."""
    moves = [each for each in state.rules.offers.plain_actions(state, creature) if isinstance(each, Travel)]
    level = [type(each) for each in moves if each.to in steps.SIDEWAYS]
    if aim.x == creature.x and (gap := aim.downstream - creature.downstream):
        return [kind(to=steps.ALONG_RIVER[gap > 0], feet=abs(gap)) for kind in dict.fromkeys(level)]
    sideways = level * (aim.x != creature.x)
    upright = [type(each) for each in moves if each.to in steps.UPRIGHT and creature.in_water]
    depth = aim.depth if creature.in_water else None
    return [kind(x=aim.x, depth=depth) for kind in dict.fromkeys([*sideways, *upright])]


def _if_the_game_has(state: Encounter, kind: type[Action]) -> list[Action]:
    own = steps_of(state.rules).get(kind.do)
    return [own()] if own else []
