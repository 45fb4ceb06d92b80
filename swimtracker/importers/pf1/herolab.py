"""Hero Lab: XML exports, zipped portfolios, and the older portfolios that are one XML file."""

import html
import re
from functools import partial
from zipfile import ZipFile

from swimtracker.errors import UserError
from swimtracker.importers.blocks.attack_lines import Weapon, attack_lines, one_routine
from swimtracker.importers.entries import Entries, PendingCreature, refusal
from swimtracker.importers.formats.containers import Element, parse_xml, unpack
from swimtracker.importers.formats.tidy import hyphens, joined, tidy
from swimtracker.importers.limits import CREATURE_CHARS
from swimtracker.importers.pf1 import power_lines, statblock, text_reader
from swimtracker.importers.pf1.attacks import look_up
from swimtracker.importers.pf1.creature import pending_creature
from swimtracker.importers.pf1.layout import join_abilities, spell_level, spell_list, spell_words
from swimtracker.text import decode

# Paths go through direct children only, or a familiar's numbers would become its owner's.
_PATHS = {
    "hp": ("health", "hitpoints"),
    "init": ("initiative", "total"),
    "ac": ("armorclass", "ac"),
    "touch_ac": ("armorclass", "touch"),
    "flat_ac": ("armorclass", "flatfooted"),
    "hit_dice": ("health", "hitdice"),
    "hp_notes": ("health/special", "shortname"),
    **{save.lower(): (f"saves/save[@abbr='{save}']", "save") for save in ("Fort", "Ref", "Will")},
    "dr": ("damagereduction/special", "shortname"),
    "immune": ("immunities/special", "shortname"),
    "defensive_abilities": ("defensive/special", "name"),
    "weaknesses": ("weaknesses/special", "name"),
    "aura": ("auras/special", "name"),
    "senses": ("senses/special", "shortname"),
    "reach": ("size/reach", "value"),
    "special_attacks": ("attack/special", "name"),
    "base_attack": ("attack", "baseattack"),
    "cmb": ("maneuvers", "cmb"),
    "grapple": ("maneuvers/maneuvertype[@name='Grapple']", "cmb"),
    "escape": ("skills/skill[@name='Escape Artist']", "value"),
    "climb": ("skills/skill[@name='Climb']", "value"),
    "cmd": ("maneuvers", "cmd"),
    "xp": ("xpaward", "value"),
    "size": ("size", "name"),
    "type": ("types/type", "name"),
    "subtypes": ("subtypes/subtype", "name"),
    "swim": ("skills/skill[@name='Swim']", "value"),
    "armor_penalty": ("penalties/penalty[@name='Armor Check Penalty']", "value"),
    "armor": ("defenses/armor[@equipped='yes']", "name"),
    "feats": ("feats/feat", "name"),
}
# Any other group's specials are among its qualities.
_SHOWN_ELSEWHERE = (
    "attack", "health", "damagereduction", "immunities", "senses", "movement", "defensive", "weaknesses",
    "auras", "resistances", "spelllike",
)  # fmt: skip
_RESISTANCE = re.compile(r"Energy Resistance, (\w{1,20}) \((\d{1,3})\)")
_HOW_OFTEN = re.compile(r"(?i)\b(?:constant|at will|\d\d?/[a-z]{3,5})\b")
_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")


def read_xml(document: Element, source: str) -> list[PendingCreature]:
    if document.tag != "document":
        return []
    _check_game(document)
    if document.find("portfolio") is not None:
        return [each for hero in document.iter("hero", "minion") for each in _old_hero(hero, source)]
    return _characters(document, source, {})


def read_portfolio(archive: ZipFile, source: str) -> list[PendingCreature]:
    index = parse_xml(decode(unpack(archive, "index.xml")))
    _check_game(index)
    creatures: list[PendingCreature] = []
    seen: set[str] = set()  # so that no member is unpacked again and again
    for character in index.findall("characters/character"):
        # A character's XML holds its minions too, but each has a text block of its own.
        texts = {each.get("name", ""): _member(each, "text") for each in character.iter("character")}
        xml = _member(character, "xml")
        members = {xml, *texts.values()} - {""}
        if not members or members & seen:
            creatures.append(_no_figures(character.get("name", "")))
            continue
        seen |= members
        read = {member: decode(unpack(archive, member)) for member in members}
        blocks = {name: read[member] for name, member in texts.items() if member}
        if xml:
            creatures += _characters(parse_xml(read[xml]), source, blocks)
        else:
            creatures += [
                each for name, text in blocks.items() for each in text_reader.read(text, source, name=name)
            ]
    if not creatures:
        raise UserError("This Hero Lab portfolio has no characters.")
    return creatures


