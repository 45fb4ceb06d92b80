"""Creatures from before powers were read. version_2.library was written by release 2.0.0."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.importers import ImportedCreature, read_paste
from swimtracker.library import Library, library, steps_to_gain_powers
from swimtracker.scripts.read import parse_script
from swimtracker.scripts.runner import play_script
from tests.importers.samples import powers

VERSION_2 = Path(__file__).with_name("version_2.library")


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(VERSION_2, tmp_path))


@pytest.fixture
def shelf(path):
    with closing(Library(path)) as opened:
        yield opened


def own(shelf, name):
    (found,) = (each for each in shelf.search(name, "pf1") if each.name == name and shelf.is_own(each))
    return found


def test_a_record_gains_its_powers_from_its_text_and_the_file_is_left_alone(shelf, path):
    horror = own(shelf, "Reef Horror")
    assert list(powers(horror)) == ["breath weapon", "reef horror poison"]
    assert (horror.fields["immune"], horror.fields["sr"], horror.fields["rating"]) == (["cold"], 17, "CR 6")
    sting, tail = horror.fields["attacks"]
    assert (sting["on_hit"], sting["rider"]) == (["reef horror poison"], "trip")
    assert (tail["damage_type"], "rider" in tail) == ("electricity", False)
    assert path.read_bytes() == VERSION_2.read_bytes()


def test_the_user_s_edits_stay(shelf):
    grudge = own(shelf, "Old Grudge").fields
    sting = grudge["attacks"][0]
    assert (grudge["hp"], sting["bonus"], sting["rider"]) == (99, [15], "trip, a bad smell")
    assert sting["on_hit"] == ["reef horror poison"]
    (milked,) = own(shelf, "Milked horror").fields["attacks"]
    assert "on_hit" not in milked


def test_a_copy_of_a_starter_gains_from_it_unless_its_attacks_are_others(shelf):
    octopus = own(shelf, "Giant octopus 2")
    assert (octopus.fields["hp"], octopus.fields["attacks"][0]["on_hit"]) == (120, ["giant octopus poison"])
    assert {"ink cloud", "jet"} < set(powers(octopus))
    assert powers(own(shelf, "Sea hag")) == {}
    assert "channel energy" in powers(shelf.parties("pf1")[0].creatures[0])


def test_importing_its_block_again_doubles_nothing(shelf):
    assert shelf.add(read_paste(own(shelf, "Reef Horror").fields["text"]).creatures) == 0
    own(shelf, "Reef Horror")


def test_a_record_that_has_gained_can_be_removed_and_the_rest_are_then_stored(shelf, path):
    before = own(shelf, "Old Grudge"), shelf.parties("pf1")
    shelf.remove(own(shelf, "Reef Horror"))
    with closing(Library(path)) as other:
        assert other.search("reef horror", "pf1") == []
        assert (own(other, "Old Grudge"), other.parties("pf1")) == before
    assert older_records(path) == 0


def older_records(path):
    query = "SELECT record FROM creatures UNION ALL SELECT records FROM parties"
    with closing(sqlite3.connect(path)) as database:
        return sum("has_powers" not in record for (record,) in database.execute(query))


def test_a_large_library_is_stored_at_once_and_the_old_file_kept(shelf, path, monkeypatch):
    monkeypatch.setattr(library, "_MOST_UPGRADED_AT_EACH_START", 2)
    assert powers(own(shelf, "Reef Horror"))
    assert older_records(path) == 0
    assert len(list(path.parent.glob("*(version 2)*"))) == 1


def test_a_power_that_the_user_removes_now_stays_away(shelf):
    fields = own(shelf, "Reef Horror").fields | {"name": "Tame horror", "abilities": [], "attacks": []}
    shelf.add([ImportedCreature("", "pf1", fields)])
    assert own(shelf, "Tame horror").fields == fields


def test_a_fight_s_creatures_gain_by_steps_that_can_be_played():
    script = '''
    [[creatures]]
    name = "Shade"
    side = "foe"
    attacks = [{ name = "touch", bonus = [4], damage = "1d6", touch = true, rider = "Wisdom damage" }]
    text = """Shade CR 2
    CE Medium undead (incorporeal)
    Init +2
    hp 19 (3d8+6)
    Speed fly 30 ft.
    Melee touch +4 (1d6 Wisdom damage)"""
    [[creatures]]
    name = "Octopus 2"
    hp = 20
    current_hp = 7
    attacks = [{ name = "bite", rider = "poison" }, { name = "tentacles" }]
    [[creatures]]
    name = "Ada"
    '''
    state = play_script(parse_script(script, "reef.toml"), start=False).state
    for step in (steps := steps_to_gain_powers(state)):
        state = apply(state, step, Answers()).state
    shade, octopus, _ = sorted(state.creatures, key=lambda each: each.id)
    assert (len(steps), shade.incorporeal, shade.attacks[0].drains) == (2, True, "Wisdom damage")
    assert (octopus.current_hp, octopus.attacks[0].on_hit, octopus.attacks[0].rider) == (
        7,
        ("octopus poison",),
        None,
    )
    assert steps_to_gain_powers(state) == []
