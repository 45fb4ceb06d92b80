import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from swimtracker.errors import UserError
from swimtracker.importers import ImportedCreature, summary
from swimtracker.library import Library, Party
from swimtracker.library.store import VERSION
from swimtracker.rules import RULESETS
from swimtracker.rules.pf1.spells import spell
from swimtracker.storage.database import read_header

VERSION_1 = Path(__file__).with_name("version_1.library")


def creature(name, rules="pf1", **fields):
    return ImportedCreature("reef.txt", rules, {"name": name, **fields})


def names(creatures):
    return [found.name for found in creatures]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "creatures.library"


@pytest.fixture
def library(path):
    with closing(Library(path)) as library:
        yield library


@pytest.mark.parametrize("rules", RULESETS)
def test_every_starter_can_join_a_scene(library, rules):
    starters = library.search("", rules)
    assert len({summary(found)["name"] for found in starters}) == len(starters) > 5
    for party in library.parties(rules):
        assert [summary(found)["rules"] for found in party.creatures] == [rules] * 4


def test_there_is_a_party_for_low_levels_and_one_for_level_7_with_two_casters(library):
    low, high = ([summary(found) for found in party.creatures] for party in library.parties("pf1"))
    assert [{each["rating"] for each in party} for party in (low, high)] == [{"Level 4"}, {"Level 7"}]
    assert [each["caster_level"] for each in high] == [None, None, 7, 7]


def test_the_starters_spells_agree_with_the_table_of_spells(library):
    compared = 0
    for found in library.search("", "pf1"):
        for ability in found.fields.get("abilities", ()):
            known = spell(ability["name"], found.fields.get("caster_level", 1)) or {}
            known = {key: list(each) if isinstance(each, tuple) else each for key, each in known.items()}
            assert ability | known | {"text": ""} == ability | {"text": ""}, found.name
            compared += bool(known)
    assert compared > 50


def test_the_starters_need_no_file(library, path):
    (crocodile, _) = library.search("croc", "pf1")
    assert (summary(crocodile)["breath"], library.is_own(crocodile), library.problem) == (68, False, None)
    assert not path.parent.exists()


def test_starters_stay(library):
    with pytest.raises(UserError, match="can't be removed"):
        library.remove(library.search("shark", "pf1")[0])
    with pytest.raises(UserError, match="can't be removed"):
        library.remove_party(library.parties("pf1")[0])


def test_opening_the_library_loads_no_file_reader(path):
    code = "import sys; from swimtracker.library import Library;"
    code += "Library(sys.argv[1]).search('', 'pf1'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, path], text=True).split()
    assert "swimtracker.library" in loaded
    assert not {"lxml", "openpyxl", "charset_normalizer", "swimtracker.importers.formats"} & set(loaded)


def test_the_best_match_is_first_and_then_the_user_s_own(library):
    library.add(
        [creature("Landshark"), creature("Zombie shark"), creature("Shark", hp=99), creature("Sharkling")]
    )
    found = library.search("shark", "pf1")
    assert names(found) == [
        "Shark", "Shark", "Sharkling", "Zombie shark", "Dire shark", "Great white shark", "Landshark",
    ]  # fmt: skip
    assert [library.is_own(each) for each in found[:2]] == [True, False]


@pytest.mark.parametrize("query", ["zoe", "ZOË", "eel bjorns", "  bjørn’s  zo", "sea-eel"])
def test_search_goes_by_words_and_is_blind_to_case_and_accents(library, query):
    library.add([creature("Zoë, Bjørn's sea eel")])
    assert names(library.search(query, "pf1")) == ["Zoë, Bjørn's sea eel"]
    assert library.search(query, "newera") == []


def test_adding_again_doubles_nothing_and_namesakes_both_stay(library):
    pair = [creature("Newt", hp=3, ac=12), creature("Newt", hp=4)]
    assert library.add(pair) == 2
    assert library.add([*pair, creature("Newt", ac=12, hp=3)]) == 0
    library.remove(pair[0])
    assert library.search("newt", "pf1") == [pair[1]]


def test_a_party_is_saved_replaced_and_removed(library):
    library.save_party("Tuesday", [creature("Pim")])
    library.save_party("tuesday", crew := [creature("Zoë"), creature("Pim")])
    own, *_starters = library.parties("pf1")
    assert own == Party("tuesday", "pf1", crew, own=True)
    library.remove_party(own)
    assert not any(party.own for party in library.parties("pf1"))


