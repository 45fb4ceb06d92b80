"""A small game that the product knows nothing of, to prove that a game is only its own code.

It has its own check (`aim`), statuses (`numb`, `out cold`, `gone`), action (`harpoon`) and cause of damage
(`sting`). A turn holds two actions, so two swims, each with a check. A diver with webbed feet keeps the
better of two dice for those. One that has been harpooned takes 1d4 as each of its turns in the water starts.
"""

from contextlib import contextmanager
from typing import Annotated

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.checks import make_check, roll_amount
from swimtracker.core.declarations import (
    SHARED_CAUSES,
    SHARED_CHECKS,
    SHARED_RULES,
    CauseKind,
    CheckKind,
    Phase,
    Rule,
    StatusKind,
    reads_nothing,
)
from swimtracker.core.dice import passed
from swimtracker.core.fields import About
from swimtracker.core.handlers import holds, movement, plain_actions
from swimtracker.core.model import steps
from swimtracker.core.model.effects import SHARED_PRESETS
from swimtracker.core.model.events import BreathHeld, Harm, Healed, ref
from swimtracker.core.model.figures import Part, add_up, chain
from swimtracker.core.model.state import NOW, SWIMMING, WHO, Creature, Turn
from swimtracker.core.ruleset import (
    Breath,
    Economy,
    Gauge,
    Health,
    Movement,
    OddsHints,
    Offers,
    Route,
    Ruleset,
    Sheet,
)

ACTIONS = 2
STROKE_FT = 5
FULL_AIR = 6
AIM_DC = add_up(Part("a moving target", 11, "harpoon"))


class Diver(Creature, frozen=True, kw_only=True):
    eye: Annotated[int, About("Keen eye", group=WHO)] = 0
    fins: Annotated[int, About("Fins", group=SWIMMING)] = 0
    webbed: Annotated[bool, About("Webbed feet", group=SWIMMING)] = False
    venom: Annotated[int, About("Venom", 0, group=NOW)] = 0
    panic: Annotated[int, About("Panic", 0, group=NOW)] = 0
    out_cold: bool = False


class DiversTurn(Turn, frozen=True, kw_only=True):
    actions: int = 0


class Harpoon(steps.Action, frozen=True, kw_only=True):
    do, label, key = "harpoon", "Harpoon", "Ctrl+Shift+H"
    attempt, public = "throws a harpoon at {other}", True

    target: steps.Target


class TwoActions(Economy):
    def new_turn(self, diver):
        return DiversTurn()

    @contextmanager
    def pay(self, play, diver, step, target=None):
        if play.so_far.actions >= ACTIONS:
            play.forbid(f"{diver.name} has had its two actions.", "order", code="no-action")
        with play.acting(diver, step, "one action", "order", target):
            play.mark(acted=True, actions=play.so_far.actions + 1)
            yield not isinstance(step, steps.Swim) or _strokes(play, diver)

    def actions_left(self, state, diver):
        return ("two actions", "one action", "no action")[min(state.so_far.actions, ACTIONS)]

    def swim_turns(self, state, diver):
        return [(steps.Swim(to="air"),) * ACTIONS]


def _strokes(play, diver):
    dc = add_up(queries.stretch_of(play.state, diver).swim_dc)
    return passed(play.rules.movement.check(play, diver.id, "stroke", dc, None))


class Strokes(Movement):
    swim_key = "fins"

    def can_stand(self, diver, stretch):
        return stretch.depth <= 3

    def swim_modifier(self, state, diver):
        return add_up(Part("fins", diver.fins, "sheet"), *queries.swim_adjustments(state, diver))

    def route(self, play, diver, step):
        movement.need_place(play.state, diver, movement.IN_WATER, "swim")
        allowance = chain(*movement.speed_stages(diver, "a stroke", STROKE_FT))
        return Route(
            step, allowance, movement.destination(play.state, diver, step, allowance.total), "moving"
        )

    def check(self, play, id, kind, dc, target):
        modifier, keep = self.swim_modifier(play.state, play[id]), "best" if play[id].webbed else "one"
        return make_check(play, play[id], kind, dc, modifier, "water-dc", keep=keep, target=target).outcome


