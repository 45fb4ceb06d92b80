"""The commands. Each loads only what it needs, and only the window needs Qt."""

import argparse
import errno
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn
from unicodedata import category

from swimtracker import __version__
from swimtracker.errors import UserError

if TYPE_CHECKING:
    from swimtracker.history.timeline import History

_FORMATS = ("md", "html", "csv", "json")
_OVERVIEW = """commands (add --help to any of them):
  run SCRIPT       play a script and print its log
  export FILE      print the log of a saved encounter or a script
  import FILE...   show the creatures read from those files
  odds FILE        one creature's chances of reaching air"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See: {self.prog} --help")

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        _write_output(b"")  # sends the help or the version, which is still in the buffer
        super().exit(status, message)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if not arguments or arguments[0] not in _COMMANDS:
            return _window(arguments)
        command = _COMMANDS[arguments[0]]
        output = command(
            _Parser(prog=f"swimtracker {arguments[0]}", description=command.__doc__), arguments[1:]
        )
        _write_output(output)
    except UserError as error:
        print(_printable(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error.filename or 'The output'}: {error.strerror}", file=sys.stderr)
        return 1
    return 0


def _write_output(output: bytes) -> None:
    """A reader that stops early, as `head` does, is no error."""
    try:
        sys.stdout.buffer.write(output)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again at exit
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL
            raise


def _window(arguments: Sequence[str]) -> int:
    from swimtracker import presets

    parser = _Parser(
        prog="swimtracker",
        description="Opens the window: on a file, on a sample, or where you left off.",
        epilog=_OVERVIEW,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    what = parser.add_mutually_exclusive_group()
    what.add_argument("file", nargs="?", type=Path, help="a saved encounter, a script or a creature file")
    what.add_argument("--sample", metavar="NAME", help=f"a sample: {', '.join(presets.samples())}")
    parser.add_argument("--version", action="version", version=f"swimtracker {__version__}")
    given = parser.parse_args(arguments)

    from swimtracker.core.fields import pick
    from swimtracker.ui.launch import launch

    if given.file and not given.file.exists():
        raise UserError(f"{given.file}: there is no such file or command. See: swimtracker --help")
    return launch(given.file, given.sample and pick(given.sample, presets.samples(), "sample"))


def _run(parser: _Parser, arguments: Sequence[str]) -> bytes:
    """Plays a script and prints its log."""
    parser.add_argument("script", type=Path, help="in TOML or JSON")
    parser.add_argument("--save", type=Path, metavar="FILE.swim", help="also save it, as a new file")
    parser.add_argument("--format", choices=_FORMATS, default="md", type=str.lower)
    given = parser.parse_args(arguments)

    from swimtracker.exports.render import render

    history = _history_in(given.script)
    log = render(history, given.format)
    if given.save:
        from swimtracker.storage.document import write_new

        write_new(history, given.save)
    return log


def _export(parser: _Parser, arguments: Sequence[str]) -> bytes:
    """Prints the log of a saved encounter or a script."""
    parser.add_argument("file", type=Path)
    parser.add_argument("--format", choices=_FORMATS, type=str.lower, help="by default as OUT ends, or md")
    parser.add_argument("--players", action="store_true", help="leave out what only the GM knows")
    parser.add_argument(
        "--lurkers",
        action="store_true",
        help="with --players, keep foes who stayed under water and met no hero",
    )
    parser.add_argument("-o", dest="out", type=Path, metavar="OUT", help="write it to this file")
    given = parser.parse_args(arguments)

    from swimtracker.exports.render import render
    from swimtracker.players.lurkers import left_out_lurkers
    from swimtracker.storage.document import is_saved_encounter
    from swimtracker.storage.files import write_whole

    history, out = _history_in(given.file), given.out
    if out and (is_saved_encounter(out) or (out.exists() and out.samefile(given.file))):
        raise UserError(f"{out} is for an encounter, so the log was not written there. Choose another name.")
    ending = out.suffix[1:].lower() if out else ""
    format = given.format or (ending if ending in _FORMATS else "md")
    log = render(history, format, players=given.players, lurkers=given.lurkers)
    if out:
        write_whole(out, log)
    if given.players and not given.lurkers and (unmet := left_out_lurkers(history)):
        # With no names, since this may be sent to the same file as the log.
        print(f"Left out, as never met: {len(unmet)} under water. See --lurkers.", file=sys.stderr)
    return b"" if out else log


def _import(parser: _Parser, arguments: Sequence[str]) -> bytes:
    """Shows the creatures read from files or folders."""
    parser.add_argument("files", nargs="+", metavar="file", help="may have * and ?, as in *.xml")
    parser.add_argument("--json", action="store_true")
    parser.add_argument(
        "--rules", metavar="GAME", help="the game of a file that fits several, as a script names it"
    )
    given = parser.parse_args(arguments)

    from swimtracker.importers import describe, read_paths, summary
    from swimtracker.rules import ruleset

    rules = None if given.rules is None else ruleset(given.rules).name
    result = read_paths([path for name in given.files for path in _matching_files(name)], rules)
    if result.problems:
        raise UserError("\n".join(result.problems))
    if given.json:
        return _json([summary(found) for found in result.creatures])
    return _text([line for found in result.creatures for line in describe(found)])


def _odds(parser: _Parser, arguments: Sequence[str]) -> bytes:
    """Prints a creature's chances, from where an encounter or a script ends."""
    parser.add_argument("file", type=Path)
    parser.add_argument("--who", required=True, metavar="NAME")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args(arguments)

    from swimtracker import odds
    from swimtracker.odds import report
    from swimtracker.scripts.read import find_creature

    state = _history_in(given.file).state
    who = find_creature(state, given.who)
    outlook = odds.finish(odds.outlook(state, who))
    return (
        _json(report.as_json(state, who, outlook))
        if given.json
        else _text(report.as_lines(state, who, outlook))
    )


def _matching_files(name: str) -> list[str]:
    """Expands * and ?, which Windows' shells leave to the program. Brackets stand for themselves."""
    from glob import glob

    if os.path.lexists(name) or not {"*", "?"} & set(name):
        return [name]
    if found := glob(name.replace("[", "[[]")):  # noqa: PTH207 (Path.glob refuses an absolute pattern)
        return sorted(found)
    raise UserError(f"{name}: no file matches.")


def _history_in(path: Path) -> "History":
    from swimtracker.scripts.read import read_script
    from swimtracker.scripts.runner import play_script
    from swimtracker.storage.document import is_saved_encounter, read_history

    return read_history(path) if is_saved_encounter(path) else play_script(read_script(path))


def _json(value: object) -> bytes:
    import json

    return _text([json.dumps(value, indent=2, ensure_ascii=False)])


def _text(lines: Sequence[str]) -> bytes:
    return _printable("".join(f"{line}\n" for line in lines)).encode()


def _printable(text: str) -> str:
    """Writes control characters, and halves of characters, as escapes such as JSON's."""
    return "".join(
        f"\\u{ord(each):04x}" if each != "\n" and category(each) in ("Cc", "Cs") else each for each in text
    )


_COMMANDS: dict[str, Callable[[_Parser, Sequence[str]], bytes]] = {
    "run": _run,
    "export": _export,
    "import": _import,
    "odds": _odds,
}
