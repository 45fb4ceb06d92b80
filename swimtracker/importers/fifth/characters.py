"""Players' characters: the columns of a party's table, a fillable PDF, and a sheet in any layout."""

import re
from collections.abc import Mapping
from functools import partial

from swimtracker.errors import UserError
from swimtracker.importers.blocks.attack_lines import Weapon
from swimtracker.importers.blocks.phrases import DICE, SIZE
from swimtracker.importers.entries import PendingCreature
from swimtracker.importers.fifth.creature import SCORES, pending_creature
from swimtracker.importers.fifth.paragraphs import TEXT_CHARS, Block, plain
from swimtracker.importers.games import COMMON_HEADINGS
from swimtracker.importers.sheets.characters import Character
from swimtracker.importers.sheets.reader import SheetReader
from swimtracker.importers.sheets.vocabulary import Figure, Kind, Vocabulary
from swimtracker.rules.fifth.model import FifthCreature

_LONG = {score: title.lower() for score, title in SCORES.items()}
# The PDF's fields have these names too.
HEADINGS = COMMON_HEADINGS | {
    "cr": "cr challenge challengerating",
    "level": "level lvl characterlevel classlevel",
    "proficiency": "proficiencybonus profbonus proficiency prof pb",
    "passive": "passiveperception passivewisdom passive",
    "athletics": "athletics athleticsmod athleticsbonus",
    "acrobatics": "acrobatics acrobaticsmod acrobaticsbonus",
    "skills": "skills",
    "saves": "saves savingthrows",
    "size": "size",
    "type": "type creaturetype race species",
    "senses": "senses additionalsenses",
    "immune": "immune immunities damageimmunities",
    "conditions": "conditionimmunities",
    "resist": "resist resistances damageresistances",
    "weak": "vulnerabilities damagevulnerabilities",
    "breath": "breath breathrounds roundsofair air",
    "multiattack": "multiattack attacksperaction numberofattacks",
    "spell_dc": "spellsavedc spelldc spellsavedc2 spellsavedc0",
    "melee": "melee attack attacks weapon weapons",
    "ranged": "ranged",
    **{score: f"{score} {long} {score}score {long}score" for score, long in _LONG.items()},
    **{f"{score}_mod": f"{score}mod {long}mod {long}modifier {score}bonus" for score, long in _LONG.items()},
    **{
        f"{score}_save": f"{score}save {long}save {long}savingthrow st{long}" for score, long in _LONG.items()
    },
}
FEATURES = r"feat(?:ure)?s?(?:and)?(?:traits)?\d?|traits"
SURE_ENTRIES = frozenset({"proficiency", "passive", *(f"{score}_save" for score in SCORES)})

_MAX_WEAPONS = 12
_CLASSES = "artificer|barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|warlock|wizard"
_SPECIES = "human|(?:half-)?(?:elf|orc)|dwarf|halfling|gnome|dragonborn|tiefling|goliath|aasimar|triton"
_HP = "(?:hit points?|hps?)"
_WEAPON = re.compile(
    r"(?m)(?:^|[,;:])\W*([A-Za-z][\w' -]{1,30}?)"
    rf"\W+([+-]\d\d?)(?: to hit)?\W+({DICE}[ a-zA-Z]*)"
)


def read_form(fields: Mapping[str, str], source: str) -> list[PendingCreature]:
    is_ours = "charactername" in fields and fields.keys() & {"profbonus", "ststrength"}
    return [pending_creature(partial(_from_form, fields, source))] if is_ours else []


