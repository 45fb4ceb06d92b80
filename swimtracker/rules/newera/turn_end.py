"""What the water does to a NewEra creature once it has acted."""

from typing import cast

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.declarations import Phase, reads_nothing
from swimtracker.core.dice import passed
from swimtracker.core.handlers import movement
from swimtracker.core.model.events import BreathHeld, Damaged, Healed, ref
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import Breath, Gauge, OddsHints
from swimtracker.rules.newera import health
from swimtracker.rules.newera.checks import other_check
from swimtracker.rules.newera.model import FIRST_BREATH_DC, NewEraCreature, NewEraPlay, NewEraSettings

DYING_DC = add_up(Part("to come round", 15, "dying"))
LIFE_LOST = 5
CRITICAL_AIR = 30  # three minutes


def apply_current(play: NewEraPlay, id: int) -> None:
    creature = play[id]
    able = queries.able(play.state, creature)
    if passed(play.so_far.swim) or play.rules.movement.holds_ground(play.state, creature):
        return
    if not able:
        movement.sink(play, id)
    elif queries.swimming(play.state, creature):
        movement.sink(play, id, queries.stretch_of(play.state, creature).undertow, "current")
    movement.drift(play, id)


class NewEraBreath(Breath[NewEraCreature]):
    def full(self, state: Encounter, creature: NewEraCreature) -> int:
        return cast(NewEraSettings, state.settings).save_every

    def most(self, state: Encounter, creature: NewEraCreature) -> int:
        return max(self.full(state, creature), CRITICAL_AIR)

    def is_out(self, creature: NewEraCreature) -> bool:
        return creature.suffocating

    def gauge(self, creature: NewEraCreature) -> Gauge:
        return Gauge("DC", creature.breath_dc, FIRST_BREATH_DC, "breath_dc")

    def refreshed(self, creature: NewEraCreature) -> NewEraCreature:
        is_fresh = creature.breath_dc == FIRST_BREATH_DC and not creature.suffocating
        return creature if is_fresh else replace(creature, breath_dc=FIRST_BREATH_DC, suffocating=False)


BREATH = NewEraBreath()


def hold_breath(play: NewEraPlay, id: int) -> None:
    creature = play[id]
    if queries.can_breathe(play.state, creature):
        return
    air, full, dc = max(0, creature.air - 1), BREATH.full(play.state, creature), creature.breath_dc
    play.emit(BreathHeld(rule="air", who=ref(creature), before=creature.air, air=air, full=full))
    if air:
        play.update(id, air=air)
        return
    hopeless = creature.suffocating or not queries.conscious(play.state, creature)
    if not hopeless:
        play.life_depends_on(creature, "endurance", "hold_breath")
    outcome = other_check(
        play,
        id,
        "breath",
        add_up(Part("the first save", 10, "breath"), Part("earlier saves", dc - 10, "breath")),
        Part("Endurance", creature.endurance, "sheet"),
        Part("Hold Breath", creature.hold_breath, "sheet"),
        *queries.from_effects(creature, "con"),
        hopeless=hopeless,
    )
    air = BREATH.most(play.state, creature) if outcome == "critical success" else full
    play.update(id, air=air, breath_dc=dc + 1, suffocating=not passed(outcome))
    if not passed(outcome):
        health.roll_damage(play, id, 2, "suffocation", "breath")


def _check_dying(play: NewEraPlay, id: int) -> None:
    creature = play[id]
    if not (play.so_far.began_dying and health.status(creature) == "dying"):
        return
    play.life_depends_on(creature, "endurance")
    endurance = Part("Endurance", creature.endurance, "sheet")
    if passed(other_check(play, id, "dying", DYING_DC, endurance, *queries.from_effects(creature, "con"))):
        play.emit(Healed(rule="dying", who=ref(creature), amount=1, hp=1))
        play.update(id, current_hp=1)
    else:
        play.emit(Damaged(rule="dying", who=ref(creature), amount=LIFE_LOST, cause="dying", hp=0))
        play.update(id, life=max(0, creature.life - LIFE_LOST))


PHASES = (
    Phase("current", apply_current, moves=True, depends_on=reads_nothing),
    Phase("breath", hold_breath, depends_on=queries.swimming),  # the Swimming specialty adds to the save
    Phase("dying", _check_dying, depends_on=queries.swimming),
)


class NewEraOdds(OddsHints[NewEraCreature]):
    def essentials(self, creature: NewEraCreature) -> NewEraCreature:
        # One that is suffocating fails every save, whatever the DC.
        return replace(creature, breath_dc=FIRST_BREATH_DC) if creature.suffocating else creature

    def changed_by_moves(self, creature: NewEraCreature) -> tuple[str, ...]:
        return ("task",)
