import re
import textwrap

import pytest

from swimtracker.importers import read_paste
from tests.importers.samples import (
    LURKER,
    LURKER_FIGURES,
    RAIDER,
    all_in,
    block,
    figures,
    pasted,
    refusal,
    without_text,
)


def as_pdf_column(text, width):
    title, *lines = text.splitlines()
    wrapped = [part.rstrip(",") for line in lines for part in textwrap.wrap(line, width)]
    return "\n".join([title, *wrapped])


REWRITES = {
    "as printed": str,
    "capitals": str.upper,
    "crlf and blank lines": lambda text: text.replace("\n", "\r\n\r\n"),
    "ligatures": lambda text: text.replace("fl", "ﬂ"),
    "split ligatures": lambda text: text.replace("fl", "f l"),
    "real minus signs": lambda text: text.replace("–", "−"),
    "soft hyphens and hard spaces": lambda text: text.replace("amphi", "amphi\xad").replace(" ", "\xa0"),
    "one line": lambda text: " ".join(text.split()),
    "colons": lambda text: re.sub(r"(?m)^(Init|AC|hp|Speed|Str|Skills|SQ) ", r"\1: ", text),
    "no headings": lambda text: re.sub(r"(?m)^[A-Z]+\n", "", text),
    "journal page": lambda text: text.replace(" CR", "\nCR").replace("Speed", "Spd"),
    "mythic": lambda text: text.replace("CR 3", "CR 3/MR 1").replace("Init –1", "Init –1M/–21"),
    "title glued to CR": lambda text: text.replace(" CR", "CR"),
    "no CR": lambda text: text.replace(" CR 3", ""),
    "source and flavour": lambda text: text.replace(
        "XP", "A ridge of mud moves.\nSource Delta Lore pg. 4\nXP"
    ),
    "menus and prose around": lambda text: f"Home\nA Medium humanoid may sink.\n{text}\nAbout us",
    "odd alignment": lambda text: text.replace("NE Large", "N or NE (but see below) Large"),
}


@pytest.mark.parametrize("rewrite", REWRITES)
def test_a_block_reads_the_same_however_it_was_copied(rewrite):
    assert figures(pasted(REWRITES[rewrite](LURKER))) == LURKER_FIGURES


@pytest.mark.parametrize("text", [LURKER, RAIDER], ids=["monster", "npc"])
def test_a_pdf_column_of_any_width_reads_the_same(text):
    for width in range(24, 90):
        assert without_text(pasted(as_pdf_column(text, width))) == without_text(pasted(text)), width


def test_a_monster_is_a_foe_and_keeps_the_feats_that_matter():
    fields = pasted(LURKER).fields
    assert (fields["side"], fields["feats"]) == ("foe", ["Endurance"])


def test_base_statistics_are_not_the_creature_s_own():
    got = figures(pasted(RAIDER))
    assert [got[key] for key in ("init", "ac", "hp", "speed", "str", "con", "cmd")] == [
        1,
        14,
        39,
        30,
        20,
        18,
        17,
    ]
    assert got["swim"] == 5 - 4


def test_blocks_with_nothing_between_them_keep_to_themselves():
    found = all_in(read_paste(RAIDER + LURKER + RAIDER))
    assert found == [pasted(RAIDER), pasted(LURKER), pasted(RAIDER)]


@pytest.mark.parametrize(
    "name", ["Treasure Crab", "Large Water Weird", "Skum (Elder)", "Eel, Giant", "Mr. Fin"]
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_names_come_as_printed(name, gap):
    assert all_in(read_paste(RAIDER + LURKER.replace("Silt Lurker ", name + gap)))[1].name == name


def test_figures_in_a_special_ability_make_no_second_creature():
    tail = "Special Abilities\nSplit (Ex) Each half is a Small animal with Init +4 and AC 14, touch 14."
    assert figures(pasted(LURKER + tail)) == LURKER_FIGURES | {"assumed": ["abilities"]}


def test_a_hero_lab_character_without_a_cr_is_in_the_party():
    text = RAIDER.replace(" CR 2\nXP 600", "").replace("Human barb", "Female human barb") + "Made in Hero Lab"
    assert (pasted(text).name, pasted(text).fields["side"]) == ("Tide Raider", "party")


def test_what_was_cut_off_is_marked_as_assumed():
    found = pasted(LURKER[LURKER.index("NE Large") : LURKER.index("STATISTICS")])
    assert set(found.assumed) == {"name", "str", "con", "cmd", "swim"}


def test_a_block_cut_before_its_hit_points_is_to_be_checked():
    raider, lurker = all_in(read_paste(RAIDER + LURKER[: LURKER.index("hp 34")]))
    assert (raider.is_unchecked, lurker.is_unchecked) == (False, True)
    assert (lurker.name, lurker.fields["ac"], "hp" in lurker.assumed) == ("Silt Lurker", 16, True)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("siangham flurry of blows", "piercing"),
        ("flurry of blows", "bludgeoning"),
        ("Spear +1 (Long) [Rage]", "piercing"),
    ],
)
def test_a_way_of_wielding_a_weapon_is_part_of_its_name(name, kind):
    [attack] = pasted(LURKER.replace("bite +8", f"{name} +8")).fields["attacks"]
    assert (attack["name"].partition(" [")[0], attack["kind"]) == (name.partition(" [")[0], kind)


def test_a_figure_that_the_rules_refuse_is_named():
    assert "Test Beast" in refusal(read_paste(block(ac="5000")))
