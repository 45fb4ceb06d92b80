"""Pathfinder 1e."""

from swimtracker.core.handlers import plain_actions
from swimtracker.core.model import steps
from swimtracker.core.ruleset import Switch
from swimtracker.d20 import abilities, attacks
from swimtracker.d20.model import Escape, Stabilize
from swimtracker.d20.ruleset import D20Ruleset
from swimtracker.rules.pf1 import blows, combat, grappling, health, model, movement, phases, rulebook
from swimtracker.rules.pf1.breath import BREATH
from swimtracker.rules.pf1.conditions import PRESETS
from swimtracker.rules.pf1.economy import ECONOMY
from swimtracker.rules.pf1.offers import Pf1Offers
from swimtracker.rules.pf1.powers import Pf1Abilities
from swimtracker.rules.pf1.sheet import Pf1Sheet
from swimtracker.rules.pf1.spells import SPELLS
from swimtracker.rules.pf1.upgrades import UPGRADES

RULESET = D20Ruleset(
    name="pf1",
    title="Pathfinder 1e",
    creature_type=model.Pf1Creature,
    settings_type=model.Pf1Settings,
    turn_type=model.Pf1Turn,
    traits_type=model.Pf1Traits,
    upgrades=UPGRADES,
    economy=ECONOMY,
    movement=movement.Pf1Movement(),
    breath=BREATH,
    health=health.Pf1Health(),
    sheet=Pf1Sheet(),
    offers=Pf1Offers(),
    recovery=health.Pf1Recovery(),
    odds=phases.Pf1Odds(),
    attacks=combat.ATTACKS,
    defences=blows.Pf1Defences(),
    abilities=Pf1Abilities(),
    spells=SPELLS,
    actions={
        **dict.fromkeys((model.Swim, steps.Move, steps.Wade, model.Glide), plain_actions.travel),
        model.Dive: movement.dive,
        model.Act: plain_actions.act,
        model.Pierce: combat.pierce,
        model.MakeAttack: attacks.attack,
        model.Grapple: grappling.grapple,
        Escape: grappling.escape,
        model.Cast: abilities.cast,
        model.Use: abilities.use,
        steps.Prepare: plain_actions.prepare,
        **plain_actions.PLAIN_ACTIONS,
        steps.Stand: movement.stand,
    },
    gm_steps={
        model.Damage: health.damage_step,
        Stabilize: health.stabilize,
        model.Save: abilities.save,
        model.Learn: abilities.learn,
        model.Heal: health.heal_step,
        model.Attach: grappling.attach,
    },
    start_phases=phases.START_PHASES,
    end_phases=phases.PHASES,
    rulebook=rulebook.RULEBOOK,
    checks=rulebook.CHECKS,
    statuses=rulebook.STATUSES,
    causes=rulebook.CAUSES,
    events=rulebook.EVENTS,
    presets=PRESETS,
    party_columns=("name", "hit_dice", "hp", "ac", "init", "con", "swim", "speed"),
    switches={"threatened": Switch("In combat", "Out of combat")},
)
