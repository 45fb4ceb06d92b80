from functools import partial

import pytest
from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from swimtracker.players.view import player_view
from swimtracker.ui.player.window import SCREEN_KEY, PlayerWindow
from swimtracker.ui.widgets.basic import screen_of
from tests.players.worlds import brawl, cave
from tests.ui.graph_fights import END, LEFT, fight, pixels, shown, take

ORU = {"name": "Oru", "depth": 10}
KRAKEN = {"name": "Kraken", "side": "foe", "hidden": True, "x": 60, "depth": 25}
CROCODILE = {"name": "Crocodile", "side": "foe", "x": 20, "depth": 5, "hp": 22, "ac": 14}
WREN = {"name": "Wren", "x": 30}
CAST = [ORU, KRAKEN, CROCODILE, WREN]
SECRETS = {
    "a foe's hit points": {"do": "damage", "who": "Crocodile", "amount": 9},
    "a foe at 0 hit points": {"do": "damage", "who": "Crocodile", "amount": 22},
    "a foe's AC": {"do": "set", "who": "Crocodile", "ac": 30},
    "a foe's air": {"do": "set", "who": "Crocodile", "air": 0},
    "a foe's gills": {"do": "set", "who": "Crocodile", "breathes": "water"},
    "a foe's effect": {"do": "effect", "who": "Crocodile", "name": "Haste", "rounds": 3},
    "a hidden one far away": {"do": "place", "who": "Kraken", "x": 5000, "depth": 400},
    "a hidden one on Oru's spot": {"do": "place", "who": "Kraken", "x": 0, "depth": 10},
    "a hidden one on land": {"do": "place", "who": "Kraken", "in_water": False},
    "a hidden one's death": {"do": "damage", "who": "Kraken", "amount": 99},
    "a hidden one's name": {"do": "set", "who": "Kraken", "name": "Aboleth"},
    "a hidden one's side": {"do": "set", "who": "Kraken", "side": "party"},
    "a hidden one's initiative": {"do": "set", "who": "Kraken", "initiative": 1},
    "a hidden one removed": {"do": "remove", "who": "Kraken"},
    "a hidden one added": {"do": "add", "creature": {"name": "Aboleth", "hidden": True, "initiative": 5}},
    "a note": {"do": "note", "text": "The ferryman is in on it."},
}


@pytest.fixture
def settings(tmp_path):
    return QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)


@pytest.fixture
def window_of(qtbot, settings):
    def make(history):
        window = shown(qtbot, PlayerWindow(settings), 1280, 720)
        window.show_view(player_view(history))
        return window

    return make


def after(window, history, **step):
    take(history, **step)
    window.show_view(player_view(history))
    return pixels(window)


def on_screen(window):
    """What has really been painted. A grab paints afresh, and would hide a part left stale."""
    QGuiApplication.processEvents()
    return screen_of(window).grabWindow(window.winId()).toImage()


@pytest.mark.parametrize("step", SECRETS.values(), ids=SECRETS)
def test_a_secret_changes_no_pixel(window_of, step):
    history = fight(CAST, water=[{"depth": 500}])
    window = window_of(history)
    assert pixels(window) == after(window, history, **step)


@pytest.mark.parametrize(
    "step",
    [
        {"do": "set", "who": "Kraken", "hidden": False},
        {"do": "set", "who": "Oru", "air": 3},
        {"do": "place", "who": "Crocodile", "depth": 20},
        {"do": "damage", "who": "Crocodile", "amount": 99},
        {"do": "water", "roof": True},
        {"do": "title", "text": "The flooded cave"},
    ],
)
def test_what_players_may_know_does_show(window_of, step):
    history = fight(CAST)
    window = window_of(history)
    assert pixels(window) != after(window, history, **step)


def test_a_fight_looks_the_same_without_its_hidden_creature(window_of):
    assert pixels(window_of(fight(CAST))) == pixels(window_of(fight([ORU, CROCODILE, WREN])))


@pytest.mark.parametrize("plot", range(4))
@pytest.mark.parametrize("world", [partial(cave, "pf1"), partial(cave, "newera"), brawl])
def test_unknown_water_and_a_foes_figures_change_no_pixel(window_of, world, plot):
    assert pixels(window_of(world(plot, 2 * plot))) == pixels(window_of(world(plot, 2 * plot + 1)))


@pytest.mark.parametrize("count", [1, 3, 6, 12])
@pytest.mark.parametrize("step", [{"do": "damage", "amount": 1}, {"do": "effect", "name": "bless"}])
def test_the_partys_hit_points_and_effects_show_in_any_crowd(window_of, count, step):
    history = fight([ORU | {"name": f"Diver {number}"} for number in range(count)])
    window = window_of(history)
    assert pixels(window) != after(window, history, who="Diver 0", **step)


