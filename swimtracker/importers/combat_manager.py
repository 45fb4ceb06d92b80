"""Combat Manager's XML: a bestiary, or the monsters inside a party or an encounter."""

from functools import partial

from swimtracker.importers import pathfinder
from swimtracker.importers.checking import part
from swimtracker.importers.containers import Element
from swimtracker.importers.entries import Entries, Part

# <Swim> is left out: it is a yes or no, and neither a speed nor a skill.
_TAGS = {
    "hp": ["HP"],
    "init": ["Init"],
    "ac": ["AC", "AC_Mods"],
    "cmd": ["CMD"],
    "base_attack": ["BaseAtk"],
    "size": ["Size"],
    "type": ["Type"],
    "subtypes": ["SubType"],
    "speed": ["Speed"],
    "feats": ["Feats"],
    "skills": ["Skills"],
    "racial": ["RacialMods"],
    "qualities": ["SQ", "DefensiveAbilities", "Weaknesses"],
    "gear": ["Gear", "OtherGear", "Treasure"],
    "text": ["SpellLikeAbilities", "SpecialAbilities", "SpecialAbilitiesList"],
}
_SCORE_TAGS = {"str": "Strength", "dex": "Dexterity", "con": "Constitution"}


def read(document: Element, source: str) -> list[Part]:
    monsters = [monster for monster in document.iter("Monster") if monster.find("Name") is not None]
    return [part("pf1", partial(_entries, monster, source), pathfinder.work_out) for monster in monsters]


def _entries(monster: Element, source: str) -> Entries:
    given = {child.tag: child for child in monster}

    def text(*tags: str) -> str:
        return ", ".join(" ".join(map(str, given[tag].itertext())) for tag in tags if tag in given)

    entries = {key: text(*tags) for key, tags in _TAGS.items() if given.keys() & tags}
    entries |= pathfinder.ability_scores(text("AbilitiyScores", "AbilityScores"))  # the first is its spelling
    entries |= {key: score for key, tag in _SCORE_TAGS.items() if (score := text(tag).strip())}
    owner = monster.getparent()
    if owner is not None and owner.tag == "Character":
        side = "party" if owner.findtext("IsMonster") == "false" else "foe"
        return Entries(source, owner.findtext("Name") or text("Name"), side, entries)
    return Entries(source, text("Name"), "foe", entries)
