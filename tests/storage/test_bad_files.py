import sqlite3
from contextlib import closing
from random import Random

import pytest

from swimtracker.core.model import steps
from swimtracker.errors import UserError
from swimtracker.storage import swimfile
from swimtracker.storage.document import Document, read_history, write_new
from swimtracker.storage.rows import VERSION
from tests.history.fights import new_fight, play, whole


@pytest.fixture
def path(tmp_path):
    history, path = new_fight(), tmp_path / "scenes" / "ferry.swim"
    play(history, 8)
    play(history, 40, steps.Note(text="Bubbles"))
    history.undo()
    path.parent.mkdir()
    write_new(history, path)
    return path


def run(path, statements):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statements)


def assert_refused(path, code):
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    for attempt in (Document.open, read_history, Document.open):  # a refusal leaves no lock behind
        with pytest.raises(UserError, match=r"ferry\.swim") as raised:
            attempt(path)
        assert code in raised.value.code
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before


def test_missing(path):
    path.unlink()
    assert_refused(path, "missing")


def test_a_folder(tmp_path):
    with pytest.raises(UserError) as raised:
        Document.open(tmp_path)
    assert raised.value.code == "foreign"


@pytest.mark.parametrize(("contents", "why"), [(b"", "empty"), (b'title = "x"', "foreign")])
def test_not_a_database(path, contents, why):
    path.write_bytes(contents)
    assert_refused(path, why)


def test_another_programs_database(path):
    path.unlink()
    run(path, "PRAGMA journal_mode = WAL; CREATE TABLE entries (id)")
    assert_refused(path, "foreign-or-damaged")


def test_newer(path):
    run(path, f"PRAGMA user_version = {VERSION + 1}")
    assert_refused(path, "too-new")


def test_too_large(path, monkeypatch):
    monkeypatch.setattr(swimfile, "MAX_BYTES", path.stat().st_size - 1)
    assert_refused(path, "too-large")


@pytest.mark.parametrize("size", [20, 100, 4096, 10_000, -4096, -1])
def test_cut_short(path, size):
    path.write_bytes(path.read_bytes()[:size])
    assert_refused(path, "damaged")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET state = zeroblob(length(state)) WHERE id = 3",
        "UPDATE entries SET events = 'text' WHERE id = 3",
        "UPDATE entries SET step = x'ff' WHERE id = 3",
        "UPDATE entries SET base = 2 WHERE id = 9",
        "DELETE FROM entries WHERE id = 3",
        "DELETE FROM entries WHERE id = (SELECT max(id) FROM entries)",
        "DELETE FROM entries",
        "UPDATE bookmark SET head = 4",
        "DELETE FROM bookmark",
        "DROP TABLE bookmark",
    ],
)
def test_damage_anywhere_is_found_on_opening(path, damage):
    run(path, damage)
    assert_refused(path, "damaged")


def test_a_changed_byte_is_either_found_or_harmless(path):
    original, sound = path.read_bytes(), read_history(path)
    random, found = Random(1), 0
    for at in [*range(120), *random.sample(range(len(original)), 400)]:
        changed = bytearray(original)
        changed[at] ^= 1 << random.randrange(8)
        with path.open("r+b") as file:  # emptying it first would be far slower
            file.write(changed)
        try:
            history = read_history(path)
        except UserError as error:
            assert "ferry.swim" in str(error)
            found += 1
        else:
            assert history.entries == sound.entries
            assert (history.head, history.tip) == (sound.head, sound.tip)
        assert path.read_bytes() == changed
    assert found > 200
    path.write_bytes(original)
    assert whole(read_history(path)) == whole(sound)
