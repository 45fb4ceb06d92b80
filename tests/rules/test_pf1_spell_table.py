"""The spells that are known by name."""

import pytest

from swimtracker.core.fields import read
from swimtracker.rules.pf1.model import Pf1Ability
from swimtracker.rules.pf1.spells import SPELLS, potion_names, spell, spell_names
from tests.table import ashore, pathfinder


@pytest.mark.parametrize("level", [1, 7, 20, 999])
def test_each_is_an_ability_that_a_script_could_list(level):
    for name in (*spell_names(), *potion_names()):
        ability = Pf1Ability(**read(Pf1Ability, spell(name, level), whole=True))
        assert ability.aimed_at and (ability.is_played or ability.text), name


@pytest.mark.parametrize(
    ("name", "level", "key", "value"),
    [
        ("Lightning Bolt", 7, "damage", "7d6"),
        ("lightning bolt", 12, "damage", "10d6"),
        ("magic missile", 2, "shots", 1),
        ("magic missile", 7, "shots", 4),
        ("scorching ray", 6, "shots", 1),
        ("scorching ray", 7, "shots", 2),
        ("cure moderate wounds", 7, "heal", "2d8+7"),
        ("cure light wounds", 7, "heal", "1d8+5"),
        ("potion of cure serious wounds", 20, "heal", "3d8+5"),
        ("channel energy", 7, "heal", "4d6"),
        ("holy smite", 7, "damage", "3d8"),
        ("haste", 7, "rounds", "7"),
        ("shield of faith", 6, "effect", {"name": "shield of faith", "ac": 3}),
        ("resist cold", 7, "effect", {"name": "resist cold", "resist": "cold 20"}),
    ],
)
def test_figures_grow_with_the_casters_level(name, level, key, value):
    assert spell(name, level)[key] == value


def casting(name, **others):
    return pathfinder(Ada=ashore(abilities=[spell(name, 7) | {"dc": 15}]), **others)


def test_those_who_get_water_breathing_share_its_hours():
    table = casting("water breathing", Bo={}).do("use", targets=["Ada", "Bo"], **{"with": "water breathing"})
    assert table["Bo"].effects[0].ends[0] == 1 + 7 * 600


def test_each_missile_is_rolled_by_itself():
    table = casting("magic missile", Bo=ashore(hp=30))
    assert table.do("use", 1, 4, targets=["Bo", "Bo"], **{"with": "magic missile"})["Bo"].current_hp == 23


def test_channeled_energy_heals_the_living_and_harms_the_undead():
    table = casting("channel energy", Bo=ashore(hp=30, current_hp=5), Bones=ashore(hp=30, con=0, undead=True))
    table.do("use", 14, 20, targets=["Bo", "Bones"], **{"with": "channel energy"})
    assert (table["Bo"].current_hp, table["Bones"].current_hp) == (19, 23)


@pytest.mark.parametrize(("die", "effects"), [(14, ["stunned"]), (15, [])])
def test_the_save_against_sound_burst_is_only_against_being_stunned(die, effects):
    table = casting("sound burst", Bo=ashore(hp=30, fort=0))
    table.do("use", 6, die, targets=["Bo"], **{"with": "sound burst"})
    assert (table["Bo"].current_hp, table.effects("Bo")) == (24, effects)


def test_daze_leaves_one_of_five_hit_dice_untouched():
    table = casting("daze", Bo=ashore(hit_dice=4), Cy=ashore(hit_dice=5))
    table.do("use", 2, targets=["Bo", "Cy"], **{"with": "daze"})
    assert (table.effects("Bo"), table.effects("Cy")) == (["dazed"], [])


@pytest.mark.parametrize(
    ("name", "feet"),
    [("ray of frost", 40), ("magic missile", 170), ("acid arrow", 680), ("cure light wounds", 5)],
)
def test_a_spell_goes_as_far_as_its_casters_level_allows(name, feet):
    assert spell(name, 7)["range"] == feet
    casting(name, Bo=ashore(ac=10, x=feet + 5)).refuses("too-far", "use", targets=["Bo"], **{"with": name})


def test_a_range_is_not_guessed_for_a_caster_of_unknown_level():
    table = pathfinder(Ada=ashore(), Bo=ashore(caster_level=2))
    assert [SPELLS.spell(table[name], "daze").range for name in ("Ada", "Bo")] == [None, 30]