def _harpoon(play, diver, step):
    target = play[step.target]
    holds.need_two(diver, target)
    with play.rules.economy.pay(play, diver, step, target.id):
        eye = add_up(Part("keen eye", diver.eye, "sheet"))
        if passed(make_check(play, diver, "aim", AIM_DC, eye, "harpoon", target=target).outcome):
            play.update(target.id, venom=target.venom + 1)


class Lungs(Breath):
    def full(self, state, diver):
        return FULL_AIR

    def is_out(self, diver):
        return not diver.air

    def gauge(self, diver):
        return Gauge("Panic", diver.panic, 0, "panic")

    def refreshed(self, diver):
        return replace(diver, out_cold=False, panic=0) if diver.out_cold or diver.panic else diver


def _hold_breath(play, id):
    diver = play[id]
    if not queries.can_breathe(play.state, diver):
        air = max(0, diver.air - 1)
        play.emit(BreathHeld(rule="air", who=ref(diver), before=diver.air, air=air, full=FULL_AIR))
        play.update(id, air=air, out_cold=not diver.air)


class Wounds(Health):
    beside_hp = "venom"

    def status(self, diver):
        if diver.current_hp <= 0:
            return "gone"
        return "out cold" if diver.out_cold else "numb" if diver.venom else "hale"

    def damage(self, play, id, harm):
        hp = play[id].current_hp - harm.amount
        play.emit(harm.event(play[id], hp))
        play.update(id, current_hp=hp)

    def heal(self, play, id, amount, dice=""):
        hp = min(play[id].full_hp, play[id].current_hp + amount)
        play.emit(Healed(rule="damage", who=ref(play[id]), amount=amount, dice=dice, hp=hp))
        play.update(id, current_hp=hp, venom=0)

    def fall(self, play, id, feet):
        """No fall hurts."""


def _sting(play, id):
    if play[id].venom and play[id].in_water:
        rolled = roll_amount(play, play[id], "1d4", "harpoon")
        play.rules.health.damage(
            play, id, Harm(rolled.amount, "sting", dice=rolled.dice, rolled=rolled.total)
        )


class DiversSheet(Sheet):
    pass


class DiversOffers(Offers):
    def plain_actions(self, state, diver):
        enemies = [each for each in state.creatures if not queries.allied(diver, each)]
        swims = [steps.Swim(to=to) for to in (*steps.UPRIGHT, *steps.SIDEWAYS)]
        return [*swims, *(Harpoon(target=each.id) for each in enemies[:1])]


class DiversOdds(OddsHints):
    def changed_by_moves(self, diver):
        return ("current_hp", "temp_hp")  # by the sting


RULESET = REEFSIDE = Ruleset(
    name="reefside",
    title="Reefside",
    creature_type=Diver,
    turn_type=DiversTurn,
    economy=TwoActions(),
    movement=Strokes(),
    breath=Lungs(),
    health=Wounds(),
    sheet=DiversSheet(),
    offers=DiversOffers(),
    odds=DiversOdds(),
    actions={steps.Swim: plain_actions.travel, Harpoon: _harpoon, **plain_actions.PLAIN_ACTIONS},
    start_phases=(Phase("sting", _sting, depends_on=lambda state, diver: diver.venom),),
    end_phases=(
        Phase("current", movement.drift, moves=True, depends_on=reads_nothing),
        Phase("breath", _hold_breath, depends_on=reads_nothing),
    ),
    rulebook=SHARED_RULES
    | {"harpoon": Rule("book", "A harpoon's venom stings as each turn in the water starts.")},
    checks=SHARED_CHECKS
    | {
        "stroke": CheckKind("Stroke", "place", routine=True),
        "aim": CheckKind("Aim", public=True, passed="spears {other}", failed="goes wide"),
    },
    statuses={
        "gone": StatusKind("dead", False, "gone", recap="Was lost"),
        "out cold": StatusKind("peril", False, "out cold", recap="Went out cold", breathless=True),
        "numb": StatusKind("hindered", True, "hale", onset="goes numb"),
        "hale": StatusKind("fine", True, "hale"),
    },
    causes=SHARED_CAUSES | {"sting": CauseKind("the venom's sting")},
    presets=SHARED_PRESETS,
    unused=frozenset({"nonlethal", "cold", "rapids"}),
)
