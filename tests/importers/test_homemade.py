"""Sheets in their owners' layouts."""

from pathlib import Path

import pytest

from swimtracker.importers import read_paste
from swimtracker.importers.formats.sums import as_int
from swimtracker.importers.source_places import locate
from swimtracker.rules import ruleset
from tests.importers.samples import LURKER, all_in, figures, pasted

_PARTS = Path(__file__).with_name("homemade_sheets.txt").read_text(encoding="utf-8").split("%%% ")
SHEETS = dict(part.split("\n", 1) for part in _PARTS[1:])
ISAUDE = {
    "name": "Isaude Marr", "hp": 28, "ac": 16, "init": 3, "cmd": 18, "str": 14, "con": 15, "speed": 30,
    "swim_speed": 0, "swim": 7, "breathes": "air",
}  # fmt: skip
LINES = {
    "hp": "HP 31", "ac": "AC 17", "init": "Init +2", "speed": "Speed 30 ft.", "str": "Str 16",
    "con": "Con 13", "cmd": "CMD 19", "swim": "Swim +8",
}  # fmt: skip


def sheet(tail="", **changed):
    return "\n".join(["Oswin Pike", "Human fighter 4", *(LINES | changed).values(), tail])


# What stands where the reader doesn't look for it. The GM clicks these in the text.
UNREAD = {
    "columns in a code block": {"ac"},
    "totals before their working": {"str", "con"},
    "a summoned double": {"swim_speed"},
    "dice tags": {"cmd"},
    "labels under their figures": {"hp", "ac", "init", "cmd", "str", "con"},
    "other forms": {"swim_speed", "breathes"},
    "a name in a sentence": {"name"},
    "a name that starts a sentence": {"name"},
}


@pytest.mark.parametrize("layout", SHEETS)
def test_each_figure_is_right_or_else_marked_and_the_sheet_is_to_be_checked(layout):
    found = pasted(SHEETS[layout])
    wrong = {key for key, value in ISAUDE.items() if figures(found)[key] != value}
    assert wrong == UNREAD.get(layout, set()) and wrong <= found.assumed.keys()
    assert found.is_unchecked and found.fields["side"] == "party"


@pytest.mark.parametrize("layout", SHEETS)
def test_each_figure_s_place_is_found_again_in_the_text_that_is_kept(layout):
    text = pasted(SHEETS[layout]).fields["text"]
    places = locate(text, ruleset("pf1"))
    for key in {"con", "swim", "init"} - UNREAD.get(layout, set()):
        assert ISAUDE[key] in [as_int(text[each.start : each.end]) for each in places[key]], key


def test_a_known_format_needs_no_check():
    assert not any(pasted(text).is_unchecked for text in (LURKER, "Name,HP\nUna,9"))


@pytest.mark.parametrize(
    ("key", "line", "value"),
    [
        ("hp", "hp 9/31 (4d10+4)", 31),
        ("hp", "HP __/31", 31),
        ("hp", "HP cur/max 9/31", 31),
        ("hp", "Current HP 9\nMax HP 31", 31),
        ("hp", "HP 4D10+4 (31)", 31),
        ("hp", "<!-- HP 24 -->\n**HP** 31", 31),
        ("hp", "Dex: 14\t+2\tHP: 31\tWis: 10\t0\tAge: 30", 31),
        ("ac", "AC: 10+5+2=17, touch 12", 17),
        ("ac", "AC 17/12/15", 17),
        ("ac", "AC: Normal 17, Touch 12", 17),
        ("ac", "AC 17 (+5 armor, +2 Dex)", 17),
        ("cmd", "CMB/CMD +7/19", 19),
        ("con", "Con-13", 13),
        ("con", "13/+1 CON [12 base]", 13),
        ("con", "^Ability ^Base ^Total ^\n^Con |11 |13 |", 13),
        ("speed", "Speed: 20 ft. (4 squares)", 20),
        ("speed", "Speed: 20+10=30", 30),
        ("swim", "Swim: –2", -2),
        ("swim", "Swim 4 ranks (+8)", 8),
        ("swim", "Swim (4 ranks + 3 class + 1 Str): +8", 8),
        ("swim", "Swim: Rank 4, Mod +3, Class +3, ACP -2, Total +8", 8),
        ("swim", "[dice=Swim]1d20+8[/dice]", 8),
        ("swim", "Feats and Skills\nSwim +8", 8),
    ],
)
def test_a_figure_among_other_numbers(key, line, value):
    found = pasted(sheet(**{key: line}))
    assert (figures(found)[key], found.assumed) == (value, {})


