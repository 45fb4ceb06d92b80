"""5E creatures, from stat blocks, other programs' files and players' sheets."""

import json
import re
import textwrap

import pytest

from swimtracker.cli import main
from swimtracker.importers import read_paste, summary
from tests.importers.fifth_samples import BREW, FORM, NEW, NOTE, OLD, RECORD, pdf
from tests.importers.samples import LURKER, all_in, dropped, pasted, refusal, without_text
from tests.table import Table


def has(table, **wanted):
    assert {key: table[key] for key in wanted} == wanted


def named(tables):
    return {each["name"]: each for each in tables}


def with_entry(entry):
    return pasted(f"{OLD.partition('Multiattack')[0]}{entry}")


def test_the_figures_of_a_2014_block():
    found = pasted(OLD)
    item = summary(found)
    has(item, rules="5e", name="Weir Strangler", size="large", ac=14, hp=68, speed=10, swim_speed=40, init=-1)
    has(item, athletics=7, acrobatics=-1, proficiency=3, xp=1800, breath=200, grips=2, multiattack=3)
    has(item, resist=("cold", "bludgeoning", "piercing", "slashing"), resist_bypass="magic or silver")
    has(item, immune=("prone",), feats=("Blindsight",), death_saves=False, assumed=[])
    has(item["saves"], con=6, str=4, cha=-2)
    assert found.fields["side"] == "foe" and "leave a goat" in found.fields["text"]


def test_a_bite_that_may_swallow_neither_blinds_nor_asks_its_target_for_the_swallowers_save():
    found = with_entry(
        "Maw. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 4 piercing damage, and it gulps. "
        "While swallowed, the creature is blinded. "
        "If badly hurt from inside, it must succeed on a DC 21 Constitution saving throw or regurgitate all."
    )
    has(summary(found)["abilities"][0], name="Maw", save="con", dc=21)
    powers = {key: found.fields[key] for key in ("attacks", "abilities")}
    table = Table("5e", Eel=powers, Ada={"ac": 10}).do("attack", 15, target="Ada")
    assert (table.check.check, table["Ada"].current_hp, table.effects("Ada")) == ("attack", 6, [])


def test_the_attacks_and_powers_of_a_2014_block():
    item = summary(pasted(OLD))
    (frond, beak, pebble), (jet, venom) = item["attacks"], item["abilities"]
    has(frond, bonus=7, count=2, reach=15, damage="1d8+4", extra="1d6", extra_type="cold")
    has(frond, escape_dc=15, max_size="medium", effect="restrained")
    assert frond["rider"] == "The strangler has two fronds, each of which can grapple one target."
    has(beak, count=1, on_hit="Beak", effect=None)
    has(pebble, count=0, ranged=True, range=20, long_range=60, damage="1")
    has(jet, recharge=5, save="dex", dc=14, damage="4d6", half=True, shape="line", tags=("mundane",))
    has(venom, save="con", effect="poisoned", rounds=10, repeat=True, damage=None)
    assert "goat" not in jet["text"]
    assert named(item["traits"])["Weed Cloak"]["bears_on"] == ("defence",)


def test_a_2024_block():
    found = pasted(NEW)
    item = summary(found)
    has(item, size="medium", init=5, breathes="both", legendary_actions=2, legendary_resistance=2)
    has(item, immune=("cold", "charmed", "frightened"), multiattack=2, assumed=[])
    has(item["saves"], dex=5, wis=-1, cha=7)
    (gaff, bolt), (reek, undertow, murk, again) = item["attacks"], item["abilities"]
    has(gaff, ranged=False, reach=10, range=20, effect="prone", max_size="large", count=2, spell=False)
    has(bolt, ranged=True, spell=True, count=2)
    has(reek, aura=10, action="free", effect="poisoned", rounds=1, immune_after="success")
    has(undertow, action="free", uses=2, damage="2d6", escape_dc=13, effect="bad air", constrict="1d6")
    has(undertow, max_size="medium", half=True)
    has(murk, action="reaction", effect="ink", rounds=10, water_only=True, move=50)
    has(again, action="legendary", cost=1)
    assert found.fields["abilities"][3]["name"] == "Undertow (legendary)"


@pytest.mark.parametrize("block", [OLD, NEW])
@pytest.mark.parametrize("width", range(40, 72, 3))
def test_a_narrow_column_reads_the_same(block, width):
    column = "\n".join(textwrap.fill(line, width) for line in block.splitlines())
    column = column.replace(" Piercing", " Pier-\ncing")
    assert without_text(pasted(column)) == without_text(pasted(block))


