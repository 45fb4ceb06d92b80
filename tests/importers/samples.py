"""Creatures made up for these tests, and ways to hand them to the importers."""

import io
import zipfile

from swimtracker.importers import read_paste, read_paths, summary

LURKER = """\
Silt Lurker CR 3
XP 800
NE Large magical beast (aquatic)
Init –1 (+3 in mud); Senses darkvision 60 ft.; Perception +6
DEFENSE
AC 16, touch 8, flat-footed 16 (–1 Dex, +8 natural, –1 size)
hp 34 (4d10+12)
Fort +7, Ref +3, Will +2
OFFENSE
Speed 10 ft., burrow (mud only) 20 ft., swim 40 ft.; jet 120 ft.
Melee bite +8 (1d8+7 plus grab)
Special Attacks grab (Large)
STATISTICS
Str 21, Dex 8, Con 17, Int 3, Wis 12, Cha 6
Base Atk +4; CMB +10; CMD 19 (can’t be tripped)
Feats EnduranceB, Skill Focus (Swim)
Skills Stealth +2 (+10 in a flooded environment), Swim +19; Racial Modifiers +4 Swim
SQ amphibious
ECOLOGY
Environment warm deltas
"""
LURKER_FIGURES = {
    "name": "Silt Lurker", "rules": "pf1", "hp": 34, "init": -1, "ac": 16, "cmd": 19, "size": "large",
    "str": 21, "con": 17, "speed": 10, "swim_speed": 40, "swim": 19, "breathes": "both", "breath": 34,
    "assumed": [],
}  # fmt: skip

RAIDER = """\
Tide Raider CR 2
XP 600
Human barbarian 3
CN Medium humanoid (human)
Init +1; Senses Perception +5
Defense
AC 14, touch 9, flat-footed 13 (+5 armor, +1 Dex, –2 rage)
hp 39 (3d12+15)
Fort +7, Ref +2, Will +3
Offense
Speed 30 ft.
Melee boarding axe +8 (1d6+5)
Tactics
Base Statistics Calm again, her figures are
Init +0; AC 16, touch 11; hp 33; Speed 25 ft.;
Str 16, Dex 12, Con 14; CMD 16;
Skills Swim +1.
Statistics
Str 20, Dex 12, Con 18, Int 9, Wis 10, Cha 8
Base Atk +3; CMB +8; CMD 17
Feats Power Attack
Skills Perception +5
Other Gear scale mail, boarding axe
"""


def block(kind="N Medium animal", speed="30 ft.", scores="Str 14, Dex 16, Con 12", ac="13", tail=""):
    return (
        f"Test Beast CR 1\nXP 400\n{kind}\nInit +3; Senses scent\nDefense\nAC {ac}\nhp 11 (2d8+2)\nOffense\n"
        f"Speed {speed}\nStatistics\n{scores}, Int 2, Wis 10, Cha 5\nBase Atk +1; CMB +3; CMD 16\n{tail}\n"
    )


def figures(found):
    """Those that the water needs."""
    return {key: value for key, value in summary(found).items() if key in LURKER_FIGURES}


def without_text(found):
    """What was read, apart from the text that it was read from."""
    return {key: value for key, value in found.fields.items() if key != "text"}, found.assumed


def all_in(result):
    assert result.problems == []
    return result.creatures


def pasted(text, **options):
    (found,) = all_in(read_paste(text, **options))
    return found


def dropped(folder, name, data, **options):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_paths([folder / name], **options)