@pytest.mark.parametrize(
    ("key", "line", "value"),
    [
        ("hp", "Current HP 9", 9),
        ("hp", "HP 9, max 31", 31),
        ("hp", "HP: 9\nMax: 31", 31),
        ("hp", "HP 35/31", 35),
        ("hp", "HP 31-22=9", 9),
        ("hp", "HP (31): 9", 9),
        ("hp", "HP 31 (39)", 31),
        ("hp", "HP 31/39 (raging)", 39),
        ("hp", "HP 310", 310),
        ("hp", "hp 3 (4d10+4)", 3),
        ("ac", "AC 12 (17 in armor)", 12),
        ("ac", "AC (no shield) 15\nAC (shield) 17", 15),
        ("ac", "AC 10 + 5 armor + 2 Dex", 17),
        ("ac", "AC 5000", None),
        ("con", "Con 13/17", 17),
        ("con", "Con 11 -> 13", 13),
        ("con", "Con 13 (15 with belt)", 13),
        ("con", "Con 13, 15 with belt", 13),
        ("con", "Con +1", 12),
        ("con", "Con 1", 1),
        ("speed", "Speed 30 ft. (20 ft. in armor)", 30),
        ("speed", "Speed 30 ft., with armor 20 ft.", 30),
        ("speed", "Speed 10 m", 10),
        ("swim", "Swim - 8", 8),
        ("swim", "Swim-2", -2),
        ("swim", "Swim 4", 4),
        ("swim", "Swim 4 ranks", 3 + 4),
        ("swim", "Swim 4 (+8)", 8),
        ("swim", "Swim +8 (+3 in armor)", 8),
        ("swim", "Swim: +3 Str, +4 ranks, +1 trait = +8", 3),
        ("swim", "Swim:\n- str\n- 0\n- true", 0),
        ("swim", "Swim: like a fish", 3),
        ("swim", "Skill | Ranks\nSwim | 4", 3 + 4),
        ("swim", "Skill | Ranks | Stat | Total | |\nC | Swim | +4 | +3 | +8 |", 4),
    ],
)
def test_a_doubtful_figure_is_marked(key, line, value):
    found = pasted(sheet(**{key: line}))
    assert (figures(found)[key], key in found.assumed) == (value, True)


@pytest.mark.parametrize(
    "place",
    ["{}", "Notes\nan old copy ({})", "While raging: {}", "## Familiar\n{}", "### Tricks\n- Double\n  - {}"],
)
@pytest.mark.parametrize(
    ("key", "again"),
    [("hp", "HP 12"), ("ac", "AC 14"), ("init", "Init +5"), ("con", "Con 17"), ("swim", "Swim +1")],
)
def test_a_label_with_two_values_is_marked_wherever_the_second_stands(key, again, place):
    found = pasted(sheet(place.format(again)))
    assert figures(found)[key] == figures(pasted(sheet()))[key]
    assert f"also gives {again.split()[1]}" in found.assumed[key]


@pytest.mark.parametrize("line", [*LINES.values(), "Fort +5"])
def test_one_figure_is_enough(line):
    assert pasted(line).is_unchecked


def test_a_feature_s_text_is_no_second_character():
    found = pasted("# Oswin\nHP 31, Init +2\n## Knacks\n#### Duck\n- Move 5 ft, +2 AC\n#### Alert\n- +4 init")
    assert (found.name, found.fields["init"], "init" in found.assumed) == ("Oswin", 2, True)


