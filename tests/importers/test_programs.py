"""Files from other programs: what they hold besides the figures that the water needs."""

import pytest

from swimtracker.importers import read_paste, read_paths, summary
from tests.importers import samples
from tests.importers.samples import FENCED_NOTE, MONSTER_XML, all_in, pasted, refusal

FIGHTING_XML = MONSTER_XML.replace(
    "</Monster>",
    "<HP_Mods>fast healing 2</HP_Mods><Fort>7</Fort><DR>5/magic</DR><CMB>+10 (+14 grapple)</CMB><Reach>10"
    " ft.</Reach>"
    "<Melee>2 claws +8 (1d6+5 plus grab)</Melee><SpecialAttacks>constrict (1d6+5)</SpecialAttacks></Monster>",
)
FIGHTING_NOTE = FENCED_NOTE.replace(
    "CMD:",
    "HP_extra: fast healing 2\nsaves: Fort +7, Ref +3, Will +2\nDR: 5/magic\nCMB: 10 (+14 grapple)\nreach:"
    " 10 ft.\n"
    "melee: 2 claws +8 (1d6+5 plus grab)\nspecial_attacks: constrict (1d6+5)\nCMD:",
)


@pytest.mark.parametrize("text", [FIGHTING_XML, FIGHTING_NOTE], ids=["Combat Manager", "Fantasy Statblocks"])
def test_a_creature_comes_whole_and_is_set_out_as_a_stat_block(text):
    found = pasted(text)
    got = summary(found)
    keys = ("touch_ac", "fast_healing", "fort", "dr", "grapple", "reach", "constrict")
    assert [got[key] for key in keys] == [8, 2, 7, 5, 14, 10, "1d6+5"]
    assert [(attack["count"], attack["grab"]) for attack in got["attacks"]] == [(2, True)]
    again = summary(pasted(found.fields["text"]))
    assert [again[key] for key in ("hp", "swim", "attacks", *keys)] == [
        got[key] for key in ("hp", "swim", "attacks", *keys)
    ]


def edited(edits):
    monster = MONSTER_XML.replace("</Monster>", f"<Feats>Athletic</Feats>{edits}</Monster>")
    own = "<MaxHP>41</MaxHP><IsMonster>false</IsMonster>"
    return f"<Character><Name>Mudge</Name><HP>9</HP>{own}{monster}</Character>"


def test_combat_manager_s_edits_replace_its_stale_lines():
    edits = (
        "<AcParsed>true</AcParsed><FullAC>20</FullAC><TouchAC>9</TouchAC><FlatFootedAC>19</FlatFootedAC>"
        "<FeatsParsed>true</FeatsParsed><FeatsList><string>Diehard</string></FeatsList>"
        "<SkillValueList><SkillValue><Name>Swim</Name><Mod>-2</Mod></SkillValue></SkillValueList>"
    )
    fields = pasted(f"<ArrayOfCharacter>{edited(edits)}</ArrayOfCharacter>").fields
    assert [fields[key] for key in ("hp", "ac", "touch_ac", "feats", "swim")] == [41, 20, 9, ["Diehard"], -2]


def test_what_combat_manager_has_not_yet_parsed_is_read_from_its_lines():
    edits = "<AcParsed>false</AcParsed><FullAC>0</FullAC>"
    edits += "<FeatsParsed>false</FeatsParsed><FeatsList/><SkillValueList/>"
    fields = pasted(f"<ArrayOfCharacter>{edited(edits)}</ArrayOfCharacter>").fields
    assert [fields[key] for key in ("ac", "feats", "swim")] == [16, ["Athletic"], 19]


def test_combat_manager_s_exports_and_saved_combats_are_found_in_a_folder(tmp_path):
    (tmp_path / "a.cmx").write_text(f"<ExportData><Monsters>{MONSTER_XML}</Monsters></ExportData>")
    (tmp_path / "b.cmcs").write_text(f"<CombatState><Characters>{edited('')}</Characters></CombatState>")
    assert [found.name for found in all_in(read_paths([tmp_path]))] == ["Silt Lurker", "Mudge"]


def test_hero_lab_s_xml_has_its_attacks_and_saves():
    inside = """<saves><save abbr="Fort" save="+5"/></saves>
      <damagereduction><special name="Damage Reduction (5/-)" shortname="5/&amp;#151;"/></damagereduction>
      <melee><weapon name="Claw x2 (Newt)" attack="+4 x2" damage="1d3+2" crit="20/x2" typetext="B/S"/>
        <weapon name="Zul" attack="+6/+1" damage="1d8" crit="19-20/x3" typetext="P"/>
        <weapon name="Unarmed Strike" attack="+4" damage="1d2" crit="20/x2"/></melee>"""
    got = summary(pasted(samples.hero_export(samples.hero_xml("Zoë", 21, inside=inside))))
    assert (got["fort"], got["dr"], got["assumed"]) == (5, 5, [])
    assert [
        [each[key] for key in ("count", "bonus", "kind", "threat", "routine")] for each in got["attacks"]
    ] == [
        [2, (4,), "slashing", 20, 1],
        [1, (6, 1), "piercing", 19, 2],
    ]


