"""PCGen's XML export of a character, in which every figure is already worked out."""

import re
from collections.abc import Iterator
from functools import partial

from swimtracker.errors import UserError
from swimtracker.importers.blocks.attack_lines import Weapon, attack_lines, one_routine
from swimtracker.importers.entries import Entries, PendingCreature
from swimtracker.importers.formats.containers import Element
from swimtracker.importers.formats.tidy import joined
from swimtracker.importers.pf1.creature import pending_creature
from swimtracker.importers.pf1.layout import join_abilities, spell_level, spell_list, spell_words

# Paths start at <character>, so that nothing is taken from its <companions>.
_PATHS = {
    "cr": "basics/cr",
    "alignment": "basics/alignment/short",
    "size": "basics/size/long",
    "subtypes": "basics/race/racesubtype",
    "senses": "basics/vision/all",
    "reach": "basics/reach/reach",
    "base_attack": "basics/bab",
    "languages": "basics/languages/all",
    "level": "basics/classes/levels_total",
    "sr": "armor_class/spell_resistance",
    "hp": "hit_points/points",
    "dr": "hit_points/damage_reduction",
    "ac": "armor_class/total",
    "touch_ac": "armor_class/touch",
    "flat_ac": "armor_class/flat",
    "armor_penalty": "armor_class/check_penalty",
    "init": "initiative/total",
    "cmb": "attack/cmb/total",
    "grapple": "attack/cmb/grapple_attack",
    "cmd": "attack/cmb/defense",
    "swim": "skills/skill[name='Swim']/skill_mod",
    "feats": "feats/feat/name",
    "special_attacks": "special_attacks/special_attack/name",
    "qualities": "special_qualities/special_quality/name",
}
_CASTER_TAGS = ("casterlevel", "concentration")
_SPONTANEOUS = ("Bard", "Bloodrager", "Hunter", "Inquisitor", "Oracle", "Skald", "Sorcerer", "Summoner")


def read(document: Element, source: str) -> list[PendingCreature]:
    characters = [each for each in document.iter("character") if each.find("basics") is not None]
    return [pending_creature(partial(_entries, each, source), _weapons(each)) for each in characters]


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def _listed(element: Element, path: str) -> str:
    return ", ".join(filter(None, ((each.text or "").strip() for each in element.findall(path))))


def _entries(character: Element, source: str) -> Entries:
    name = _text(character, "basics/name")
    skills = {_text(each, "name"): _text(each, "skill_mod") for each in character.findall("skills/skill")}
    if (skills.keys() & {"Spot", "Move Silently", "Piloting", "Athletics"} and "Swim" not in skills) or (
        "Spot" in skills and "Perception" not in skills
    ):
        raise UserError(f"{name[:60]}: this PCGen character has another game's skills, not Pathfinder 1e's.")
    entries = {key: _listed(character, path) for key, path in _PATHS.items()}
    entries["qualities"] = joined(
        entries["qualities"], _listed(character, "racial_traits/racial_trait/header"), by=", "
    )
    entries["type"] = _text(character, "basics/race/racetype") or _text(character, "basics/type")
    entries["skills"] = ", ".join(
        f"{skill} {'+' * total[:1].isdigit()}{total}" for skill, total in skills.items()
    )
    for ability in character.findall("abilities/ability"):
        score = _text(ability, "score")
        entries[_text(ability, "name/short").lower()] = score if score.isdigit() else "-"
    for save in character.findall("saving_throws/saving_throw"):
        entries[_text(save, "name/short").lower()] = _text(save, "total")
    moves = character.findall("basics/move/move")
    entries["speed"] = ", ".join(f"{_text(move, 'name')} {_text(move, 'rate')}" for move in moves)
    suits = character.findall("protection/armor")
    entries["armor"] = ", ".join(
        _text(suit, "name") for suit in suits if _text(suit, "location") in ("", "Equipped")
    )
    described = [*character.findall("special_qualities/*"), *character.findall("special_attacks/*")]
    entries["abilities"] = join_abilities(
        [f"{_text(each, 'name')}: {_text(each, 'description')}" for each in described]
    )
    for spell in character.findall("spells/*/class/level/spell")[:1]:
        entries["caster_level"], entries["concentration"] = (_text(spell, tag) for tag in _CASTER_TAGS)
    entries["sr"] = entries["sr"].lstrip("0")
    entries["casting"] = join_abilities(list(_spell_lists(character)))
    potions = (
        each for each in character.findall("equipment/item") if _text(each, "name").startswith("Potion of")
    )
    entries["gear"] = ", ".join(f"{_text(each, 'name')} ({_text(each, 'quantity') or 1})" for each in potions)
    entries |= attack_lines(_weapons(character))
    side = "foe" if _text(character, "basics/charactertype") == "NPC" else "party"
    return Entries(source, name, side, entries)


