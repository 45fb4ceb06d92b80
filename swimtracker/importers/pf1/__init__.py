"""Pathfinder 1e creatures, from stat blocks, players' own sheets, and other programs' files."""

from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from swimtracker.core.fields import values_of
from swimtracker.importers.entries import Entries, PendingCreature
from swimtracker.importers.games import GameImporter, own_values
from swimtracker.importers.pf1 import attacks, columns, creature, gains, own_sheets, text_reader
from swimtracker.rules.pf1.model import Pf1Creature

if TYPE_CHECKING:
    from swimtracker.importers.formats.containers import Element

_MAIN_FIELDS = (
    "name", "side", "hp", "ac", "init", "cmd", "swim", "con", "str", "speed", "swim_speed", "breathes",
)  # fmt: skip
_CHECKED_FIELDS = (*_MAIN_FIELDS, "size", "touch_ac", "flat_ac", "fort", "ref", "will", "cmb")


def _work_out_row(entries: Entries) -> None:
    if entries.fields["side"] == "party":
        own_sheets.settle_cells(entries)
    creature.work_out(entries)


def _read_xml(root: "Element", source: str) -> list[PendingCreature]:
    from swimtracker.importers.pf1 import combat_manager, herolab, pcgen  # these need lxml

    return herolab.read_xml(root, source) or pcgen.read(root, source) or combat_manager.read(root, source)


def _read_zip(archive: ZipFile, source: str) -> list[PendingCreature]:
    from swimtracker.importers.pf1 import herolab

    return herolab.read_portfolio(archive, source) if "index.xml" in archive.namelist() else []


def _json_values(found: Pf1Creature) -> dict[str, Any]:
    """Each field that defaults to another is given that one's value."""
    values, every = own_values(found), values_of(found)
    defaults = {"touch_ac": "ac", "flat_ac": "ac", "grapple": "cmb", "escape": "cmb", "grab_size": "size"}
    values |= {key: every[other] for key, other in defaults.items() if values[key] is None}
    values["attacks"] = [
        values_of(attack)
        | {"ranged": not attack.melee, "reach": found.reach if attack.reach is None else attack.reach}
        for attack in found.attacks
    ]
    values["abilities"] = [values_of(each) | {"area": each.is_area} for each in found.abilities]
    values["grips"] = found.most_grips
    return values


IMPORTER = GameImporter(
    rules=creature.RULES,
    work_out=_work_out_row,
    headings=columns.HEADINGS,
    merged_headings=columns.MERGED_HEADINGS,
    sure_entries=columns.SURE_ENTRIES,
    likely_entries=columns.LIKELY_ENTRIES,
    other_names=("pf", "pf1e", "pathfinder", "pathfinder1e"),
    sureness=text_reader.sureness,
    read_text=text_reader.read_note,
    read_xml=_read_xml,
    read_zip=_read_zip,
    count_figures=own_sheets.READER.count_figures,
    xml_roots=r"document|ArrayOf\w+|Monsters?|CombatState|ExportData|character",
    file_endings=(".por", ".cmpt", ".cmet", ".cmx", ".cmcs", ".pcg"),
    expected="a Pathfinder stat block or character sheet with figures such as hp, AC and Init",
    checked_fields=_CHECKED_FIELDS,
    main_fields=_MAIN_FIELDS,
    locate=own_sheets.READER.locate,
    told_by_name=attacks.told_by_name,
    complete=creature.complete,
    gains=gains.gains,
    json_values=_json_values,
)
