"""What the players are told when the water changes."""

from msgspec.structs import replace

from swimtracker.core.handlers.roster import changes_between
from swimtracker.core.model.events import WaterChanged, WaterRose
from swimtracker.players.known_water import KnownPart, KnownWater
from swimtracker.players.names import SecretNames

_UNTOLD = ("name", "length", "revealed", "risen")


def changes(before: KnownWater, after: KnownWater, secrets: SecretNames, round: int) -> list[WaterChanged]:
    """Compares what they knew with what they know. The GM's own events count and measure unknown water."""
    found = []
    for number, part in enumerate(after.parts, 1):
        earlier = max(before.parts, key=lambda each: _overlap(each, part), default=None)
        if earlier is None or _overlap(earlier, part) <= 0:
            continue
        old, new = before.true_water[earlier.index], after.true_water[part.index]
        if told := tuple(each for each in changes_between(old, new) if each.key not in _UNTOLD):
            name = secrets.without(new.name)
            found.append(
                WaterChanged(round=round, rule="gm", stretch=number, name=name, how="changed", changes=told)
            )
    return found


def rise(event: WaterRose, known: KnownWater, secrets: SecretNames) -> WaterRose | None:
    number = known.number_of(event.stretch - 1)
    return None if number is None else replace(event, stretch=number, name=secrets.without(event.name))


def _overlap(one: KnownPart, other: KnownPart) -> float:
    return min(one.end, other.end) - max(one.start, other.start)
