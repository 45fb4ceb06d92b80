"""A player's attacks, of which a sheet gives only the name, the bonus and the damage."""

import re
from collections.abc import Iterable

from swimtracker.importers.blocks.attack_lines import Weapon, printed_weapons
from swimtracker.importers.blocks.phrases import DICE, PHYSICAL, rollable
from swimtracker.importers.entries import Entries, Keys
from swimtracker.importers.fifth.outcomes import DAMAGE_TYPES

# The first that fits a name counts.
_TYPES = {
    "piercing": "dagger|javelin|spear|bow|dart|lance|morningstar|pike|rapier|shortsword|trident|pick|blowgun"
    "|harpoon|bite|pistol|musket",
    "slashing": "axe|sword|sickle|glaive|halberd|scimitar|whip|claw",
    "bludgeoning": "club|hammer|mace|staff|sling|flail|maul|unarmed",
}
_SHOT = {
    "hand crossbow|crossbow, hand|sling": (30, 120),
    "heavy crossbow|crossbow, heavy": (100, 400),
    "crossbow|shortbow": (80, 320),
    "longbow": (150, 600),
    "dart": (20, 60),
    "blowgun": (25, 100),
    "pistol": (30, 90),
    "musket": (40, 120),
}
_THROWN = {"dagger|handaxe|light hammer|spear|trident|harpoon": (20, 60), "javelin": (30, 120)}
_LONG = "glaive|halberd|lance|pike|whip"


def told_by_name(name: str) -> Keys:
    name = name.lower()
    keys: Keys = {"reach": 10} if re.search(rf"\b(?:{_LONG})", name) else {}
    if kind := next((kind for kind, names in _TYPES.items() if re.search(names, name)), None):
        keys["damage_type"] = kind
    for names, (near, far) in (_SHOT | _THROWN).items():
        if re.search(names, name):
            return keys | {"range": near, "long_range": far} | ({"ranged": True} if names in _SHOT else {})
    return keys


def work_out_weapons(entries: Entries, given: Iterable[Weapon]) -> None:
    doubts: list[str] = []
    weapons = [*given, *printed_weapons(entries, doubts, told_by_name)]
    attacks = {each["name"].casefold(): each for weapon in weapons if (each := _attack(weapon, doubts))}
    if attacks:
        entries.fields["attacks"] = list(attacks.values())
    if doubts:
        entries.assumed["attacks"] = " ".join(doubts[:6])


def _attack(weapon: Weapon, doubts: list[str]) -> Keys | None:
    name, bonus = weapon.name[:100], re.match(r"[+-]? ?\d\d?(?![\w ])", weapon.bonuses)
    if not bonus:
        doubts.append(f"“{weapon.printed()[:80]}” has no attack bonus, so it is only in its text.")
        return None
    told = told_by_name(name)
    keys: Keys = {"name": name, "bonus": int(bonus[0].replace(" ", ""))} | told
    rolls = re.findall(rf"({DICE}|^\d+)\W{{0,3}}({DAMAGE_TYPES})?", weapon.details.lower())
    for key, (dice, kind) in zip(("damage", "extra"), rolls, strict=False):
        if key == "damage" or kind not in ("", *PHYSICAL):  # other dice are for two hands
            keys |= {each: value for each, value in ((key, rollable(dice)), (f"{key}_type", kind)) if value}
    if not told and keys.get("damage_type", PHYSICAL[0]) not in PHYSICAL:
        keys |= {"spell": True, "ranged": True}
        doubts.append(f"{name} is taken as a ranged spell attack, with no limit to its range.")
    elif weapon.ranged and "range" not in keys:
        keys["ranged"] = True
    if not keys.keys() >= {"damage", "damage_type"}:
        doubts.append(f"The damage of {name}, or its type, isn't given.")
    return keys
