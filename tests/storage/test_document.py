import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swimtracker.core.model import steps
from swimtracker.errors import UserError
from swimtracker.folders import data_folder
from swimtracker.storage.document import Document, is_saved_encounter, read_history, write_new
from swimtracker.storage.rows import BLOCK
from tests.history.fights import new_fight, play, result_of, whole


def test_the_data_folder_can_be_chosen(home, monkeypatch):
    assert data_folder() == home
    monkeypatch.delenv("SWIMTRACKER_HOME")
    assert data_folder().name == "swimtracker"


def test_a_new_encounter_gets_its_own_file_at_the_first_save(home):
    first, second, unplayed = (Document(new_fight()) for _ in range(3))
    assert first.path is None
    first.save()
    first.close()
    second.save()
    unplayed.close()
    assert first.path == home / "encounters" / f"Off the ferry {date.today()}.swim"
    assert second.path.name == f"Off the ferry {date.today()} (2).swim"
    assert set((home / "encounters").iterdir()) == {first.path, second.path}


@pytest.mark.parametrize("title", ["../../up", 'a/b\\c:*?"<>|', "...", "河童" * 100, "100% #1?", "NUL.txt"])
def test_any_title_makes_a_file_name(title, home):
    document = Document(new_fight(title))
    document.save()
    assert document.path.parent == home / "encounters"
    assert not set(document.path.stem) & set('/\\:*?"<>|')
    assert read_history(document.path).state.title == title


def test_half_a_character_does_not_stop_saving():
    document = Document(new_fight("Zoë \udce9"))
    document.save()
    assert read_history(document.path).state.title == "Zoë ?"


@pytest.mark.parametrize("name", ["50% of #1 & more.swim", "Zoë 河童.SWIM", "no suffix"])
def test_any_file_name_will_do(name, tmp_path):
    document = Document(new_fight())
    document.save_as(tmp_path / name)
    play(document.history)
    document.save()
    assert whole(read_history(tmp_path / name)) == whole(document.history)


MOVES = st.sampled_from(["end", "group", "undo", "undo", "redo", "restart"]) | st.integers(0, 999)


@settings(derandomize=True, max_examples=20, deadline=None, database=None)
@given(st.sampled_from(["pf1", "newera"]), st.lists(MOVES, min_size=5, max_size=30))
def test_restarts_change_nothing(rules, moves):
    def make(move, history):
        if move == "end":
            play(history)
        elif move == "group":
            results = [result_of(history.state, steps.Note(text="Bubbles"))]
            for _ in range(11):
                results.append(result_of(results[-1].state, steps.Heal(who=1, amount=1, temp=True)))
            history.record("heal", results)
        elif isinstance(move, int):
            history.rewind(1 + move % (len(history.entries) - 1))
        elif move == "redo" or history.head.id > 1:
            getattr(history, move)()

    unsaved, document = new_fight(rules=rules), Document(new_fight(rules=rules))
    with TemporaryDirectory() as folder:
        document.save_as(Path(folder, "fight.swim"))
        for move in [*moves, "restart"]:
            if move == "restart":
                assert whole(read_history(document.path)) == whole(unsaved)
                document.close()
                document = Document.open(document.path)
            else:
                make(move, unsaved)
                make(move, document.history)
                document.save()
        assert document.history.entries == unsaved.entries
        document.close()


def test_opening_decodes_only_what_is_asked_for(tmp_path):
    history = new_fight()
    play(history, 10 * BLOCK, steps.Note(text="Bubbles"))
    write_new(history, tmp_path / "long.swim")
    entries = Document.open(tmp_path / "long.swim").history.entries
    assert sum("state" in vars(entry) for entry in entries) <= BLOCK
    assert not any("events" in vars(entry) for entry in entries)


