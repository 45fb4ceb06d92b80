"""What a game's importer provides, and how it is found.

A game's importer is the `IMPORTER` of the folder here that is named as its rules' folder is. A game with
no such folder still takes sheets, by the keys and labels of its own fields.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from swimtracker.core.fields import Field, fields_of, values_of
from swimtracker.core.model.state import NOW, Creature
from swimtracker.core.ruleset import Ruleset
from swimtracker.importers.entries import Entries, Keys, PendingCreature
from swimtracker.importers.formats.tidy import label_key
from swimtracker.importers.found import FigurePlace
from swimtracker.rules import GAMES, RULESETS

if TYPE_CHECKING:
    from swimtracker.importers.formats.containers import Element

# The headings that mean the same in every game, written as `label_key` gives them.
COMMON_HEADINGS = {
    "name": "charactername character charname pcname name pc hero creature monster npc who player playername",
    "side": "side team faction",
    "rules": "rules ruleset system game",
    "hp": "maxhp hpmax maxhitpoints maximumhp maximumhitpoints hitpointsmax totalhp hptotal fullhp"
    " fullhitpoints hp hitpoints maxhealth health hps",
    "init": "initmod initiativemod initiativemodifier initmodifier initbonus initiativebonus"
    " init initiative ini",
    "ac": "ac armorclass armourclass totalac",
    "speed": "speed spd landspeed walkspeed movespeed move movement",
    "base_speed": "basespeed",
    "swim_speed": "swimspeed swimmingspeed swimspd speedswim waterspeed",
    "swim": "swimtotal totalswim swimmod swimmodifier swimbonus swimskill swimcheck swim swimming"
    " swimmingmod",
    "breathes": "breathes breathing",
}


class Sureness(IntEnum):
    """That a text is of an importer's game."""

    NO = auto()
    POSSIBLE = auto()  # it is read only if no other game is open
    SURE = auto()
    CERTAIN = auto()  # it has words that only this game uses


def _nothing(*_: object) -> list[Any]:
    return []


@dataclass(frozen=True, eq=False)
class GameImporter:
    """Each of the `read_` functions returns an empty list for a file that isn't its own."""

    rules: str
    work_out: Callable[[Entries], None]  # makes the creature's fields from its entries

    # Sheets. For each entry, its headings; of two in one sheet, the earlier here wins.
    headings: Mapping[str, str]
    merged_headings: Mapping[str, str] = field(default_factory=dict)  # patterns; such columns are joined
    sure_entries: frozenset[str] = frozenset()  # only this game's sheets have one of these
    likely_entries: frozenset[str] = frozenset()
    other_names: tuple[str, ...] = ()  # in a Rules column, besides the game's name and title

    # Other files. Each `read_` function also takes the name of its source.
    # The stat blocks in a layout that only this game prints, and the parts that may hold another game's.
    read_blocks: Callable[[str, str], tuple[list[PendingCreature], list[str]]] = lambda text, source: ([], [])
    sureness: Callable[[str], Sureness] = lambda text: Sureness.NO  # of a text with no such blocks
    read_text: Callable[[str, str], list[PendingCreature]] = _nothing
    read_json: Callable[[Any, str], list[PendingCreature]] = _nothing  # of the decoded data
    read_form: Callable[[Mapping[str, str], str], list[PendingCreature]] = _nothing  # of a PDF's fields
    read_xml: Callable[["Element", str], list[PendingCreature]] = _nothing
    read_zip: Callable[[ZipFile, str], list[PendingCreature]] = _nothing
    count_figures: Callable[[str], int] = lambda text: 0  # how many `read_text` would find for one creature
    xml_roots: str = ""  # a pattern for the outermost tag of the files that `read_xml` takes
    file_endings: tuple[str, ...] = ()
    expected: str = ""  # what `read_text` takes, for the message when nothing was found

    # For the source view: the fields that it shows, and where each stands in a text.
    checked_fields: tuple[str, ...] = ()
    main_fields: tuple[str, ...] = ()  # the few of those that matter most
    locate: Callable[[str], Mapping[str, Sequence[FigurePlace]]] | None = None
    # For the editor: what an attack's name tells, and what to assume of a creature that was typed by hand.
    told_by_name: Callable[[str], Mapping[str, Any]] = lambda name: {}
    complete: Callable[[dict[str, Any]], dict[str, str]] = lambda fields: {}
    # For a creature that an earlier version stored: the fields that it gains, from its text or else from
    # those of a creature of the same kind. No figure that the user could have edited is among them.
    gains: Callable[[Mapping[str, Any], Mapping[str, Any] | None], dict[str, Any]] = lambda fields, kind: {}
    # Its own keys of `import --json`.
    json_values: Callable[[Any], Keys] = lambda creature: {}


def own_values(creature: Creature) -> Keys:
    """For `json_values`: without the fields that every game's item starts with, and those of one scene."""
    fields, shared = fields_of(type(creature)), (*fields_of(Creature), "speed", "swim", "breath")
    return {
        key: value
        for key, value in values_of(creature).items()
        if fields[key].about.group != NOW and key not in shared
    }


def unlisted(items: tuple[Any, ...]) -> Any:
    """A script gives one as itself, and none as nothing."""
    return items if len(items) > 1 else next(iter(items), None)


def importers() -> list[GameImporter]:
    return [importer_for(rules) for rules in RULESETS.values()]


@cache
def importer_for(rules: Ruleset) -> GameImporter:
    module = f"{__package__}.{GAMES[rules.name].folder}"
    own = getattr(import_module(module), "IMPORTER", None) if find_spec(module) else None
    return own or _by_its_fields(rules)


def _by_its_fields(rules: Ruleset) -> GameImporter:
    creature_type: type[Creature] = rules.creature_type
    fields = fields_of(creature_type)
    own = [key for key in fields if key not in fields_of(Creature)]
    headings = {key: COMMON_HEADINGS[key] for key in (*fields, "rules") if key in COMMON_HEADINGS}
    for key, each in fields.items():
        # On a sheet, Initiative and Hit points mean the modifier and the full figure, as in every game.
        taken = " ".join(words for other, words in headings.items() if other != key).split()
        words = [word for word in (label_key(key), label_key(each.about.label)) if word not in taken]
        headings[key] = " ".join([headings.get(key, ""), *words])
    return GameImporter(rules.name, partial(_copy_fields, fields), headings, likely_entries=frozenset(own))


def _copy_fields(fields: Mapping[str, Field], entries: Entries) -> None:
    entries.take_side()
    entries.take_hit_points()
    if breathes := entries.stated_breathing():
        entries.fields["breathes"] = breathes
    for key, each in fields.items():
        if key in entries.fields or not entries[key]:
            continue
        if each.kind == "number":
            entries.take_if_given(key)
        elif each.kind == "switch":
            entries.fields[key] = entries.is_ticked(key)
        else:
            entries.fields[key] = entries[key].split(",") if each.kind == "words" else entries[key]
