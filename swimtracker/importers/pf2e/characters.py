"""Players' characters: the columns of a party's table, and the words on a sheet in any layout."""

import re

from swimtracker.importers.blocks.phrases import SIZE
from swimtracker.importers.games import COMMON_HEADINGS
from swimtracker.importers.pf2e.creature import FEATS, pending_creature
from swimtracker.importers.sheets.characters import Character
from swimtracker.importers.sheets.reader import SheetReader
from swimtracker.importers.sheets.vocabulary import Figure, Kind, Vocabulary
from swimtracker.rules.pf2e.model import Pf2Creature

HEADINGS = COMMON_HEADINGS | {
    "init": "perception perceptionmod perc percep per " + COMMON_HEADINGS["init"],
    "level": "level lvl lv characterlevel",
    "size": "size",
    "traits": "traits",
    "class_dc": "classdc",
    "str": "str strength strscore",
    "con": "con constitution conscore",
    "str_mod": "strmod strengthmod strengthmodifier",
    "con_mod": "conmod constitutionmod constitutionmodifier",
    "athletics": "athletics athleticsmod ath athl",
    "acrobatics": "acrobatics acrobaticsmod acro",
    "skills": "skills",
    "fort": "fort fortitude fortsave fortitudesave",
    "ref": "ref reflex refsave reflexsave",
    "will": "will willsave",
    "spell_dc": "spelldc",
    "spell_attack": "spellattack",
    "immune": "immune immunities",
    "resist": "resist resistances",
    "weak": "weak weakness weaknesses",
    "feats": "feats",
    "breath": "breath breathrounds roundsofair air",
    "melee": "melee strike strikes attack attacks",
    "ranged": "ranged",
}
SURE_ENTRIES = frozenset({"class_dc"})
LIKELY_ENTRIES = frozenset({"athletics", "fort"})


TITLE = "Pathfinder 2e"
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
    headings="defen[sc]es?|saves|attributes|skills|feats|gear|equipment|spells|strikes|melee|ranged",
    descriptions=f"{SIZE}|human|elf|dwarf|gnome|goblin|halfling|leshy|orc|alchemist|barbarian|bard|champion"
    "|cleric|druid|fighter|monk|ranger|rogue|sorcerer|witch|wizard",
    after_name=r"\s(?:creature|level)\b",
    opens_block=r"perception [+-]",
    companions="familiar|(?:animal )?companion|mount|eidolon|pet",
    other_states="raging|enlarged|shield raised",
)


def _add_details(character: Character, entries: dict[str, str], marks: dict[str, str], side: str) -> str:
    own = character.own_text
    entries["feats"] = ", ".join(feat for feat in FEATS if feat.lower() in own.lower())
    if size := re.search(rf"(?i)\b(?:{SIZE})\b(?! armou?r)", own):
        entries["size"] = size[0]
    for kind in ("melee", "ranged"):
        entries[kind] = "; ".join(re.findall(rf"(?im)^\W*{kind}:? (.*[+-]\d.*)$", own))
    return side or "party"


READER = SheetReader(_WORDS, Pf2Creature, _add_details, pending_creature, TITLE)
