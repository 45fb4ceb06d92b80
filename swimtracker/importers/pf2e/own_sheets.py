"""Second edition's words on a player's own sheet."""

import re

from swimtracker.d20.model import ability_modifier
from swimtracker.importers.pf2e.creature import FEATS, SIZES, pending_creature
from swimtracker.importers.sheets.characters import Character
from swimtracker.importers.sheets.reader import SheetReader
from swimtracker.importers.sheets.vocabulary import Figure, Kind, Vocabulary
from swimtracker.rules.pf2e.model import Pf2Creature

TITLE = "Pathfinder 2e"
_SIZE = "|".join(SIZES)
_WORDS = Vocabulary(
    figures={
        "hp": Figure("hit points", Kind.POINTS, "(?:max(?:imum)? )?(?:hit points|hp)", is_main=True),
        "ac": Figure("AC", Kind.NUMBER, "armou?r class|ac", is_main=True),
        "level": Figure("level", Kind.NUMBER, "level|lvl|creature", is_main=True),
        "init": Figure("Perception", Kind.BONUS, "perception", is_main=True),
        "fort": Figure("Fortitude", Kind.BONUS, "fort(?:itude)?"),
        "ref": Figure("Reflex", Kind.BONUS, "ref(?:lex)?"),
        "will": Figure("Will", Kind.BONUS, "will"),
        "athletics": Figure("Athletics", Kind.BONUS, "athletics", is_main=True),
        "acrobatics": Figure("", Kind.BONUS, "acrobatics"),
        "spell_dc": Figure("spell DC", Kind.NUMBER, "spell dc"),
        "swim_speed": Figure("swim speed", Kind.NUMBER, "swim(?: speed)?"),
        "speed": Figure("speed", Kind.NUMBER, "speed", is_main=True),
        "str": Figure("", Kind.SCORE, "str(?:ength)?"),
        "con": Figure("Constitution", Kind.SCORE, "con(?:stitution)?", is_main=True),
    },
    other_labels="(?:temp(?:orary)?|shield) (?:hit points|hp)|class dc|(?:fly|climb|burrow) speed|hardness|bt"
    "|dex(?:terity)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?",
    parts="str|dex|con|int|wis|cha|prof(?:iciency)?|item|armou?r|base",
    modifier_of=ability_modifier,
    headings="defen[sc]es?|saves|attributes|skills|feats|gear|equipment|spells|strikes|melee|ranged",
    descriptions=f"{_SIZE}|human|elf|dwarf|gnome|goblin|halfling|leshy|orc|alchemist|barbarian|bard|champion"
    "|cleric|druid|fighter|monk|ranger|rogue|sorcerer|witch|wizard",
    after_name=r"\s(?:creature|level)\b",
    opens_block=r"perception [+-]",
    companions="familiar|(?:animal )?companion|mount|eidolon|pet",
    other_states="raging|enlarged|shield raised",
)


def _add_details(character: Character, entries: dict[str, str], marks: dict[str, str], side: str) -> str:
    own = "\n".join(line.text for line in character.own)
    entries["feats"] = ", ".join(feat for feat in FEATS if feat.lower() in own.lower())
    if size := re.search(rf"(?i)\b(?:{_SIZE})\b(?! armou?r)", own):
        entries["size"] = size[0]
    for kind in ("melee", "ranged"):
        entries[kind] = "; ".join(re.findall(rf"(?im)^\W*{kind}:? (.*[+-]\d.*)$", own))
    return side or "party"


READER = SheetReader(_WORDS, Pf2Creature, _add_details, pending_creature, TITLE)
