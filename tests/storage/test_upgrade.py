"""A file of version 1: left alone until it is played on, and then replaced whole with the old one kept."""

import json
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from swimtracker.cli import main
from swimtracker.rules import ruleset
from swimtracker.storage import swimfile
from swimtracker.storage.backups import find_backup, find_unsaved_copy
from swimtracker.storage.document import Document, read_history
from swimtracker.storage.recent import recent
from swimtracker.storage.rows import VERSION
from tests.history.fights import play, whole
from tests.storage.keep import KEPT
from tests.storage.test_trouble import no_room_beyond, posix

TUNNEL = KEPT / "version-1" / "tunnel.swim"
OLD = TUNNEL.read_bytes()


@pytest.fixture
def path(home):
    (home / "encounters").mkdir(parents=True)
    return Path(shutil.copy(TUNNEL, home / "encounters"))


def beside(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir() if each != path}


def test_opening_and_exporting_leave_it_as_it_is(path, capsysbinary):
    changed = path.stat().st_mtime_ns
    document = Document.open(path)
    assert document.is_safe_to_leave()
    document.close()
    assert main(["export", str(path)]) == 0
    assert (path.read_bytes(), path.stat().st_mtime_ns, beside(path)) == (OLD, changed, {})
    assert find_backup(path).path.read_bytes() == OLD


@pytest.mark.parametrize("change", [play, lambda history: history.undo(), lambda history: history.redo()])
def test_the_first_change_upgrades_it_and_keeps_the_old_one(path, change):
    document = Document.open(path)
    change(document.history)
    document.save()
    assert swimfile.read(path).version == VERSION
    play(document.history)
    document.close()
    assert whole(read_history(path)) == whole(document.history)
    assert beside(path) == {"tunnel (version 1).swim": OLD}
    assert [each.path for each in recent()] == [path]


def test_steps_are_offered_if_the_old_file_comes_back_but_not_if_it_was_upgraded_elsewhere(path):
    Document.open(path).close()
    old_copy = find_backup(path).path.read_bytes()
    document = Document.open(path)
    play(document.history)
    document.close()
    find_backup(path).path.write_bytes(old_copy)
    Document.open(path).close()
    assert find_unsaved_copy() is None
    path.write_bytes(OLD)
    Document.open(path).close()
    assert whole(read_history(find_unsaved_copy().path)) == whole(document.history)


def test_saving_it_under_its_own_name_keeps_the_old_one_too(path):
    Document.open(path).save_as(path)
    assert (swimfile.read(path).version, beside(path)) == (VERSION, {"tunnel (version 1).swim": OLD})


def test_a_copy_or_another_name_leaves_it_as_it_is(path, tmp_path):
    document = Document.open(path)
    copy = document.copy()
    copy.save()
    document.save_as(tmp_path / "new.swim")
    assert path.read_bytes() == OLD
    assert whole(read_history(copy.path)) == whole(read_history(document.path)) == whole(read_history(path))


def test_what_took_its_place_is_not_upgraded_over(path):
    document = Document.open(path)
    other = Path(shutil.copy(KEPT / "version-1" / "pf1.swim", path)).read_bytes()
    assert not document.is_safe_to_leave()
    play(document.history)
    document.save()
    assert document.problem and path.read_bytes() == other


@posix
def test_an_upgrade_onto_a_full_disk_waits_for_room(path):
    document = Document.open(path)
    play(document.history)
    with no_room_beyond(1000):
        document.save()
    assert document.problem and (path.read_bytes(), beside(path)) == (OLD, {})
    assert document.is_safe_to_leave()
    assert whole(read_history(path)) == whole(document.history)


# Dies before a sync or after a rename. Syncs alone would not do: Windows has none after the rename.
KILLED_AT_A_POINT = """
import os, sys, itertools, pathlib
from swimtracker.storage import files
from swimtracker.storage.document import Document
document, points = Document.open(pathlib.Path(sys.argv[1])), itertools.count()
files._sync = may_die = lambda _: next(points) == int(sys.argv[2]) and os._exit(9)
files._rename = lambda *paths, rename=files._rename: may_die(rename(*paths))
document.history.undo()
document.save()
"""


def test_a_kill_at_any_point_of_the_upgrade_loses_nothing(path):
    history = read_history(path)
    before, versions = whole(history), []
    history.undo()
    for point in count():
        path.write_bytes(OLD)
        if not subprocess.run([sys.executable, "-c", KILLED_AT_A_POINT, path, str(point)]).returncode:
            break
        versions.append(swimfile.read(path).version)
        assert whole(read_history(path)) == (before if versions[-1] == 1 else whole(history))
        assert versions[-1] == 1 or beside(path)["tunnel (version 1).swim"] == OLD
        assert point < 20
    assert set(versions) == {1, VERSION}
    assert [name for name in beside(path) if name.endswith(".swim")] == ["tunnel (version 1).swim"]


def test_effects_keep_the_fields_that_they_were_stored_with(path):
    effects = {
        effect.name: effect.traits for each in read_history(path).state.creatures for effect in each.effects
    }
    traits = ruleset("pf1").traits_type
    assert effects == {"shaken": traits(swim=-2, con=-2), "dazed": traits()}


def test_where_the_party_has_been_is_worked_out(path):
    """It swam as far as the grate at 100 ft, and was then put back at the start."""
    history = read_history(path)
    assert {each.x for each in history.state.creatures if each.side == "party"} == {0}
    assert history.state.visited == ((0, 100),)
    assert max((end for _, end in history.entries[0].state.visited), default=0) <= 10


@pytest.mark.parametrize("rules", ["pf1", "newera"])
def test_every_rule_that_an_old_file_can_name_is_still_known(rules):
    stored = json.loads((TUNNEL.parent / "rules.json").read_text())[rules].split()
    assert set(stored) <= set(ruleset(rules).rulebook)


def test_each_old_state_knows_how_far_the_order_had_come_whichever_is_read_first(path):
    for entry in reversed(read_history(path).entries):
        assert entry.state.reached == (entry.state.current.rank if entry.state.current else ())
