"""Whatever the layout, each figure is right or marked, and nearly all are right."""

import random
from collections import Counter

from swimtracker.importers import read_paste, summary
from tests.importers import layouts

CHECKED = ("name", "hp", "ac", "init", "cmd", "speed", "swim_speed", "str", "con", "swim", "breathes")


def outcomes(seed):
    dice = random.Random(seed)
    character = layouts.random_character(dice)
    text = layouts.write(dice, character)
    expected = character.figures | {"name": character.name, "swim_speed": 0, "breathes": "air"}
    result = read_paste(text)
    assert (len(result.creatures), result.problems) == (1, []), f"seed {seed}:\n{text}"
    got = summary(result.creatures[0])
    for key in CHECKED:
        is_marked = key in got["assumed"]
        assert got[key] == expected[key] or is_marked, f"seed {seed}: {key} is {got[key]} in\n{text}"
        yield "right" if got[key] == expected[key] else "marked"


def test_a_figure_is_never_silently_wrong():
    counts = Counter(outcome for seed in range(400) for outcome in outcomes(seed))
    assert counts["marked"] < 0.02 * counts.total()
