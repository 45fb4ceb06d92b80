"""What a creature is offered in a fight, and the commands for attacking."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from swimtracker.core import queries, targets
from swimtracker.core.engine import steps_of
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import Release
from swimtracker.core.offers import ATTACK, Focus, GameCommand, Offer, Preview, Prompt
from swimtracker.core.options import try_offer
from swimtracker.core.refusal import Refusal
from swimtracker.d20.attack_offers import (
    adjusted,
    attack_title,
    best_attacks,
    move_within_reach,
    target_of,
    try_attack,
    weapon_of,
    with_weapon,
)
from swimtracker.d20.model import Attack, D20Creature, Escape
from swimtracker.d20.prompts import (
    CAST,
    ask_for_saves,
    asking_about_bypass,
    cast_a_spell,
    read_attack_line,
    weapon_choices,
)
from swimtracker.d20.ruleset import rules_of

ATTACK_WITH, ESCAPE, GRAPPLE = "fight.attack_with", "fight.escape", "fight.grapple"  # the ids of commands


def fight_offers(focus: Focus, holding: Sequence[Offer]) -> list[Preview]:
    """`holding` has what the game offers one that has someone in its grip."""
    state, creature, enemy = _parts(focus)
    held = state.held_by(creature)
    found = [try_offer(state, each) for each in holding]
    if found and not found[0].is_spent:
        return [*found, *(letting_go(state, each) for each in held)]
    # With no time left for a grapple check, it may still have the rest of a full attack.
    found = [try_offer(state, escape(focus))] if creature.is_gripped else []
    found += [letting_go(state, each) for each in held if not queries.alive(state, each)]
    return [*found, *_attack_offers(focus, creature, enemy)] if enemy else found


def victim_of(focus: Focus) -> D20Creature | None:
    """The living one in its grip, unless it has turned to someone else."""
    state = focus.state
    victims = [each for each in state.held_by(focus.actor) if each.is_gripped and queries.alive(state, each)]
    return next((cast(D20Creature, each) for each in victims if focus.enemy in (None, each)), None)


def escape(focus: Focus) -> Offer:
    holder = targets.grip_partner(focus.state, focus.actor) if focus.actor.is_gripped else None
    return Offer(
        steps_of(focus.state.rules)[Escape.do](), f"Escape from {holder.name}" if holder else "", ESCAPE
    )


def letting_go(state: Encounter, held: Creature) -> Preview:
    return try_offer(state, Offer(Release(target=held.id), f"Let {held.name} go", "action.release"))


def _attack_offers(focus: Focus, creature: D20Creature, enemy: D20Creature) -> list[Preview]:
    state = focus.state
    if _is_run_by_the_gm(state, creature):
        attacks = [
            _with_bypass(state, each, creature, enemy) for each in best_attacks(state, creature, enemy)
        ]
    elif weapon := _usual_weapon(creature):
        attacks = [try_attack(state, _strike(state, creature, weapon, enemy, command=ATTACK), enemy)]
    else:
        attacks = [_unknown_weapon(focus, creature, enemy)]
    found = [*attacks, *_closing(focus, attacks)]
    if attacks and (creature.attacks or creature.last_weapon) and not attacks[0].is_spent:
        ask = _weapon_prompt(focus, creature, enemy)
        found.append(
            Preview(Offer(attacks[0].step, "Weapon or modifier…", ATTACK_WITH, ask=ask, likely=False))
        )
    return found


def _closing(focus: Focus, attacks: list[Preview]) -> list[Preview]:
    """A move to an enemy stops once that is within reach, which may leave time to strike."""
    state, creature, enemy = _parts(focus)
    reach = creature.reach_with(_usual_weapon(creature))
    if (
        enemy is None
        or focus.toward not in (None, enemy.id)
        or queries.distance(state, creature, enemy) <= reach
    ):
        return []
    step = move_within_reach(state, creature, enemy, reach)
    option = try_offer(state, Offer(step, command="travel.target"))
    after = option.after or state
    helps = (
        enemy.in_water == creature.in_water
        or queries.distance(after, after.creature(creature.id), enemy) <= reach
    )
    if focus.toward is None and not helps:
        return []
    is_needed = helps and all(each.refusal for each in attacks)
    return [replace(option, offer=replace(option.offer, likely=is_needed))]


def ask_how_to_attack(focus: Focus) -> Prompt:
    """For another weapon than the usual one, or a modifier."""
    return _weapon_prompt(focus, cast(D20Creature, focus.actor), target_of(focus))


def attack_with(focus: Focus, weapon: Attack) -> Offer:
    """From the stat block. Out of its turn, that is an attack of opportunity."""
    state, creature, _ = _parts(focus)
    changes = {} if creature.id == state.turn else _opportunity(creature)
    return _strike(state, creature, weapon, target_of(focus), **changes)


def attack_of_opportunity(focus: Focus) -> Offer | Prompt:
    """On the current creature, by the enemy that it would attack."""
    target = cast(D20Creature, focus.actor)
    attacker = target_of(focus, "Select the creature that makes the attack first.")
    if _is_run_by_the_gm(focus.state, attacker):
        weapon = next((each for each in attacker.attacks if each.melee), attacker.attacks[0])
    elif (usual := _usual_weapon(attacker)) and usual.melee:
        weapon = usual
    else:
        return _weapon_prompt(replace(focus, actor=attacker, enemy=target), attacker, target)
    return _strike(focus.state, attacker, weapon, target, **_opportunity(attacker))


def _parts(focus: Focus) -> tuple[Encounter, D20Creature, D20Creature | None]:
    return focus.state, cast(D20Creature, focus.actor), cast(D20Creature | None, focus.enemy)


def _opportunity(attacker: D20Creature) -> dict[str, Any]:
    return {"who": attacker.id, "opportunity": True}


def _is_run_by_the_gm(state: Encounter, creature: D20Creature) -> bool:
    """A player chooses their own weapon and their own moves."""
    return bool(creature.attacks) and (creature.side != "party" or not queries.asked(state, creature))


def _usual_weapon(creature: D20Creature) -> Attack | None:
    """What it last struck with, or else the only attack that it lists."""
    last = creature.last_weapon
    if last and not last.name:
        return last
    same = [each for each in creature.attacks if last and (each.name, each.melee) == (last.name, last.melee)]
    if same or len(creature.attacks) == 1:
        return last if last in same else (same or creature.attacks)[0]
    return None


def _strike(
    state: Encounter,
    creature: D20Creature,
    weapon: Attack,
    target: D20Creature,
    command: str = "",
    **changes: Any,
) -> Offer:
    step = with_weapon(state, weapon, target, **changes)
    title = attack_title(weapon, target, full=step.full)
    if step.opportunity:
        title = f"{creature.name}'s attack of opportunity on {target.name}"
    return asking_about_bypass(
        state, Offer(step, title, command), creature, None if step.full else weapon, target
    )


def _unknown_weapon(focus: Focus, creature: D20Creature, enemy: D20Creature) -> Preview:
    """Tried with a ranged attack, so that it is refused only where no attack at all could be made."""
    step = with_weapon(
        focus.state, next(each for each in rules_of(focus.state).attacks.unlisted if each.ranged), enemy
    )
    ask = _weapon_prompt(focus, creature, enemy)
    offer = Offer(step, f"Attack {enemy.name}…", ATTACK, ask=ask)
    option = try_attack(focus.state, offer, enemy)
    return replace(option, offer=replace(offer, note="asks once what with"))


def _weapon_prompt(focus: Focus, creature: D20Creature, target: D20Creature) -> Prompt:
    out_of_turn = creature.id != focus.state.turn

    def answer(line: str) -> Offer:
        weapon, changes = read_attack_line(focus.state, creature, line)
        if weapon:
            return _strike(
                focus.state,
                creature,
                weapon,
                target,
                **changes | (_opportunity(creature) if out_of_turn else {}),
            )
        has_a_weapon = _is_run_by_the_gm(focus.state, creature) or _usual_weapon(creature)
        options = (
            focus.state.rules.offers.own_offers(focus) if changes and has_a_weapon and not out_of_turn else []
        )
        usual = next((each.offer for each in options if each.offer.command == ATTACK), None)
        if usual is None:
            raise Refusal("Say what it strikes with.", code="missing")
        changed = adjusted(replace(usual, ask=None), target, **changes)
        return asking_about_bypass(focus.state, changed, creature, _only_weapon(creature, usual), target)

    return Prompt(
        f"What does {creature.name} strike {target.name} with?",
        answer,
        "its first letters",
        "You can add a modifier such as +2, and nonlethal, all or no grab.",
        weapon_choices(focus.state, creature),
    )


def _only_weapon(creature: D20Creature, offer: Offer) -> Attack | None:
    """None where it may strike with several, or moves first."""
    return None if offer.then else weapon_of(creature, offer.step)


def _with_bypass(state: Encounter, option: Preview, creature: D20Creature, target: D20Creature) -> Preview:
    if not any(check.other and check.other.id == target.id for check in option.checks):
        return option  # it only moves
    offer = asking_about_bypass(state, option.offer, creature, _only_weapon(creature, option.offer), target)
    return replace(option, offer=offer)


def fight_commands(grapple: GameCommand) -> dict[str, GameCommand]:
    return {
        ATTACK_WITH: GameCommand("Attack with another weapon, or a modifier…", "Shift+M", ask_how_to_attack),
        "fight.opportunity": GameCommand(
            "It provokes an attack of opportunity", "Shift+Q", attack_of_opportunity
        ),
        GRAPPLE: grapple,
        ESCAPE: GameCommand("Try to escape the grip", "Z", escape),
        CAST: GameCommand("Cast, with any checks", "Shift+Z", cast_a_spell),
        "fight.save": GameCommand(
            "Area spell or save for the selected…", "Shift+D", ask_for_saves, needs_turn=False
        ),
    }