def _check_game(document: Element) -> None:
    game = document.find("game")
    if game is not None and game.get("folder", "pathfinder") != "pathfinder":
        title = game.get("name") or game.get("game") or "another game"
        raise UserError(f"This Hero Lab portfolio is for {title[:60]}, not Pathfinder 1e.")


def _member(character: Element, kind: str) -> str:
    listed = character.find(f"statblocks/statblock[@format='{kind}']")
    return "" if listed is None else f"{listed.get('folder')}/{listed.get('filename')}"


def _no_figures(name: str) -> PendingCreature:
    return refusal(f"{name[:60]}: the portfolio holds no stat block for it. Save it again in Hero Lab.")


def _old_hero(hero: Element, source: str) -> list[PendingCreature]:
    name = hero.get("heroname", "")
    owner = next(hero.iterancestors("hero"), hero)
    is_npc = (
        owner.get("isally") == "no" or owner.find("container/pick/field[@menuthing='typNPC']") is not None
    )
    text = html.unescape(html.unescape(hero.findtext("statblock") or ""))  # it escapes some twice
    return text_reader.read(text, source, name=name, side="foe" if is_npc else "party") or [_no_figures(name)]


def _characters(document: Element, source: str, blocks: dict[str, str]) -> list[PendingCreature]:
    creatures = []
    for character in document.iter("character"):
        # A swim speed from a class or a trait, and what an attack does besides damage, show only in the text.
        block = tidy(blocks.get(character.get("name", ""), ""))
        printed = statblock.offense_lines(block)
        weapons = [] if printed["melee"] or printed["ranged"] else _weapons(character)
        offense = printed | attack_lines(weapons) if weapons else printed
        gather = partial(_entries, character, source, block, offense)
        creatures.append(pending_creature(gather, weapons))
    return creatures


def _entries(character: Element, source: str, block: str, offense: dict[str, str]) -> Entries:
    def listed(path: str, attribute: str) -> str:
        return ", ".join(element.get(attribute, "") for element in character.findall(path))

    name = character.get("name", "")
    if character.find("maneuvers") is None:
        raise UserError(f"{name[:60]}: this Hero Lab character has no CMD, so it isn't for Pathfinder 1e.")
    entries = {key: listed(*path) for key, path in _PATHS.items()}
    qualities = [
        each for group in character if group.tag not in _SHOWN_ELSEWHERE for each in group.findall("special")
    ]
    entries["qualities"] = ", ".join(each.get("name", "") for each in qualities)
    for ability in _ABILITIES:
        key = ability[:3].lower()
        path = f"attributes/attribute[@name='{ability}']/attrvalue"
        shown = listed(path, "text")
        entries[key] = listed(path, "modified") if not shown or shown[0].isdigit() else "-"
    for key in ("cmb", "grapple", "cmd"):
        if not entries[key].lstrip("+-").isdigit():  # a swarm's is a word
            entries[key] = ""
    trained = [skill for skill in character.findall("skills/skill") if skill.get("ranks", "0") != "0"]
    skills = (f"{skill.get('name')} +{skill.get('value')}" for skill in trained)
    entries["skills"] = ", ".join(skills).replace("+-", "-")
    entries["dr"] = html.unescape(entries["dr"])
    entries["cr"] = listed("challengerating", "text").removeprefix("CR ")
    entries["casting"] = _casting(character)
    resisted = listed("resistances/special", "name")
    entries["resist"] = ", ".join(map(" ".join, _RESISTANCE.findall(resisted))).lower()
    entries["sr"] = "".join(
        re.findall(r"Spell Resistance \((\d+)\)", f"{resisted} {entries['qualities']}")[:1]
    )
    entries["level"] = listed("classes", "level").lstrip("0")
    entries["gear"] = ", ".join(
        f"{each.get('name')} ({each.get('quantity', '1')})"
        for each in character.findall("magicitems/item")
        if each.get("name", "").lower().startswith("potion of")
    )
    specials = character.findall("*/special[description]")
    entries["abilities"] = join_abilities(
        [f"{each.get('name')} {each.findtext('description')}" for each in specials]
    )
    # The text has each power as the books print it, where the XML has only a rule's general words.
    entries |= power_lines.of_block(hyphens(block[:CREATURE_CHARS]))
    entries["speed"] = f"{listed('movement/speed', 'value')}, {listed('movement/special', 'name')}"
    entries |= offense | {"speed": f"{entries['speed']}, {offense['speed']}".strip(", ")}
    side = "party" if character.get("role") == "pc" else "foe"
    found = Entries(source, name, side, entries, block)
    if re.search(r"(?i)\bgrab\b", entries["special_attacks"]) and "grab" not in entries["melee"].lower():
        found.assumed["attacks"] = "It has grab, but the file doesn't say with which attack."
    return found