def _from_form(fields: Mapping[str, str], source: str) -> Block:
    headings = HEADINGS | {"name": "charactername charactername2"}
    filled = {
        key: [fields[each] for each in names.split() if fields.get(each)] for key, names in headings.items()
    }
    entries = {key: values[0] for key, values in filled.items() if values}
    if not entries.keys() & {"name", "hp"}:
        raise UserError("This character sheet is blank. Fill it in, and save it with its form fields.")
    for score in SCORES:
        # Some put the score in the large box and the modifier in the small one, and some the reverse.
        both = [each for key in (score, f"{score}_mod") if (each := entries.pop(key, ""))]
        numbers = [
            int(each) for each in both if re.fullmatch(r"\d\d?", each) and (len(both) > 1 or int(each) > 5)
        ]
        entries |= {score: str(max(numbers))} if numbers else {f"{score}_mod": "".join(both[:1])}
    features = "\n".join(value for name, value in fields.items() if re.fullmatch(FEATURES, name) and value)
    spells = ", ".join(
        value for name, value in fields.items() if re.fullmatch(r"spell(?:s|name)\d+", name) and value
    )
    weapons = []
    for number in range(1, _MAX_WEAPONS + 1):
        if name := fields.get("wpnname" if number == 1 else f"wpnname{number}"):
            bonus, damage = (plain(fields.get(f"wpn{number}{part}", "")) for part in ("atkbonus", "damage"))
            weapons.append(Weapon(name, bonus, damage))
    lines = [entries.get("name", ""), f"{entries.get('type', '')} {entries.get('level', '')}"]
    lines += [f"{figure.title} {entries[key]}" for key, figure in WORDS.figures.items() if entries.get(key)]
    lines += [*(each.printed() for each in weapons), fields.get("attacksspellcasting", ""), features]
    lines += [fields.get("defenses", ""), spells and f"Spells: {spells}"]
    block = Block(source, entries.get("name", ""), "party", entries, "\n".join(filter(str.strip, lines)))
    block["features"], block.weapons = " ".join(features.split()), weapons
    listed = {"Features": " ".join(features.split()), "Spells": spells}
    block.fields["abilities"] = [
        {"name": name, "text": text[:TEXT_CHARS], "passive": True} for name, text in listed.items() if text
    ]
    for key, label in (("resist", "Resistances"), ("immune", "Immunities"), ("weak", "Vulnerabilities")):
        block[key] = ", ".join(re.findall(rf"{label}\W+(.+)", fields.get("defenses", "")))
    return block


WORDS = Vocabulary(
    figures={
        "hp": Figure("Hit points", Kind.POINTS, f"(?:max(?:imum)? )?{_HP}(?: max(?:imum)?)?", is_main=True),
        "ac": Figure("AC", Kind.NUMBER, "armou?r class|ac", is_main=True),
        "init": Figure("Initiative", Kind.BONUS, "init(?:iative)?", is_main=True),
        "swim_speed": Figure("Swim speed", Kind.NUMBER, "swim(?:ming)?(?: speed)?"),
        "speed": Figure("Speed", Kind.NUMBER, "(?:walking )?speed", is_main=True),
        "proficiency": Figure("Proficiency bonus", Kind.BONUS, "prof(?:iciency)?(?: bonus)?|pb"),
        "athletics": Figure("Athletics", Kind.BONUS, "athletics", is_main=True),
        "acrobatics": Figure("Acrobatics", Kind.BONUS, "acrobatics"),
        **{
            f"{score}_save": Figure(f"{title} save", Kind.BONUS, f"(?:{title}|{score}) sav(?:e|ing throw)")
            for score, title in SCORES.items()
        },
        **{
            score: Figure(title, Kind.SCORE, f"{title}|{score}", is_main=score in ("str", "con"))
            for score, title in SCORES.items()
        },
    },
    other_labels=rf"temp(?:orary)? {_HP}|level|xp|cr|(?:passive )?perception|stealth|(?:fly|climb) speed",
    parts="str|dex|con|int|wis|cha|base|armou?r|shield|prof",
    headings="combat|saves|saving throws|abilit(?:y|ies)|scores|skills?|feats|features|traits"
    "|equipment|spells|weapons?|attacks?|actions|languages",
    descriptions=f"(?:fe)?male|{_SPECIES}|{_CLASSES}|{SIZE}|lawful|chaotic|neutral|good|evil|alignment",
    after_name=r"\s(?:fe)?male\b",
    opens_block=rf"(?:{SIZE}) \w+,",
    companions="familiar|companion|mount|steed|pet",
    other_states="raging|enlarged|wild ?shaped?",
)


def _add_details(character: Character, entries: dict[str, str], marks: dict[str, str], side: str) -> str:
    own = "\n".join(line.text[:2000] for line in character.own[:400])
    entries["features"] = " ".join(own.split())
    entries["type"] = " ".join(re.findall(rf"(?i)\b(?:{_SPECIES}|small)\b", own[:400]))
    entries["saves"] = " ".join(re.findall(r"(?im)^\W*(?:saves|saving throws)\b(.*)", own))
    entries["melee"] = ", ".join(f"{name} {bonus} ({dice})" for name, bonus, dice in _WEAPON.findall(own))
    if level := re.search(rf"(?i)\b(?:level|{_CLASSES})\W{{1,3}}(\d\d?)\b", own):
        entries["level"] = level[1]
    return side or "party"


READER = SheetReader(WORDS, FifthCreature, _add_details, pending_creature, "5E")