def test_a_sentence_that_mentions_a_level_is_no_name():
    assert pasted("# Una\n\nAn old level 3 copy has her at CR 2.\n\n- HP: 25").name == "Una"


def test_weapons_in_the_middle_of_one_long_line():
    found = pasted("Una CR 2 HP 25 OFFENSE: Spear +6 (1d8+3), Shortbow +5 (1d6, 19/20) STATISTICS: Str 16")
    assert [(each["name"], each.get("threat")) for each in found.fields["attacks"]] == [
        ("Spear", None),
        ("Shortbow", 19),
    ]


@pytest.mark.parametrize("line", ["Trident does 1d8+3", "Zul +6 (1d8+3)"])
def test_a_weapon_that_can_t_be_read_is_marked(line):
    assert "attacks" in pasted(sheet(line)).assumed


@pytest.mark.parametrize(
    "lines", ["Swim Speed 20 ft.", "Swim: 20 ft.", "20' swim", "| Land | Swim |\n| 30 | 20 |", "Swim 20"]
)
def test_a_swim_speed_is_told_from_the_skill(lines):
    got = figures(pasted(sheet(lines)))
    assert (got["swim_speed"], got["swim"]) == (20, 8)


def test_scores_before_their_labels_in_one_long_line():
    got = figures(pasted("Oswin Pike HP 31 Speed 30 ft. 16 Str 14 Dex 13 Con 9 Int 10 Wis 8 Cha"))
    assert (got["str"], got["con"]) == (16, 13)


def test_a_lesser_figure_that_is_listed_but_unread_is_marked():
    assert "climb" in pasted(sheet("Climb: see my notes")).assumed


def test_a_threat_range_isn_t_damage():
    [attack] = pasted(sheet("Weapons\nRapier +7, 1d6 +0 (18-20/x2)")).fields["attacks"]
    assert (attack["bonus"], attack["threat"]) == ([7], 18)


@pytest.mark.parametrize(
    "pet", ["Mudge the newt\nSpeed 10 ft., swim 30 ft.", "Mudge\nN Tiny animal\nSwim 30 ft."]
)
def test_what_may_be_a_pet_s_is_marked(pet):
    found = pasted(sheet(f"\n{pet}\nSQ amphibious").replace("fighter 4", "fighter 4\nN Medium humanoid"))
    assert found.fields["speed"] == 30 and {"swim_speed", "breathes"} <= found.assumed.keys()


def test_a_party_table_s_cells_may_show_their_working():
    got = figures(pasted("Name,HP,Max,AC,Con,Swim\nUna,9,4d10+4 (31),10+5+2,11->13,4 ranks (+8)"))
    assert [got[key] for key in ("hp", "ac", "con", "swim")] == [31, 17, 13, 8]


def test_a_potion_s_swim_speed_isn_t_its_owner_s():
    assert figures(pasted(sheet("Potion of sea legs (swim speed 30 ft.)")))["swim_speed"] == 0


@pytest.mark.parametrize(
    "companion",
    [
        "\nFamiliar\nSwim +12, swim speed 30 ft.\namphibious",
        "Familiar: a newt (amphibious, Swim +12, swim speed 30 ft.)",
        "\nAnimal Companion\n" + LURKER.replace(" CR 3\nXP 800", ""),
    ],
)
def test_a_companion_lends_nothing_to_an_owner_who_lacks_it(companion):
    found = pasted(sheet(companion, swim="").replace("fighter 4", "fighter 4\nN Medium humanoid"))
    got = figures(found)
    assert [got[key] for key in ("hp", "swim", "swim_speed", "breathes")] == [31, 3, 0, "air"]
    assert "swim" in found.assumed


def test_a_spell_or_a_wish_is_no_quality():
    found = pasted(sheet("Spells: water breathing, bear's endurance\nWish list: full plate", ac="AC 13"))
    assert found.fields["breathes"] == "air"
    assert not found.fields.keys() & {"feats", "weighted"}


