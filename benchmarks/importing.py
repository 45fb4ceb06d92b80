"""Bulk imports, awkward pastes and library searches: `python -m benchmarks.importing`."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from swimtracker.importers import ImportResult, read_paste
from swimtracker.importers.worker import ImportJob
from swimtracker.library import Library

BLOCK = """\
{name} CR 3
XP 800
NE Large magical beast (aquatic)
Init –1; Senses darkvision 60 ft., low-light vision; Perception +6
DEFENSE
AC 16, touch 8, flat-footed 16 (–1 Dex, +8 natural, –1 size)
hp {hp} (4d10+12)
Fort +7, Ref +3, Will +2
OFFENSE
Speed 10 ft., swim 40 ft.
Melee bite +8 (1d8+7 plus grab)
STATISTICS
Str 21, Dex 8, Con 17, Int 3, Wis 12, Cha 6
Base Atk +4; CMB +10; CMD 19 (can’t be tripped)
Feats Endurance, Skill Focus (Swim)
Skills Perception +6, Stealth +2 (+10 in mud), Swim +19
SQ amphibious
ECOLOGY
Environment warm deltas
SPECIAL ABILITIES
""" + ("Wallow (Ex) It lies in the silt for days on end, and stirs only when a keel passes above it.\n" * 10)
WITH_POWERS = (
    BLOCK.replace("Will +2", "Will +2; +2 vs. fear\nImmune cold, paralysis; Resist acid 5; SR 14").replace(
        "plus grab)",
        "plus grab and poison)\n"
        "Special Attacks breath weapon (20-ft. cone, 4d6 acid, Reflex DC 15 half), rake (2 claws +8, 1d4+5)\n"
        "Spell-Like Abilities (CL 4th; concentration +2)\n3/day—fog cloud, hold person (DC 10)",
    )
    + "Poison (Ex) Injury; save Fort DC 15; frequency 1/round for 4 rounds; effect 1d2 Dex; cure 1 save.\n"
)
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


def bestiary(count: int, block: str = BLOCK) -> str:
    return "".join(block.format(name=f"{KINDS[n % len(KINDS)]} {n}", hp=10 + n % 90) for n in range(count))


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
    with tempfile.TemporaryDirectory() as folder:
        results = []
        for count, block in ((3_000, BLOCK), (3_000, WITH_POWERS), (30_000, BLOCK)):
            file = Path(folder, "bestiary.txt")
            file.write_text(bestiary(count, block), encoding="utf-8")
            print("with seven powers each: " * (block is WITH_POWERS), end="")
            results.append(import_as_the_window_does(file))
        search(Path(folder, "library"), results[0])
    awkward_pastes()


if __name__ == "__main__":
    main()
