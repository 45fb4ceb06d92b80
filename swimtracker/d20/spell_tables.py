"""What the games' tables of spells have in common."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from swimtracker.core.fields import normalize
from swimtracker.d20.model import Ability, D20Creature
from swimtracker.d20.ruleset import Spells

C = TypeVar("C", bound=D20Creature)


def filled(value: Any, figures: Mapping[str, int | str]) -> Any:
    """A key's value with the caster's figures in it. One that is only "{n}" becomes that number."""
    if isinstance(value, dict):
        return {key: filled(each, figures) for key, each in value.items()}
    if not isinstance(value, str):
        return value
    return next((each for name, each in figures.items() if value == f"{{{name}}}"), value.format(**figures))


def with_grown_spells(spells: Spells[C], old: C, new: C) -> C:
    """After a correction of a caster's figures. A spell that the GM has changed stays as it is."""
    if old == new:
        return new

    def grown(ability: Ability) -> Any:
        def by_the_table(caster: C) -> Any:
            return replace(spells.spell(caster, ability.name), uses=ability.uses, pool=ability.pool)

        is_unchanged = normalize(ability.name) in spells.names and ability == by_the_table(old)
        return by_the_table(new) if is_unchanged else ability

    abilities = tuple(map(grown, new.abilities))
    return new if abilities == new.abilities else replace(new, abilities=abilities)