def test_opening_and_closing_leave_the_file_as_it_was(tmp_path):
    path = tmp_path / "scenes" / "ferry.swim"
    path.parent.mkdir()
    write_new(new_fight(), path)
    before = path.read_bytes(), path.stat().st_mtime_ns
    read_history(path)
    Document.open(path).close()
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
    assert list(path.parent.iterdir()) == [path]


def test_save_as_carries_on_in_the_new_file(tmp_path):
    document = Document(new_fight())
    document.save()
    old, then = document.path, whole(document.history)
    target = tmp_path / "kept.swim"
    target.write_text("to be replaced")
    target.chmod(0o600)
    mode = target.stat().st_mode
    document.save_as(target)
    play(document.history, 2)
    document.save()
    assert whole(read_history(target)) == whole(document.history)
    assert target.stat().st_mode == mode
    assert whole(Document.open(old).history) == then


@pytest.mark.parametrize("name", ["nowhere/fight.swim", "folder", "x" * 300])
def test_a_failed_save_as_loses_nothing(name, tmp_path):
    (tmp_path / "folder").mkdir()
    document = Document(new_fight())
    document.save()
    old = document.path
    with pytest.raises(UserError, match="can't be written"):
        document.save_as(tmp_path / name)
    play(document.history)
    document.save()
    assert (document.path, document.problem) == (old, None)
    assert whole(read_history(old)) == whole(document.history)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder", "home"]


def test_a_copy_is_played_apart():
    document = Document(new_fight())
    play(document.history, 3)
    document.history.undo()
    document.save()
    then = whole(document.history)
    copy = document.copy()
    assert (copy.path, whole(copy.history)) == (None, then)
    play(copy.history, 4)
    copy.save()
    document.save()
    assert whole(document.history) == whole(read_history(document.path)) == then
    assert whole(read_history(copy.path)) == whole(copy.history)


def by_its_parent(path):
    return path.parent / ".." / path.parent.name / path.name


def by_a_link(path):
    link = path.with_name("link.swim")
    with suppress(OSError):  # Windows lets only some users make one
        link.symlink_to(path)
    if not link.is_symlink():  # Wine says that it made one, and doesn't
        pytest.skip("this system makes no symbolic links")
    return link


@pytest.mark.parametrize("another_way", [by_its_parent, by_a_link])
def test_a_second_window_is_refused_until_the_first_closes(another_way):
    first, second = Document(new_fight()), Document(new_fight("Another"))
    first.save()
    alias = another_way(first.path)
    for path in (first.path, alias):
        for attempt in (Document.open, second.save_as):
            with pytest.raises(UserError, match=r"Off the ferry .* is open in another window"):
                attempt(path)
    first.close()
    assert whole(Document.open(alias).history) == whole(first.history)


def test_a_window_that_the_lock_cannot_see_never_writes_over_steps(tmp_path, monkeypatch):
    first = Document(new_fight())
    first.save()
    monkeypatch.setenv("SWIMTRACKER_HOME", str(tmp_path / "another computer"))
    second = Document.open(first.path)
    play(first.history, 2)
    first.save()
    for _ in range(4):
        play(second.history, step=steps.Note(text="Elsewhere"))
        second.save()
        assert "played on somewhere else" in second.problem
    assert whole(read_history(first.path)) == whole(first.history)


def test_write_new_replaces_nothing(tmp_path):
    path = tmp_path / "precious.swim"
    path.write_text("mine")
    with pytest.raises(UserError, match=r"precious\.swim already exists"):
        write_new(new_fight(), path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


def test_saved_encounters_are_told_from_scripts(tmp_path):
    write_new(new_fight(), tmp_path / "a.swim")
    shutil.copy(tmp_path / "a.swim", tmp_path / "a.bak")
    (tmp_path / "a.toml").write_text('title = "A script"')
    names = ["a.swim", "a.bak", "missing.SWIM", "a.toml", "missing.toml", "."]
    assert [is_saved_encounter(tmp_path / name) for name in names] == [True] * 3 + [False] * 3
