"""From starting a process until its window answers keys, or until a command's answer. Timed from outside.

Run with `xvfb-run -a -s '-screen 0 1366x768x24' python -m benchmarks.starting`.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.fights import D20_GAMES, saved_fight
from swimtracker import presets

RUNS = 15
BARE = "bare window"
STAT_BLOCK = """Reef Lurker CR 2
N Medium animal (aquatic)
Init +2; Senses low-light vision
AC 14, touch 12, flat-footed 12
hp 19 (3d8+6)
Speed swim 40 ft.
Str 15, Dex 14, Con 14, Int 1, Wis 12, Cha 2
Base Atk +2; CMB +4; CMD 16
Skills Swim +10
"""


def run_window(arguments: list[str], home: Path) -> dict[str, float]:
    """Seconds until each stage, and "MiB"."""
    command = [sys.executable, "-m", "benchmarks.timed_start", *arguments]
    environment, began = os.environ | {"SWIMTRACKER_HOME": "", "XDG_DATA_HOME": str(home)}, perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        *stages, (peak, _) = ((line.strip(), perf_counter() - began) for line in process.stdout)
    return dict(stages) | {"MiB": int(peak) / 1024}


def run_command(arguments: list[str]) -> float:
    began = perf_counter()
    subprocess.run([sys.executable, "-m", "swimtracker", *arguments], capture_output=True, check=True)
    return perf_counter() - began


def time_windows(folder: Path) -> None:
    cases = {
        BARE: ["bare"],
        **{game: [str(saved_fight(folder / f"{game}.swim", game))] for game in D20_GAMES},
        "after 5,000 turns": [str(saved_fight(folder / "long.swim", D20_GAMES[0], turns=5000))],
        "a sample": ["--sample", "ferry"],
        "an empty window": [],
    }
    # In turns, so that a busy moment falls on all alike. The first round only leaves the settings behind.
    _, *rounds = [{case: run_window(cases[case], folder / case) for case in cases} for _ in range(RUNS + 1)]
    for case in cases:
        runs = [each[case] for each in rounds]
        ready, memory = (median(run[key] for run in runs) for key in ("ready", "MiB"))
        times, sizes = (median(e[case][key] / e[BARE][key] for e in rounds) for key in ("ready", "MiB"))
        line = f"{case:18} ready {ready:.2f} s × {times:.2f}, {memory:.0f} MiB × {sizes:.2f}"
        if case != BARE:
            for before, stage in (("ready", "first turn"), ("first turn", "player window")):
                line += f"; {stage} {1000 * median(run[stage] - run[before] for run in runs):.0f} ms"
        print(line)


def time_commands(folder: Path) -> None:
    script, block = str(presets.RESOURCES / "samples" / "storm.toml"), folder / "block.txt"
    block.write_text(STAT_BLOCK, encoding="utf-8")
    for arguments in (
        ["run", script],
        ["export", script],
        ["import", str(block)],
        ["odds", script, "--who", "Deckhand"],
    ):
        print(f"{arguments[0]:18} {median(run_command(arguments) for _ in range(RUNS)):.2f} s")


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # installed, a program has its bytecode
    with TemporaryDirectory() as folder:
        os.environ["SWIMTRACKER_HOME"] = folder
        time_windows(Path(folder))
        time_commands(Path(folder))


if __name__ == "__main__":
    main()
