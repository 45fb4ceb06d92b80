import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from swimtracker import __version__
from swimtracker.cli import main
from swimtracker.exports.render import FORMATS
from tests.importers.samples import LURKER, RAIDER

SCRIPT = """
title = "Zoë's dive"
seed = 1
creatures = [
  { name = "Zoë", depth = 10, air = 3, initiative = 20 },
  { name = "Lurker", side = "foe", hidden = true, breathes = "water", swim_speed = 30, initiative = 1 },
]
steps = [{ do = "note", text = "A trap" }, { do = "swim", to = "air", rolls = [2] }, { do = "end" }]
"""
ROOT = Path(__file__).parent.parent
linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "dive.toml": SCRIPT,
        "refused.toml": SCRIPT.replace('do = "end"', 'do = "enter"'),
        "misspelt.toml": SCRIPT.replace("depth", "dept"),
        "lurker.txt": LURKER,
        "raider.txt": RAIDER,
        "junk.txt": "Buy milk",
        "junk.swim": "Buy milk",
    }.items():
        Path(name).write_text(text, encoding="utf-8")


@pytest.fixture
def succeeds(capsysbinary):
    def run(line):
        status, (out, error) = main(line.split()), capsysbinary.readouterr()
        assert (status, error) == (0, b"")
        return out.decode()

    return run


@pytest.fixture
def fails(capsysbinary):
    def run(line):
        status, (out, error) = main(line.split()), capsysbinary.readouterr()
        assert (status, out, error.count(b"\n")) == (1, b"", 1)
        return error.decode()

    return run


