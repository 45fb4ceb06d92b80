"""The attack step: choose a strike, pay for it, roll, deal damage, work its abilities, take hold."""

from swimtracker.core import queries
from swimtracker.core.dice import passed
from swimtracker.core.fields import normalize, pick
from swimtracker.core.model.state import Encounter
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import abilities
from swimtracker.d20.model import D20Creature, D20Play, MakeAttack
from swimtracker.d20.reach import need_ac, need_target
from swimtracker.d20.ruleset import Strike, rules_of


def attack(play: D20Play, attacker: D20Creature, step: MakeAttack) -> None:
    attacks, target = rules_of(play.state).attacks, play[step.target]
    need_target(play.state, attacker, target)
    first = _first_strike(play.state, attacker, step)
    objections = list(attacks.objections(play.state, attacker, step, first))
    play.forbid_each(objections)
    overruled = {each.code for each in objections}
    need_ac(target)
    if (step.using or first.slot is None) and first.attack is not attacker.last_weapon:
        play.update(attacker.id, last_weapon=first.attack)
    _strike(play, attacker.id, step, first)
    if step.opportunity:
        play.update(attacker.id, reactions=attacker.reactions + 1)
    for strike in attacks.following(play, attacker.id, step, first) if step.full else ():
        state, now = play.state, play[target.id]
        grabbed = now.holder == attacker.id != target.holder
        if grabbed or not queries.conscious(state, now) or not queries.able(state, play[attacker.id]):
            break
        # What the GM overruled for the first strike holds for the rest too.
        if all(each.code in overruled for each in attacks.objections(state, play[attacker.id], step, strike)):
            _strike(play, attacker.id, step, strike)


def _first_strike(state: Encounter, attacker: D20Creature, step: MakeAttack) -> Strike:
    attacks, unlisted = rules_of(state).attacks, step.unlisted()
    if step.full and not step.may_be_full:
        raise Refusal('"all" needs a listed attack, and no "opportunity".', "attack", code="conflict")
    if unlisted:
        return Strike(unlisted, 0)
    if not attacker.attacks:
        raise Refusal(
            f"{attacker.name} has no listed attack, so this must describe one.", "attack", code="no-attack"
        )
    strikes = attacks.unused(state, attacker, step)
    if step.using:
        name = normalize(pick(step.using, [each.name for each in attacker.attacks], "attack"))
        strikes = [each for each in strikes if normalize(each.attack.name) == name]
    if not strikes:
        raise Refusal(
            f"{attacker.name} has no {step.using or 'strike'} left in this turn.", "attack", code="no-strike"
        )
    if len(strikes) == 1 or not attacks.passes_over_refused:
        return strikes[0]
    allowed = (each for each in strikes if not any(attacks.objections(state, attacker, step, each)))
    return next(allowed, strikes[0])


def _strike(play: D20Play, id: int, step: MakeAttack, strike: Strike) -> None:
    attacks = rules_of(play.state).attacks
    with attacks.pay(play, play[id], step, strike):
        roll = attacks.roll_to_hit(play, play[id], step, strike)
        cause = roll or play.tell(play[id], "sure-hit", "attack", strike.attack.name, play[step.target])
        with play.because_of(cause):
            outcome = attacks.outcome(play, play[id], strike, roll) if roll else "success"
            if passed(outcome):
                _hit(play, id, step, strike, critical=outcome == "critical success")


def _hit(play: D20Play, id: int, step: MakeAttack, strike: Strike, *, critical: bool) -> None:
    attacks = rules_of(play.state).attacks
    wounds = attacks.deal_damage(play, play[id], step, strike, critical)
    if wounds is None:
        return
    if strike.attack.rider and wounds:
        play.tell(play[id], "rider", "sheet", strike.attack.rider, play[step.target])
    for name in strike.attack.on_hit:
        ability = attacks.as_on_hit(abilities.named(play[id], name), play[step.target], critical)
        if queries.alive(play.state, play[step.target]) and (wounds or ability.has_tag("contact")):
            abilities.work(play, ability, id, [step.target])
    attacks.take_hold(play, play[id], step, strike)
