"""Pathfinder's grapple checks, and what a holder does with its victim."""

from collections.abc import Callable

from msgspec.structs import replace

from swimtracker.core.checks import make_check, roll_amount
from swimtracker.core.dice import passed
from swimtracker.core.fields import pick
from swimtracker.core.handlers import movement
from swimtracker.core.model.events import Checked, GameEvent, ref
from swimtracker.core.model.figures import Figure, Part, add_up, chain
from swimtracker.core.model.state import Encounter, Spot
from swimtracker.core.queries import from_effects
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import damage, grips
from swimtracker.d20.model import Escape
from swimtracker.d20.rolls import naturals_decide
from swimtracker.d20.ruleset import Grips
from swimtracker.rules.pf1 import combat
from swimtracker.rules.pf1.conditions import helpless, immersed, swims_easily
from swimtracker.rules.pf1.economy import ECONOMY, has_failed_its_swim
from swimtracker.rules.pf1.model import Grapple, Pf1Attack, Pf1Creature, Pf1Play, Swim
from swimtracker.rules.pf1.movement import allowance_of, in_steps_of_five, swim_allowance

MAINTAIN_BONUS = 5


class Pf1Grips(Grips[Pf1Creature]):
    def objection(self, state: Encounter, holder: Pf1Creature, target: Pf1Creature) -> Refusal | None:
        return grips.hands_full(state, holder, target) or _moves_freely(target)

    def try_to_grip(self, play: Pf1Play, holder: Pf1Creature, target: Pf1Creature, step: Grapple) -> None:
        check = _check(play, holder, target, "grapple", step.modifier)
        if passed(check.outcome):
            with play.because_of(check):
                grips.grip(play, holder.id, target.id)
                _constrict(play, play[holder.id], target.id, step)

    def try_to_escape(self, play: Pf1Play, victim: Pf1Creature, holder: Pf1Creature, step: Escape) -> Checked:
        return _check(play, victim, holder, "escape", step.modifier)


def grapple(play: Pf1Play, creature: Pf1Creature, step: Grapple) -> None:
    if (step.to is not None) != (step.then == "move"):
        raise Refusal('"to" and then = "move" go together.', "grapple", code="no-direction")
    if step.target is None:
        _maintain(play, creature, step)
    elif step.then == "hold":
        grips.grapple(play, creature, step)
    else:
        reason = '"then" is for a grip that it has already, so it takes no "target".'
        raise Refusal(reason, "grapple", code="conflict")


def _moves_freely(target: Pf1Creature) -> Refusal | None:
    if target.has("free_moving"):
        return Refusal(
            f"{target.name} moves freely, and can't be grappled.", "free-moving", code="moves-freely"
        )
    return None


def _maintain(play: Pf1Play, creature: Pf1Creature, step: Grapple) -> None:
    victim = next((play[each.id] for each in play.state.held_by(creature) if each.is_gripped), None)
    if victim is None or victim.hold is None:
        reason = f'{creature.name} has nobody in its grip. To start one, name a "target".'
        raise Refusal(reason, "grapple", code="not-gripped")
    if refusal := _moves_freely(victim):
        raise refusal
    attack = _damaging_attack(creature, step)
    drag = _plan_drag(play, creature, step) if step.then == "move" else None
    with ECONOMY.pay(play, creature, step, victim.id):
        check = _check(play, play[creature.id], play[victim.id], "grapple", step.modifier, maintaining=True)
        with play.because_of(check):
            if not passed(check.outcome):
                play.let_go(victim.id)
                return
            grips.keep_up(play, victim.id)
            if drag:
                drag()
            elif step.then == "pin":
                play.emit(GameEvent(rule="grapple", who=ref(creature), other=ref(victim), what="pin"))
                play.update(victim.id, hold=replace(victim.hold, pinned=True))
            if attack:
                combat.deal(play, play[creature.id], victim.id, attack, step)
            _constrict(play, play[creature.id], victim.id, step)


def _constrict(play: Pf1Play, holder: Pf1Creature, id: int, step: Grapple) -> None:
    if holder.constrict is not None:
        rolled = roll_amount(play, holder, holder.constrict, "constrict", against=play[id])
        part = damage.part_of(rolled, "constrict", "constrict", dealer=holder)
        damage.deal(play, id, replace(part, is_weapon=True, bypass=step.bypass))


def _damaging_attack(creature: Pf1Creature, step: Grapple) -> Pf1Attack | None:
    """The attack whose damage a maintained grip deals, if it deals any."""
    grabbing = [each for each in creature.attacks if each.grab]
    if not (grabbing or step.then == "damage"):
        return None
    if step.using:
        name = pick(step.using, [each.name for each in creature.attacks], "attack")
        return next(each for each in creature.attacks if each.name == name)
    if melee := grabbing or [each for each in creature.attacks if each.melee]:
        return melee[0]
    raise Refusal(f"{creature.name} has no listed attack to deal damage with.", "grapple", code="no-attack")


def _plan_drag(play: Pf1Play, creature: Pf1Creature, step: Grapple) -> Callable[[], None]:
    """Refuses a move that it can't make. The result makes it, from where the Swim check has left it."""
    if creature.has("immobile"):
        play.forbid(f"{creature.name} is held, and can't move.", "effect", code="held")
    if not creature.in_water and step.to == "down":
        movement.need_open_water(play, creature)
        return lambda: movement.relocate(play, creature.id, Spot(creature.x, 0), "enter", "grapple")
    allowance, how = _drag_allowance(creature), "swim" if creature.in_water else "move"

    def end() -> Spot:
        way = Swim(to=step.to)
        return movement.destination(
            play.state, play[creature.id], way, allowance.total, level=not creature.in_water
        )

    def drag() -> None:
        if not (creature.in_water and has_failed_its_swim(play.so_far, creature)):
            movement.relocate(play, creature.id, end(), how, "grapple", allowance)

    end()  # refuses a direction that it can't take
    return drag


def _drag_allowance(creature: Pf1Creature) -> Figure:
    whole = (
        swim_allowance(creature, "move")
        if creature.in_water
        else allowance_of(creature, "speed", creature.speed)
    )
    if creature.in_water and not swims_easily(creature):
        return whole
    half = whole.total // 2
    return chain(*whole.parts, Part("half of it, dragging", half, "grapple"), in_steps_of_five(half))


def _check(
    play: Pf1Play,
    creature: Pf1Creature,
    other: Pf1Creature,
    kind: str,
    modifier: int,
    *,
    maintaining: bool = False,
) -> Checked:
    state = play.state
    own = creature.escape if kind == "escape" else creature.grapple
    bonus = creature.cmb if own is None else own
    floundering = immersed(state, creature) and not swims_easily(creature)
    roll = add_up(
        Part(f"{kind} bonus", bonus or 0, "sheet"),
        Part("your modifier", modifier, "gm", tracked=True),
        *from_effects(creature, "attack"),
        Part("in water", -2 * floundering, "grapple-in-water", tracked=True),
        combat.against_the_off_balance(state, other),
        Part("maintaining", MAINTAIN_BONUS * maintaining, "grapple", tracked=True),
    )
    cmd = add_up(Part("CMD", other.cmd, "sheet"), *combat.defence_changes(state, other))
    play.relies_on(other, "cmd")
    certain = creature.has("free_moving") if kind == "escape" else helpless(state, other)
    return make_check(
        play, creature, kind, cmd, roll, kind, grade=naturals_decide, shortcut="certain" if certain else None,
        target=other, modifier_unknown=bonus is None,
    )  # fmt: skip