def python(*arguments, stdout=subprocess.PIPE, **changes):
    """In a process of its own. A variable set to None is left out."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | changes
    return subprocess.run(
        [sys.executable, *arguments],
        env={key: value for key, value in environment.items() if value is not None},
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        timeout=60,
    )


def test_run_prints_the_log(succeeds):
    assert succeeds("run dive.toml").startswith("# Zoë")
    end = json.loads(succeeds("run dive.toml --format JSON"))
    assert (end["turn"], end["creatures"][0]["depth"], end["checks"][0]["die"]) == ("Lurker", 15, 2)


@pytest.mark.parametrize("format", FORMATS)
def test_a_saved_run_exports_the_same_log(succeeds, format):
    log = succeeds(f"run dive.toml --save dive.swim --format {format}")
    saved = Path("dive.swim").read_bytes()
    assert succeeds(f"export dive.swim --format {format}") == log
    assert succeeds(f"export dive.swim -o log.{format.upper()}") == ""
    assert Path(f"log.{format.upper()}").read_bytes() == log.encode()
    assert Path("dive.swim").read_bytes() == saved


def test_the_players_log_keeps_the_secrets(succeeds):
    yours, theirs = succeeds("export dive.toml"), succeeds("export dive.toml --players")
    assert all(secret in yours and secret not in theirs for secret in ("Lurker", "A trap"))


def test_the_players_log_leaves_out_one_that_only_lurked_and_says_so(succeeds, capsysbinary):
    Path("eel.toml").write_text(SCRIPT.replace("hidden = true", "depth = 20"), encoding="utf-8")
    as_if_hidden = succeeds("export dive.toml --players")
    assert main(["export", "eel.toml", "--players"]) == 0
    log, note = (each.decode() for each in capsysbinary.readouterr())
    assert log == as_if_hidden and "--lurkers" in note and "Lurker" not in note
    assert "Lurker" in succeeds("export eel.toml --players --lurkers")


def test_no_command_writes_over_what_it_reads_or_over_an_encounter(succeeds, fails):
    succeeds("run dive.toml --save dive.swim")
    os.link("dive.toml", "alias.md")
    Path("backup.md").write_bytes(Path("dive.swim").read_bytes())
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    for line in (
        "export dive.toml -o ./dive.toml",
        "export dive.toml -o alias.md",
        "export dive.swim -o dive.swim",
        "export dive.toml -o dive.swim",
        "export dive.toml -o backup.md",
        "export dive.toml -o new.swim",
        "run dive.toml --save dive.swim",
        "run dive.toml --save dive.toml",
    ):
        assert "another name" in fails(line)
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_import_shows_the_creatures(succeeds):
    assert succeeds("import lurker.txt").startswith("Silt Lurker: rules pf1, hp 34")
    found = json.loads(succeeds("import raider.txt lurker.txt --json"))
    assert [(each["source"], each["hp"]) for each in found] == [("raider.txt", 39), ("lurker.txt", 34)]


@pytest.mark.parametrize(
    ("pattern", "sources"),
    [
        ("*er.txt", ["lurker.txt", "raider.txt"]),
        ("r?ider.txt lurker.txt", ["raider.txt", "lurker.txt"]),
        ("*/[CR2]*", ["[CR2]eel.txt"]),
        ("foes/[CR2]eel.txt", ["[CR2]eel.txt"]),
    ],
)
def test_import_expands_wildcards_that_the_shell_left(succeeds, pattern, sources):
    Path("foes").mkdir()
    for name in ("[CR2]eel.txt", "Ceel.txt"):
        Path("foes", name).write_text(LURKER, encoding="utf-8")
    assert [each["source"] for each in json.loads(succeeds(f"import {pattern} --json"))] == sources


@pytest.mark.parametrize("line", ["run dive.toml", "import lurker.txt --json", "--help", "--version"])
def test_a_closed_pipe_is_no_error(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "swimtracker", *line.split(), stdout=writer, PYTHONUNBUFFERED=None)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


def test_output_that_cannot_be_written_gets_one_message():
    with Path("junk.txt").open("rb") as read_only:
        done = python("-m", "swimtracker", "run", "dive.toml", stdout=read_only, PYTHONUNBUFFERED=None)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and done.stderr.startswith("The output: ")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always text")
def test_a_file_name_need_not_be_text(succeeds):
    name = os.fsdecode(b"caf\xe9.txt")
    Path(name).write_text(LURKER, encoding="utf-8")
    assert json.loads(succeeds(f"import {name} --json"))[0]["hp"] == 34


@pytest.mark.parametrize("line", ["import odd.toml", "odds odd.toml --who Bo", "run odd.toml"])
def test_a_name_cannot_command_the_terminal(capsys, line):
    Path("odd.toml").write_text('creatures = [{ name = "A\\u001b[2Jda" }]')
    main(line.split())
    said = "".join(capsys.readouterr())
    assert "2Jda" in said and "\x1b" not in said


def test_odds(succeeds):
    chance = json.loads(succeeds("odds dive.toml --who zoë --json"))["reach_air"]
    assert 0 < chance < 1
    assert f"{round(chance * 100)} %" in succeeds("odds dive.toml --who Zoë")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("run", "run --help"),
        ("run dive.toml --format pdf", "pdf"),
        ("run missing.toml", "missing.toml"),
        ("run .", "can't be read"),
        ("run refused.toml", "step 3: "),
        ("run misspelt.toml", 'did you mean "depth"'),
        ("run lurker.txt", "lurker.txt"),
        ("run dive.toml --save nowhere/dive.swim", "dive.swim"),
        ("export junk.swim", "junk.swim"),
        ("export missing.swim", "missing.swim"),
        ("export dive.toml -o nowhere/log.md", "log.md"),
        ("import", "import --help"),
        ("import lurker.txt junk.txt", "junk.txt"),
        ("import missing.txt", "missing.txt"),
        ("import lurker.txt *.xml", "*.xml: no file matches"),
        ("odds dive.toml", "--who"),
        ("odds dive.toml --who Lurkr", 'did you mean "Lurker"'),
        ("exprot", "no such file or command"),
        ("exprot dive.toml", "--help"),
        ("--sample fery", 'did you mean "ferry"'),
        ("dive.toml --sample ferry", "not allowed"),
    ],
)
def test_a_mistake_gets_one_plain_message(fails, line, said):
    assert said in fails(line)


def test_an_interrupted_command_ends_quietly(fails, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("swimtracker.exports.render.render", interrupt)
    assert fails("run dive.toml") == "Stopped.\n"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--version", __version__),
        ("--help", "odds FILE"),
        *((f"{command} --help", f"swimtracker {command}") for command in ("run", "export", "import", "odds")),
    ],
)
def test_help_and_version(capsys, line, said):
    with pytest.raises(SystemExit) as leaving:
        main(line.split())
    assert leaving.value.code == 0 and said in capsys.readouterr().out


def test_the_commands_load_no_qt_and_print_utf8_on_any_console():
    code = """if True:
        import sys
        from swimtracker.cli import main
        for line in ("run dive.toml --save a.swim", "export a.swim --format html", "import lurker.txt",
                     "odds a.swim --who Lurker"):
            assert main(line.split()) == 0
        assert not {"PySide6", "pyqtgraph", "numpy"} & sys.modules.keys()
    """
    done = python("-c", code, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "") and "Zoë" in done.stdout


def test_the_window_opens_on_a_file_and_closes_cleanly(home):
    code = """if True:
        import sys
        from PySide6.QtCore import QTimer
        from swimtracker.cli import main
        from swimtracker.ui.window import MainWindow
        def close_soon(window, event):
            print(window.windowTitle(), flush=True)
            QTimer.singleShot(0, window.close)
        MainWindow.showEvent = close_soon
        sys.exit(main(["dive.toml"]))
    """
    done = python("-c", code, PYTHONIOENCODING="utf-8")
    assert (done.returncode, done.stdout) == (0, "Zoë's dive — swimtracker\n")
    assert "Traceback" not in done.stderr and "panels=" in (home / "window.ini").read_text()


@linux
def test_with_no_display_it_says_what_to_do():
    done = python("-m", "swimtracker", DISPLAY=None, WAYLAND_DISPLAY=None, QT_QPA_PLATFORM=None)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("There is no display") and done.stderr.count("\n") == 1


@linux
@pytest.mark.parametrize("platform", ["xcb", None])
def test_a_dead_display_gets_advice_and_no_abort(tmp_path, platform):
    dead = str(tmp_path / "dead")
    done = python("-m", "swimtracker", DISPLAY=dead, WAYLAND_DISPLAY=None, QT_QPA_PLATFORM=platform)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "check DISPLAY" in done.stderr or "apt install" in done.stderr  # where xcb isn't installed
