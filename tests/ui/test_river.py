"""A river crossing in the window: its map, its countdown and its odds."""

from itertools import combinations
from math import dist

from PySide6.QtCore import QPointF

from swimtracker.core.model.state import Spot
from tests.table import ashore, both_games, fish
from tests.ui.graph_fights import drag

BANK = {"length": 10, "depth": 3, "deck": 1}
RIVER = (BANK, {"length": 30, "depth": 20, "current": 20, "crosswise": True, "falls": 100}, BANK)


def in_map(gm, x, downstream):
    gm.window.water.settle()
    return QPointF(*gm.window.water.river.point(x, downstream))


@both_games
def test_rows_count_down_and_the_panel_gives_the_chance_of_each_bank(gm, game):
    gm.scene(*RIVER, rules=game, Ada={"x": 25, "downstream": 50})
    assert "falls in 3 rounds" in gm.row("Ada")["status"]
    assert "50 ft downstream" in gm.row("Ada")["status"]
    gm.wait_until(lambda: "Out before the falls" in gm.panel)
    assert "% ahead" in gm.panel
    assert "% back" in gm.panel


def test_only_a_river_has_a_map(gm):
    gm.scene({"current": 20}, Ada={})
    gm.window.water.settle()
    assert gm.window.water.river is None


def test_a_drag_on_the_map_is_a_real_move_and_one_in_the_side_view_keeps_its_place_downstream(gm, qtbot):
    gm.scene(*RIVER, Ada=fish(x=20, depth=5, downstream=50))
    view = gm.window.water
    drag(qtbot, view, in_map(gm, 20, 50), in_map(gm, 20, 30))
    assert (gm.creature("Ada").downstream, gm.creature("Ada").depth) == (30, 5)
    assert "A standard or move action left" in gm.panel
    gm.drag_token("Ada", gm.creature("Ada").spot_at(15))
    assert (gm.creature("Ada").downstream, gm.creature("Ada").depth) == (30, 15)


def test_the_players_map_leaves_out_a_hidden_foe_and_its_place(gm):
    gm.scene(*RIVER, Ada=ashore(x=5), Eel=fish(side="foe", x=20, downstream=900, hidden=True))
    gm.open_player_window()
    view = gm.window.players.window.side_view
    view.settle()
    assert (view.river.first, view.river.last) == (0, 100)


def test_tokens_near_each_other_cover_neither_each_other_nor_the_bank(gm):
    crowd = {f"Hero {n}": {"x": 10, "downstream": 5 * n} for n in range(4)}
    gm.scene(
        {"length": 10, "deck": 2}, {"current": 30, "crosswise": True, "falls": 200}, start=False, **crowd
    )
    view = gm.window.water
    edge = view.point_of(Spot(10, 0)).x()
    assert all(view.point_of(each.id).x() >= edge for each in gm.state.creatures)
    on_the_map = view.river.centres(view.picture.tokens).values()
    assert min(dist(*pair) for pair in combinations(on_the_map, 2)) > 1.7 * view.river.radius
