"""A character of Pathbuilder 2e, as its JSON export gives it."""

import re
from typing import Any

from swimtracker.d20.model import ability_modifier
from swimtracker.importers.blocks.phrases import SCORES, SIZES, ordinal
from swimtracker.importers.formats.tidy import joined
from swimtracker.importers.pf2e.block import MARKS, Block, Special, as_text, modifiers_line

Data = dict[str, Any]

_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_STRIKING_DICE = {"": 1, "striking": 2, "greaterstriking": 3, "majorstriking": 4}
_SAVES = {"Fort": ("fortitude", "con"), "Ref": ("reflex", "dex"), "Will": ("will", "wis")}
# The file gives no weapon's traits. These are of the usual ones, by a word of the name.
_TRAITS = {
    "hand crossbow": "range 60", "crossbow": "range 120", "longbow": "range 100, deadly d10",
    "shortbow": "range 60, deadly d10", "sling": "range 50", "javelin": "thrown 30",
    "dart|shuriken": "agile, thrown 20", "blowgun": "agile, range 20", "rapier": "finesse, deadly d8",
    "dagger|shortsword|fist|kukri|sickle|main-gauche|light mace|claws?": "agile, finesse",
    "hatchet|light hammer|gauntlet": "agile", "light pick": "agile, fatal d8", "greatpick": "fatal d12",
    "pick": "fatal d10", "whip|flickmace": "reach 10", "glaive|naginata": "reach 10, deadly d8",
    "longspear|halberd|guisarme|ranseur|lance|bo staff": "reach 10", "scythe": "deadly d10",
    "katana": "deadly d8",
    "sword|longsword|greatsword|scimitar|falchion|axe|greataxe|mace|morningstar|warhammer|maul|club|greatclub"
    "|staff|spear|trident|flail": "",
}  # fmt: skip


def is_character(data: Data) -> bool:
    build = data.get("build", data)
    return isinstance(build, dict) and {"proficiencies", "abilities", "ancestry"} <= build.keys()


def block_of(data: Data, source: str) -> Block:
    build = data.get("build", data)
    level, own = build["level"], build["attributes"]
    modifiers = {key: ability_modifier(build["abilities"][key]) for key in SCORES}

    def total(key: str, attribute: str, proficiency: int | None = None) -> int:
        rank = build["proficiencies"].get(key, 0) if proficiency is None else proficiency
        bonuses = (build.get("mods") or {}).get(key.title(), {})
        return int(modifiers[attribute] + (rank and level + rank) + sum(bonuses.values()))

    saves = ", ".join(f"{label} {total(*parts):+}" for label, parts in _SAVES.items())
    hp = own["ancestryhp"] + own["bonushp"]
    hp += level * (own["classhp"] + modifiers["con"] + own["bonushpPerLevel"])
    resists = ", ".join(build.get("resistances") or [])
    entries = {
        "level": str(level),
        "traits": SIZES[build["size"]].title(),
        "init": f"{total('perception', 'wis'):+}",
        "skills": f"Acrobatics {total('acrobatics', 'dex'):+}, Athletics {total('athletics', 'str'):+}",
        "modifiers": modifiers_line(list(modifiers.values())),
        "feats": ", ".join(each[0] for each in build.get("feats", [])),
        "items": ", ".join(
            each["name"] for each in build.get("weapons", []) if each.get("prof") != "unarmed"
        ),
        "ac": f"{build['acTotal']['acTotal']}; {saves}" if "acTotal" in build else saves,
        "hp": f"{hp}" + f"; Resistances {resists}" * bool(resists),
        "speed": f"{own['speed'] + own['speedBonus']} feet",
    }
    block = Block(source, build["name"], "party", entries)
    _add_weapons(block, build.get("weapons", []))
    for caster in build.get("spellCasters", []):
        block.spell_lists.append(
            _spell_list(caster, total("", caster["ability"], caster["proficiency"]), level)
        )
    _add_doubts(block, build)
    block.text = as_text(block)
    return block


def _add_weapons(block: Block, weapons: list[Data]) -> None:
    for weapon in weapons:
        name = weapon["name"]
        if "attack" not in weapon:
            block.specials.append(Special(name, None, "The file gives no attack bonus for this weapon."))
            block.assumed["attacks"] = (
                "This older file gives no attack bonuses, so its weapons are only listed."
            )
            continue
        traits = next(
            (each for words, each in _TRAITS.items() if re.search(rf"(?i)\b(?:{words})\b", name)), None
        )
        if traits is None:
            block.assumed["attacks"] = (
                f"The file gives no traits, so {name} is taken as a plain melee weapon."
            )
        kind = "Ranged" if re.search("range|thrown", traits or "") else "Melee"
        traits = joined(traits, weapon.get("pot") and "magical", weapon.get("mat"), by=", ")
        count = _STRIKING_DICE[(weapon.get("str") or "").lower().replace(" ", "")]
        dice = f"{count}{weapon['die']}" + f"{weapon.get('damageBonus', 0):+}".removeprefix("+0")
        deals = [
            f"{dice} {_TYPES.get(weapon.get('damageType', ''), '')}".strip(),
            *weapon.get("extraDamage", []),
        ]
        bracket = f" ({traits})" if traits else ""
        block.strikes.append(
            f"{kind} {MARKS[1]} {name} {weapon['attack']:+}{bracket}, Damage {' plus '.join(deals)}"
        )


def _spell_list(caster: Data, bonus: int, level: int) -> str:
    """The spells of a rank share its slots, since what is prepared changes from day to day."""
    ranks = []
    for each in (each for each in caster["spells"] if each["list"]):
        rank, slots = each["spellLevel"], caster["perDay"][each["spellLevel"]]
        count = f" ({slots} slots)" if slots else ""
        label = ordinal(rank) + count if rank else f"Cantrips ({ordinal((level + 1) // 2)})"
        ranks.append(f"{label} {', '.join(dict.fromkeys(each['list']))}")
    return "; ".join([f"{caster['name']} Spells DC {10 + bonus}, attack {bonus:+}", *ranks])


def _add_doubts(block: Block, build: Data) -> None:
    """What the file leaves to Pathbuilder's own tables."""
    level, specials = build["level"], build.get("specials", [])
    if "Sneak Attack" in specials and build.get("class") == "Rogue":
        block.specials.append(Special("Sneak Attack", None, f"{1 + (level + 1) // 6}d6 precision damage."))
    if {"Attack of Opportunity", "Reactive Strike"}.intersection([*specials, *block["feats"].split(", ")]):
        block.specials.append(Special("Reactive Strike", "reaction", ""))
    if any(each.get("worn") and each.get("prof") != "unarmored" for each in build.get("armor", [])):
        block.assumed["athletics"] = (
            "The file gives no check penalty. If it is too weak for its armor, take that off."
        )
    kin = " ".join([build["ancestry"], build.get("heritage") or "", block["feats"], *specials])
    if found := re.search(r"(?i)\b(?:azarketi|merfolk|athamaru|undine|amphibious|aquatic|swim\w*)\b", kin):
        why = f"The file gives no swim speed or breathing, which “{found[0]}” may change."
        block.assumed |= {"swim_speed": why, "breathes": why}
