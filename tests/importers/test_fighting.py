"""Attacks, saves and the other figures for a fight."""

import pytest

from swimtracker.importers import describe, summary
from tests.importers.samples import LURKER, RAIDER, pasted, without_text
from tests.importers.test_statblock import as_pdf_column

BITE = "Melee bite +8 (1d8+7 plus grab)"


def with_lines(lines, replacing=BITE):
    assert replacing in LURKER
    return pasted(LURKER.replace(replacing, lines))


def attacks(lines, *keys):
    return [[attack[key] for key in keys] for attack in summary(with_lines(lines))["attacks"]]


def test_a_block_keeps_its_text_and_figures():
    got = summary(found := pasted(LURKER))
    keys = ("touch_ac", "flat_ac", "fort", "ref", "will", "cmb", "grapple", "escape", "xp", "aquatic")
    assert [got[key] for key in keys] == [8, 16, 7, 3, 2, 10, 10, 10, 800, True]
    assert found.fields["text"] == LURKER.strip()
    assert got["attacks"] == [
        {
            "name": "bite", "bonus": (8,), "count": 1, "damage": "1d8+7", "extra": None, "kind": "piercing",
            "threat": 20, "multiplier": 2, "ranged": False, "thrown": False, "touch": False, "natural": True,
            "grab": True, "reach": 5, "routine": 1, "rider": None, "drains": None, "on_hit": (),
            "damage_type": None, "extra_type": None, "hands": "two",
            "counts_as": ("bludgeoning", "piercing", "slashing"),
        }
    ]  # fmt: skip
    assert "  attacks: name bite, bonus 8, damage 1d8+7" in describe(found)[1]


def test_base_statistics_stay_in_the_text_and_a_page_s_menu_does_not():
    assert "Calm again" in pasted(RAIDER).fields["text"]
    assert pasted(LURKER + "Home\nRules\nMonsters\nAbout us\nContact\nLegal").fields["text"] == LURKER.strip()


def test_only_or_and_the_ranged_line_start_a_routine():
    lines = (
        "Melee 2 claws +8 (1d4 plus grab and trip), gore +8 (1d6) and sting +3 (1d3), "
        "or +1 mace +9/+4 (1d8)\nRanged rock +5 (2d6)"
    )
    assert attacks(lines, "name", "count", "bonus", "routine") == [
        ["claws", 2, (8,), 1], ["gore", 1, (8,), 1], ["sting", 1, (3,), 1],
        ["+1 mace", 1, (9, 4), 2], ["rock", 1, (5,), 3],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("printed", "fields"),
    [
        ("pick +3 (1d6–1/19–20/×4)", {"damage": "1d6-1", "threat": 19, "multiplier": 4}),
        ("bite +3 (1d6 plus poison/18-20)", {"threat": 18, "rider": "poison"}),
        ("slam +3(1d6 plus 2d6 cold and grab)", {"extra": "2d6", "grab": True, "rider": None}),
        ("claw +3 (1d6 plus 1d4 bleed)", {"extra": None, "on_hit": ("1d4 bleed",)}),
        ("tail –2 melee touch (1d6 electricity)", {"bonus": (-2,), "touch": True, "kind": "energy"}),
        ("touch +4 (sleep)", {"damage": None, "touch": True, "rider": "sleep"}),
        ("swarm (2d6 plus distraction)", {"bonus": (), "damage": "2d6"}),
        ("touch +4 (sleep plus 1d6 cold)", {"damage": "1d6", "kind": "energy", "extra": None}),
        ("incorporeal touch +4 (1d6 Wisdom damage)", {"damage": "1d6", "drains": "Wisdom damage"}),
        ("touch +4 (1d6 Str and slow)", {"drains": "Str", "rider": "slow"}),
        ("touch +4 (2 negative levels)", {"drains": "negative levels", "rider": None}),
        ("bite +4 (1d6 plus 1d4 Con)", {"damage": "1d6", "drains": None, "on_hit": ("1d4 con",)}),
        ("bite +4 (1d6 plus Strength drain)", {"damage": "1d6", "drains": None}),
        ("swarm (distraction)", {"bonus": (), "damage": None}),
        ("sting +5 (1 plus itch)", {"damage": "1"}),
        (
            "flail +1 (heavy) +12/+7 (1d10+7)",
            {"name": "flail +1 (heavy)", "bonus": (12, 7), "natural": False},
        ),
        ("mwk spiked gauntlet +4 (1d4)", {"kind": "piercing"}),
        ("2 hooves +4 (1d4)", {"kind": "bludgeoning", "natural": True}),
        ("spear +4 (1d8)", {"thrown": False}),
    ],
)
def test_one_attack(printed, fields):
    found = with_lines(f"Melee {printed}")
    (attack,) = summary(found)["attacks"]
    assert ({key: attack[key] for key in fields}, found.assumed) == (fields, {})


def test_what_is_thrown_goes_by_its_name():
    lines = "Ranged spear +4 (1d8) or crossbow with +1 frost bolts +4 (1d8) or net +4"
    assert attacks(lines, "thrown", "touch") == [[True, False], [False, False], [True, True]]