def _casting(character: Element) -> str:
    """Its lists of spells, and the caster level of a class that has listed none."""
    classes = {
        each.get("name", "").partition(" (")[0]: each
        for each in character.findall("classes/class")
        if each.get("casterlevel", "0") != "0" and each.get("spells")
    }
    innate = (
        (often[0], re.sub(r" ?\((?:Sp|[ ,]*)\)|, ?(?=\))|(?<=\(), ?", "", _HOW_OFTEN.sub("", often.string)))
        for each in character.findall("spelllike/special")
        if (often := _HOW_OFTEN.search(each.get("name", "")[:200]))
    )
    lists = [spell_list("Spell-Like Abilities", "", "", innate)]
    for name, caster in classes.items():
        is_spontaneous = caster.get("spells") == "Spontaneous"
        slots = {
            level.get("level"): level.get("maxcasts", "")
            for each in character.findall("spellclasses/spellclass")
            for level in each
            if is_spontaneous and each.get("name", "").startswith(name)
        }
        spells = [
            (spell_level(each.get("level", ""), slots.get(each.get("level"), "")), _spell(each))
            for each in character.findall("spellsknown/spell" if is_spontaneous else "spellsmemorized/spell")
            if len(classes) == 1 or each.get("class", "").startswith(name)
        ]
        level, concentration = caster.get("casterlevel", ""), caster.get("concentrationcheck", "")
        title = f"{name} Spells {'Known' if is_spontaneous else 'Prepared'}"
        bare = f"{name} (CL {level}{f'; concentration {concentration}' * bool(concentration)})"
        lists.append(spell_list(title, level, concentration, spells) or bare)
    return join_abilities(lists)


def _spell(spell: Element) -> str:
    name, _, count = spell.get("name", "").removesuffix(")").rpartition(" (x")
    has_save = spell.get("save", "").lower() not in ("none", "")
    return spell_words(name or spell.get("name", ""), count * bool(name), spell.get("dc", "") * has_save)


def _weapons(character: Element) -> list[Weapon]:
    """Natural attacks make one routine, and each weapon is an alternative."""
    natural: list[Weapon] = []
    armed: list[Weapon] = []
    for weapon in character.findall("melee/weapon"):
        known = look_up(weapon.get("name", ""))
        (natural if known and known.natural else armed).append(_weapon(weapon, weapon))
    if natural:  # Hero Lab gives every creature an unarmed strike
        armed = [each for each in armed if not each.name.startswith("Unarmed Strike")]
    for weapon in character.findall("ranged/weapon"):
        thrown = weapon.find("rangedattack")
        armed.append(_weapon(weapon, weapon if thrown is None else thrown)._replace(ranged=True))
    return [*one_routine(natural), *dict.fromkeys(armed)]


def _weapon(weapon: Element, to_hit: Element) -> Weapon:
    """`to_hit` is the element that holds its bonus."""
    bonuses, _, times = to_hit.get("attack", "").partition(" x")
    critical = re.sub(r"^20/?|/?[x×]2$", "", weapon.get("crit", ""))
    damage = weapon.get("damage", "")
    return Weapon(
        re.sub(r" x\d+\b", "", weapon.get("name", "")),
        bonuses,
        joined(damage, critical, by="/") if damage else "",
        times=int(times) if re.fullmatch("[0-9]{1,2}", times) else 1,
        touch="touch" in bonuses,
        damage_types=weapon.get("typetext", ""),
    )
