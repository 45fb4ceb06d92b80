"""Fifth edition, both 2014 and 2024."""

from swimtracker.core.handlers import plain_actions
from swimtracker.core.model import steps as shared
from swimtracker.d20 import abilities, attacks, damage
from swimtracker.d20.model import Stabilize
from swimtracker.d20.ruleset import D20Ruleset
from swimtracker.rules.fifth import (
    conditions,
    economy,
    grappling,
    health,
    model,
    movement,
    phases,
    powers,
    rulebook,
    steps,
)
from swimtracker.rules.fifth.breath import BREATH
from swimtracker.rules.fifth.combat import FifthAttacks
from swimtracker.rules.fifth.offers import FifthOffers
from swimtracker.rules.fifth.sheet import FifthSheet
from swimtracker.rules.fifth.spells import SPELLS

RULESET = D20Ruleset(
    name="5e",
    title="5E",
    creature_type=model.FifthCreature,
    settings_type=model.FifthSettings,
    turn_type=model.FifthTurn,
    traits_type=model.FifthTraits,
    economy=economy.ECONOMY,
    movement=movement.MOVEMENT,
    breath=BREATH,
    health=health.FifthHealth(),
    recovery=health.FifthRecovery(),
    sheet=FifthSheet(),
    offers=FifthOffers(),
    odds=phases.FifthOdds(),
    attacks=FifthAttacks(),
    defences=health.FifthDefences(),
    abilities=powers.FifthAbilities(),
    spells=SPELLS,
    actions={
        **dict.fromkeys((shared.Swim, shared.Move, shared.Wade), plain_actions.travel),
        steps.Dash: economy.dash,
        steps.Dodge: economy.dodge,
        steps.Disengage: economy.disengage,
        steps.Act: plain_actions.act,
        steps.Prepare: plain_actions.prepare,
        steps.MakeAttack: attacks.attack,
        steps.Grapple: grappling.grapple,
        steps.Shove: grappling.shove,
        steps.Escape: grappling.escape,
        steps.Cast: abilities.cast,
        steps.Use: abilities.use,
        shared.Enter: plain_actions.enter,
        shared.ClimbOut: plain_actions.climb_out,
        shared.Stand: movement.stand,
        shared.Grab: plain_actions.grab,
        steps.Aid: plain_actions.aid,
        steps.ThrowRope: plain_actions.throw_rope,
        steps.Haul: plain_actions.haul,
        shared.Release: plain_actions.release,
    },
    gm_steps={
        steps.Damage: damage.damage_step,
        shared.Heal: health.heal_step,
        Stabilize: health.stabilize,
        steps.Save: powers.save_step,
        steps.Learn: abilities.learn,
        steps.AddEffect: conditions.add_effect,
    },
    start_phases=phases.START_PHASES,
    end_phases=phases.END_PHASES,
    rulebook=rulebook.RULEBOOK,
    checks=rulebook.CHECKS,
    statuses=rulebook.STATUSES,
    causes=rulebook.CAUSES,
    events=rulebook.EVENTS,
    presets=conditions.PRESETS,
    unlisted_presets=frozenset({"touch of the sea"}),
    keep_names={"best": "advantage", "worst": "disadvantage"},
    remembered_settings=("edition", "unconscious_hold", "speech_ends_breath", "air_cost"),
    terms={"Provoke an attack of opportunity…": "Provoke an opportunity attack…"},
    calm_is_free=True,
    party_columns=("name", "hp", "ac", "init", "str", "dex", "con", "athletics", "multiattack"),
    unused=frozenset({"rapids", "fire", "paralysis", "bonus_type"}),
)