@pytest.mark.parametrize(
    "scores",
    [
        "STR\n18 (+4)\nDEX\n8 (-1)\nCON\n16 (+3)\nINT\n4 (-3)\nWIS\n12 (+1)\nCHA\n6 (-2)",
        "STR\tDEX\tCON\tINT\tWIS\tCHA\n\n18\t8\t16\t4\t12\t6",
        "Mod\tSave\nSTR\t18\t+4\t+4\nDEX\t8\t-1\t-1\nCON\t16\t+3\t+6\nINT 4 -3 -3\nWIS 12 +1 +1\nCHA 6 -2 -2",
    ],
)
def test_the_scores_in_any_table(scores):
    assert without_text(pasted(re.sub(r"STR.*\n.*", scores, OLD))) == without_text(pasted(OLD))


@pytest.mark.parametrize("text", [BREW, NOTE, json.dumps(RECORD), json.dumps({"Creatures.1": RECORD})])
def test_one_creature_in_each_program_s_file(text):
    item = summary(pasted(text))
    has(item, name="Bog Newt", size="small", ac=12, hp=7, swim_speed=30, dex=14, init=2, rating="CR 1/8")
    has(item, breathes="both", assumed=[])
    has(*item["attacks"], name="Sticky tongue", bonus=4, reach=10, damage="1d4+2", damage_type="acid")


def test_a_player_of_improved_initiative_joins_the_party():
    record = RECORD | {"Type": "Gnome Rogue", "Player": "player", "Challenge": "9", "InitiativeModifier": 5}
    item = summary(pasted(json.dumps([record])))
    has(item, death_saves=True, init=7, rating="Level 9", proficiency=4, size="small")


@pytest.mark.parametrize(
    ("words", "total", "counts"),
    [
        ("It makes two attacks.", 2, [2, 2, 2]),
        ("It makes two melee attacks.", 2, [2, 2, 0]),
        ("It makes two attacks: one with its beak and one with its fronds or a pebble.", 2, [1, 1, 1]),
        ("It makes three Frond attacks. It can replace one attack with a Beak attack.", 3, [3, 1, 0]),
        ("It makes one Frond attack and one Beak attack, or it makes three Pebble attacks.", 3, [1, 1, 3]),
        ("It makes three attacks, only one of which can be with its beak.", 3, [3, 1, 3]),
        ("It makes two frond attacks or uses its Pebble twice.", 2, [2, 0, 2]),
    ],
)
def test_multiattack(words, total, counts):
    item = summary(pasted(re.sub(r"(?<=Multiattack\. ).*", words, OLD)))
    assert (item["multiattack"], [each["count"] for each in item["attacks"]]) == (total, counts)


def test_two_breaths_share_their_recharge():
    fog, hail = summary(
        with_entry(
            "Breath Weapons (Recharge 6). It uses one of the following breath weapons.\n"
            "Fog Breath. Each creature must succeed on a DC 11 Wisdom saving throw or be blinded.\n"
            "Hail Breath. Each must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) damage."
        )
    )["abilities"]
    has(fog, name="Fog Breath", recharge=6, pool="Breath Weapons", effect="blinded")
    has(hail, name="Hail Breath", recharge=6, pool="Breath Weapons", damage="2d6", half=False)


def test_what_has_a_condition_is_shown_and_marked_but_not_played():
    found = with_entry(
        "Ram. Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Bludgeoning damage, plus 2 (1d4) Cold "
        "damage if it had Advantage. If it swam 20+ feet first, the target has the Prone condition.\n"
        "Stare. One creature must succeed on a DC 12 Wisdom saving throw or forget how to swim."
    )
    item = summary(found)
    has(*item["attacks"], extra=None, effect=None)
    assert "if it had Advantage" in item["attacks"][0]["rider"] and "Prone" in item["attacks"][0]["rider"]
    assert "forget how to swim" in item["abilities"][0]["text"]
    assert "Ram" in found.assumed["attacks"] and "Stare" in found.assumed["abilities"]


def test_a_resistance_with_a_condition_is_not_applied():
    found = pasted(re.sub("cold; .*", "cold; fire while it is wet", OLD))
    assert found.fields["resist"] == ["cold"] and "while it is wet" in found.assumed["resist"]


