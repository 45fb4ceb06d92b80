"""The app's own dice."""

import re
from random import Random

from swimtracker.core.dice import Request
from swimtracker.errors import UserError

_AMOUNT = re.compile(r"(?:(\d{0,3})d(\d{1,3})(?:([+-])(\d{1,5}))?|(\d{1,5}))")


class Roller:
    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def __call__(self, request: Request) -> int:
        return self._sum(request.count, request.sides)

    def amount(self, text: str) -> int:
        """A typed number, or a roll of typed dice: "7", "2d6", "d8+3"."""
        found = _AMOUNT.fullmatch("".join(text.lower().replace("−", "-").split()))
        if not found or (found[2] and not int(found[2])):
            raise UserError(f'"{text}" is no amount. Type a number such as 7, or dice such as 2d6+3.')
        count, sides, sign, bonus, number = found.groups()
        if number:
            return int(number)
        return max(0, self._sum(int(count or 1), int(sides)) + (int(sign + bonus) if sign else 0))

    def _sum(self, count: int, sides: int) -> int:
        return sum(self._random.randint(1, sides) for _ in range(count))
