"""The app's own dice."""

from random import Random

from swimtracker.core.amounts import Amount
from swimtracker.core.dice import Request
from swimtracker.core.model.steps import RollDice, Step

_LONGEST_PURPOSE = 200


class Roller:
    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def __call__(self, request: Request) -> int | tuple[int, int]:
        if request.keep != "one":
            return self._sum(1, request.sides), self._sum(1, request.sides)
        return self._sum(request.count, request.sides)

    def sums(self, amount: Amount) -> tuple[int, ...]:
        """Rolls each kind of dice in it."""
        return tuple(self._sum(throw.count, throw.sides) for throw in amount.throws)

    def _sum(self, count: int, sides: int) -> int:
        return sum(self._random.randint(1, sides) for _ in range(count))


class TypedDice:
    """Rolls dice typed where a step takes a plain number. Take `steps` with that step, to log the rolls."""

    def __init__(self, roller: Roller) -> None:
        self._roller = roller
        self.steps: list[Step] = []

    def roll(self, amount: Amount, purpose: str) -> int:
        shown = self._roller.sums(amount)
        if shown:
            self.steps.append(RollDice(dice=amount.text, text=purpose[:_LONGEST_PURPOSE], shown=shown))
        return amount.total(shown)
