"""5E creatures, from stat blocks of either edition, character sheets, and other programs' files."""

from typing import Any

from swimtracker.core.fields import values_of
from swimtracker.importers import other_games
from swimtracker.importers.entries import PendingCreature
from swimtracker.importers.fifth import characters, creature, layout, programs, weapons
from swimtracker.importers.fifth.powers import AS_LEGENDARY
from swimtracker.importers.formats import notes
from swimtracker.importers.games import GameImporter, Sureness, own_values, unlisted
from swimtracker.rules.fifth.model import SCORE_NAMES, SCORES, FifthAbility, FifthAttack, FifthCreature

_MAIN_FIELDS = (
    "name", "side", "hp", "ac", "init", "athletics", "str", "dex", "con", "speed", "swim_speed", "breathes",
)  # fmt: skip


def _sureness(text: str) -> Sureness:
    """Any list of figures might be a player's own sheet."""
    return Sureness.SURE if other_games.game_of_sheet(text) == characters.READER.game else Sureness.POSSIBLE


def _read_blocks(text: str, source: str) -> tuple[list[PendingCreature], list[str]]:
    fenced, other_fences = programs.read_note(text, source)
    printed, other_parts = layout.read(notes.without_fences(text), source)
    return fenced + printed, other_fences + other_parts


def _complete(fields: dict[str, Any]) -> dict[str, str]:
    missing = (each for each in zip(SCORES, SCORE_NAMES, strict=True) if each[0] not in fields)
    return {score: f"No {name} was given, so 10 is assumed." for score, name in missing}


def _json_values(found: FifthCreature) -> dict[str, Any]:
    """Each field that defaults to another is given that one's value."""
    return own_values(found) | {
        "athletics": found.athletics_total,
        "acrobatics": found.acrobatics_total,
        "saves": {score: found.save_total(score) for score in SCORES},
        "death_saves": found.makes_death_saves,
        "attacks": [_json_attack(each, found) for each in found.attacks],
        "abilities": [_json_ability(each) for each in found.abilities if not each.passive],
        "traits": [
            {"name": each.name, "text": each.text, "bears_on": each.bears_on}
            for each in found.abilities
            if each.passive
        ],
    }


def _json_attack(attack: FifthAttack, owner: FifthCreature) -> dict[str, Any]:
    return _json_table(attack) | {
        "count": owner.multiattack if attack.count is None else attack.count,
        "reach": owner.reach if attack.reach is None and not attack.ranged else attack.reach,
        "long_range": attack.long_range or attack.range,
        "on_hit": unlisted(attack.on_hit),
    }


def _json_ability(ability: FifthAbility) -> dict[str, Any]:
    return _json_table(ability) | {"name": ability.name.removesuffix(AS_LEGENDARY)}


def _json_table(each: FifthAttack | FifthAbility) -> dict[str, Any]:
    values = values_of(each)
    rounds = int(each.rounds) if each.rounds and each.rounds.isdigit() else each.rounds
    return values | {"effect": unlisted(values["effect"]), "rounds": rounds}


IMPORTER = GameImporter(
    rules=creature.RULES,
    work_out=creature.work_out,
    headings=characters.HEADINGS,
    merged_headings={"features": characters.FEATURES},
    sure_entries=characters.SURE_ENTRIES,
    other_names=("dnd5e", "dd5e", "dnd", "dd", "fifthedition", "5thedition"),
    read_blocks=_read_blocks,
    sureness=_sureness,
    read_text=characters.READER.read_note,
    read_json=programs.read_json,
    read_form=characters.read_form,
    count_figures=characters.READER.count_figures,
    file_endings=(".pdf",),
    expected="a 5E stat block",
    checked_fields=(*_MAIN_FIELDS, "size", "acrobatics", "proficiency", "int", "wis", "cha"),
    main_fields=_MAIN_FIELDS,
    locate=characters.READER.locate,
    told_by_name=weapons.told_by_name,
    complete=_complete,
    json_values=_json_values,
)
