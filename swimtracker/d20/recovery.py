"""What rest does in every d20 game: it gives back the uses of abilities."""

from typing import Any, TypeVar

from msgspec.structs import replace

from swimtracker.core.play import Play
from swimtracker.core.recovery import Recovery, RestKind, ask_what_it_regained
from swimtracker.d20.model import D20Creature

C = TypeVar("C", bound=D20Creature)


class D20Recovery(Recovery[C]):
    lasting: tuple[str, ...] = ("used", "recharging")

    def rest(self, play: Play[C, Any], id: int, kind: RestKind, /) -> None:
        if kind != "night":
            ask_what_it_regained(play, id)
            return
        self.heal_overnight(play, id)
        creature = play[id]
        if creature.used:
            play.tell(creature, "uses-back", "rest")
        play.update(id, used=(), recharging=())

    def heal_overnight(self, play: Play[C, Any], id: int, /) -> None:
        """All that a night's rest does, but for giving back uses."""
        ask_what_it_regained(play, id)

    def counted_from_round_1(self, creature: C, round: int, /) -> C:
        still = [(name, back - round + 1) for name, back in creature.recharging if back > round]
        return replace(creature, recharging=tuple(still))
