"""The powers that a creature gains if it was stored before they were read."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from swimtracker.core.fields import fields_of, normalize
from swimtracker.errors import UserError
from swimtracker.importers.blocks.phrases import ENERGY
from swimtracker.importers.entries import Keys
from swimtracker.importers.pf1 import riders, text_reader
from swimtracker.importers.pf1.creature import FIGHTING_FEATS
from swimtracker.rules.pf1.model import Pf1Attack, Pf1Creature

# Version 2.0 had none of these, so nobody has edited them there.
_NEW_KEYS = (
    "immune", "resist", "weak", "sr", "stops_regeneration", "swarm", "incorporeal", "undead", "ready",
    "fly_speed", "dex", "hit_dice", "rating", "base_attack", "sneak_attack", "spell_dc", "constrict_extra",
    "constrict_extra_type", "tenacious", "grips", "abilities",
)  # fmt: skip
_NEW_ATTACK_KEYS = ("damage_type", "extra_type", "counts_as", "hands")
_ONLY_A_TYPE = re.compile(rf"(?:{ENERGY})(?: damage)?", re.I)
_AFFLICTIONS = ("poison", "disease", "curse")


def gains(fields: Mapping[str, Any], kind: Mapping[str, Any] | None = None) -> Keys:
    """From its text. With none, from the fields of its `kind`, if their attacks have the same names."""
    text = fields.get("text", "")
    if text:
        model = _read_again(text, fields.get("side", "party"))
    else:
        model = kind if kind and _attack_names(kind) == _attack_names(fields) else None
    if not model:
        return {}
    gained = {key: model[key] for key in _NEW_KEYS if key in model and _lacks(Pf1Creature, fields, key)}
    own = list(fields.get("feats", ()))
    fighting = (each for each in model.get("feats", ()) if each in FIGHTING_FEATS)
    if feats := [each for each in fighting if normalize(each) not in map(normalize, own)]:
        gained["feats"] = [*own, *feats]
    attacks, models = [], list(model.get("attacks", ()))
    for attack in fields.get("attacks", ()):
        # Each stands for one attack, since a thrown spear and a held one have the same name.
        same = [each for each in models if normalize(each["name"]) == normalize(attack["name"])]
        match = min(same, key=lambda each: _is_ranged(each) != _is_ranged(attack), default=None)
        attacks.append(
            _attack_with_gains(attack, match, gained.get("abilities", []), text) if match else attack
        )
        models = [each for each in models if each is not match]
    if attacks != list(fields.get("attacks", ())):
        gained["attacks"] = attacks
    return deepcopy(gained)


def _read_again(text: str, side: str) -> Mapping[str, Any] | None:
    # Version 2.0 laid out the spell-like abilities of a Fantasy Statblock as a part of its last paragraph.
    text, has_list, spells = text.partition("spell-like_abilities:")
    if has_list:
        text = text.replace("\nStatistics\n", f"\nSpell-Like Abilities{spells}\nStatistics\n", 1)
    try:
        found = text_reader.read_kept(text, side)
        return found().fields if found else None
    except UserError:
        return None


def _attack_names(fields: Mapping[str, Any]) -> set[str]:
    return {normalize(each["name"]) for each in fields.get("attacks", ())}


def _is_ranged(attack: Keys) -> bool:
    return bool(attack.get("ranged") or attack.get("thrown"))


def _lacks(struct: type[Pf1Creature | Pf1Attack], fields: Mapping[str, Any], key: str) -> bool:
    value = fields.get(key)
    return value in (None, [], fields_of(struct)[key].default)


def _attack_with_gains(attack: Keys, model: Keys, abilities: list[Keys], text: str) -> Keys:
    """`abilities` are those that the creature gains."""
    gained = {key: model[key] for key in _NEW_ATTACK_KEYS if key in model and _lacks(Pf1Attack, attack, key)}
    new, rider = attack | gained, riders.parts_of(attack)
    if (drains := model.get("drains")) and not attack.get("drains") and rider and rider[0].startswith(drains):
        new["drains"] = drains
        rider[0] = rider[0].removeprefix(drains).removeprefix(" and").strip()
    if "damage_type" in gained:
        rider = [part for part in rider if not _ONLY_A_TYPE.fullmatch(part)]
    by_name = {} if attack.get("on_hit") else {each["name"]: each for each in abilities}
    for name in (each for each in model.get("on_hit", ()) if each in by_name):
        words = [name, *(tag for tag in by_name[name].get("tags", ()) if tag in _AFFLICTIONS)]
        left = [part for part in rider if not riders.is_named(part, words)]
        # If its word stood in the rider and is gone, the user took it out.
        if left != rider or (text and not _follows_plus(words, text)):
            new["on_hit"], rider = [*new.get("on_hit", ()), name], left
    if rider != riders.parts_of(attack):
        riders.set_rider(new, [part for part in rider if part])
    return new


def _follows_plus(words: list[str], text: str) -> bool:
    pattern = rf"\bplus\s[^()]{{0,100}}(?:{'|'.join(map(re.escape, words))})[^().]{{0,60}}\)"
    return bool(re.search(pattern, text, re.I))
