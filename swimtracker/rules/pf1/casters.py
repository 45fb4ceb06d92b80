"""What a Pathfinder caster's own figures make of the spells that are known by name."""

from collections.abc import Sequence

from swimtracker.core.fields import read
from swimtracker.d20.ruleset import Spells
from swimtracker.rules.pf1 import spells
from swimtracker.rules.pf1.model import Pf1Ability, Pf1Creature

_HIGHEST_LEVEL = 20


class Pf1Spells(Spells[Pf1Creature]):
    names: Sequence[str] = (*spells.spell_names(), *spells.potion_names())

    def is_caster(self, creature: Pf1Creature) -> bool:
        has_figures = creature.caster_level is not None or creature.concentration is not None
        return has_figures or any(each.level is not None for each in creature.abilities)

    def could_know(self, caster: Pf1Creature, name: str) -> bool:
        return caster.caster_level is None or 2 * spells.level_of(name) - 1 <= caster.caster_level

    def unknown_figure(self, caster: Pf1Creature, name: str) -> str | None:
        grows = spells.spell(name, 1) != spells.spell(name, _HIGHEST_LEVEL)
        return "caster_level" if grows and caster.caster_level is None else None

    def spell(self, caster: Pf1Creature, name: str) -> Pf1Ability:
        keys = spells.spell(name, caster.caster_level or 1) or {"name": name}
        if caster.spell_dc is not None and "level" in keys and ("save" in keys or "heal" in keys):
            keys["dc"] = caster.spell_dc + keys["level"]
        return Pf1Ability(**read(Pf1Ability, keys))

    def needs_dc(self, ability: Pf1Ability, targets: Sequence[Pf1Creature]) -> bool:
        """See `powers._as_energy`."""
        if ability.has_tag("positive"):
            return any(each.undead for each in targets)
        return ability.save is not None and not (
            ability.has_tag("negative") and all(e.undead for e in targets)
        )

    def told_by_dc(self, caster: Pf1Creature, ability: Pf1Ability) -> dict[str, int]:
        return (
            {"spell_dc": max(0, ability.dc - ability.level)}
            if caster.spell_dc is None and ability.level is not None
            else {}
        )


SPELLS = Pf1Spells()