def test_the_numbers_are_labelled():
    view = player_view(fight([ORU | {"hp": 27, "air": 2}], water=[{"conditions": "rough"}]))
    [oru] = view.rows
    assert (oru.hit_points.label, oru.hit_points.value) == ("HP", "27/27")
    assert (oru.air.label, oru.air.value) == ("Air", "2 rounds!")
    assert view.headings[:3] == ("Round 1", "Oru", "Swim DC 15")


def test_a_hidden_creatures_turn_looks_like_the_next_turn_in_sight(window_of):
    history = fight(CAST)
    window = window_of(history)
    before = after(window, history, do="end")
    assert history.state.current.name == "Kraken"
    assert before == pixels(window_of(fight([ORU, CROCODILE, WREN], [END])))
    assert after(window, history, do="swim", to="back") == before
    assert after(window, history, do="end") == before


def test_it_remembers_nothing_of_what_it_showed_before(window_of):
    history = fight(CAST)
    window = window_of(history)
    for step in (
        {"do": "set", "who": "Kraken", "hidden": False},
        {"do": "set", "who": "Kraken", "hidden": True},
        {"do": "set", "who": "Wren", "name": "Wren the Bold"},
        {"do": "set", "who": "Oru", "air": 2},
        *[END] * 5,
    ):
        on_screen(window)
        take(history, **step)
        window.show_view(player_view(history))
        picture = on_screen(window)
        assert picture.size() == window.size()
        fresh = window_of(history)
        assert picture == on_screen(fresh)
        fresh.close()


def test_twenty_long_names_get_large_rows_that_all_fit(window_of):
    name = "Archduchess Wilhelmina of the Drowned Marches and Beyond"
    window = window_of(fight([ORU | {"name": f"{name} {number}"} for number in range(20)]))
    boxes = window.roster.boxes()
    assert all(box.height() >= 60 and window.roster.rect().contains(box) for box in boxes)
    assert (window.size().toTuple(), window.side_view.width() > 450) == ((1280, 720), True)
    assert not any(child.toolTip() for child in window.findChildren(QWidget))


def test_keys_and_a_double_click_switch_full_screen(window_of, qtbot):
    window, states = window_of(fight(CAST)), []
    for key in (Qt.Key.Key_F11, Qt.Key.Key_F11, Qt.Key.Key_Escape, Qt.Key.Key_F11, Qt.Key.Key_Escape):
        qtbot.keyClick(window, key)
        states.append(window.isFullScreen())
    assert states == [True, False, False, True, False]
    assert window.childAt(window.side_view.geometry().center()) is None  # the mouse goes through it
    qtbot.mouseDClick(window.roster, LEFT, pos=QPoint(20, 20))
    assert window.isFullScreen()


def test_it_opens_where_it_was_closed(qtbot, settings):
    first = shown(qtbot, PlayerWindow(settings), 600, 400)
    first.setGeometry(90, 70, 600, 400)
    first.close()
    second = PlayerWindow(settings)
    qtbot.addWidget(second)
    assert second.geometry() == first.geometry()


def test_it_comes_back_as_a_plain_window_when_its_screen_is_gone(qtbot, settings):
    first = shown(qtbot, PlayerWindow(settings), 600, 400)
    first.move(5000, 70)
    first.toggle_full_screen()
    first.close()
    settings.setValue(SCREEN_KEY, "the television")
    second = PlayerWindow(settings)
    qtbot.addWidget(second)
    second.show()
    assert not second.isFullScreen()
    assert QGuiApplication.primaryScreen().geometry().contains(second.geometry())


def test_fast_forward_moves_their_screen_on_though_a_hidden_creature_is_first(gm):
    lurker = {"side": "foe", "hidden": True, "swim_speed": 30, "breathes": "water"}
    gm.scene(Kraken=lurker, Oru={"depth": 10, "swim": 30})
    gm.press("F10 Return")
    screen = gm.window.players.window
    gm.window.activateWindow()
    before = pixels(screen)
    gm.press("Shift+Space o")
    gm.wait_until(lambda: gm.session.state.round > 1 and gm.session.ready)
    view = player_view(gm.session.history)
    assert (view.round, view.turn) == (gm.session.state.round, "Oru")
    assert pixels(screen) != before


def test_the_partys_nonlethal_damage_shows():
    view = player_view(fight([ORU], [{"do": "damage", "who": "Oru", "amount": 7, "nonlethal": True}]))
    assert "7 nonlethal" in view.rows[0].details
