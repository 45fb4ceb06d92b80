"""An outlook in words, and as JSON."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import Action, Direction
from swimtracker.core.options import preview
from swimtracker.core.ruleset import lead_in
from swimtracker.odds.air import needs_water
from swimtracker.odds.air_forecast import air_ends_in, forecast, leaves_with_air
from swimtracker.odds.questions import Outlook, air_will_end, last_safe_round, shut_in
from swimtracker.odds.scene import next_round, scene_of
from swimtracker.odds.swimmer import safe_mark
from swimtracker.wording.words import counted, percent

DECIMALS = 6


_AS_GOOD_AS_CERTAIN, _NEAR_ROUNDS = 0.99 + 1e-9, 5


class Advice(NamedTuple):
    """Short sentences, as plain text."""

    headline: str
    lines: tuple[str, ...] = ()
    tone: Literal["fine", "warn", "bad", "dim"] = "fine"


def as_json(state: Encounter, who_id: int, outlook: Outlook) -> dict[str, Any]:
    def figure(chance: float | None) -> float | None:
        return None if chance is None else round(chance, DECIMALS)

    return {
        "who": state.creature(who_id).name,
        "round": next_round(state, who_id),
        "reach_air": figure(outlook.reach_air),
        "reach_lasting_air": figure(outlook.reach_lasting_air),
        "best": getattr(outlook.best, "action", None),
        "if_attacking": figure(outlook.if_attacking),
        "going_on": figure(outlook.going_on),
        "turning_back": figure(outlook.turning_back),
        "safe_chance": state.settings.safe_chance / 100,
        "last_safe_round": last_safe_round(state, who_id, outlook),
        "past_safe": outlook.past_safe,
        "air_runs_out": forecast(state, who_id),
        "unknown_bonuses": sorted(outlook.unknown_bonuses),
        "complete": outlook.complete,
    }


def as_lines(state: Encounter, who_id: int, outlook: Outlook) -> list[str]:
    headline, lines, _ = advice(state, who_id, outlook)
    return [headline, *lines]


def advice(state: Encounter, who_id: int, outlook: Outlook, *, more_coming: bool = False) -> Advice:
    """`more_coming` says that any missing figures are still being worked out."""
    creature = state.creature(who_id)
    if plain := advice_without_odds(state, creature):
        return plain
    if air_will_end(state, creature):
        headline, lines = _while_air_lasts(state, creature, outlook)
    elif shut_in(state, creature) and not outlook.reach_air:
        return Advice(f"There is no opening that {creature.name} can reach.", tone="bad")
    else:
        headline, lines = _while_holding(state, creature, outlook)
    if outlook.going_on is not None and outlook.turning_back is not None:
        ahead = "no opening" if shut_in(state, creature, "air_ahead") else percent(outlook.going_on)
        back = "no opening" if shut_in(state, creature, "air_back") else percent(outlook.turning_back)
        lines += [f"Going on: {ahead}.", f"Turning back: {back}."]
    lines += _last_safe_round(state, who_id, outlook)
    for check in sorted(outlook.unknown_bonuses):
        lines.append(f"Its {state.rules.checks[check].title} bonus isn't known, and counts as +0.")
    if not (outlook.complete or more_coming):
        lines.append("The other figures take too long to work out.")
    chance = outlook.reach_air if outlook.reach_lasting_air is None else outlook.reach_lasting_air
    if outlook.past_safe or outlook.turns_to_spare == 0 or creature.holder is not None:
        return Advice(headline, tuple(lines), "bad" if chance < 0.5 else "warn")
    return Advice(headline, tuple(lines))


def crossing_advice(state: Encounter, chances: Mapping[Direction, float]) -> Advice:
    """`chances` are those of getting out of a river before the falls, by which way it swims."""
    said = ", ".join(f"{percent(chance)} {to}" for to, chance in chances.items())
    best = max(chances.values())
    tone: Literal["fine", "warn", "bad"] = "warn" if best >= 0.5 else "bad"
    return Advice(f"Out before the falls: {said}.", tone="fine" if best >= safe_mark(state) else tone)


def is_worth_saying(chance: float) -> bool:
    return chance < _AS_GOOD_AS_CERTAIN


def pressing_advice(
    state: Encounter, who_id: int, outlook: Outlook, *, more_coming: bool = False
) -> Advice | None:
    """For the window: no odds that are as good as certain, and no round that is far off."""
    creature, whole = state.creature(who_id), advice(state, who_id, outlook, more_coming=more_coming)
    if advice_without_odds(state, creature):
        return whole
    last = _last_safe_round(state, who_id, outlook)
    is_near = outlook.past_safe or (
        outlook.turns_to_spare is not None and outlook.turns_to_spare <= _NEAR_ROUNDS
    )
    chances = (outlook.reach_air, outlook.if_attacking, outlook.going_on, outlook.turning_back)
    if (
        whole.tone != "fine"
        or air_will_end(state, creature)
        or any(is_worth_saying(e) for e in chances if e is not None)
    ):
        return whole._replace(lines=tuple([each for each in whole.lines if is_near or each not in last]))
    return Advice(last[0]) if is_near and last else None


def advice_without_odds(state: Encounter, creature: Creature) -> Advice | None:
    """For a creature whose chance of reaching air is beside the point."""
    name = creature.name
    if not queries.alive(state, creature):
        return Advice(f"{name} is dead.", tone="dim")
    if queries.can_breathe(state, creature):
        breathes = "needs no air" if creature.breathes == "none" else "can breathe"
        return None if air_will_end(state, creature) else Advice(f"{name} {breathes}.")
    if needs_water(state, creature):
        if state.rules.breath.is_out(creature):
            return Advice(f"{name} needs water, and is out of breath.", tone="bad")
        said = f"{name} needs water, and has {counted(creature.air, 'round')} of breath."
        return Advice(said, tone="warn" if queries.danger(state, creature) == "low" else "fine")
    if not queries.conscious(state, creature):
        return Advice(f"{name} is unconscious, and can't swim for air.", tone="bad")
    if leaves_with_air(state, creature):
        return Advice(f"{name} will be gone before its air runs out.")
    return None


def swim_to_take(state: Encounter, who_id: int, best: Action) -> Action:
    """The best swim, unless the default one gets as far for no more air, which may spare an action."""
    alone = scene_of(state, who_id).state
    default = replace(type(best)(), to="air")
    one, other = preview(alone, default), preview(alone, best)
    as_good = one.move and other.move and one.move.end == other.move.end and one.air <= other.air
    return default if as_good else best


def _while_holding(state: Encounter, creature: Creature, outlook: Outlook) -> tuple[str, list[str]]:
    subject = "Chance to reach air" if creature.holder is None else "Chance to reach air, if let go now"
    lines = []
    if outlook.best is None:
        lines.append("It can't swim for air now.")
    elif first := lead_in(plan := state.rules.economy.swim_turns(state, creature)[0]):
        lines.append(f"That counts on {first[-1].label} in each turn.")
    elif len(plan) > 1:
        lines.append("That counts on a swim with every action.")
    else:
        swim = swim_to_take(state, creature.id, outlook.best)
        lines.append(f"Best swim: {preview(scene_of(state, creature.id).state, swim).cost}.")
    if outlook.if_attacking is not None:
        lines.append(f"If it attacks first: {percent(outlook.if_attacking)}.")
    return f"{subject}: {percent(outlook.reach_air)}.", lines


def _while_air_lasts(state: Encounter, creature: Creature, outlook: Outlook) -> tuple[str, list[str]]:
    turns = air_ends_in(state, creature)
    headline = "Its air here won't last."
    if turns is not None:
        headline = f"It can't breathe here from round {next_round(state, creature.id) + turns}."
    if outlook.reach_lasting_air is None:
        return headline, []
    if shut_in(state, creature) and not outlook.reach_lasting_air:
        return headline, ["There is no other air that it can reach."]
    return headline, [f"Chance to reach air that lasts: {percent(outlook.reach_lasting_air)}."]


def _last_safe_round(state: Encounter, who_id: int, outlook: Outlook) -> list[str]:
    safe = f"{state.settings.safe_chance} %"
    last = last_safe_round(state, who_id, outlook)
    if outlook.past_safe:
        return [] if shut_in(state, state.creature(who_id)) else [f"Past its last safe round ({safe})."]
    if last is None:
        return ["It gets air even if it only waits."] if outlook.complete else []
    return [f"Last safe round ({safe}): {'this one' if last == state.round else last}."]
