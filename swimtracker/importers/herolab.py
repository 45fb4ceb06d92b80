"""Hero Lab: XML exports, zipped portfolios, and the older portfolios that are one XML file."""

from functools import partial
from zipfile import ZipFile

from swimtracker.errors import UserError
from swimtracker.importers import pathfinder, statblock
from swimtracker.importers.checking import part
from swimtracker.importers.containers import Element, parse_xml, unpack
from swimtracker.importers.entries import Entries, Part, refusal
from swimtracker.text import decode

# Paths go through direct children only, or a familiar's numbers would become its owner's.
_PATHS = {
    "hp": ("health", "hitpoints"),
    "init": ("initiative", "total"),
    "ac": ("armorclass", "ac"),
    "cmd": ("maneuvers", "cmd"),
    "size": ("size", "name"),
    "type": ("types/type", "name"),
    "subtypes": ("subtypes/subtype", "name"),
    "swim": ("skills/skill[@name='Swim']", "value"),
    "armor_penalty": ("penalties/penalty[@name='Armor Check Penalty']", "value"),
    "armor": ("defenses/armor[@equipped='yes']", "name"),
    "feats": ("feats/feat", "name"),
    "qualities": ("*/special", "name"),
}
_ABILITIES = {"str": "Strength", "dex": "Dexterity", "con": "Constitution"}


def read_xml(document: Element, source: str) -> list[Part]:
    _check_game(document)
    if document.find("portfolio") is not None:
        return [each for hero in document.iter("hero", "minion") for each in _old_hero(hero, source)]
    return _characters(document, source, {})


def read_portfolio(archive: ZipFile, source: str) -> list[Part]:
    index = parse_xml(decode(unpack(archive, "index.xml")))
    _check_game(index)
    parts: list[Part] = []
    seen: set[str] = set()  # so that no member is unpacked again and again
    for character in index.findall("characters/character"):
        # A character's XML holds its minions too, but each has a text block of its own.
        texts = {each.get("name", ""): _member(each, "text") for each in character.iter("character")}
        xml = _member(character, "xml")
        members = {xml, *texts.values()} - {""}
        if not members or members & seen:
            parts.append(_no_figures(character.get("name", "")))
            continue
        seen |= members
        read = {member: decode(unpack(archive, member)) for member in members}
        blocks = {name: read[member] for name, member in texts.items() if member}
        if xml:
            parts += _characters(parse_xml(read[xml]), source, blocks)
        else:
            parts += [each for name, text in blocks.items() for each in statblock.read(text, source, name)]
    return parts


def _check_game(document: Element) -> None:
    game = document.find("game")
    if game is not None and game.get("folder", "pathfinder") != "pathfinder":
        title = game.get("name") or game.get("game") or "another game"
        raise UserError(f"This Hero Lab portfolio is for {title[:60]}, not Pathfinder 1e.")


def _member(character: Element, kind: str) -> str:
    listed = character.find(f"statblocks/statblock[@format='{kind}']")
    return "" if listed is None else f"{listed.get('folder')}/{listed.get('filename')}"


def _no_figures(name: str) -> Part:
    return refusal(f"{name[:60]}: the portfolio holds no stat block for it. Save it again in Hero Lab.")


def _old_hero(hero: Element, source: str) -> list[Part]:
    name = hero.get("heroname", "")
    owner = next(hero.iterancestors("hero"), hero)
    is_npc = (
        owner.get("isally") == "no" or owner.find("container/pick/field[@menuthing='typNPC']") is not None
    )
    text = hero.findtext("statblock") or ""
    return statblock.read(text, source, name, "foe" if is_npc else "party") or [_no_figures(name)]


def _characters(document: Element, source: str, blocks: dict[str, str]) -> list[Part]:
    return [
        part("pf1", partial(_entries, character, source, blocks), pathfinder.work_out)
        for character in document.iter("character")
    ]


def _entries(character: Element, source: str, blocks: dict[str, str]) -> Entries:
    def listed(path: str, attribute: str) -> str:
        return ", ".join(element.get(attribute, "") for element in character.findall(path))

    name = character.get("name", "")
    if character.find("maneuvers") is None:
        raise UserError(f"{name[:60]}: this Hero Lab character has no CMD, so it isn't for Pathfinder 1e.")
    entries = {key: listed(*path) for key, path in _PATHS.items()}
    for key, ability in _ABILITIES.items():
        path = f"attributes/attribute[@name='{ability}']/attrvalue"
        shown = listed(path, "text")
        entries[key] = listed(path, "modified") if not shown or shown[0].isdigit() else "-"
    if not entries["cmd"].lstrip("+").isdigit():  # a swarm's is a word
        entries["cmd"] = ""
    entries["skills"] = ""
    entries["text"] = ". ".join(each.text or "" for each in character.findall("*/special/description"))
    entries["speed"] = f"{listed('movement/speed', 'value')}, {listed('movement/special', 'name')}"
    # A swim speed from a class or a trait shows only in the text.
    entries["speed"] += ", " + statblock.speed_line(blocks.get(name, ""))
    return Entries(source, name, "party" if character.get("role") == "pc" else "foe", entries)
