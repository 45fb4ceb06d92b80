"""Whom an ability is most likely meant for. The GM sees them, and can change them, before it is used."""

from math import dist, hypot
from typing import Literal, cast

from swimtracker.core import queries
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.offers import Focus
from swimtracker.core.queries import REACH_FT
from swimtracker.d20.abilities import is_in_range
from swimtracker.d20.model import Ability, D20Creature

Aim = Literal["foe", "foes", "ally", "allies", "self"]


def aim_of(ability: Ability) -> Aim | None:
    """What it says, or else what follows from what it does. None for one that needs no target."""
    if ability.aimed_at:
        return ability.aimed_at
    if ability.save or ability.harms:
        return "foes" if ability.is_area else "foe"
    if ability.heal or ability.ends:
        return "ally"
    return "self" if ability.effect else None


def likely_targets(focus: Focus, ability: Ability) -> list[tuple[Creature, bool]]:
    """Each that it could be for, and whether it is. Those of the other side in an area are only listed."""
    state, user, aim = focus.state, cast(D20Creature, focus.actor), aim_of(ability)
    picked = [each for each in focus.subjects if each is not user and queries.alive(state, each)]
    if aim in ("foes", "allies"):
        if len(picked) > 1:
            return [(each, True) for each in focus.subjects if queries.alive(state, each)]
        toward = focus.enemy if aim == "foes" and ability.shape != "around" else None
        inside = [each for each in state.creatures if _is_caught(state, user, toward, ability, each)]
        is_cloud = ability.shape in ("around", "burst") and not (ability.save or ability.harms)  # as ink is
        is_for_all = is_cloud and aim == "foes"
        meant = [each for each in inside if is_for_all or queries.allied(user, each) == (aim == "allies")]
        others = [each for each in inside if each not in meant and each is not user and ability.is_area]
        if most := ability.target_limit:
            meant.sort(key=lambda each: (each is not toward, queries.distance(state, toward or user, each)))
            meant, others = meant[:most], [*meant[most:], *others]
        return [*((each, True) for each in meant), *((each, False) for each in others)]
    friends = [each for each in picked if queries.allied(user, each)]
    if aim == "ally" and not friends and ability.heal and not ability.temp:
        near = [each for each in state.creatures if can_be_mended(state, user, ability, each)]
        friends = sorted(near, key=lambda each: each.current_hp - each.max_hp)
    one = {"foe": focus.enemy, "ally": next(iter(friends), user), "self": user, None: None}[aim]
    return [(one, True)] if one else []


def can_be_mended(state: Encounter, user: Creature, ability: Ability, other: Creature) -> bool:
    """Whether it is a living friend within range. With no range given, that is a touch."""
    is_near = queries.distance(state, user, other) <= (ability.range or REACH_FT)
    return is_near and queries.allied(user, other) and queries.alive(state, other)


def _is_caught(
    state: Encounter, user: D20Creature, toward: Creature | None, ability: Ability, other: Creature
) -> bool:
    """A burst is centred on `toward`, or else on the user. A cone or a line points at `toward`."""
    if not (queries.alive(state, other) and is_in_range(state, user, ability, other)):
        return False
    if toward is None or ability.shape in (None, "burst"):
        return queries.distance(state, toward or user, other) <= ability.feet
    if other is user or queries.distance(state, user, other) > ability.feet:
        return False

    def from_user(each: Creature) -> tuple[int, int, int]:
        up = queries.height(state, each) - queries.height(state, user)
        return each.x - user.x, each.downstream - user.downstream, up

    aim, there = from_user(toward), from_user(other)
    if not (length := hypot(*aim)):
        return queries.distance(state, user, other) <= REACH_FT
    along = sum(one * two for one, two in zip(aim, there, strict=True)) / length
    aside = round(dist(there, [each * along / length for each in aim]), 6)
    return along >= 0 and aside <= max(REACH_FT, round(along, 6) if ability.shape == "cone" else 0)
