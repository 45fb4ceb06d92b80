import pytest

from swimtracker.wording.flood import flood_notice
from tests.ui.graph_fights import END, fight

ROOM = {"name": "Cell", "length": 20, "depth": 1, "rises": 1, "ceiling": 8}
TAMSIN, ORU = {"name": "Tamsin", "size": "small"}, {"name": "Oru"}


@pytest.mark.parametrize(
    ("water", "creatures", "steps", "notice"),
    [
        ([ROOM], [TAMSIN, ORU], [], "Over Tamsin's head in 2 rounds; full in 7"),
        ([ROOM], [TAMSIN, ORU], [END] * 4, "Over Oru's head in 3 rounds; full in 5"),
        ([ROOM], [TAMSIN], [END] * 6, "Full in 1 round"),
        ([ROOM], [TAMSIN], [END] * 7, ""),
        ([ROOM], [TAMSIN | {"side": "foe"}, ORU], [], "Over Oru's head in 5 rounds; full in 7"),
        ([ROOM], [ORU, {"name": "Ada"}], [], "Over the heads of Ada and Oru in 5 rounds; full in 7"),
        (
            [ROOM | {"conditions": "rough", "ceiling": None}],
            [ORU],
            [],
            "Too deep for Oru to stand in 3 rounds",
        ),
        ([ROOM, {}], [ORU | {"x": 50}], [], "Cell full in 7 rounds"),
        ([{"rises": 2}], [ORU], [], "The water is rising"),
        ([{"rises": -2}], [ORU], [], "The water is falling"),
        ([ROOM | {"rises": 0}], [ORU], [], ""),
    ],
)
def test_the_notice_says_what_comes_next(water, creatures, steps, notice):
    assert flood_notice(fight(creatures, steps, water).state) == notice


def test_a_game_without_heights_says_nothing_of_heads():
    state = fight([ORU], water=[ROOM], rules="newera").state
    assert flood_notice(state).startswith("Too deep for Oru to stand in ")
