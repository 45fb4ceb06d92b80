"""What time and rest do for a creature, and what it takes along to the next scene."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from swimtracker.core.dice import number_of
from swimtracker.core.model.state import Creature

if TYPE_CHECKING:
    from swimtracker.core.play import Play

C = TypeVar("C", bound=Creature)
RestKind = Literal["night", "short"]
ROUNDS_IN_AN_HOUR = 600
REST_ROUNDS: dict[RestKind, int] = {"night": 8 * ROUNDS_IN_AN_HOUR, "short": ROUNDS_IN_AN_HOUR}
REGAINED = "regained"  # the purpose of the question that `ask_what_it_regained` puts


class Recovery(Generic[C]):
    """A game subclasses this, or takes it as it is if its text is silent on rest.

    By the time that these methods are called, the rounds that needed rolls have been played, and effects
    have run out. They are called only for the living.
    """

    rests: Sequence[RestKind] = ("night",)
    # The game's own attributes that go with a creature to the next scene, as hit points and effects do.
    # All others that aren't on its sheet start afresh there.
    lasting: tuple[str, ...] = ()

    def after_hours(self, play: "Play[C, Any]", id: int, hours: int, /) -> None:
        """What so many whole hours do, at rest or not."""

    def rest(self, play: "Play[C, Any]", id: int, kind: RestKind, /) -> None:
        """What a rest does beyond its hours."""
        ask_what_it_regained(play, id)

    def counted_from_round_1(self, creature: C, round: int, /) -> C:
        """For the next scene: with any round numbers in its `lasting` attributes as if `round` were 1."""
        return creature


def ask_what_it_regained(play: "Play[Any, Any]", id: int) -> None:
    """The GM types the hit points, for one that lacks any."""
    creature = play[id]
    if creature.current_hp < creature.max_hp:
        answer = play.roll(creature, REGAINED, "rest", count=0, takes_total=True)
        play.rules.health.heal(play, id, max(0, number_of(answer)))


def regain(play: "Play[Any, Any]", id: int, hit_points: int) -> None:
    """Heals it by up to so many, if it lacks any."""
    creature = play[id]
    if amount := min(hit_points, creature.max_hp - creature.current_hp):
        play.rules.health.heal(play, id, amount)