@pytest.mark.parametrize(
    ("printed", "said", "read"),
    [
        ("glaur +4 (1d8)", "“glaur” isn't a known attack", 1),
        ("bite +4 (1d8), whatever is at hand", "“whatever is at hand” in its Melee line couldn't be read", 1),
        ("by weapon", "“by weapon”", 0),
        ("club +4 (1d6+3 Str)", "taken as damage to hit points", 1),
        ("1d4 tendrils +4 (1d6)", "rolls for its number", 1),
    ],
)
def test_a_doubtful_attack_is_marked_and_its_line_is_still_shown(printed, said, read):
    found = with_lines(f"Melee {printed}")
    assert said in found.assumed["attacks"]
    assert printed in found.fields["text"]
    assert len(summary(found)["attacks"]) == read


def test_reach_may_differ_by_attack():
    lines = "Melee bite +8 (1d8), 2 arms +8 (1d6)\nSpace 10 ft.; Reach 10 ft. (30 ft. with arm and tongue)"
    assert attacks(lines, "reach") == [[10], [30]]


def test_a_second_melee_line_is_an_alternative():
    lines = "Melee bite +8 (1d8)\nMelee club +6 (1d6)\nSpace/Reach 15 ft./10 ft."
    assert attacks(lines, "name", "routine", "reach") == [["bite", 1, 10], ["club", 2, 10]]


def test_attack_lines_may_wrap_anywhere():
    text = LURKER.replace(
        BITE,
        "Melee 2 claws +8 (1d4+2/19-20 plus grab), tongue +3 melee touch (glue) or club +7/+2"
        " (1d6)\nRanged ray +4 ranged touch (1d6 fire)",
    )
    for width in range(24, 70):
        assert without_text(pasted(as_pdf_column(text, width))) == without_text(pasted(text)), width


@pytest.mark.parametrize(
    ("old", "new", "fields", "marked"),
    [
        ("CMB +10", "CMB +10 (+12 bull rush, +14 grapple)", {"cmb": 10, "grapple": 14}, []),
        ("CMB +10", "CMB +10 (+18 grapple when attached)", {"grapple": 18}, ["grapple"]),
        ("CMB +10", "CMB —", {"cmb": None, "grapple": None}, []),
        ("Skills ", "Skills Climb +9, Escape Artist +15, ", {"escape": 15, "climb": 9}, []),
        ("Skills ", "Skills Escape Artist +3, ", {"escape": 10}, []),
        (
            "Will +2",
            "Will +2\nDR 5/cold iron and good; SR 14",
            {"dr": 5, "dr_bypass": "cold iron and good"},
            [],
        ),
        ("Will +2", "Will +2\nDR 2/—", {"dr": 2, "dr_bypass": None}, []),
        ("Will +2", "Will +2\nDR 5/silver, 10/magic", {"dr": 10, "dr_bypass": "magic"}, ["dr"]),
        ("+12)", "+12); regeneration 5 (acid or fire)", {"regeneration": 5}, []),
        ("+12)", "+12); fast healing 2 (only in mud)", {"fast_healing": 2}, ["fast_healing"]),
        (
            "Attacks ",
            "Attacks constrict (tail, 2d4+7), grab (Huge), ",
            {"constrict": "2d4+7", "grab_size": "huge"},
            [],
        ),
        (
            "STATISTICS",
            "Spells Known (CL 4th; concentration +6)\nSTATISTICS",
            {"caster_level": 4, "concentration": 6},
            [],
        ),
        (
            "Will +2",
            "Will +2\nDefensive Abilities ferocity, improved evasion",
            {"feats": ("Endurance", "Ferocity", "Evasion")},
            ["abilities"],
        ),
        ("Will +2", "Will +2\nDefensive Abilities orc ferocity", {"feats": ("Endurance",)}, ["abilities"]),
        ("Feats ", "Feats Diehard, ", {"feats": ("Endurance", "Diehard")}, []),
        ("magical beast", "ooze", {"no_criticals": True}, []),
        (
            "warm deltas",
            "mud\nSpecial Abilities\nShell (Ex) It gains DR 10/— and fast healing 5.\nMelee attacks miss it.",
            {"dr": 0, "fast_healing": 0},
            ["abilities"],
        ),
    ],
)
def test_other_figures(old, new, fields, marked):
    got = summary(with_lines(new, old))
    assert ({key: got[key] for key in fields}, got["assumed"]) == (fields, marked)


def test_a_sheet_s_columns():
    got = summary(
        pasted(
            "Name;AC;Touch;FF;Fort;Ref;Will;CMB;DR;Melee;Evasion\nZoë;17;12;15;+4;+6;1;3;2/-;rapier +6"
            " (1d6+1/18-20);yes"
        )
    )
    keys = ("touch_ac", "flat_ac", "fort", "ref", "will", "cmb", "dr", "feats")
    assert [got[key] for key in keys] == [12, 15, 4, 6, 1, 3, 2, ("Evasion",)]
    assert got["attacks"][0]["threat"] == 18


def test_a_save_that_can_t_be_read_is_marked_and_the_row_still_loads():
    found = pasted("Name,HP,Will\nZoë,21,poor")
    assert "“poor”" in found.assumed["will"]
