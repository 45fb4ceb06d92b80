"""Combat Manager's XML: a bestiary, or the monsters inside a party, an encounter or a saved combat."""

from functools import partial

from swimtracker.importers.blocks.lists import LINE_MARK
from swimtracker.importers.entries import Entries, PendingCreature
from swimtracker.importers.formats.containers import Element
from swimtracker.importers.pf1.creature import ability_scores, pending_creature
from swimtracker.importers.pf1.layout import join_abilities

# <Swim> is left out: it is a yes or no, and neither a speed nor a skill.
_TAGS = {
    "cr": "CR", "xp": "XP", "alignment": "Alignment", "size": "Size", "type": "Type", "subtypes": "SubType",
    "init": "Init", "senses": "Senses", "aura": "Aura", "ac": "AC AC_Mods", "hp": "HP", "hit_dice": "HD",
    "hp_notes": "HP_Mods", "saves": "Saves", "save_notes": "Save_Mods",
    "fort": "Fort", "ref": "Ref", "will": "Will", "dr": "DR",
    "immune": "Immune", "resist": "Resist", "sr": "SR", "speed": "Speed", "melee": "Melee",
    "ranged": "Ranged", "space": "Space", "reach": "Reach", "special_attacks": "SpecialAttacks",
    "casting": "SpellLikeAbilities SpellsKnown SpellsPrepared", "base_attack": "BaseAtk", "cmb": "CMB",
    "cmd": "CMD", "feats": "Feats", "skills": "Skills", "racial": "RacialMods", "languages": "Languages",
    "qualities": "SQ", "defensive_abilities": "DefensiveAbilities", "weaknesses": "Weaknesses",
    "gear": "Gear OtherGear Treasure",
    "abilities": "SpecialAbilities",
}  # fmt: skip
_SCORE_TAGS = {
    "str": "Strength", "dex": "Dexterity", "con": "Constitution",
    "int": "Intelligence", "wis": "Wisdom", "cha": "Charisma",
}  # fmt: skip
_JOINERS = {"ac": " ", "casting": f" {LINE_MARK} "}
_NIL = "{http://www.w3.org/2001/XMLSchema-instance}nil"


def read(document: Element, source: str) -> list[PendingCreature]:
    monsters = [monster for monster in document.iter("Monster") if monster.find("Name") is not None]
    return [pending_creature(partial(_entries, monster, source)) for monster in monsters]


def _entries(monster: Element, source: str) -> Entries:
    given = {child.tag: (child.text or "").strip() for child in monster}
    entries = {
        key: _JOINERS.get(key, ", ").join(filter(None, map(given.get, tags.split())))
        for key, tags in _TAGS.items()
        if given.keys() & tags.split()
    }
    entries |= ability_scores(given.get("AbilitiyScores") or given.get("AbilityScores", ""))  # its spelling
    entries |= _edits(monster)
    name, side, owner = given["Name"], "foe", monster.getparent()
    if owner is not None and owner.tag == "Character":
        name = owner.findtext("Name") or name
        side = "party" if owner.findtext("IsMonster") == "false" else "foe"
        if (full := (owner.findtext("MaxHP") or "").strip()) not in ("", "0"):
            entries["hp"] = full
    return Entries(source, name, side, entries)


def _edits(monster: Element) -> dict[str, str]:
    """Combat Manager parses a monster's lines once, and then changes only what it parsed them into."""

    def is_parsed(flag: str, found: object) -> bool:
        return monster.findtext(flag) == "true" or (monster.find(flag) is None and bool(found))

    edits = {}
    for key, tag in _SCORE_TAGS.items():
        if (score := monster.find(tag)) is not None and (score.text or "").strip():
            edits[key] = score.text or ""
        elif score is not None and score.get(_NIL) == "true" and monster.findtext("StatsParsed") == "true":
            edits[key] = "-"
    if (ac := monster.findtext("FullAC")) and is_parsed("AcParsed", ac != "0"):
        edits["ac"] = f"{ac} {monster.findtext('AC_Mods') or ''}"
        edits["touch_ac"] = monster.findtext("TouchAC") or ""
        edits["flat_ac"] = monster.findtext("FlatFootedAC") or ""
    feats = [feat.text or "" for feat in monster.findall("FeatsList/*")]
    if monster.find("FeatsList") is not None and is_parsed("FeatsParsed", feats):
        edits["feats"] = ", ".join(feats)
    if skills := [_skill(skill) for skill in monster.findall("SkillValueList/SkillValue")]:
        edits["skills"] = ", ".join(skills)
    if abilities := [_ability(ability) for ability in monster.findall("SpecialAbilitiesList/*")]:
        edits["abilities"] = join_abilities(abilities)
    return edits


def _skill(skill: Element) -> str:
    subtype, total = skill.findtext("Subtype"), (skill.findtext("Mod") or "").strip()
    name = f"{skill.findtext('Name')} ({subtype})" if subtype else skill.findtext("Name")
    return f"{name} {'+' * total[:1].isdigit()}{total}"


def _ability(ability: Element) -> str:
    kind = ability.findtext("Type")
    return f"{ability.findtext('Name') or ''} {f'({kind})' if kind else ''} {ability.findtext('Text') or ''}"
