"""Pathfinder's attacks: which strikes are left, what they cost, and the roll."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import dropwhile, product
from typing import cast, get_args

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.checks import make_check
from swimtracker.core.dice import Outcome, passed
from swimtracker.core.fields import Given
from swimtracker.core.handlers.movement import need_place
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Figure, Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.core.queries import from_effects
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import abilities
from swimtracker.d20.grips import is_larger
from swimtracker.d20.model import Attack
from swimtracker.d20.reach import too_far
from swimtracker.d20.rolls import naturals_decide
from swimtracker.d20.ruleset import Attacks, Strike
from swimtracker.rules.pf1 import grappling
from swimtracker.rules.pf1.blows import deal, gets_past_concealment, power_attack_penalty
from swimtracker.rules.pf1.conditions import (
    against_the_off_balance,
    defence_changes,
    denied_dex,
    flat_footed,
    has_no_weak_spots,
    helpless,
    immersed,
    in_grip,
    off_balance,
    pinned,
    prone,
    score_penalty,
)
from swimtracker.rules.pf1.economy import ECONOMY, obstacle
from swimtracker.rules.pf1.model import (
    Cover,
    DamageKind,
    Grapple,
    MakeAttack,
    Pf1Attack,
    Pf1Creature,
    Pf1Play,
    Pf1Turn,
    Pierce,
    settings,
)
from swimtracker.rules.pf1.swim_checks import stay_afloat, swim_check

_UNLISTED = [
    Pf1Attack(name="", kind=kind, ranged=way == "ranged", thrown=way == "thrown", touch=touch)
    for way, touch, kind in product(("", "ranged", "thrown"), (False, True), get_args(DamageKind))
]
_USUAL = ("slashing", "piercing", "bludgeoning", "ranged piercing", "ranged touch energy")


class Pf1Attacks(Attacks[Pf1Creature]):
    passes_over_refused = False
    unlisted: Sequence[Attack] = sorted(_UNLISTED, key=lambda each: each.title not in _USUAL)

    def unused(self, state: Encounter, attacker: Pf1Creature, step: MakeAttack | None) -> list[Strike]:
        used = () if step and step.opportunity else cast(Pf1Turn, state.so_far).strikes
        begun = [attacker.attacks[index].routine for index, _ in used if index < len(attacker.attacks)]
        routines = {*begun[:1], step.routine if step else None} - {None}
        return [
            each for each in _listed(attacker) if routines <= {each.attack.routine} and each.slot not in used
        ]

    def objections(
        self, state: Encounter, attacker: Pf1Creature, step: MakeAttack, strike: Strike
    ) -> Iterator[Refusal]:
        target = cast(Pf1Creature, state.creature(step.target))
        if pinned(attacker):
            yield Refusal(f"{attacker.name} is pinned.", "in-grip", code="pinned")
        if attacker.has("move_only"):
            yield Refusal(f"{attacker.name} can take only a move action.", "effect", code="move-only")
        if step.opportunity and in_grip(state, attacker):
            reason = f"{attacker.name} is grappling, and gets no attack of opportunity."
            yield Refusal(reason, "in-grip", code="gripped")
        if step.opportunity and flat_footed(state, attacker) and not attacker.has_feat("combat reflexes"):
            reason = f"{attacker.name} is flat-footed, and gets no attack of opportunity."
            yield Refusal(reason, "flat-footed", code="flat-footed")
        if (step.charge or step.power_attack or step.flanking) and not strike.attack.melee:
            yield Refusal(
                "Charging, flanking and Power Attack need a melee attack.", "attack", code="not-melee"
            )
        yield from too_far(state, attacker, target.id, strike.attack)
        if strike.attack.thrown and "under" in (queries.place(state, attacker), queries.place(state, target)):
            yield Refusal("Thrown weapons don't work under water.", "ranged", code="thrown")
        if cover_against(state, attacker, target, strike.attack, _pierced_cover(state, step)) == "total":
            reason = f"{target.name} is under water, and has total cover from land."
            yield Refusal(reason, "cover", code="total-cover")

    @contextmanager
    def pay(self, play: Pf1Play, attacker: Pf1Creature, step: MakeAttack, strike: Strike) -> Iterator[None]:
        so_far, name = play.so_far, strike.attack.name
        if step.opportunity:
            with play.acting(attacker, step, "attack of opportunity", "attack", step.target, text=name):
                yield
            return
        if step.charge:
            with _charging(play, attacker, step, name):
                yield
            return
        free = _pierced_cover(play.state, step) is not None
        play.mark(
            attacks=so_far.attacks + (not free), strikes=(*so_far.strikes, *filter(None, [strike.slot]))
        )
        if not (free or so_far.attacks):
            with ECONOMY.pay(play, attacker, step, step.target, name):
                yield
            return
        if not free and (reason := _no_room(play.state, attacker, so_far)):
            play.forbid(reason, "actions", code="no-action")
        with play.acting(
            attacker, step, "Pierce the Waves" if free else "full attack", "attack", step.target, text=name
        ):
            stay_afloat(play, attacker.id)
            yield
        play.mark(actions_spent=max(2, so_far.actions_spent), pierced=None if free else so_far.pierced)
        play.update(attacker.id, exerted=True)

    def roll_to_hit(
        self, play: Pf1Play, attacker: Pf1Creature, step: MakeAttack, strike: Strike
    ) -> Checked | None:
        state, target, attack = play.state, play[step.target], strike.attack
        if strike.bonus is None:
            return None
        cover = cover_against(state, attacker, target, attack, _pierced_cover(state, step))
        ac = armor_class(state, target, attack.touch, 0 if cover == "total" else cover, melee=attack.melee)
        assert ac
        if step.power_attack:
            play.relies_on(attacker, "base_attack", is_unknown=attacker.base_attack is None)
        for key in ["touch_ac"] * attack.touch + ["flat_ac"] * denied_dex(state, target):
            play.relies_on(target, key)
        return make_check(
            play, attacker, "attack", ac,
            to_hit(state, attacker, target, attack, strike.bonus, step),
            "attack", grade=naturals_decide, target=target, using=attack.name,
            modifier_unknown=strike.slot is None, threat=_threat(attack, target),
        )  # fmt: skip

    def outcome(self, play: Pf1Play, attacker: Pf1Creature, strike: Strike, roll: Checked) -> Outcome:
        assert roll.other
        target = play[roll.other.id]
        threat, melee = _threat(strike.attack, target), strike.attack.melee
        if not (passed(roll.outcome) and gets_past_concealment(play, attacker, target, melee=melee)):
            return "failure"
        if threat is None or (roll.die or 0) < threat:
            return roll.outcome
        confirmation = make_check(
            play, attacker, "confirm", roll.dc, roll.modifier, "critical", grade=naturals_decide,
            target=target, using=roll.using,
        )  # fmt: skip
        return "critical success" if passed(confirmation.outcome) else "success"

    def deal_damage(
        self, play: Pf1Play, attacker: Pf1Creature, step: MakeAttack, strike: Strike, critical: bool
    ) -> bool:
        halved = hampered(play.state, attacker, strike.attack)
        return deal(play, attacker, step.target, strike.attack, step, critical=critical, halved=halved)

    def take_hold(self, play: Pf1Play, attacker: Pf1Creature, step: MakeAttack, strike: Strike) -> None:
        target = play[step.target]
        fits = strike.attack.grab and step.grab and not is_larger(target, attacker.grab_size or attacker.size)
        if fits and not grappling.why_no_grip(play.state, attacker, target):
            grab = Grapple(
                using=strike.attack.name, bypass=step.bypass, counts_as=step.counts_as, limb=step.limb
            )
            grappling.try_to_grip(play, attacker, target, grab)

    def following(self, play: Pf1Play, id: int, step: MakeAttack, first: Strike) -> Iterator[Strike]:
        for strike in dropwhile(lambda each: each.slot != first.slot, _listed(play[id])):
            is_unused = strike in self.unused(play.state, play[id], None)
            if is_unused and not _no_room(play.state, play[id], play.so_far):
                yield strike

    def openers(self, state: Encounter, attacker: Pf1Creature, allowed: Sequence[Pf1Attack]) -> list[Attack]:
        so_far, routines = cast(Pf1Turn, state.so_far), dict[int, list[Attack]]()
        for attack in allowed if so_far.attacks or not so_far.acted else ():
            routines.setdefault(attack.routine, []).append(attack)
        return [attacks[0] for attacks in routines.values() if len(attacks) > 1]


ATTACKS = Pf1Attacks()


def _listed(attacker: Pf1Creature) -> list[Strike]:
    """With haste, the first strike of each routine comes once more at the end."""
    strikes = [
        Strike(attack, bonus, (index, number))
        for index, attack in enumerate(attacker.attacks)
        for number, bonus in enumerate(attack.strikes)
    ]
    firsts = {each.attack.routine: each for each in reversed(strikes)} if attacker.has("hasted") else {}
    again = [each for each in strikes if each is firsts.get(each.attack.routine) and each.bonus is not None]
    return strikes + [each._replace(slot=(each.slot[0], -1)) for each in again if each.slot]


def _no_room(state: Encounter, attacker: Pf1Creature, so_far: Pf1Turn) -> str | None:
    """Why the turn can't pay for one more attack. The second turns the first into a full-round action."""
    if so_far.charged:
        return f"{attacker.name} has charged, which gives one attack."
    if so_far.attacks == 0:
        return obstacle(state, attacker, "standard", so_far)
    before = replace(so_far, actions_spent=so_far.actions_spent - 1)
    return obstacle(state, attacker, "full", before) if so_far.attacks == 1 else None


