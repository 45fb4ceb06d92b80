"""Bulk imports, awkward pastes and library searches: `python -m benchmarks.importing`."""

import gc
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.stat_blocks import BLOCKS
from swimtracker.importers import ImportResult, read_paste
from swimtracker.importers.worker import ImportJob
from swimtracker.library import Library

SHEET = "Ada\nRanger 3\nHP 28, AC 16, Str 14, Con 15\n"
KINDS = ["Silt Lurker", "Reef Stalker", "Giant Sea Newt", "Bog Shark", "Naïad of the Deep"]
# Each is repeated into one long paste, after the start of a stat block or of a player's own sheet.
AWKWARD = [
    "(", "[", "[[a|", "_", " ", "\n", "9", ",", '"', "<a ", "<b>", "\u0301", "Init +1 ", "Base Statistics ",
    "N Large animal\nInit +1\n", "```statblock\n", "Swim ", "creature 1\n", "Name,",
    "\nHP 1 AC 2", "\nAda\nHP 1, AC 2\nBo\nHP 3, AC 4", "\nStr\n", "\n1", "\nFamiliar\nHP 1",
    "Str 1 ", "| HP ", "\n| Swim | 1 |",
    "\nMelee bite +1 (", "+1/", "[spoiler=", "[td]", "{|\n",
    "\n# A", "\t", "= 1 ", "\nMount: AC 1", "*", "\nN Tiny animal",
    "\nImmune a", "\nAura a (1", "A (Ex) ", "\nBite (Su) DC 1 Will save or ", "\nSpells Known (CL 1)\n1st-a",
]  # fmt: skip
FRAME_SECONDS = 0.016


def bestiary(count: int, game: str = "pf1") -> str:
    return "".join(
        BLOCKS[game].format(name=f"{KINDS[n % len(KINDS)]} {n}", hp=10 + n % 90) for n in range(count)
    )


def import_as_the_window_does(file: Path) -> ImportResult:
    start = time.perf_counter()
    job = ImportJob([file])
    starting, slowest, answer = time.perf_counter() - start, 0.0, None
    while not isinstance(answer, ImportResult):
        time.sleep(FRAME_SECONDS)
        before = time.perf_counter()
        answer = job.poll()
        slowest = max(slowest, time.perf_counter() - before)
    print(
        f"{len(answer.creatures):,} stat blocks ({file.stat().st_size / 1e6:.1f} MB): "
        f"{time.perf_counter() - start:.2f} s; starting the job {starting * 1000:.0f} ms, "
        f"slowest poll {slowest * 1000:.1f} ms"
    )
    return answer


def seconds(action, *arguments) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def search(path: Path, result: ImportResult) -> None:
    with closing(Library(path)) as library:
        print(f"adding {len(result.creatures):,}: {seconds(library.add, result.creatures) * 1000:.0f} ms")
    with closing(Library(path)) as library:
        print(f"opening and listing them: {seconds(library.search, '', 'pf1') * 1000:.0f} ms")
        typed = [query[:end] for query in ("giant sea newt 12", "naiad deep", "e") for end in range(18)]
        times = [seconds(library.search, query, "pf1") * 1000 for query in typed]
    print(f"a search: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


def awkward_pastes() -> None:
    for size in (100_000, 1_000_000):
        slowest, piece = max(
            (seconds(read_paste, start + piece * (size // len(piece))), piece)
            for start in (bestiary(1)[:400] + "**", SHEET)
            for piece in AWKWARD
        )
        print(f"slowest awkward paste of {size:,} characters: {slowest:.2f} s, for {piece!r}")


def main() -> None:
    gc.set_threshold(20_000)  # as the window does
    with tempfile.TemporaryDirectory() as folder:
        results = []
        for game, count in (*((game, 3_000) for game in BLOCKS), ("pf1", 30_000)):
            file = Path(folder, "bestiary.txt")
            file.write_text(bestiary(count, game), encoding="utf-8")
            print(f"{game}, ", end="")
            results.append(result := import_as_the_window_does(file))
            assert len(result.creatures) == count and not result.problems
            assert all(each.rules == game and len(each.fields["abilities"]) > 4 for each in result.creatures)
        search(Path(folder, "library"), results[0])
    awkward_pastes()


if __name__ == "__main__":
    main()
