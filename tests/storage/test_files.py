import os
import stat
import subprocess
import sys
import time
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from swimtracker.cli import main
from swimtracker.errors import UserError
from swimtracker.storage import database, files, lock
from swimtracker.storage.document import write_new
from swimtracker.storage.files import file_stem, keep_beside, write_whole
from tests.history.fights import new_fight
from tests.storage.test_trouble import no_room_beyond, posix


@pytest.fixture
def log(tmp_path):
    (folder := tmp_path / "logs").mkdir()
    (path := folder / "log.md").write_bytes(b"old")
    return path


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@posix
@pytest.mark.parametrize("platform", [sys.platform, "one without unnamed files"])
def test_a_full_disk_spares_the_old_file(log, monkeypatch, platform):
    monkeypatch.setattr(files.sys, "platform", platform)
    with no_room_beyond(10), pytest.raises(UserError, match=r"log\.md can't be written"):
        write_whole(log, b"new" * 10)
    assert held(log.parent) == {"log.md": b"old"}
    write_whole(log, b"new")
    assert held(log.parent) == {"log.md": b"new"}


@posix
def test_export_onto_a_full_disk_fails_and_spares_the_old_log(log, tmp_path, capsys):
    write_new(new_fight(), tmp_path / "fight.swim")
    with no_room_beyond(10):
        assert main(["export", str(tmp_path / "fight.swim"), "-o", str(log)]) == 1
    assert "log.md can't be written" in capsys.readouterr().err
    assert held(log.parent) == {"log.md": b"old"}


def kill_while_writing(path, platform):
    code = "import os, sys, pathlib; from swimtracker.storage import files; sys.platform = sys.argv[2];"
    code += "files._sync = lambda _: os._exit(9); files.write_whole(pathlib.Path(sys.argv[1]), b'new')"
    assert subprocess.run([sys.executable, "-c", code, path, platform]).returncode == 9


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has unnamed files")
def test_a_kill_leaves_nothing(log):
    kill_while_writing(log, "linux")
    assert held(log.parent) == {"log.md": b"old"}


def test_elsewhere_a_later_write_clears_up_after_a_kill(log, monkeypatch):
    kill_while_writing(log, "another" if sys.platform == "linux" else sys.platform)
    assert sorted(held(log.parent).values()) == [b"new", b"old"]
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 100)
    write_whole(log.with_name("other.md"), b"other")
    assert held(log.parent) == {"log.md": b"old", "other.md": b"other"}


@posix
def test_a_link_is_written_through_and_a_pipe_is_not_replaced(log):
    (link := log.with_name("link")).symlink_to(log)
    write_whole(link, b"new")
    assert link.is_symlink() and log.read_bytes() == b"new"
    os.mkfifo(pipe := log.with_name("pipe"))
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_whole(pipe, b"piped")
    assert os.read(reader, 10) == b"piped" and stat.S_ISFIFO(pipe.stat().st_mode)
    os.close(reader)


@pytest.mark.parametrize(("refusals", "contents"), [(2, b"new"), (3, b"old")])
def test_a_file_that_windows_holds_open_is_waited_for_briefly(log, monkeypatch, refusals, contents):
    errors = [PermissionError(13, "Access is denied")] * refusals

    def replace(draft, path, real=Path.replace):
        if errors:
            raise errors.pop()
        real(draft, path)

    monkeypatch.setattr(files, "_RENAME_WAITS", (0, 0))
    monkeypatch.setattr(Path, "replace", replace)
    try:
        write_whole(log, b"new")
    except UserError as error:
        assert "another program has it open" in str(error)
    assert held(log.parent) == {"log.md": contents}


def test_a_copy_beside_a_file_replaces_nothing_and_is_made_once(log):
    for contents in (b"one", b"two", b"one"):
        keep_beside(log, "old", contents)
    assert held(log.parent) == {"log.md": b"old", "log (old).md": b"one", "log (old, 2).md": b"two"}


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Zoë's ferry", "Zoë's ferry"),
        ('Who: "me"?\tNo/yes', "Who me No yes"),
        ("con", "Encounter con"),
        ("NUL.txt", "Encounter NUL.txt"),
        ("COM¹", "Encounter COM¹"),
        ("Conrad", "Conrad"),
        (".hidden. ", "hidden"),
        ("???", "Encounter"),
    ],
)
def test_a_title_makes_a_name_that_every_system_takes(title, stem):
    assert file_stem(title) == stem


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"C:\Users\Zoë\a b.swim"), "file:///C:/Users/Zo%C3%AB/a%20b.swim"),
        (PureWindowsPath(r"\\nas\games\#1 50%.swim"), "file:////nas/games/%231%2050%25.swim"),
        (PureWindowsPath(r"\\?\C:\long\a.swim"), "file:////%3F/C:/long/a.swim"),
        (PurePosixPath("/home/gm/why?.swim"), "file:///home/gm/why%3F.swim"),
    ],
)
def test_sqlite_gets_the_path_in_its_own_form(path, uri):
    assert database.uri_of(path) == uri


def test_sqlite_is_asked_for_a_full_sync(tmp_path):
    connection = database.connect(tmp_path / "any", "rwc", 0)
    assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
    connection.close()


def test_on_macos_every_spelling_of_a_path_has_one_lock(monkeypatch):
    monkeypatch.setattr(lock.sys, "platform", "darwin")
    assert lock.key_of(PurePosixPath("/Zoe\u0308.swim")) == lock.key_of(PurePosixPath("/zoë.SWIM"))