@contextmanager
def _charging(play: Pf1Play, attacker: Pf1Creature, step: MakeAttack, name: str) -> Iterator[None]:
    """The moves that it has made in this turn are part of the charge."""
    so_far = play.so_far
    if attacker.has("no_run") or attacker.has("half_speed"):
        play.forbid(f"{attacker.name} is too hindered to charge.", "charge", code="half-speed")
    if not (so_far.standard or so_far.attacks):
        play.mark(actions_spent=0, acted=False)
    with ECONOMY.pay(play, attacker, step, step.target, name, "standard"):
        play.mark(actions_spent=2, attacks=1, charged=True)
        abilities.give(play, attacker.id, Given("charging", (("ac", -2),)), 1, "charge")
        yield


def _threat(attack: Pf1Attack, target: Pf1Creature) -> int | None:
    return None if attack.damage is None or has_no_weak_spots(target) else attack.threat


# The roll, and the number to reach


def hampered(state: Encounter, attacker: Pf1Creature, attack: Pf1Attack) -> bool:
    """Whether the water takes 2 off the roll, and halves the damage."""
    if (
        attack.kind == "energy"
        or (attack.melee and attacker.has("free_moving"))
        or (attack.natural and attacker.aquatic)
    ):
        return False
    return immersed(state, attacker) and (attack.kind != "piercing" or off_balance(state, attacker))


