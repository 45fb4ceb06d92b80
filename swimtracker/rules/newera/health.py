"""NewEra's hit points and life points."""

from msgspec.structs import replace

from swimtracker.core.handlers import health as shared
from swimtracker.core.handlers.movement import falling_dice
from swimtracker.core.model.events import Harm, Healed, Reminded, ref
from swimtracker.core.model.state import Status
from swimtracker.core.recovery import Recovery
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Health
from swimtracker.rules.newera.model import Damage, NewEraCreature, NewEraPlay


def status(creature: NewEraCreature) -> Status:
    if creature.current_hp == 0:
        return "dying" if creature.life else "dead"
    if creature.has("senseless"):
        return "unconscious"
    return "suffocating" if creature.suffocating else "ok"


def damage(play: NewEraPlay, id: int, harm: Harm) -> None:
    creature, amount = play[id], harm.amount
    absorbed = min(amount, creature.temp_hp)
    lost = min(amount - absorbed, creature.current_hp)
    hp, life = creature.current_hp - lost, max(0, creature.life - (amount - absorbed - lost))
    play.emit(harm.event(creature, hp))
    play.update(creature.id, temp_hp=creature.temp_hp - absorbed, current_hp=hp, life=life)


def roll_damage(
    play: NewEraPlay, id: int, count: int, cause: str, rule: str, *, halved: bool = False
) -> None:
    """Of so many d6."""
    if rolled := play.roll_damage(play[id], count, 6, cause, rule):
        damage(play, id, Harm(rolled // 2 if halved else rolled, cause, dice=f"{count}d6", rolled=rolled))


def damage_step(play: NewEraPlay, step: Damage) -> None:
    if step.nonlethal:
        raise Refusal("NewEra has no nonlethal damage.", "damage", code="no-nonlethal")
    shared.damage(play, step)


class NewEraRecovery(Recovery[NewEraCreature]):
    lasting = ("life",)


class NewEraHealth(Health[NewEraCreature]):
    beside_hp = "life"
    status, damage = staticmethod(status), staticmethod(damage)

    def heal(self, play: NewEraPlay, id: int, amount: int, dice: str = "") -> None:
        creature = play[id]
        hp = min(creature.full_hp, creature.current_hp + amount)
        play.emit(Healed(rule="damage", who=ref(creature), amount=amount, dice=dice, hp=hp))
        if play.update(creature.id, current_hp=hp).suffocating:
            play.emit(Reminded(rule="only-air", who=ref(creature)))

    def fall(self, play: NewEraPlay, id: int, feet: int) -> None:
        roll_damage(play, id, falling_dice(feet), "fall", "falling", halved=True)

    def after_change(self, play: NewEraPlay, old: NewEraCreature, new: NewEraCreature) -> None:
        if old.current_hp and not new.current_hp:
            play.life_depends_on(new, "life")

    def corrected(self, old: NewEraCreature, new: NewEraCreature) -> NewEraCreature:
        if new.current_hp < 0 and new.full_hp == old.full_hp:
            raise Refusal(
                '"current_hp" can\'t be below 0; further damage comes off "life"', code="out-of-range"
            )
        return replace(new, current_hp=max(0, new.current_hp))
