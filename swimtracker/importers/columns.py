"""What people call the columns of a party sheet or a bestiary, and which game they point to."""

import re

from swimtracker.importers.tidy import bare

# For each entry, its headings without spaces or case. Of two in one sheet, the earlier here wins.
_HEADINGS = {
    "name": "charactername character charname pcname name pc hero creature monster npc who player playername",
    "side": "side team faction",
    "rules": "rules ruleset system game",
    "hp": "maxhp hpmax maxhitpoints maximumhp maximumhitpoints hitpointsmax totalhp hptotal fullhp"
    " hp hitpoints maxhealth health hps",
    "init": "initmod initiativemod initiativemodifier initmodifier initbonus initiativebonus"
    " init initiative ini",
    "ac": "ac armorclass armourclass totalac",
    "cmd": "cmd combatmaneuverdefense combatmanoeuvredefence",
    "base_attack": "bab baseatk baseattack baseattackbonus",
    "size": "size",
    "type": "type creaturetype",
    "str": "str strength strscore strengthscore",
    "dex": "dex dexterity dexscore dexterityscore",
    "con": "con constitution conscore constitutionscore",
    "str_mod": "strmod strengthmod strengthmodifier strbonus",
    "dex_mod": "dexmod dexteritymod dexteritymodifier dexbonus",
    "con_mod": "conmod constitutionmod constitutionmodifier conbonus",
    "scores": "abilityscores abilitiyscores",
    "speed": "speed spd landspeed walkspeed movespeed move movement",
    "base_speed": "basespeed",
    "swim_speed": "swimspeed swimmingspeed swimspd speedswim waterspeed",
    "swim": "swimtotal totalswim swimmod swimmodifier swimbonus swimskill swimcheck swim swimming swimmingmod"
    " swimmingspecialty",
    "swim_ranks": "swimranks swimrank ranksinswim swimmingranks ranks",
    "swim_class_skill": "swimclassskill swimisclassskill classskill",
    "armor_penalty": "armorcheckpenalty armourcheckpenalty armorpenalty armourpenalty"
    " acp checkpenalty armorcheck",
    "armor": "armor armour armorworn armourworn",
    "weighted": "weighted",
    "breathes": "breathes breathing",
    "breath": "breath breathrounds roundsofair air",
    "feats": "feats",
    "athletic": "athletic",
    "skills": "skills",
    "racial": "racialmods racialmodifiers",
    "life": "maxlife lifemax life lifepoints maxlp lp",
    "frames": "frames actionframes",
    "athletics": "athletics athleticsmod",
    "agility": "agility agilitymod",
    "endurance": "endurance endurancemod",
    "hold_breath": "holdbreath holdingbreath holdbreathmod",
}
# These may fill several columns, which are read together.
_GATHERED = {
    "subtypes": re.compile(r"subtypes?\d?"),
    "qualities": re.compile(r"sq|special(?:qualities)?|weaknesses|defensiveabilities"),
    "gear": re.compile(r"(?:other|combat)?gear|equipment|treasure|shield"),
    "text": re.compile(r"specialabilities|spelllikeabilities"),
}
_MEANING = {
    word: (entry, rank) for entry, words in _HEADINGS.items() for rank, word in enumerate(words.split())
}
_FIGURES = {"hp", "init", "ac", "str", "con", "swim", "swim_ranks", "speed", "athletics", "life", "cmd"}
_ONLY_NEWERA = {"life", "frames", "agility"}
_ONLY_PATHFINDER = {"cmd", "swim_ranks", "base_attack", "armor_penalty", "scores"}
_MOSTLY_NEWERA = {"athletics", "hold_breath"}
_MOSTLY_PATHFINDER = {"str", "con", "str_mod", "con_mod", "size", "feats"}

Columns = dict[str, list[int]]  # for each entry, where its cells are


def recognize(row: list[str]) -> Columns | None:
    """The columns, if this is a header row: a name and at least one figure."""
    # The bracket matters in `Swim (speed)` and `HP (max)`, and not in `Speed (ft)`.
    words = [bare(cell) for cell in row]
    whole = [bare(cell.replace("(", "").replace(")", "")) for cell in row]
    meanings = [
        _MEANING.get(a) or _MEANING.get(b) or _MEANING.get(b.removesuffix("ft"))
        for a, b in zip(whole, words, strict=True)
    ]
    ranked = sorted((meaning[1], index, meaning[0]) for index, meaning in enumerate(meanings) if meaning)
    columns: Columns = {}
    for _, index, entry in ranked:
        columns.setdefault(entry, [index])
    if "name" not in columns or not columns.keys() & _FIGURES:
        return None
    for entry, heading in _GATHERED.items():
        if indexes := [index for index, word in enumerate(words) if heading.fullmatch(word)]:
            columns[entry] = indexes
    if {"fly", "burrow"} <= set(words) and "swim" in columns and words[columns["swim"][0]] == "swim":
        del columns["swim"]  # beside Fly and Burrow it is a yes or no
    return columns


def rules_of(columns: Columns) -> str | None:
    """The game that the columns point to, or None if they fit either."""
    for newera, pathfinder in ((_ONLY_NEWERA, _ONLY_PATHFINDER), (_MOSTLY_NEWERA, _MOSTLY_PATHFINDER)):
        is_newera, is_pathfinder = bool(columns.keys() & newera), bool(columns.keys() & pathfinder)
        if is_newera != is_pathfinder:
            return "newera" if is_newera else "pf1"
    return None


def is_bestiary(header: list[str]) -> bool:
    return any(bare(cell) in ("cr", "challengerating", "monster", "npc") for cell in header)
