"""From a cold process to the first paint, or to a command's answer, beside a bare window in the same run.

Run with `xvfb-run -a -s '-screen 0 1366x768x24' python -m benchmarks.starting`.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.long_fight import build
from swimtracker import presets

RUNS = 15
WINDOW = [sys.executable, str(Path(__file__).with_name("first_paint.py"))]
COMMAND = [sys.executable, "-m", "swimtracker"]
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


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # installed, a program has its bytecode
    with TemporaryDirectory() as name:
        folder = Path(name)
        script = str(presets.RESOURCES / "samples" / "storm.toml")
        short, long = (str(build(folder / f"{steps}.swim", steps)) for steps in (100, 10_000))
        (folder / "block.txt").write_text(STAT_BLOCK, encoding="utf-8")
        cases = {
            "bare window": [*WINDOW, "bare"],
            "empty window": WINDOW,
            "sample": [*WINDOW, "--sample", "ferry"],
            "fight of 100 steps": [*WINDOW, short],
            "fight of 10,000 steps": [*WINDOW, long],
            "--version": [*COMMAND, "--version"],
            "run": [*COMMAND, "run", script],
            "export": [*COMMAND, "export", short],
            "import": [*COMMAND, "import", str(folder / "block.txt")],
            "odds": [*COMMAND, "odds", script, "--who", "Deckhand"],
        }
        seconds: dict[str, list[float]] = {case: [] for case in cases}
        peaks = {}
        for run in range(RUNS):  # in turns, so that a busy moment falls on all alike
            for number, (case, command) in enumerate(cases.items()):
                home = {"SWIMTRACKER_HOME": str(folder / f"home {run} {number}")}
                began = perf_counter()
                done = subprocess.run(command, capture_output=True, check=True, env=os.environ | home)
                seconds[case].append(perf_counter() - began)
                if command[:2] == WINDOW:
                    peaks[case] = int(done.stdout) / 1024
    floor = median(seconds["bare window"])
    for case, times in seconds.items():
        memory = (
            f"{peaks[case]:5.0f} MiB  × {peaks[case] / peaks['bare window']:.2f}" if case in peaks else ""
        )
        print(f"{case:24}{median(times):6.3f} s  × {median(times) / floor:.2f}  {memory}")


if __name__ == "__main__":
    main()
