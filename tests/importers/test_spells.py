"""Lists of spells and spell-like abilities, and powers in other programs' files."""

from tests.importers import samples
from tests.importers.samples import FENCED_NOTE, MONSTER_XML, monster, pasted, powers
from tests.importers.test_powers import has
from tests.importers.test_programs import pcgen


def casting(lines):
    return pasted(monster(offense=lines))


def test_a_spell_like_ability_has_its_uses_and_a_level_by_its_dc():
    found = casting(
        "Spell-Like Abilities (CL 8th)\nAt Will-siren call (DC 15, sailors only), fog cloud\n"
        "3/day—quickened lightning bolt (DC 16), slow\n1/week—commune"
    )
    got = powers(found)
    assert got["siren call"] == {"name": "siren call", "level": 2, "dc": 15, "text": "(sailors only)"}
    assert got["fog cloud"] == {"name": "fog cloud", "level": 0}
    has(got["quickened lightning bolt"], damage="8d6", save="ref", dc=16, uses=3, action="free", level=3)
    has(got["slow"], dc=16, rounds="8")  # by its level and Charisma
    has(got["commune"], uses=1, text="(1/week)")
    assert found.fields["spell_dc"] == 13
    assert "siren call" in found.assumed["abilities"] and "slow" not in found.assumed["abilities"]


def test_a_constant_spell_is_never_cast():
    got = powers(casting("Spell-Like Abilities (CL 8th)\nConstant—freedom of movement, mage armor, tongues"))
    assert all(each["passive"] and "effect" not in each for each in got.values())
    assert ["text" in each for each in got.values()] == [True, False, False]


def test_a_spell_that_is_also_constant_can_still_be_cast():
    got = powers(casting("Spell-Like Abilities (CL 8th)\nConstant—haste\n1/day—haste"))
    assert (got["haste"]["uses"], got["haste (always on)"]["passive"]) == (1, True)


def test_prepared_spells_are_counted_one_by_one():
    found = casting(
        "Cleric Spells Prepared (CL 5th; concentration +9)\n"
        "2nd—hold personD (2, DC 17), restoration, lesser\n"
        "1st—bane (DC 15), cure light wounds, cure light wounds\n0 (at will)—light\n"
        "D Domain spell; Domains Law, Water"
    )
    assert {name: each.get("uses") for name, each in powers(found).items()} == {
        "hold person": 2, "lesser restoration": 1, "bane": 1, "cure light wounds": 2, "light": None,
    }  # fmt: skip
    has(powers(found)["cure light wounds"], heal="1d8+5", dc=15)
    assert found.fields["spell_dc"] == 14


def test_known_spells_share_the_slots_of_their_level():
    got = powers(
        casting(
            "Spells Known (CL 7th)\n2nd (6/day)—scorching ray, blur\n1st (7/day)—shocking grasp\n"
            "Bloodline aquatic"
        )
    )
    has(got["scorching ray"], pool="2nd level", uses=6, shots=2, bonus=8)
    has(got["blur"], pool="2nd level", uses=6)
    has(got["shocking grasp"], pool="1st level", uses=7, bonus=11)


def test_one_spell_from_two_sources_is_counted_apart():
    found = casting(
        "Spell-Like Abilities (CL 3rd)\n1/day—web (DC 15)\nSpells Prepared (CL 3rd)\n2nd—web (DC 13)"
    )
    assert len({each.get("pool", each["name"]) for each in found.fields["abilities"]}) == 2


def test_potions_come_from_its_gear():
    gear = "Skills Swim +13\nCombat Gear potions of cure light wounds (2), potion of hiccups, scroll of haste"
    got = powers(pasted(monster().replace("Skills Swim +13", gear)))
    assert [(name, each["heal"], each["uses"]) for name, each in got.items()] == [
        ("potion of cure light wounds", "1d8+1", 2)
    ]


def check_text_holds_its_powers(found):
    """A file with no text is laid out, and that must read the same."""
    again = pasted(found.fields["text"])
    assert (powers(again), again.fields.get("immune")) == (powers(found), found.fields.get("immune"))