@pytest.mark.parametrize(
    ("more", "field"), [("", "fast_healing"), (" It dies only if burnt.", "regeneration")]
)
def test_regeneration(more, field):
    trait = f"Regeneration. It regains 5 hit points in each turn, unless it takes fire damage.{more}\nActions"
    has(pasted(OLD.replace("Actions", trait)).fields, **{field: 5}, stops_regeneration=["fire"])


@pytest.mark.parametrize("rules", ["5e", "pf1"])
def test_blocks_of_two_games_each_keep_their_own(rules):
    found = all_in(read_paste(f"{OLD}\n{LURKER}\n{NEW}", rules=rules))
    games = {each.name: each.rules for each in found}
    assert games == {"Weir Strangler": "5e", "Brine Matron": "5e", "Silt Lurker": "pf1"}
    assert without_text(found[0]) == without_text(pasted(OLD))


def test_a_fillable_pdf(tmp_path):
    (found,) = all_in(dropped(tmp_path, "zoe.pdf", pdf(FORM)))
    item = summary(found)
    has(item, name="Zoë Marsh", hp=44, ac=17, speed=25, size="small", str=16, dex=14, con=15, athletics=6)
    has(item, proficiency=3, multiattack=2, death_saves=True, rating="Level 5")
    has(*item["attacks"], name="Trident", bonus=6, damage="1d8+3", damage_type="piercing", range=20)
    assert item["saves"]["con"] == 5 and "Acid Splash" in found.assumed["attacks"]
    assert "Second Wind" in named(item["traits"])["Features"]["text"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (pdf(dict.fromkeys(FORM, "")), "blank"),
        (pdf({"Surname": "Marsh"}), "no fillable character sheet"),
        (pdf(FORM)[:300], "damaged"),
        (pdf(FORM | {"HPMax": "lots"}), "“lots”"),
    ],
    ids=["blank", "other form", "cut short", "words"],
)
def test_a_pdf_that_can_t_be_used_is_refused(tmp_path, data, said):
    assert said in refusal(dropped(tmp_path, "zoe.pdf", data))


def test_a_party_s_table_is_known_by_its_columns():
    table = "Name;HP;AC;Con;Con Save;Athletics;Attacks\nPim;22;14;12;+3;+1;Shortbow +5 (1d6+3)"
    item = summary(pasted(table, rules="pf1"))
    has(item, rules="5e", hp=22, athletics=1, breath=20, death_saves=True)
    has(*item["attacks"], ranged=True, range=80, damage_type="piercing")
    assert item["saves"]["con"] == 3 and "str" in item["assumed"]


def test_the_rules_option_settles_a_table_that_fits_several_games(tmp_path, capsys):
    (file := tmp_path / "party.csv").write_text("Name,HP,Str,Con,Feats,Swim\nPim,22,8,12,Alert,30")

    def imported(*options):
        assert main(["import", str(file), "--json", *options]) == 0
        (item,) = json.loads(capsys.readouterr().out)
        return item["rules"], "rules" in item["assumed"]

    assert [imported(), imported("--rules", "5E"), imported("--rules", "pf1")] == [
        ("pf1", True),
        ("5e", False),
        ("pf1", False),
    ]
    assert main(["import", str(file), "--rules", "6e"]) == 1 and "6e" in capsys.readouterr().err


def test_a_refusal_speaks_of_the_open_game_alone():
    said = refusal(read_paste("Buy rope.", rules="5e"))
    assert "5E stat block" in said and "Pathfinder" not in said


def test_a_player_s_own_sheet_is_shown_before_it_joins():
    found = pasted(
        "Oswin Hale\nHuman paladin 5\nHP 12/44, AC 18, Speed 30\nStr 16, Dex 10, Con 14\n"
        "Proficiency Bonus +3\nAthletics +6\nLongsword +6 to hit, 1d8+3 slashing"
    )
    item = summary(found)
    has(item, rules="5e", name="Oswin Hale", hp=44, ac=18, str=16, athletics=6, rating="Level 5")
    has(*item["attacks"], name="Longsword", bonus=6, damage="1d8+3")
    assert found.is_unchecked


@pytest.mark.parametrize(("rest", "back"), [("Short or Long", 1), ("Long", 0)])
def test_a_power_that_recharges_after_a_rest(rest, back):
    found = with_entry(f"Silt Cloud (Recharges after a {rest} Rest). It stirs up the silt.")
    has(named(summary(found)["abilities"])["Silt Cloud"], uses=1, short_rest=back)
