"""A creature of Foundry VTT's second edition system, exported or from a pack."""

import html
import re
from collections import defaultdict
from typing import Any

from swimtracker.errors import UserError
from swimtracker.importers.blocks.phrases import SCORES, ordinal
from swimtracker.importers.formats.tidy import joined
from swimtracker.importers.pf2e.block import MARKS, Block, Special, as_text, modifiers_line

Data = dict[str, Any]

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_SAVES = {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}
_GEAR = ("weapon", "armor", "shield", "equipment", "consumable")
_LINK = re.compile(
    r"(?:@(?P<kind>\w+)\[(?P<inside>(?:[^\[\]]|\[[^\[\]]*\]){0,500})\]"
    r"|\[\[/\w+ (?P<roll>(?:[^\[\]]|\[[^\[\]]*\]){0,300})\]\])"
    r"(?:\{(?P<label>[^{}]*)\})?"
)


def is_actor(data: Data) -> bool:
    system = data.get("system")
    if not isinstance(system, dict) or not isinstance(details := system.get("details"), dict):
        return False
    return isinstance(details.get("level"), dict) and ("saves" in system or "keyability" in details)


def block_of(actor: Data, source: str) -> Block:
    if actor.get("type") != "npc":
        raise UserError(
            "This Foundry VTT file isn't a creature's, and holds no totals. "
            "For a player's character, drop its Pathbuilder JSON."
        )
    system, items = actor["system"], defaultdict(list)
    for item in actor.get("items", []):
        items[item["type"]].append(item)
    block = Block(source, actor["name"], "foe", _entries(system, items))
    block["items"] = ", ".join(each["name"] for kind in _GEAR for each in items[kind])
    if adjust := system["attributes"].get("adjustment"):
        block.fields["adjust"] = adjust
    names = {each["system"].get("slug") or _slug(each["name"]): each["name"] for each in items["action"]}
    block.strikes = [_strike(each, names) for each in items["melee"]]
    block.spell_lists = [_spell_list(each, items["spell"]) for each in items["spellcastingEntry"]]
    block.add_specials(_special(each) for each in items["action"] if not re.match(r"[+-]\d", each["name"]))
    block.text = as_text(block)
    return block


def _entries(system: Data, items: dict[str, list[Data]]) -> dict[str, str]:
    own, size = system["attributes"], system["traits"]["size"]["value"]
    saves = ", ".join(f"{label} {system['saves'][key]['value']:+}" for key, label in _SAVES.items())
    armor = f"{own['ac']['value']} {own['ac'].get('details') or ''}".strip()
    lists = [
        f"{key.title()} {_listed(own[key])}"
        for key in ("immunities", "resistances", "weaknesses")
        if own.get(key)
    ]
    speeds = [f"{own['speed']['value']} feet"] if own["speed"].get("value") else []
    speeds += [f"{each['type']} {each['value']} feet" for each in own["speed"].get("otherSpeeds", [])]
    # Older files keep skills among the items, and Perception among the attributes.
    skills = [f"{each['name']} {each['system']['mod']['value']:+}" for each in items["lore"]]
    for name, skill in system.get("skills", {}).items():
        special = "".join(f" ({each['base']:+} {each['label']})" for each in skill.get("special", []))
        skills.append(f"{name.title()} {skill['base']:+}{special}")
    perception = system["perception"]["mod"] if "perception" in system else own["perception"]["value"]
    return {
        "level": str(system["details"]["level"]["value"]),
        "traits": " ".join([_SIZES.get(size, size), *system["traits"]["value"]]).title(),
        "init": f"{perception:+}",
        "skills": ", ".join(skills),
        "modifiers": modifiers_line([system["abilities"][key]["mod"] for key in SCORES]),
        "ac": joined(armor, saves, own.get("allSaves", {}).get("value"), by="; "),
        "hp": joined(str(own["hp"]["max"]), own["hp"].get("details"), *lists, by="; "),
        "speed": ", ".join(speeds) or "none",
    }


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))


def _words(slug: str | Data) -> str:
    if isinstance(slug, dict):  # a word of the author's own
        return str(slug["label"])
    return slug if slug == "off-guard" else slug.replace("-", " ")


def _listed(defences: list[Data]) -> str:
    def printed(each: Data) -> str:
        remarks = [
            f"{label} {' or '.join(map(_words, each[key]))}"
            for key, label in (("exceptions", "except"), ("doubleVs", "double against"))
            if each.get(key)
        ]
        bracket = f"({'; '.join(remarks)})" if remarks else ""
        return joined(_words(each["type"]), str(each.get("value", "")), bracket)

    return ", ".join(map(printed, defences))