def to_hit(
    state: Encounter,
    attacker: Pf1Creature,
    target: Pf1Creature,
    attack: Pf1Attack,
    bonus: int,
    step: MakeAttack,
) -> Figure:
    why = "off balance" if attack.kind == "piercing" else f"{attack.kind} in water"
    water_ft = 0 if attack.melee or attack.kind == "energy" else _water_between(state, attacker, target)
    return add_up(
        Part("attack bonus", bonus, "sheet"),
        Part("your modifier", step.modifier, "gm", tracked=True),
        Part("flanking", 2 * step.flanking, "flanking", tracked=True),
        Part("charging", 2 * step.charge, "charge", tracked=True),
        Part(
            "Power Attack", -power_attack_penalty(attacker) * step.power_attack, "power-attack", tracked=True
        ),
        score_penalty(attacker, "str" if attack.melee else "dex"),
        Part("prone", -4 * (attack.melee and prone(state, attacker)), "prone", tracked=True),
        *from_effects(attacker, "attack"),
        Part(why, -2 * hampered(state, attacker, attack), "hampered", tracked=True),
        Part("grappling", -2 * in_grip(state, attacker), "in-grip", tracked=True),
        Part(f"{water_ft} ft of water", -2 * (water_ft // 5), "ranged", tracked=True),
        against_the_off_balance(state, target),
        Part("target helpless", 4 * (attack.melee and helpless(state, target)), "helpless", tracked=True),
    )


def _water_between(state: Encounter, one: Pf1Creature, other: Pf1Creature) -> int:
    if queries.place(state, one) == queries.place(state, other) == "under":
        return queries.distance(state, one, other)
    return max(one.depth, other.depth)


def armor_class(
    state: Encounter, creature: Pf1Creature, touch: bool = False, cover: int = 0, *, melee: bool = True
) -> Figure | None:
    if creature.ac is None:
        return None
    if touch:
        base = [Part("touch AC", creature.ac if creature.touch_ac is None else creature.touch_ac, "sheet")]
    else:
        base = [Part("AC", creature.ac, "sheet"), *from_effects(creature, "armor")]
    return add_up(
        *base,
        *defence_changes(state, creature),
        Part("prone", (-4 if melee else 4) * prone(state, creature), "prone", tracked=True),
        Part("helpless", -5 * helpless(state, creature), "helpless-ac", tracked=True),
        Part("cover", cover, "cover", tracked=True),
    )


# Cover from land


def covers(state: Encounter, target: Pf1Creature) -> Mapping[Outcome, Cover]:
    """Its cover from land after each outcome of Pierce the Waves. A plain failure leaves the usual."""
    if queries.place(state, target) == "under":
        return {"success": 2, "failure": "total", "bad failure": "total"}
    if immersed(state, target):
        return {"success": 0, "failure": 8, "bad failure": 16}
    return {"success": 0, "failure": 0, "bad failure": 0}


def cover_against(
    state: Encounter, attacker: Pf1Creature, target: Pf1Creature, attack: Pf1Attack, pierced: Cover | None
) -> Cover:
    """`pierced` is what Pierce the Waves gave, for its free attack."""
    if attacker.in_water or not target.in_water:
        return 0
    cover = covers(state, target)["failure"] if pierced is None else pierced
    return 0 if attacker.has("free_moving") and (attack.melee or cover == "total") else cover


def _pierced_cover(state: Encounter, step: MakeAttack) -> Cover | None:
    """None unless this is the free attack of Pierce the Waves."""
    so_far = cast(Pf1Turn, state.so_far)
    return so_far.pierced_cover if so_far.pierced == step.target and not step.opportunity else None


def pierce(play: Pf1Play, creature: Pf1Creature, step: Pierce) -> None:
    need_place(play.state, creature, ("land",), "Pierce the Waves")
    target = play[step.target]
    if not target.in_water:
        raise Refusal(f"{target.name} is not in the water.", "pierce", code="not-in-water")
    if settings(play.state).pierce_dc == "cmd":
        play.relies_on(target, "cmd")
        against = Part("the target's CMD", target.cmd, "pierce-dc")
    else:
        against = Part(
            "twice the water's DC", 2 * queries.stretch_of(play.state, target).swim_dc.value, "pierce-dc"
        )
    dc = add_up(Part("Pierce the Waves", 10, "pierce"), against)
    with ECONOMY.pay(play, creature, step, target.id):
        check = swim_check(play, creature.id, "pierce", dc, target=target, covers=covers(play.state, target))
        play.mark(pierced=target.id, pierced_cover=check.detail)
