"""What a second-edition creature is offered in its turn, beyond what every d20 game has."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.fields import normalize
from swimtracker.core.line.names import names
from swimtracker.core.line.verbs import out_of_turn, read_action
from swimtracker.core.line.words import Words
from swimtracker.core.model import steps as shared
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.water import deck_height
from swimtracker.core.offers import ATTACK, Focus, Offer, Preview, Prompt, Verb, choosing
from swimtracker.core.options import try_offer, water_actions
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Offers
from swimtracker.d20 import abilities
from swimtracker.d20.abilities import usable
from swimtracker.d20.attack_offers import is_run_by_the_gm, weapon_of
from swimtracker.d20.model import among
from swimtracker.d20.offers import fight_offers, fight_offers_on, with_other_weapons
from swimtracker.d20.power_offers import in_its_pool, summary
from swimtracker.d20.reactions import actor_of, opportunity_prompt, threats
from swimtracker.d20.verbs import fight_verbs, read_power
from swimtracker.rules.pf2e import adjustments, steps, tactics
from swimtracker.rules.pf2e.conditions import effect_called
from swimtracker.rules.pf2e.economy import actions_left
from swimtracker.rules.pf2e.health import FALL_FREE_FT
from swimtracker.rules.pf2e.maneuvers import holds
from swimtracker.rules.pf2e.model import Pf2Ability, Pf2Creature, creature_in, turn_of
from swimtracker.rules.pf2e.movement import would_sink
from swimtracker.rules.pf2e.spells import SPELLS

_FOR_A_VICTIM = re.compile(r"\b(?:holds|victim|has[^.]* grabbed)\b")  # in the words of a power
_REACTIVE_STRIKE = ("reactive strike", "attack of opportunity")  # its name now, and in older books


class Pf2Offers(Offers[Pf2Creature]):
    def plain_actions(self, state: Encounter, creature: Pf2Creature) -> list[shared.Action]:
        if creature.in_water:
            on_foot = queries.place(state, creature) == "wading" and not queries.swim_speed(creature)
            return water_actions(state, creature, steps.Swim, on_foot=on_foot, has_legs=creature.speed > 0)
        dives = [steps.Dive()] * (deck_height(state.water, creature.x) > FALL_FREE_FT)
        walks = [steps.Move(to=to) for to in shared.SIDEWAYS]
        return [steps.Enter(), *dives, *walks, steps.Act(), shared.Release()]

    def own_offers(self, focus: Focus) -> list[Preview]:
        state, creature = focus.state, cast(Pf2Creature, focus.actor)
        first = [try_offer(state, each) for each in _pressing(state, creature)]
        found = [*first, *_without_constrict(creature, fight_offers(focus, []))]
        found += [try_offer(state, each) for each in _with_victims(state, creature)]
        found = with_other_weapons(focus, found)
        if would_sink(state, creature):
            found.insert(0 if actions_left(state) == 1 else len(found), _treading(state))
        return _led_by_whole_turn(focus, found)

    def offers_on(self, focus: Focus, other: Pf2Creature) -> list[Preview]:
        state, creature = focus.state, cast(Pf2Creature, focus.actor)
        found = with_other_weapons(focus, _without_constrict(creature, fight_offers_on(focus, other, [])))
        if focus.enemy:
            found.append(try_offer(state, Offer(steps.Trip(target=other.id))))
        return _led_by_whole_turn(focus, found)

    def offers_to_others(self, focus: Focus) -> list[Preview]:
        tried = (try_offer(focus.state, each) for each in _gifts_of_air(focus.state))
        return [each for each in tried if not each.refusal]

    def verbs(self, focus: Focus) -> list[Verb]:
        return [*_verbs(focus), *adjustments.VERBS]

    def reactions(self, state: Encounter, offer: Offer) -> Prompt | None:
        step, actor = offer.step, actor_of(state, offer)
        if not actor:
            return None
        attacks, prompt = threats(state, actor, _has_reactive_strike), None
        if attacks and (doing := _trigger(state, actor, offer)):
            prompt = opportunity_prompt(state, f"{actor.name} {doing}", offer, attacks, {}, lambda _: step)
        if isinstance(step, steps.Cast | steps.Use) and try_offer(state, offer).all_air:
            warning = (
                f"Speaking the spell takes all {actor.name}'s air: unconscious at once, and suffocating."
            )
            answers = {"cast it": replace(offer, ask=prompt)}
            if not try_offer(state, to_air := Offer(steps.Swim(to="air"))).refusal:
                answers["swim to air"] = replace(to_air, ask=self.reactions(state, to_air))
            return choosing(warning, answers, "cast it", remembers=False)
        return prompt


def _led_by_whole_turn(focus: Focus, found: list[Preview]) -> list[Preview]:
    """It takes the attack key from the single Strike."""
    state, creature = focus.state, cast(Pf2Creature, focus.actor)
    enemy = cast(Pf2Creature | None, focus.enemy)
    fights = enemy and queries.conscious(state, enemy) and is_run_by_the_gm(state, creature)
    best = [each for each in found if each.offer.command == ATTACK]
    if not (enemy and fights and (whole := tactics.whole_turn(state, creature, enemy, best))):
        return found
    single = [e.with_offer(command="") if e.offer.command == ATTACK else e for e in found]
    return [whole, *single]


def _without_constrict(creature: Pf2Creature, found: list[Preview]) -> list[Preview]:
    """It is for all that are grabbed, and never for whoever is the target."""
    own = [each.name for each in creature.abilities if each.is_constrict]
    return [each for each in found if not (isinstance(each.step, steps.Use) and each.step.using in own)]


def _gifts_of_air(state: Encounter) -> Iterator[Offer]:
    """Reactions, such as an air bubble, that would let a suffocating friend breathe."""
    creatures = cast(Sequence[Pf2Creature], state.creatures)
    for friend in (each for each in creatures if each.suffocating and not each.dead):
        for helper in (each for each in creatures if queries.allied(each, friend)):
            for name in dict.fromkeys(each.name for each in helper.abilities if _gives_air(state, each)):
                step = steps.Use(who=helper.id, using=name, targets=(friend.id,))
                yield Offer(step, f"{helper.name}'s {name} on {friend.name}")


def _gives_air(state: Encounter, ability: Pf2Ability) -> bool:
    traits = (state.rules.traits(each.name, dict(each.keys)) for each in ability.effect)
    return ability.cost == "reaction" and any(each.breathes == "water" for each in traits)


def _pressing(state: Encounter, creature: Pf2Creature) -> Iterator[Offer]:
    unplayed = turn_of(state).unplayed
    if any(each.name == unplayed and steps.MakeAttack.label in each.text for each in creature.abilities):
        yield Offer(shared.Note(text=unplayed), f"A Strike from {unplayed}…", line="strike free ")
    if earned := tactics.earned_maneuver(state, creature):
        verb = "Grab" if isinstance(earned, steps.Grapple) else "Knock down"
        yield Offer(earned, f"{verb} {state.creature(earned.target).name}", f"action.{earned.do}")
    for step in tactics.grips_to_renew(state, creature):
        yield Offer(step, f"Keep {state.creature(step.target).name} grabbed", f"action.{step.do}")
    if creature.has("prone"):
        yield Offer(steps.Stand(), command=f"action.{steps.Stand.do}")
    if effect_called(creature, "sickened"):
        yield Offer(steps.Retch(), command=f"action.{steps.Retch.do}", likely=False)


def _with_victims(state: Encounter, creature: Pf2Creature) -> Iterator[Offer]:
    if squeeze := tactics.constricting(state, creature):
        yield _constrict(state, creature, squeeze)
    victims = (each for each in state.held_by(creature) if holds(creature, creature_in(state, each.id)))
    if victim := next(victims, None):
        for ability in usable(creature):
            if not ability.is_played and _FOR_A_VICTIM.search(ability.text):
                yield Offer(steps.Use(using=ability.name), ability.name.capitalize())
        drag = Offer(
            steps.Reposition(target=victim.id, to="down"),
            f"Pull {victim.name} {'down' if victim.in_water else 'into the water'}",
            "travel.down",
            likely=queries.can_breathe(state, victim),
        )
        after = try_offer(state, drag).after
        if after and after.creature(victim.id).spot != victim.spot:
            yield drag


def _constrict(state: Encounter, creature: Pf2Creature, step: steps.Use) -> Offer:
    victims = [each for each in state.held_by(creature) if each.is_gripped]
    ability = abilities.named(creature, step.using)
    return Offer(step, f"{ability.name.capitalize()} {names(victims)}".strip(), figures=summary(ability))


def _treading(state: Encounter) -> Preview:
    """It goes nowhere, and is still worth offering."""
    tried = try_offer(state, Offer(steps.Swim(to="stay"), "Swim in place, or sink", "travel.stay"))
    return replace(tried, move=None, offer=replace(tried.offer, likely=actions_left(state) == 1))


def _verbs(focus: Focus) -> Iterator[Verb]:
    creature = cast(Pf2Creature, focus.actor)
    constricts = [each.name for each in creature.abilities if each.is_constrict]
    for verb in fight_verbs(focus):
        if verb.name in constricts:
            yield replace(verb, read=partial(_read_constrict, verb))
        elif verb.group == steps.Cast.do and normalize(verb.name) in SPELLS.names:
            yield replace(verb, read=partial(_read_rank, verb.name, verb.read))
        elif verb.name == steps.MakeAttack.do:
            yield replace(verb, aliases=("strike",))
        elif verb.name == "provoke":
            yield replace(verb, name="reactive strike", aliases=("provoke", "aoo"))
        elif verb.name == steps.Grapple.do:
            yield replace(verb, read=partial(read_action, steps.Grapple))
        elif verb.name != "full attack":
            yield verb


def _read_constrict(verb: Verb, focus: Focus, words: Words) -> Offer:
    if words:
        return verb.read(focus, words)
    return _constrict(
        focus.state, cast(Pf2Creature, focus.actor), steps.Use(using=verb.name, **out_of_turn(focus))
    )


def _read_rank(name: str, usual: Callable[[Focus, Words], Offer], focus: Focus, words: Words) -> Offer:
    """As in "heal rank 3 oru". The heightened spell is kept under a name of its own."""
    if not words or words[0].text != "rank":
        return usual(focus, words)
    if len(words) < 2 or words[1].text not in map(str, range(1, 11)):
        raise Refusal("A rank is from 1 to 10.", code="out-of-range")
    caster = cast(Pf2Creature, focus.actor)
    spell = SPELLS.spell(caster, name, int(words[1].text))
    return read_power(
        in_its_pool(caster, replace(spell, name=f"{name} rank {spell.level}")), {}, focus, words[2:]
    )


def _has_reactive_strike(enemy: Pf2Creature) -> bool:
    return among([*enemy.feats, *(each.name for each in enemy.abilities)], *_REACTIVE_STRIKE)


def _trigger(state: Encounter, actor: Pf2Creature, offer: Offer) -> str:
    """As in "casts". Empty if it is none."""
    step, after = offer.step, try_offer(state, replace(offer, then=None)).after
    if after is None:
        return ""
    if isinstance(step, steps.Use):
        ability = cast(Pf2Ability, abilities.named(creature_in(after, actor.id), step.using))
        return "casts" if ability.level is not None else "moves" * (ability.move is not None)
    if weapon := weapon_of(actor, step):
        return "" if weapon.melee else "shoots"
    return "casts" if isinstance(step, steps.Cast) else "moves" * isinstance(step, shared.Movement)