def test_fantasy_statblocks():
    more = """pf1e_stats: [21, 8, 17, 10, 12, 14]
Monster_CR: 3
melee: bite +8 (1d8 plus poison)
immune: cold
weak: vulnerable to fire, light sensitivity
special_abilities:
  - name: Poison (Ex)
    desc: It is brewed from silt.

Mud Toxin: Bite-injury; save Fort DC 14; frequency 1/round for 3 rounds; effect 1 Dex; cure 1 save.
spells_prepared:
  - name:
    desc: (CL 3)
  - name: 1st
    desc: 2xburning hands (DC12), shield
spell-like_abilities:
  - name:
    desc: (CL 4; Concentration +6)
  - name: At will
    desc: doom (DC 13)
```"""
    found = pasted(FENCED_NOTE[: FENCED_NOTE.index("pf1e_stats")] + "CMD: 19\n" + more)
    got = powers(found)
    assert set(got) == {"silt lurker poison", "light sensitivity", "burning hands", "shield", "doom"}
    has(got["burning hands"], uses=2, dc=12, damage="3d4")
    has(found.fields, immune=["cold"], weak=["fire"])
    check_text_holds_its_powers(found)


def test_combat_manager():
    more = """<CR>3</CR><Saves>Fort +7, Ref +3, Will +2</Saves><Save_Mods>+2 vs. fear</Save_Mods><SR>14</SR>
      <DefensiveAbilities>channel resistance +2</DefensiveAbilities><Aura>stench (DC 13, 5 rounds)</Aura>
      <SpellLikeAbilities>Spell-Like Abilities (CL 5th) 3/day-hold person (DC 14)</SpellLikeAbilities>
      <SpecialAbilities>Wallow (Ex) It naps. Belch (Su) Once per day, a foe must make a DC 14 Fortitude save
      or be sickened for 3 rounds.</SpecialAbilities></Monster>"""
    found = pasted(MONSTER_XML.replace("</Monster>", more))
    got = powers(found)
    assert set(got) == {"stench", "channel resistance", "wallow", "belch", "+2 vs. fear", "hold person"}
    has(got["belch"], uses=1, effect=["sickened"], rounds="3")
    has(got["hold person"], uses=3, dc=14, rounds="5")
    check_text_holds_its_powers(found)


def test_hero_lab_s_xml():
    inside = """<classes level="4"><class name="Oracle" spells="Spontaneous" casterlevel="4"/></classes>
      <resistances><special name="Energy Resistance, Cold (5)"/>
        <special name="Spell Resistance (12)"/></resistances>
      <immunities><special shortname="Immunity to Sleep"/></immunities>
      <attack><special name="Oracle Channel Positive Energy 2d6 (3/day, DC 14) (Su)"/></attack>
      <spelllike><special name="Daylight (1/day)"/></spelllike>
      <spellclasses><spellclass name="Oracle"><spelllevel level="2" maxcasts="4"/></spellclass></spellclasses>
      <spellsknown><spell name="Hold Person" level="2" class="Oracle" dc="15" save="Will"/></spellsknown>
      <magicitems><item name="Potion of Cure Light Wounds" quantity="3"/></magicitems>"""
    found = pasted(samples.hero_export(samples.hero_xml("Zoë", 21, inside=inside)))
    got = powers(found)
    has(found.fields, rating="Level 4", resist={"cold": 5}, sr=12, immune=["sleep"], spell_dc=13)
    has(got["hold person"], uses=4, pool="oracle 2nd level", dc=15, rounds="4")
    has(got["channel positive energy"], heal="2d6", uses=3)
    assert (got["Daylight"]["uses"], got["potion of cure light wounds"]["uses"]) == (1, 3)


def test_pcgen_s_prepared_spells_and_not_all_that_it_could_prepare():
    def caster(name, times):
        return f"""<class spelllistclass="Cleric"><level number="1" cast="3+1"><spell><name>{name}</name>
          <times_memorized>{times}</times_memorized><casterlevel>3</casterlevel><dc>14</dc>
          </spell></level></class>"""

    more = f"""<spells><known_spells>{caster("Doom", 1)}</known_spells>
      <memorized_spells><spellbook name="Prepared">{caster("Bane", 2)}</spellbook></memorized_spells></spells>
      <special_attacks><special_attack><name>Channel Positive Energy</name>
        <description>It mends 2d6, or calls for a DC 13 Will save, 5 times per day.</description>
      </special_attack></special_attacks></character>"""
    got = powers(pasted(pcgen().replace("</character>", more)))
    assert list(got) == ["channel positive energy", "bane"]
    has(got["bane"], uses=2, dc=14, rounds="30")
    has(got["channel positive energy"], heal="2d6", dc=13, uses=5)