def _strike(item: Data, names: dict[str, str]) -> str:
    system = item["system"]
    traits = [_words(each) for each in system["traits"]["value"]]
    if feet := system.get("range"):
        traits.append(
            f"range increment {feet['increment']}" if feet.get("increment") else f"range {feet['max']}"
        )
    kind = "Ranged" if any(re.match(r"range|thrown", each) for each in traits) else "Melee"
    deals = [
        f"{each['damage']} {'persistent ' * (each.get('category') == 'persistent')}{each['damageType']}"
        + " splash" * (each.get("category") == "splash")
        for each in system["damageRolls"].values()
    ]
    effects = [
        _words(slug).title()
        if re.search("^(improved-)?(grab|knockdown)$", slug)
        else names.get(slug, _words(slug))
        for slug in system.get("attackEffects", {}).get("value", [])
    ]
    bracket = f" ({', '.join(traits)})" if traits else ""
    bonus, damage = system["bonus"]["value"], " plus ".join(deals + effects)
    return f"{kind} {MARKS[1]} {item['name'].lower()} {bonus:+}{bracket}, Damage {damage}"


def _special(item: Data) -> Special:
    system = item["system"]
    kind, traits = system["actionType"]["value"], system["traits"]["value"]
    cost = {"passive": None, "action": int(system["actions"]["value"] or 1)}.get(kind, kind)
    text = re.sub(r"</p>|</li>|<br ?/?>", "\n", _LINK.sub(_link_as_words, system["description"]["value"]))
    text = re.sub(r"\s*\n\s*", "\n", html.unescape(re.sub(r"<[^<>]*>", "", text))).strip()
    return Special(item["name"], cost, f"({', '.join(traits)}) " * bool(traits) + text)


def _link_as_words(link: re.Match[str]) -> str:
    kind, (first, *others) = link["kind"], str(link["inside"] or link["roll"] or "").split("|")
    options = dict(each.partition(":")[::2] for each in [first, *others])
    subject, label = options.get("type") or first, str(link["label"] or "")
    if kind == "Check":
        basic = "basic " * (options.get("basic", "false") != "false")
        return f"DC {options['dc']} " * options.get("dc", "").isdigit() + basic + subject.title()
    if kind == "Damage" or (link["roll"] and not label):
        rolls = re.findall(r"\(?([^\[\](),]+)\)?\[([^\[\]]*)\]", first)
        return (
            " plus ".join(f"{dice} {types.replace(',', ' ')}" for dice, types in rolls)
            or first.partition(" #")[0]
        )
    if kind == "Template":
        return label or f"{options.get('distance')}-foot {subject}"
    name = label or first.rpartition(".")[2]
    return "" if kind == "Localize" or name.startswith("Effect: ") else name


def _spell_list(entry: Data, spells: list[Data]) -> str:
    system, ranks = entry["system"], defaultdict(list)
    kind, slots = system["prepared"]["value"], system.get("slots", {})
    for spell in (each for each in spells if each["system"]["location"]["value"] == entry["_id"]):
        own, name = spell["system"], spell["name"].replace("(Constant)", "").strip()
        rank = own["location"].get("heightenedLevel") or own["level"]["value"]
        prepared = [
            int(key[4:])
            for key, slot in slots.items()
            for each in _values(slot.get("prepared", []))
            if each.get("id") == spell["_id"]
        ]
        if "cantrip" in own["traits"]["value"]:
            ranks["Cantrips"].append(name)
        elif "(Constant)" in spell["name"]:
            ranks[f"Constant ({ordinal(rank)})"].append(name)
        else:
            for each in sorted(set(prepared or [rank])):
                times = prepared.count(each) or own["location"].get("uses", {}).get("max", 1)
                count = slots.get(f"slot{each}", {}).get("max") if kind == "spontaneous" else None
                ranks[ordinal(each) + f" ({count} slots)" * bool(count)].append(
                    name + f" (x{times})" * (times > 1)
                )
    title = f"{system['tradition']['value']} {kind} Spells".title()
    attack = system["spelldc"]["value"]
    figures = f"DC {system['spelldc']['dc']}" + (f", attack {attack:+}" if attack else "")
    return "; ".join([f"{title} {figures}", *(f"{rank} {', '.join(names)}" for rank, names in ranks.items())])


def _values(listed: list[Data] | Data) -> list[Data]:
    """Older files number the items of a list."""
    return list(listed.values()) if isinstance(listed, dict) else listed