def refusal(result):
    assert result.creatures == []
    (problem,) = result.problems
    return problem


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def hero_xml(name, hp, role="pc", con="14", inside=""):
    return f"""<character name="{name}" role="{role}"><size name="Small"/>
      <types><type name="Humanoid"/></types><health hitpoints="{hp}" currenthp="2"/>
      <attributes>
        <attribute name="Strength"><attrvalue text="12/14" base="12" modified="14"/></attribute>
        <attribute name="Constitution"><attrvalue text="{con}" modified="14"/></attribute>
      </attributes>
      <armorclass ac="17"/><maneuvers cmd="15"/><initiative total="+2"/>
      <movement><speed value="20"/></movement>
      <skills><skill name="Climb" value="9"/><skill name="Swim" value="-1"/></skills>
      <feats><feat name="Endurance"/></feats>{inside}</character>"""


def hero_export(*characters):
    declaration = '<?xml version="1.0" encoding="ISO-8859-1"?>'
    return f"{declaration}<document><public>{''.join(characters)}</public></document>"


def portfolio(game="pathfinder"):
    return zipped(
        {
            "index.xml": f"""<document><game name="Some Game" folder="{game}"/><characters>
              <character name="Zoë"><statblocks>
                <statblock format="text" folder="statblocks_text" filename="1.txt"/>
                <statblock format="xml" folder="statblocks_xml" filename="1.xml"/>
              </statblocks></character></characters></document>""",
            "statblocks_text/1.txt": block(speed="20 ft., swim 15 ft."),
            "statblocks_xml/1.xml": hero_export(hero_xml("Zoë", 21)),
        }
    )


MONSTER_XML = """<Monster><Name>Silt Lurker</Name><Size>Large</Size><Type>magical beast</Type>
  <SubType>(aquatic)</SubType><Init>-1</Init><AC>16, touch 8, flat-footed 16</AC><HP>34</HP>
  <Speed>10 ft., swim 40 ft.</Speed><AbilitiyScores>Str 21, Dex 8, Con 17, Int -</AbilitiyScores>
  <CMD>19 (23 vs. trip)</CMD><Skills>Swim +19</Skills><SQ>amphibious</SQ><Swim>1</Swim></Monster>"""

FENCED_NOTE = """\
```statblock
layout: Basic Pathfinder 1e Layout
name: Silt Lurker
size: Large
type: magical beast
subtype: (aquatic)
INI: -1
AC: 16, touch 8, flat-footed 16 (dex -1, natural +8)
HP: 34
speed: 10 ft., swim 40 ft.
pf1e_stats: [21, 8, 17, None, 12, 6]
CMD: 19
skills: Stealth +2, Swim +19
special_qualities: amphibious
special_abilities:
  - name: Amphibious (Ex)
    desc: Not YAML: it has: colons.
```
"""

PARTY = [
    ["Player", "Character", "Max HP", "Init", "AC", "CMD", "Size", "Str", "Con", "Speed (ft)", "Swim"],
    ["GM", "Zoë", "21", "+2", "17", "15", "Small", "14", "13", "20", "-1"],
    ["GM", "Bjørn the Wet", "30", "-1", "19", "18", "Medium", "17", "15", "30", "+6"],
]


def as_csv(rows, separator=",", ending="\n"):
    return "".join(separator.join(row) + ending for row in rows)


def monster(head="", defense="", offense="", abilities="", kind="N Large magical beast (aquatic)"):
    """Its lines of powers, among figures that don't matter. Its Charisma is 16 and its Dexterity 14."""
    lines = [
        "Reef Horror CR 6", "XP 2,400", kind, "Init +2; Senses scent; Perception +9", head, "Defense",
        "AC 19, touch 11, flat-footed 17", "hp 68 (6d10+2d8+24)", "Fort +9, Ref +8, Will +4" + defense,
        "Offense", "Speed 10 ft., swim 40 ft.", offense, "Statistics",
        "Str 20, Dex 14, Con 16, Int 7, Wis 13, Cha 16", "Base Atk +7; CMB +13; CMD 25", "Skills Swim +13",
        abilities and f"Special Abilities\n{abilities}",
    ]  # fmt: skip
    return "\n".join(filter(None, lines))


def powers(found):
    return {each["name"]: each for each in found.fields.get("abilities", [])}
