import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from swimtracker.core.model.steps import Note
from swimtracker.errors import UserError
from swimtracker.storage.backups import HasBackup, find_backup, find_unsaved_copy, stop_offering
from swimtracker.storage.document import Document, read_history, write_new
from tests.history.fights import new_fight, play, whole
from tests.storage.test_trouble import no_room_beyond, posix

SPOILERS = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "overwritten": lambda path: path.write_text("Dear Ada"),
}


@pytest.fixture
def document(tmp_path):
    """In round 3, with one step taken since the round began."""
    document = Document(new_fight())
    document.save_as(tmp_path / "ferry.swim")
    for _ in range(5):
        play(document.history)
        document.save()
    yield document
    document.close()


@pytest.mark.parametrize("how", SPOILERS)
def test_a_file_spoilt_after_the_last_step_is_noticed_on_leaving(document, how):
    assert document.is_safe_to_leave()
    SPOILERS[how](document.path)
    assert not document.is_safe_to_leave()


@pytest.mark.parametrize("how", SPOILERS)
def test_the_good_copy_is_offered_and_opens_as_a_new_encounter(document, how, home):
    document.close()
    SPOILERS[how](document.path)
    spoilt = document.path.exists() and document.path.read_bytes()
    for attempt in (Document.open, read_history):
        with pytest.raises(HasBackup, match="round 3") as raised:
            attempt(document.path)
    backup = raised.value.backup
    assert abs(datetime.now() - backup.date) < timedelta(minutes=1)
    restored = Document.open(backup.path)
    assert whole(restored.history) == whole(document.history)
    assert restored.path.parent == home / "encounters"
    assert (document.path.exists() and document.path.read_bytes()) == spoilt


def test_after_a_crash_the_copy_is_from_the_same_round(document):
    assert find_backup(document.path).round == document.history.state.round == 3


def test_while_the_file_is_gone_the_copy_gets_every_step(document):
    document.path.unlink()
    document.history.undo()
    document.save()
    assert whole(read_history(find_backup(document.path).path)) == whole(document.history)


def test_a_damaged_copy_is_not_offered_and_is_mended_on_closing(document):
    SPOILERS["cut"](find_backup(document.path).path)
    assert find_backup(document.path) is None
    document.close()
    assert whole(read_history(find_backup(document.path).path)) == whole(document.history)


def test_a_file_that_was_only_opened_has_a_copy_too(tmp_path):
    write_new(new_fight(), path := tmp_path / "prepared.swim")
    Document.open(path).close()
    assert find_backup(path).round == 1


def test_a_file_in_another_window_needs_no_copy(document):
    with pytest.raises(UserError) as raised:
        Document.open(document.path)
    assert not isinstance(raised.value, HasBackup)


def test_another_fight_under_the_same_name_does_not_destroy_the_copy(document, home):
    document.close()
    document.path.unlink()
    Document(new_fight("Another")).save_as(document.path)
    titles = {read_history(path).state.title for path in (home / "backups").iterdir()}
    assert titles == {"Off the ferry", "Another"}


def replace_file(document, *, keep, notes):
    """With one that has the first `keep` of the fight's five steps, and then notes of its own."""
    document.close()
    history = new_fight()
    play(history, keep)
    for number in range(notes):
        play(history, step=Note(text=f"Elsewhere {number}"))
    document.path.unlink()
    write_new(history, document.path)


@pytest.mark.parametrize(("keep", "notes"), [(4, 0), (2, 1), (4, 1), (4, 9)])
def test_steps_that_the_file_lacks_are_offered_until_opened(document, keep, notes):
    replace_file(document, keep=keep, notes=notes)
    date = find_backup(document.path).date
    for _ in range(2):
        again = Document.open(document.path)
        assert whole(read_history(find_backup(document.path).path)) == whole(again.history)
        play(again.history)
        again.close()
        copy = find_unsaved_copy()
        assert (copy.title, copy.round, copy.date) == ("Off the ferry", 3, date)
    assert whole(Document.open(copy.path).history) == whole(document.history)
    assert find_unsaved_copy() is None


@pytest.mark.parametrize("notes", [0, 3])
def test_a_file_that_was_only_played_further_elsewhere_lacks_nothing(document, notes):
    replace_file(document, keep=5, notes=notes)
    Document.open(document.path).close()
    assert find_unsaved_copy() is None


def test_each_of_two_copies_is_offered_and_neither_is_deleted(document, home):
    for keep in (4, 3):
        replace_file(document, keep=keep, notes=0)
        Document.open(document.path).close()
    lengths = set()
    while copy := find_unsaved_copy():
        lengths.add(len(read_history(copy.path).entries))
        stop_offering(copy.path)
    assert len(lengths) == len(list((home / "backups").glob("*(earlier*"))) == 2


@posix
def test_on_a_full_disk_the_copy_is_offered_until_it_has_a_file_of_its_own(document):
    replace_file(document, keep=4, notes=0)
    with no_room_beyond(100):
        Document.open(document.path).close()
        assert Document.open(find_unsaved_copy().path).problem
    assert whole(read_history(find_unsaved_copy().path)) == whole(document.history)


def test_a_copy_torn_by_a_crash_is_offered_as_of_its_last_whole_step(document, tmp_path):
    replace_file(document, keep=4, notes=0)
    copy = find_backup(document.path).path
    source = shutil.copy(copy, tmp_path / "source")
    with closing(sqlite3.connect(source)) as database:
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE entries SET state = zeroblob(90000)")
        for ending in ("", "-journal"):
            shutil.copy(f"{source}{ending}", f"{copy}{ending}")
    Document.open(document.path).close()
    assert whole(read_history(find_unsaved_copy().path)) == whole(document.history)
