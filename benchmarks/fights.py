"""The fight that the window is timed with, in each d20 game: 12 creatures from its library, with powers."""

from pathlib import Path
from random import Random

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.model import steps
from swimtracker.core.options import options
from swimtracker.history.timeline import History
from swimtracker.library import starters
from swimtracker.rolling import Roller
from swimtracker.scripts.read import Script
from swimtracker.scripts.runner import play_script
from swimtracker.storage.document import write_new

D20_GAMES = ("pf1", "pf2e", "5e")
# With so many hit points and so much air, they stay in the fight.
LASTING = {"hp": 5000, "breath": 60}


def scene(game: str, creatures: int = 12) -> History:
    """The last starter party, against the monsters that have the most powers, in rough water."""
    heroes = [each.fields for each in starters.parties(game)[-1].creatures]
    monsters = [each.fields for each in starters.creatures(game) if each.fields.get("side") == "foe"]
    monsters.sort(key=lambda fields: -len(fields.get("abilities", ())))
    foes = [
        monsters[n % 8] | {"name": f"{monsters[n % 8]['name']} {n // 8 + 1}"}
        for n in range(creatures - len(heroes))
    ]
    placed = [
        fields | LASTING | {"x": 5 * (n * 3 % 11), "depth": 5 * (n % 4)}
        for n, fields in enumerate(heroes + foes)
    ]
    assert all(each["abilities"] for each in placed)
    return play_script(
        Script(
            title="Twelve with powers",
            rules=game,
            seed=1,
            settings={"ask_party": False},  # so that a key is a whole step
            water=[{"name": "Channel", "conditions": "rough", "depth": 40}],
            creatures=placed,
            steps=[],
        )
    )


def saved_fight(path: Path, game: str, creatures: int = 12, turns: int = 50) -> Path:
    """Writes a new file, in which each has taken one of its first offers on each turn."""
    history, random, roller = scene(game, creatures), Random(1), Roller(1)
    for _ in range(turns):
        offered = [each.step for each in options(history.state) if each.after and not each.offer.before]
        for step in (*random.sample(offered[:3], bool(offered)), steps.End()):
            history.record(step.do, [apply(history.state, step, Answers(otherwise=roller))])
    write_new(history, path)
    return path
