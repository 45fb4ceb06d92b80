"""NewEra RPG."""

from swimtracker.core.declarations import Json, Upgrade
from swimtracker.core.handlers import plain_actions
from swimtracker.core.ruleset import Ruleset
from swimtracker.rules.newera import actions, health, model, rulebook, turn_end


def _drop_unused_traits(*effects: Json) -> None:
    for effect in effects:
        effect["traits"] = {
            key: each for key, each in effect["traits"].items() if key not in rulebook.UNUSED_TRAITS
        }


RULESET = Ruleset(
    name="newera",
    title="NewEra",
    creature_type=model.NewEraCreature,
    settings_type=model.NewEraSettings,
    turn_type=model.NewEraTurn,
    upgrades={
        3: Upgrade(
            creature=lambda creature, started: _drop_unused_traits(*creature["effects"]),
            step=lambda do, step: _drop_unused_traits(step) if do == "effect" else None,
        )
    },
    economy=actions.ECONOMY,
    movement=actions.NewEraMovement(),
    breath=turn_end.BREATH,
    health=health.NewEraHealth(),
    sheet=actions.NewEraSheet(),
    offers=actions.NewEraOffers(),
    recovery=health.NewEraRecovery(),
    odds=turn_end.NewEraOdds(),
    actions={
        model.Swim: actions.swim,
        model.Move: plain_actions.travel,
        model.Wade: plain_actions.travel,
        model.Dive: actions.dive,
        model.Act: actions.act,
        model.Continue: actions.carry_on,
        **plain_actions.PLAIN_ACTIONS,
    },
    gm_steps={model.Damage: health.damage_step},
    end_phases=turn_end.PHASES,
    rulebook=rulebook.RULEBOOK,
    checks=rulebook.CHECKS,
    statuses=rulebook.STATUSES,
    causes=rulebook.CAUSES,
    presets=rulebook.PRESETS,
    unlisted_presets=rulebook.UNLISTED_PRESETS,
    party_columns=("name", "hp", "life", "init", "athletics", "swimming", "endurance", "hold_breath"),
    terms={"DC": "difficulty", "AC": "defence"},
    unused=rulebook.UNUSED_TRAITS | {"nonlethal", "cold", "rapids"},
)
