"""Natural healing: what an hour and a night's rest do in Pathfinder."""

from swimtracker.core.fields import normalize
from swimtracker.core.handlers.health import take_off
from swimtracker.core.model.events import Healed, ref
from swimtracker.core.recovery import regain
from swimtracker.d20.recovery import D20Recovery
from swimtracker.rules.pf1 import health
from swimtracker.rules.pf1.model import Pf1Creature, Pf1Play


def _hit_dice(play: Pf1Play, id: int) -> int:
    creature = play[id]
    play.relies_on(creature, "hit_dice", is_unknown=creature.hit_dice is None)
    return creature.hit_dice or 1


class Pf1Recovery(D20Recovery[Pf1Creature]):
    lasting = (*D20Recovery.lasting, "nonlethal", "ability_damage", "stable", "drowned", "slain")

    def after_hours(self, play: Pf1Play, id: int, hours: int) -> None:
        creature = play[id]
        if not creature.nonlethal:
            return
        amount = min(creature.nonlethal, hours * _hit_dice(play, id))
        play.emit(
            Healed(rule="rest", who=ref(creature), amount=amount, to=health.NONLETHAL, hp=creature.current_hp)
        )
        if not play.update(id, nonlethal=creature.nonlethal - amount).nonlethal:
            take_off(play, id, lambda effect: normalize(effect.name) == health.HYPOTHERMIA, "cold")

    def heal_overnight(self, play: Pf1Play, id: int) -> None:
        for score, _ in play[id].ability_damage:
            healed = health.with_score_damage(play[id], score, -1)
            play.emit(Healed(rule="rest", who=ref(healed), amount=1, to=score, hp=healed.current_hp))
            play.put(healed)
        if play[id].current_hp < play[id].max_hp:
            regain(play, id, _hit_dice(play, id))
        take_off(play, id, lambda effect: normalize(effect.name) in ("fatigued", "exhausted"), "rest")
        play.update(id, swum=0)
