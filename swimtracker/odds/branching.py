"""Every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeVar

from swimtracker.core.dice import Answer, Answers, Dice, Outcome, Request

T = TypeVar("T")


def branches(run: Callable[[Dice], T]) -> Iterator[tuple[float, T]]:
    """What `run` gives for each outcome of each check and each sum of other dice, with its chance."""
    waiting: list[tuple[float, list[Answer]]] = [(1.0, [])]
    chance = 1.0

    def first_answer(request: Request) -> int:
        nonlocal chance
        (first, share), *others = _answers(request.outcomes, request.count, request.sides)
        waiting.extend((chance * part, [*dice.given, answer]) for answer, part in others)
        chance *= share
        return first

    while waiting:
        chance, given = waiting.pop()
        dice = Answers(given, first_answer)
        result = run(dice)
        yield chance, result


@lru_cache(maxsize=256)
def _answers(outcomes: tuple[Outcome, ...], count: int, sides: int) -> list[tuple[int, float]]:
    """One answer for each different result, with the chance of that result."""
    if outcomes:
        return [(outcomes.index(each) + 1, faces / sides) for each, faces in Counter(outcomes).items()]
    sums = Counter({0: 1})
    for _ in range(count):
        before, sums = sums, Counter()
        for total, ways in before.items():
            for face in range(1, sides + 1):
                sums[total + face] += ways
    return [(total, ways / sides**count) for total, ways in sums.items()]