@pytest.mark.parametrize(
    ("name", "members"),
    [(" ", [creature("Pim")]), ("A", []), ("A", [creature("Pim"), creature("Wick", "newera")])],
)
def test_a_party_needs_a_name_members_and_one_game(library, name, members):
    with pytest.raises(UserError):
        library.save_party(name, members)


def test_windows_see_each_other_s_changes(library, path):
    assert library.search("newt", "pf1") == []

    def add_from_another_window(number):
        with closing(Library(path)) as other:
            other.add([creature(f"Newt {number}")])

    for numbers in (range(4), range(4, 8)):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(add_from_another_window, numbers))
        assert len(library.search("newt", "pf1")) == numbers.stop


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


SPOILED = {
    "another program's": (
        lambda path: run_sql(path, "PRAGMA application_id = 7"),
        "isn't a swimtracker library",
    ),
    "newer": (lambda path: run_sql(path, f"PRAGMA user_version = {VERSION + 1}"), "newer swimtracker"),
    "text": (lambda path: path.write_text("Buy rope."), "isn't a swimtracker library"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    "bad record": (lambda path: run_sql(path, "UPDATE creatures SET record = '{}'"), "damaged"),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_file_that_can_t_be_used_is_left_alone_and_the_starters_remain(tmp_path, how):
    spoil, reason = SPOILED[how]
    spoil(path := Path(shutil.copy(VERSION_1, tmp_path)))
    before = path.read_bytes()
    with closing(Library(path)) as library:
        assert reason in library.problem
        assert names(library.search("sahuagin", "pf1")) == ["Sahuagin"]
        with pytest.raises(UserError, match=reason):
            library.add([creature("Newt")])
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_version_1_library_opens_whole(tmp_path):
    with closing(Library(shutil.copy(VERSION_1, tmp_path))) as library:
        (lurker,) = library.search("silt", "pf1")
        assert lurker == ImportedCreature(
            "delta.txt",
            "pf1",
            {"name": "Silt Lurker", "side": "foe", "hp": 34, "swim": 19, "feats": ["Endurance"]},
            {"cmd": "No CMD was given."},
        )
        assert summary(lurker)["swim"] == 19
        assert library.add([lurker]) == 0
        party = library.parties("newera")[0]
        assert (party.name, names(party.creatures)) == ("Tuesday crew", ["Zoë", "Bjørn"])


def test_a_version_1_library_is_upgraded_by_its_first_change_and_kept(tmp_path):
    path, old = Path(shutil.copy(VERSION_1, tmp_path)), VERSION_1.read_bytes()
    with closing(Library(path)) as library:
        before = library.search("silt", "pf1"), library.parties("newera")
    assert path.read_bytes() == old
    with closing(Library(path)) as library:
        library.add([creature("Newt")])
        library.add([creature("Toad")])
        assert (library.search("silt", "pf1"), library.parties("newera")) == before
    assert read_header(path).version == VERSION
    assert [each.read_bytes() for each in tmp_path.glob("*(version*")] == [old]


@pytest.mark.parametrize("how", ["text", "cut short", "bad record", "emptied"])
def test_a_damaged_library_is_restored_from_its_copy(library, path, how):
    library.add([creature("Newt"), creature("Toad")])
    library.save_party("Tuesday", [creature("Pim")])
    assert library.find_backup() is None
    library.close()
    SPOILED[how][0](path) if how in SPOILED else path.write_bytes(b"")
    damaged = path.read_bytes()
    assert library.find_backup()[:2] == (2, 1)
    assert library.restore_backup().read_bytes() == damaged
    assert library.problem is None
    assert names(library.search("newt", "pf1")) == ["Newt"]
    assert library.parties("pf1")[0].name == "Tuesday"


def test_a_newer_library_is_not_replaced_by_its_copy(library, path):
    library.add([creature("Newt")])
    SPOILED["newer"][0](path)
    assert library.problem and library.find_backup() is None


def test_a_new_library_does_not_cost_the_copy_of_a_deleted_one(library, path):
    library.add([creature("Newt")])
    library.close()
    path.unlink()
    library.add([creature("Toad")])
    assert library.find_backup() is None
    earlier = Library(path.parent / "backups" / f"{path.stem} (earlier){path.suffix}")
    assert names(earlier.search("newt", "pf1")) == ["Newt"]
    earlier.close()


def test_the_encounters_own_edition_is_found_first(library):
    assert names(library.search("sahuagin", "5e", "2024"))[0] == "Sahuagin Warrior"
    assert names(library.search("sahuagin", "5e", "2014"))[0] == "Sahuagin"
    assert names(library.search("sahuagin 2014", "5e", "2024")) == ["Sahuagin (2014)"]