def pcgen(skill="Perception"):
    scores = "".join(
        f"<ability><name><short>{name}</short></name><score>{score}</score><base>8</base></ability>"
        for name, score in (("STR", 17), ("DEX", 12), ("CON", 15))
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?><character>
      <basics><name>Oswin Pike</name><charactertype>PC</charactertype><size><long>Medium</long></size>
        <race>Human</race><race><racetype>Humanoid</racetype></race><reach><reach>5 ft.</reach></reach>
        <move><move><name>Walk</name><rate>20 ft.</rate></move>
          <move><name>Swim</name><rate>10 ft.</rate></move></move>
      </basics><abilities>{scores}</abilities>
      <hit_points><points>38</points><damage_reduction>2/-</damage_reduction></hit_points>
      <armor_class><total>19</total><flat>18</flat><touch>11</touch></armor_class>
      <initiative><total>+1</total></initiative>
      <skills><skill><name>{skill}</name><skill_mod>2</skill_mod></skill>
        <skill><name>Swim</name><ranks>4.0</ranks><mod>2<!-- its parts --></mod>
          <skill_mod>6</skill_mod></skill></skills>
      <saving_throws><saving_throw><name><short>fort</short></name><total>+6</total></saving_throw></saving_throws>
      <attack><cmb><total>+7</total><grapple_attack>+9</grapple_attack><defense>18</defense></cmb></attack>
      <weapons><weapon><common><name><short>*Rapier +1</short></name><damage>1d6+4</damage>
        <critical><range>18-20</range><multiplier>2</multiplier></critical>
        <to_hit><total_hit>+8</total_hit></to_hit></common><melee/></weapon></weapons>
      <feats><feat><name>Endurance</name></feat></feats>
      <companions><familiar><name>Newt</name><hp>3</hp></familiar></companions></character>"""


def test_pcgen_s_export():
    got = summary(pasted(pcgen()))
    expected = {
        "name": "Oswin Pike", "hp": 38, "init": 1, "ac": 19, "touch_ac": 11, "cmd": 18, "str": 17, "con": 15,
        "speed": 20, "swim_speed": 10, "swim": 6, "fort": 6, "cmb": 7, "grapple": 9, "dr": 2,
        "feats": ("Endurance",), "assumed": [],
    }  # fmt: skip
    assert {key: got[key] for key in expected} == expected
    assert [[each[key] for key in ("name", "bonus", "damage", "threat")] for each in got["attacks"]] == [
        ["Rapier +1", (8,), "1d6+4", 18]
    ]


def test_pcgen_s_natural_attacks_and_racial_traits_come_and_a_weapon_left_at_home_does_not():
    more = """<naturalattack><name>Weapon</name><tohit/><damage/></naturalattack>
      <naturalattack><name>Bite</name><tohit>+5</tohit><damage>1d4+3</damage></naturalattack>
      <unarmed><total>+7</total><damage>1d6+3</damage></unarmed></weapons>
      <racial_traits><racial_trait><header>Amphibious</header></racial_trait></racial_traits>"""
    export = pcgen().replace("</weapons>", more).replace("<common>", "<common><hand>Not Carried</hand>")
    got = summary(pasted(export.replace("Endurance", "Improved Unarmed Strike")))
    assert [(each["name"], each["bonus"]) for each in got["attacks"]] == [
        ("unarmed strike", (7,)),
        ("Bite", (5,)),
    ]
    assert got["breathes"] == "both"


def pcgen_weapon(name, types, reach=5, hand="Carried", category="Martial-Melee"):
    return f"""<weapon><common><name><short>{name}</short></name><category>{category}</category>
      <hand>{hand}</hand><reach>{reach}</reach><type>{types}</type>
      <to_hit><total_hit>+9/+4</total_hit></to_hit></common>
      <melee><w1_h1_p><to_hit>+9/+4</to_hit><damage>1d8+3</damage></w1_h1_p>
        <w1_h2><to_hit>+9/+4</to_hit><damage>1d8+4</damage></w1_h2></melee></weapon>"""


def with_weapon(*arguments, **options):
    found = pasted(pcgen().replace("</weapons>", pcgen_weapon(*arguments, **options) + "</weapons>"))
    assert found.assumed == {}
    _, attack = summary(found)["attacks"]
    return attack


@pytest.mark.parametrize(
    "name",
    [
        "Mace +2 (Heavy) [Power Attack (Two-Handed)]",
        "Sword, Bastard +1",
        "Hook or Crook",
        "2 Tides +1/+1 (Old)",
    ],
)
def test_a_pcgen_weapon_is_one_attack_whatever_it_is_called(name):
    attack = with_weapon(f"*{name}", "B")
    assert (attack["name"], attack["bonus"], attack["count"], attack["natural"]) == (name, (9, 4), 1, False)


@pytest.mark.parametrize(
    ("types", "kind"),
    [("B", "bludgeoning"), ("BP", "piercing"), ("S/P", "piercing"), ("F", "energy"), ("", "slashing")],
)
def test_a_pcgen_weapon_s_own_type_overrules_its_name(types, kind):
    assert with_weapon("Longsword", types)["kind"] == kind


def test_a_pcgen_weapon_has_its_own_reach_and_grip():
    attack = with_weapon("Gaff", "P", reach=10, hand="Both")
    assert (attack["reach"], attack["damage"]) == (10, "1d8+4")


def test_a_hero_lab_weapon_is_one_attack_of_its_own_type():
    weapon = '<melee><weapon name="Club +1 (Old) or Oar" attack="+6" damage="1d6" typetext="P"/></melee>'
    [attack] = pasted(samples.hero_export(samples.hero_xml("Zoë", 21, inside=weapon))).fields["attacks"]
    assert (attack["name"], attack["kind"]) == ("Club +1 (Old) or Oar", "piercing")


def test_pcgen_s_export_for_another_game_is_refused():
    assert "another game" in refusal(read_paste(pcgen(skill="Spot")))


def test_front_matter_may_quote_its_switch():
    note = FENCED_NOTE.replace("```statblock", '---\nstatblock: "true"').replace("```", "---")
    assert pasted(note).fields["swim"] == 19


def test_a_statblock_that_extends_another_is_refused_as_that():
    assert "inherits its figures from “Silt Lurker”" in refusal(
        read_paste("```statblock\nname: Old Mudge\nextends: Silt Lurker\nhp: 50\n```")
    )
