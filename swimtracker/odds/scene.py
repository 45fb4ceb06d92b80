"""The part of an encounter that decides one creature's odds: itself, its load and the water."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.declarations import Phase
from swimtracker.core.model.effects import Effect, Rank
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.ruleset import Ruleset

SWIMMER = 1  # its id in a scene
OWN_TURN: Rank = (0,)  # in a scene, (-1,) is the turn before the swimmer's, and (1,) the one after


class Scene(Struct, frozen=True):
    """A swimmer alone, waiting for its next turn."""

    state: Encounter  # its round is that of the turn; its creatures are the swimmer and any load
    water_rises_first: bool  # a new round begins before that turn

    @property
    def swimmer(self) -> Creature:
        return self.state.creatures[0]


class PhaseSplit(Struct, frozen=True):
    moving: tuple[Phase, ...]
    others: tuple[Phase, ...]


@cache
def counted_phases(rules: Ruleset) -> tuple[Phase, ...]:
    return tuple(phase for phase in rules.end_phases if phase.in_odds)


@cache
def _declared_phases(rules: Ruleset) -> PhaseSplit | None:
    """None unless every phase declares what it depends on, and those that move the creature come first."""
    phases = counted_phases(rules)
    moving = tuple(phase for phase in phases if phase.moves)
    declared = rules.odds and all(
        phase.depends_on or not phase.in_odds for phase in (*rules.start_phases, *phases)
    )
    if declared and phases[: len(moving)] == moving:
        return PhaseSplit(moving, phases[len(moving) :])
    return None


def split_phases(scene: Scene) -> PhaseSplit | None:
    """None unless all that the phases will do to this swimmer is declared."""
    rules = scene.state.rules
    return _declared_phases(rules) if rules.odds and rules.odds.hold_for(scene.swimmer) else None


def next_round(state: Encounter, who_id: int) -> int:
    """The round of its next turn, or of the one that it is taking."""
    return max(state.round, 1) + (who_id in state.done)


def scene_of(state: Encounter, who_id: int, *, count_from_one: bool = False) -> Scene:
    """What it has done so far in this turn is forgotten, but for the turn's start. A carrier lets it go.

    With `count_from_one` its next turn is in round 1, so that the same plight in another round gives an
    equal scene. That, like leaving out fields, is only done where the game's phases declare what they read.
    """
    rules, creature = state.rules, state.creature(who_id)
    declared = _declared_phases(rules) is not None
    round = next_round(state, who_id)
    skipped = round - 1 if count_from_one and declared else 0

    def copy_of(each: Creature, effects: list[Effect[Any]], **changes: Any) -> Creature:
        if declared and rules.odds:
            effects = [effect for effect in effects if effect.traits != rules.traits_type()]
            each = replace(
                rules.odds.essentials(each), name="", text="", side="neutral", init=0, ac=None,
                initiative=None, hidden=False, dice="side", colour=0, orders="none", assumed=(),
            )  # fmt: skip
        timed = tuple([_in_scene_time(state, who_id, effect, skipped) for effect in effects])
        each = replace(each, downstream=0, rope_downstream=0)
        return replace(
            each, effects=timed, rank=OWN_TURN, waiting=False, readied=None, follows=None, **changes
        )

    rested = rules.breath.refreshed(creature)
    fresh = rested if rules.breath.cost(rested) != rules.breath.cost(creature) else creature
    freed = replace(fresh, hold=None)  # some effects end with a grip
    swimmer = copy_of(
        freed, list((rules.odds.essentials(freed) if rules.odds else freed).effects), id=SWIMMER
    )
    creatures = [rules.health.settled(state, swimmer) if creature.holder is not None else swimmer]
    for id, load in enumerate(state.held_by(creature), SWIMMER + 1):
        assert load.hold
        leaving = [effect for effect in load.effects if effect.traits.leaves]
        creatures.append(
            copy_of(load, leaving, id=id, hold=replace(load.hold, holder=SWIMMER), breathes="none")
        )
    has_begun = who_id in state.begun - state.done
    alone = Encounter(
        rules=rules,
        title="",
        settings=state.settings,
        water=state.water,
        creatures=tuple(creatures),
        round=round - skipped,
        turn=SWIMMER,
        so_far=rules.turn_type(),
        begun=frozenset([SWIMMER] if has_begun and any(each.in_odds for each in rules.start_phases) else []),
    )
    return Scene(alone, who_id in state.done and (not declared or any(each.rises for each in state.water)))


def _in_scene_time(state: Encounter, who_id: int, effect: Effect[Any], skipped: int) -> Effect[Any]:
    """An effect runs out as the first turn at or after its end begins. This names that turn."""
    if effect.ends is None:
        return effect
    round, point = effect.ends
    own = next(place for place, each in enumerate(state.creatures) if each.id == who_id)
    for lap, earliest in enumerate((point, ())):
        for place, each in enumerate(state.creatures):
            if each.rank >= earliest and (place == own or queries.alive(state, each)):
                return replace(effect, ends=(round + lap - skipped, (place - own,)))
    raise AssertionError("the swimmer has a turn in every round")
