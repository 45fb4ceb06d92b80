"""Short and long rests."""

from swimtracker.core.recovery import RestKind, regain
from swimtracker.d20.model import amount_for, with_amount
from swimtracker.d20.recovery import D20Recovery
from swimtracker.rules.fifth.model import FifthCreature, FifthPlay


class FifthRecovery(D20Recovery[FifthCreature]):
    rests: tuple[RestKind, ...] = ("night", "short")
    lasting = ("used", "exhaustion", "successes", "failures", "stable", "dead", "resistance_spent")

    def rest(self, play: FifthPlay, id: int, kind: RestKind) -> None:
        super().rest(play, id, kind)
        for name, back in {e.counted_as: e.short_rest for e in play[id].abilities if e.short_rest}.items():
            if used := amount_for(play[id].used, name):
                play.tell(play[id], "use-back", "rest", name)
                play.update(id, used=with_amount(play[id].used, name, max(0, used - back)))

    def heal_overnight(self, play: FifthPlay, id: int) -> None:
        if level := play[id].exhaustion:
            play.tell(play[id], "less-exhausted", "rest", str(level - 1))
        rested = play.update(id, exhaustion=max(0, level - 1), resistance_spent=0)
        regain(play, id, rested.max_hp)

    def counted_from_round_1(self, creature: FifthCreature, round: int) -> FifthCreature:
        return creature
