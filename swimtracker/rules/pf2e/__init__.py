"""Pathfinder 2e."""

from swimtracker.core.handlers import plain_actions
from swimtracker.core.model import steps as shared
from swimtracker.d20 import abilities, attacks
from swimtracker.d20.ruleset import D20Ruleset
from swimtracker.rules.pf2e import (
    conditions,
    economy,
    health,
    maneuvers,
    model,
    movement,
    phases,
    powers,
    rulebook,
    steps,
)
from swimtracker.rules.pf2e.breath import BREATH
from swimtracker.rules.pf2e.offers import Pf2Offers
from swimtracker.rules.pf2e.sheet import Pf2Sheet
from swimtracker.rules.pf2e.spells import SPELLS
from swimtracker.rules.pf2e.strikes import Pf2Attacks

RULESET = D20Ruleset(
    name="pf2e",
    title="Pathfinder 2e",
    creature_type=model.Pf2Creature,
    settings_type=model.Pf2Settings,
    turn_type=model.Pf2Turn,
    traits_type=model.Pf2Traits,
    economy=economy.ECONOMY,
    movement=movement.Pf2Movement(),
    breath=BREATH,
    health=health.Pf2Health(),
    recovery=health.Pf2Recovery(),
    sheet=Pf2Sheet(),
    offers=Pf2Offers(),
    odds=phases.Pf2Odds(),
    attacks=Pf2Attacks(),
    defences=health.Pf2Defences(),
    grips=maneuvers.Pf2Grips(),
    abilities=powers.Pf2Abilities(),
    spells=SPELLS,
    actions={
        steps.Swim: movement.swim,
        steps.Move: plain_actions.travel,
        steps.Wade: plain_actions.travel,
        steps.Dive: movement.dive,
        steps.Act: plain_actions.act,
        steps.MakeAttack: attacks.attack,
        steps.Grapple: maneuvers.grapple,
        steps.Trip: maneuvers.trip,
        steps.Reposition: maneuvers.reposition,
        steps.Escape: maneuvers.escape,
        steps.Cast: powers.cast_unlisted,
        steps.Use: powers.use,
        steps.Retch: powers.retch,
        steps.Enter: plain_actions.enter,
        steps.ClimbOut: plain_actions.climb_out,
        steps.Stand: movement.stand,
        steps.Grab: plain_actions.grab,
        steps.Aid: movement.aid,
        steps.ThrowRope: plain_actions.throw_rope,
        steps.Haul: plain_actions.haul,
        shared.Release: economy.release,
    },
    gm_steps={
        steps.Damage: health.damage_step,
        steps.Stabilize: health.stabilize,
        steps.Save: abilities.save,
        steps.Learn: abilities.learn,
        shared.AddEffect: conditions.add_effect,
        shared.RemoveEffect: conditions.remove_effect,
        shared.Delay: economy.put_off,
        shared.Wait: economy.put_off,
    },
    start_phases=phases.START_PHASES,
    end_phases=phases.END_PHASES,
    after_step=maneuvers.end_lost_grips,
    rulebook=rulebook.RULEBOOK,
    checks=rulebook.CHECKS,
    statuses=rulebook.STATUSES,
    causes=rulebook.CAUSES,
    events=rulebook.EVENTS,
    presets=conditions.PRESETS,
    unlisted_presets=conditions.UNLISTED_PRESETS,
    party_columns=("name", "level", "hp", "ac", "init", "con_mod", "athletics", "fort", "ref", "will"),
    unused=frozenset({"con", "cold", "rapids", "all", "grab"}),
    water_dcs={"stormy": 30},
    has_murk=True,
)