@pytest.mark.parametrize(
    "words",
    [
        "Spells: quick mending (fast healing 1), stone hide (DR 10/adamantine)",
        "Gear: wand of quick mending (fast healing 1)",
        "Embers: when burned, fast healing 2 for 1 round",
        "Feat plan: 5th Diehard, 7th Endurance",
        "Backstory\nHis amphibious raid took endurance.",
    ],
)
def test_what_is_brief_planned_or_only_told_of_is_marked_and_not_applied(words):
    found = pasted(sheet(words))
    assert found.fields["breathes"] == "air" and found.assumed
    assert not found.fields.keys() & {"feats", "fast_healing", "dr"}


def test_a_quality_after_the_spells_is_still_read():
    assert pasted(sheet("Spells\nsleep\nFeats\nEndurance")).fields["feats"] == ["Endurance"]


def test_a_quality_in_the_middle_of_a_sentence_is_marked():
    assert "breathes" in pasted(sheet("Tide blood: one day you become amphibious")).assumed


def test_its_feats_saves_and_weapons_come_too():
    tail = "Saves: +5/+3/+1\nFeats: Die Hard, Endurance\nDR 2/-\n"
    tail += "Weapons\nTrident: +8 to hit, 1d8+4\nLongbow | +6 | 1d8 | x3"
    fields = pasted(sheet(tail)).fields
    assert [fields[key] for key in ("fort", "ref", "will", "dr", "feats")] == [
        5,
        3,
        1,
        2,
        ["Endurance", "Diehard"],
    ]
    assert fields["attacks"] == [
        {"name": "Trident", "bonus": [8], "damage": "1d8+4", "kind": "piercing"},
        {"name": "Longbow", "bonus": [6], "damage": "1d8", "multiplier": 3, "kind": "piercing",
         "ranged": True, "routine": 2},
    ]  # fmt: skip


@pytest.mark.parametrize("form", ["{}: {}\n", "## {}\n{}\n### Gear\nrope\n", "{}\n{}\n\n"])
def test_several_characters_in_one_note(form):
    text = form.format("Ada", "HP 20, AC 15, Swim +4") + form.format("Bo", "HP 12, AC 13, Swim -1")
    assert [(each.name, each.fields["swim"]) for each in all_in(read_paste(text))] == [("Ada", 4), ("Bo", -1)]


def test_a_sheet_and_a_stat_block_in_one_paste_are_both_read():
    found = all_in(read_paste("\n".join([sheet(), LURKER, sheet().replace("Oswin", "Una")])))
    assert [each.name for each in found] == ["Oswin Pike", "Silt Lurker", "Una Pike"]


def test_a_familiar_s_table_isn_t_taken_for_the_party():
    assert (
        pasted("Oswin\nStr 16, Con 13, HP 31\n\nFamiliar\n| Name | HP | AC |\n| Mudge | 3 | 15 |").name
        == "Oswin"
    )


@pytest.mark.parametrize("heading", ["HP", "Max HP"])
def test_rows_with_no_names_are_marked(heading):
    assert {"name", "hp", "ac", "swim"} <= pasted(f"{heading},AC,Swim\n21,17,2\n30,15,4").assumed.keys()


def test_a_spreadsheet_s_commas_may_have_spaces_after_them():
    assert pasted(SHEETS["a spreadsheet saved as CSV"].replace(",", ", ")).fields["swim"] == 7


def test_another_game_s_sheet_is_read_by_that_game():
    assert pasted("Oswin\nHP 31, AC 17, Str 16\nProficiency Bonus +2", rules="pf1").rules == "5e"


def test_a_list_that_fits_any_game_is_read_by_the_open_encounter_s():
    found = pasted("Wick\nHP 20\nAthletics 3\nAthletics 4", rules="newera")
    assert (found.rules, found.fields["athletics"], found.is_unchecked) == ("newera", 3, True)
    assert "also gives 4" in found.assumed["athletics"]