def _spell_lists(character: Element) -> Iterator[str]:
    """The known spells of a class that prepares them are all that it could prepare, and are left out."""

    def as_list(title: str, spells: list[tuple[str, Element]], *, counted: bool = False) -> str:
        def in_words(spell: Element) -> str:
            count = _text(spell, "times_memorized") if counted else ""
            return spell_words(_text(spell, "name"), count, _text(spell, "dc"))

        level, concentration = (_text(spells[0][1], tag) if spells else "" for tag in _CASTER_TAGS)
        return spell_list(title, level, concentration, ((group, in_words(each)) for group, each in spells))

    def by_level(caster: Element, *, has_slots: bool) -> list[tuple[str, Element]]:
        return [
            (spell_level(level.get("number", ""), level.get("cast", "").partition("+")[0] * has_slots), each)
            for level in caster.findall("level")
            for each in level.findall("spell")
        ]

    innate = character.findall("spells/spells_innate//spell")
    yield as_list("Spell-Like Abilities", [(_how_often(each), each) for each in innate])
    for caster in character.findall("spells/known_spells/class"):
        name = caster.get("spelllistclass", "")
        if caster.get("memorize") == "false" or ("memorize" not in caster.attrib and name in _SPONTANEOUS):
            yield as_list(f"{name} Spells Known", by_level(caster, has_slots=True))
    # Each further book is another day's choice of spells.
    books = character.findall("spells/memorized_spells/spellbook")
    books = [each for each in books if each.find("class/level/spell") is not None]
    for book in sorted(books, key=lambda each: "prepared" not in each.get("name", "").lower())[:1]:
        for caster in book.findall("class"):
            title = f"{caster.get('spelllistclass', '')} Spells Prepared"
            yield as_list(title, by_level(caster, has_slots=False), counted=True)


def _how_often(spell: Element) -> str:
    times, unit = _text(spell, "times_memorized"), _text(spell, "times_unit").lower()
    if unit == "constant":
        return "Constant"
    return f"{times}/{unit or 'day'}" if times.isdigit() else "At will"


def _weapons(character: Element) -> list[Weapon]:
    """Natural attacks make one routine, and each weapon is an alternative."""
    usual_reach = _feet(_text(character, _PATHS["reach"]))
    listed = [
        _weapon(each)
        for each in character.findall("weapons/weapon")
        if _text(each, "common/hand") != "Not Carried"
    ]
    if "Unarmed Strike" in _listed(character, _PATHS["feats"]) and _text(character, "weapons/unarmed/total"):
        bonuses, damage = (_text(character, f"weapons/unarmed/{part}") for part in ("total", "damage"))
        listed.append(Weapon("unarmed strike", bonuses, damage))
    listed += [
        Weapon(
            _text(each, "name"),
            _text(each, "tohit"),
            _text(each, "damage"),
            damage_types=_text(each, "type"),
            natural=True,
            reach=_feet(_text(each, "reach")),
        )
        for each in character.findall("weapons/naturalattack")
        if _text(each, "tohit")  # the export may add a blank one, to be filled in on paper
    ]
    listed = [each._replace(reach=0) if each.reach == usual_reach else each for each in listed]
    melee = [each for each in listed if not each.ranged]
    return [
        *dict.fromkeys(each for each in melee if not each.natural),
        *one_routine([each for each in melee if each.natural]),
        *dict.fromkeys(each for each in listed if each.ranged),
    ]


def _weapon(weapon: Element) -> Weapon:
    """Of the ways to wield it, the one in use is taken, or else the first that it allows."""
    is_ranged = weapon.find("melee") is None and weapon.find("ranges/range") is not None
    in_both_hands = ["melee/w1_h2"] * (_text(weapon, "common/hand") == "Both")
    paths = ["ranges/range"] if is_ranged else [*in_both_hands, "simple", "melee/*"]
    figures = [(_text(weapon, "common/to_hit/total_hit"), _text(weapon, "common/damage"))]
    figures += [
        (_text(way, "to_hit"), _text(way, "damage")) for path in paths for way in weapon.findall(path)
    ]
    bonuses, damage = next(
        (each for each in figures if all(re.search(r"\d", part) for part in each)), figures[0]
    )
    threat, multiplier = _text(weapon, "common/critical/range"), _text(weapon, "common/critical/multiplier")
    critical = f"/{threat}" * ("-" in threat) + f"/x{multiplier}" * (multiplier in ("3", "4", "5"))
    return Weapon(
        _text(weapon, "common/name/short").lstrip("*"),
        bonuses,
        damage + critical,
        is_ranged,
        damage_types=_text(weapon, "common/type"),
        natural="natural" in _text(weapon, "common/category").lower(),
        reach=_feet(_text(weapon, "common/reach")),
    )


def _feet(text: str) -> int:
    return int(feet[0]) if (feet := re.match(r"\d{1,3}", text)) else 0
