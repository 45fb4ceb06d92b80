"""How long the odds and fast-forward take, and the longest that they keep a key press waiting.

Run with `python -m benchmarks.odds`. Times are this process's own, so other programs don't count.
"""

import gc
from collections.abc import Generator
from time import process_time
from typing import Any

from swimtracker import odds
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.model import steps
from swimtracker.core.model.state import Encounter
from swimtracker.fastforward.runner import Advance
from swimtracker.rolling import Roller
from swimtracker.scripts.read import Script
from swimtracker.scripts.runner import play_script

PATHFINDER = {"con": 14, "swim": 4}
NEWERA = {"hp": 30, "athletics": 2, "endurance": 2}


def scene(rules: str, water: list[dict[str, Any]], *creatures: dict[str, Any], **settings: Any) -> Encounter:
    named = [{"name": f"Diver {n}", "initiative": 20 - n} | each for n, each in enumerate(creatures)]
    script = Script(title="Benchmark", rules=rules, settings=settings, water=water, creatures=named, steps=[])
    return play_script(script).state


def tunnel(rules: str, creature: dict[str, Any], current: int, *, endless: bool = False) -> Encounter:
    """The diver is 60 ft in, and 10 ft down."""
    water = [{"length": 10}, {"length": 140, "roof": True, "current": current}, {}]
    return scene(rules, water[:2] if endless else water, creature | {"x": 70, "depth": 10})


def with_spell(state: Encounter) -> Encounter:
    step = steps.AddEffect(
        who=state.creatures[0].id, name="luck", rounds=100, traits=state.rules.traits_type(swim=2)
    )
    return apply(state, step, Answers()).state


def timed(work: Generator[None, None, Any]) -> tuple[Any, str]:
    gc.collect()
    began = last = process_time()
    longest, result, running = 0.0, None, True
    while running:
        try:
            next(work)
        except StopIteration as done:
            result, running = done.value, False
        now = process_time()
        longest, last = max(longest, now - last), now
    return result, f"{(last - began) * 1000:6.0f} ms, longest slice {longest * 1000:4.1f} ms"


def measure_odds(label: str, state: Encounter) -> None:
    who = state.creatures[0].id
    chance, alone = timed(odds.reach_air(state, who))
    _, whole = timed(odds.outlook(state, who))
    print(f"{label} ({chance:.4f})\n  reach_air {alone}\n  outlook   {whole}")


def measure_advance(label: str, state: Encounter) -> None:
    for creature in state.creatures:
        state = apply(state, steps.GiveOrders(who=creature.id, orders="ahead"), Answers()).state
    advance = Advance(state, Roller(1), 600)
    _, took = timed(advance.run())
    print(f"{label} ({advance.rounds_played} rounds)\n  advance   {took}")


def measure_key_press(state: Encounter, repeats: int = 1000) -> None:
    for ask in (odds.odds_key, odds.forecast):
        began = process_time()
        for _ in range(repeats):
            hash(ask(state, state.creatures[0].id))
        print(f"{ask.__name__}: {(process_time() - began) / repeats * 1e6:.0f} µs for a creature")


def measure_hazards() -> None:
    """Each has 28 rounds of air, and is a weak enough swimmer to be in doubt until the end."""
    diver = PATHFINDER | {"hp": 30, "fort": 4, "swim": 2}
    room = {"depth": 20, "conditions": "rough", "cold": True, "rises": 1}
    for rounds in (10, 25, 60):
        state = scene("pf1", [room | {"ceiling": 20 + rounds}], diver | {"depth": 15})
        measure_odds(f"pf1, 28 rounds of air, a cold room that is full in {rounds} rounds", state)
    way_out = [room | {"length": 30, "ceiling": 30}, {"length": 30, "roof": True, "cold": True}, {}]
    measure_odds("  full in 10, with a tunnel out", scene("pf1", way_out, diver | {"x": 10, "depth": 15}))
    measure_odds("  the same, from the surface", scene("pf1", way_out, diver | {"x": 10, "swim": 8}))
    rapids = [{"conditions": "rough", "rapids": "rocks", "current": 20}]
    measure_odds("pf1, 28 rounds of air, rapids", scene("pf1", rapids, diver | {"depth": 20}))
    measure_odds(
        "pf1, 28 rounds of air, 120 ft down",
        scene("pf1", [{"depth": 200}], diver | {"depth": 120, "swim": 5}),
    )


def main() -> None:
    gc.freeze()  # as the window does
    gc.set_threshold(20_000)
    for rules, creature, who in (
        ("pf1", PATHFINDER, "28 rounds of air"),
        ("newera", NEWERA, "30 hit points"),
    ):
        for current in (-5, 5, 10, 7):
            measure_odds(
                f"{rules}, {who}, 60 ft under a roof, current {current}", tunnel(rules, creature, current)
            )
        measure_odds("  current 5, the roof endless", tunnel(rules, creature, 5, endless=True))
        measure_odds("  current 5, a timed effect", with_spell(tunnel(rules, creature, 5)))
    lungs = PATHFINDER | {"breath": 600}
    measure_odds("pf1, 600 rounds of air, current 5", tunnel("pf1", lungs, 5))
    measure_odds("  current 10, the roof endless", tunnel("pf1", lungs, 10, endless=True))
    measure_hazards()
    sea = [{"current": 5}]
    measure_advance("pf1, 6 at the surface", scene("pf1", sea, *[{"swim": 12}] * 6, threatened=False))
    divers = [{"swim": 12, "breath": 2000, "depth": 20}] * 6
    measure_advance("pf1, 6 holding their breath", scene("pf1", sea, *divers, threatened=False))
    measure_advance("newera, 6 at the surface", scene("newera", sea, *[{"athletics": 11}] * 6))
    stat_block = {
        "text": "Its stat block. " * 3000,
        "attacks": [{"name": "bite", "bonus": [5], "damage": "1d8"}] * 8,
    }
    measure_key_press(with_spell(tunnel("pf1", PATHFINDER | stat_block, 5)))


if __name__ == "__main__":
    main()
