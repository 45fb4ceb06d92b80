"""Second edition's starters, pasted blocks, and elite and weak, in the window."""

from swimtracker.library import starters
from tests.importers.test_pf2e import SNAPPER

_LIBRARY = {each.name: each.fields for each in starters.creatures("pf2e")}


def figures(gm, name):
    creature = gm.creature(name)
    return creature.level, creature.max_hp, creature.ac, creature.attacks[0].damage


def test_elite_and_weak_are_words_of_the_line(gm):
    crocodile = {key: value for key, value in _LIBRARY["Crocodile"].items() if key != "name"}
    gm.scene(rules="pf2e", Wick={}, Crocodile=crocodile)
    gm.line("elite croc")
    assert figures(gm, "Crocodile") == (3, 45, 19, "1d10+6")
    gm.line("weak croc")
    assert figures(gm, "Crocodile") == (1, 20, 15, "1d10+2")
    gm.line("normal croc")
    assert figures(gm, "Crocodile") == (2, 30, 17, "1d10+4")


def test_a_pasted_block_joins_the_fight_and_can_be_made_elite(gm):
    gm.scene(rules="pf2e", Wick={})
    gm.paste(SNAPPER)
    gm.line("elite snapper")
    assert figures(gm, "Mire Snapper") == (5, 77, 23, "2d6+7")


def test_whatever_a_starter_s_hit_brings_is_one_of_its_powers():
    brought = [
        (attack["on_hit"], [each["name"] for each in fields["abilities"]])
        for fields in _LIBRARY.values()
        for attack in fields["attacks"]
        if "on_hit" in attack
    ]
    assert brought
    assert all(name in own for name, own in brought)
