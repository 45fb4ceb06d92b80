"""Pathfinder 2e creatures, from stat blocks, notes, Foundry VTT, Pathbuilder and party sheets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from swimtracker.core.fields import values_of
from swimtracker.core.queries import REACH_FT
from swimtracker.errors import UserError
from swimtracker.importers.entries import PendingCreature
from swimtracker.importers.games import GameImporter, own_values, unlisted
from swimtracker.importers.pf2e import characters, creature, foundry, pathbuilder, text_reader
from swimtracker.importers.pf2e.block import RULES, Block
from swimtracker.rules.pf2e.model import Pf2Ability, Pf2Attack, Pf2Creature

_MAIN_FIELDS = (
    "name", "side", "level", "hp", "ac", "init", "athletics", "con_mod", "speed", "swim_speed", "breathes",
)  # fmt: skip


def _read_json(data: Any, source: str) -> list[PendingCreature]:
    """Of one creature, or of a list of them."""
    readers = ((foundry.is_actor, foundry.block_of), (pathbuilder.is_character, pathbuilder.block_of))
    return [
        creature.pending_creature(partial(_whole, read, each, source))
        for each in (data if isinstance(data, list) else [data])
        for fits, read in readers
        if isinstance(each, dict) and fits(each)
    ]


def _whole(read: Callable[[dict[str, Any], str], Block], data: dict[str, Any], source: str) -> Block:
    try:
        return read(data, source)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        lacks = f": it has no {error}" if isinstance(error, KeyError) else ""
        raise UserError(
            f"This file isn't as Foundry VTT or Pathbuilder writes it{lacks}. Export it again."
        ) from None


def _json_values(found: Pf2Creature) -> dict[str, Any]:
    """Each default is filled in. Spells, and traits that are only shown, have lists of their own."""
    abilities: dict[str, list[dict[str, Any]]] = {"abilities": [], "spells": [], "traits": []}
    for each in found.abilities:
        kind = "spells" if each.level is not None else "traits" if each.passive else "abilities"
        abilities[kind].append(_ability_values(each))
    attacks = [_attack_values(each) for each in found.attacks]
    values = {key: value for key, value in own_values(found).items() if key != "adjusted_by"}
    return values | abilities | {"attacks": attacks, "escape": found.escape_total, "grips": found.most_grips}


def _attack_values(attack: Pf2Attack) -> dict[str, Any]:
    values = values_of(attack)
    values |= {key: unlisted(values[key]) for key in ("on_hit", "effect")}
    flags = {"ranged": not attack.melee, "grab": attack.grabs, "knockdown": attack.knocks_down}
    return values | flags | {"reach": REACH_FT if attack.reach is None else attack.reach}


def _ability_values(ability: Pf2Ability) -> dict[str, Any]:
    values = values_of(ability)
    values |= {
        key: int(values[key]) for key in values if key.endswith("rounds") and str(values[key]).isdigit()
    }
    stages = [values_of(each) for each in ability.stages]
    return values | {"action": ability.cost, "area": ability.is_area, "stages": stages}


IMPORTER = GameImporter(
    rules=RULES,
    work_out=creature.work_out,
    headings=characters.HEADINGS,
    sure_entries=characters.SURE_ENTRIES,
    likely_entries=characters.LIKELY_ENTRIES,
    other_names=("pf2", "2e", "pathfinder2", "pathfinder2e", "remaster"),
    read_blocks=text_reader.read_blocks,
    sureness=text_reader.sureness,
    read_text=characters.READER.read_note,
    read_json=_read_json,
    expected="a Pathfinder 2e stat block from its name on",
    count_figures=characters.READER.count_figures,
    locate=characters.READER.locate,
    checked_fields=(*_MAIN_FIELDS, "size", "fort", "ref", "will"),
    main_fields=_MAIN_FIELDS,
    json_values=_json_values,
)
