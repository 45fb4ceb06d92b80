import random
from itertools import combinations, pairwise
from math import hypot

import pytest
from PySide6.QtCore import QMimeData, QPointF, QRect, QRectF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QFont
from PySide6.QtWidgets import QApplication, QToolTip

from swimtracker import presets
from swimtracker.core.model.state import Spot
from swimtracker.core.model.water import Stretch, stretch_at
from swimtracker.core.options import options
from swimtracker.players.view import player_view
from swimtracker.ui.graphs.water.captions import initials, name_sprite
from swimtracker.ui.graphs.water.picture import ceiling_level
from swimtracker.ui.graphs.water.side_view import SideView
from swimtracker.ui.widgets.drops import CREATURES_FORMAT
from tests.ui.graph_fights import END, LEFT, Paints, click, drag, fight, move_mouse, pixels, shown, take

ORU = {"name": "Oru", "x": 10, "depth": 10}
EEL = {"name": "Eel", "side": "foe", "x": 40, "depth": 20, "breathes": "water"}
CAVE = [{"length": 30}, {"length": 2, "blocked": True}, {"depth": 22, "roof": True}]


def show(view, history):
    view.show_encounter(history, history.state)
    view.settle()


@pytest.fixture
def view_of(qtbot):
    def make(history, interactive=True):
        view = shown(qtbot, SideView(interactive), 380, 200)
        show(view, history)
        view.said = []
        view.token_released.connect(lambda drag: view.said.append(("dragged", drag.id, drag.spot)))
        view.picked.connect(lambda key: view.said.append(("picked", key)))
        view.dropped.connect(lambda data, spot: view.said.append(("dropped", data.formats(), spot)))
        view.stretch_opened.connect(lambda number: view.said.append(("opened", number)))
        view.water_edited.connect(lambda edit: view.said.append(("edited", edit.water)))
        return view

    return make


def key(history, name):
    return next(each.id for each in history.state.creatures if each.name == name)


def offer(view, kind, data, point):
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    event = kind(point.toPoint(), actions, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
    QApplication.sendEvent(view.viewport(), event)
    return event


@pytest.mark.parametrize(
    ("to", "spot"),
    [
        (Spot(21, 14), Spot(20, 15)),
        (Spot(20, 0), Spot(20, 0)),
        (Spot(20, 0, in_water=False), Spot(20, 0, in_water=False)),
        (Spot(35, 29), Spot(35, 22)),
    ],
)
def test_a_dragged_token_snaps_to_a_square(view_of, qtbot, to, spot):
    history = fight([ORU, EEL], water=CAVE)
    view, oru = view_of(history), key(history, "Oru")
    drag(qtbot, view, view.point_of(oru), view.point_of(to))
    assert view.said == [("dragged", oru, spot)]
    assert view.following


def test_a_token_put_back_or_let_go_outside_stays(view_of, qtbot):
    history = fight([ORU])
    view = view_of(history)
    start, before = view.point_of(key(history, "Oru")), pixels(view)
    drag(qtbot, view, start, QPointF(100, -200))
    qtbot.mousePress(view.viewport(), LEFT, pos=start.toPoint())
    move_mouse(view, start + QPointF(60, 0), LEFT)
    move_mouse(view, start, LEFT)
    qtbot.mouseRelease(view.viewport(), LEFT, pos=start.toPoint())
    assert (view.said, pixels(view)) == ([], before)


def test_a_click_picks_and_a_double_click_opens_the_stretch(view_of, qtbot):
    history = fight([ORU, EEL], water=CAVE)
    view = view_of(history)
    click(qtbot, view, view.point_of(key(history, "Eel")))
    for x in (0, 31, 50):
        qtbot.mouseDClick(view.viewport(), LEFT, pos=view.point_of(Spot(x, 3)).toPoint())
    assert view.said == [("picked", key(history, "Eel")), ("opened", 1), ("opened", 2), ("opened", 3)]


@pytest.mark.parametrize("format", ["text/plain", "text/html", "text/uri-list", CREATURES_FORMAT])
def test_a_drop_lights_up_and_gives_its_spot(view_of, format):
    view, data = view_of(fight([ORU])), QMimeData()
    if format == "text/uri-list":
        data.setUrls([QUrl.fromLocalFile("/eel.txt")])
    else:
        data.setData(format, b"Eel")
    before, point = pixels(view), view.point_of(Spot(25, 20))
    assert offer(view, QDragEnterEvent, data, point).isAccepted()
    assert pixels(view) != before
    assert offer(view, QDropEvent, data, point).dropAction() == Qt.DropAction.CopyAction
    assert (view.said, pixels(view)) == ([("dropped", [format], Spot(25, 20))], before)


def test_other_drags_are_refused_and_one_that_leaves_leaves_no_trace(view_of):
    view, data = view_of(fight([ORU])), QMimeData()
    before = pixels(view)
    data.setData("application/x-other", b"?")
    assert not offer(view, QDragEnterEvent, data, QPointF(99, 99)).isAccepted()
    data.setText("Eel")
    offer(view, QDragEnterEvent, data, QPointF(99, 99))
    QApplication.sendEvent(view.viewport(), QDragLeaveEvent())
    assert pixels(view) == before


@pytest.mark.parametrize("where", [{"depth": 10}, {"depth": 30}, {}, {"in_water": False}])
def test_a_crowd_stays_on_its_side_of_the_waterline(view_of, where):
    history = fight([{"name": f"Sailor {number}"} | where for number in range(9)])
    view = view_of(history)
    points = [view.point_of(each.id) for each in history.state.creatures]
    surface = view.point_of(Spot(0, 0)).y()
    assert view.token_layout.radius >= 10
    assert all((point.y() > surface + 8) == ("depth" in where) for point in points)
    assert (max(point.y() for point in points) < surface - 8) == ("in_water" in where)
    assert all(abs(view.frame.feet(point.x())) < 6 for point in points)


def random_crowd(seed):
    dice = random.Random(seed)
    water = dice.choice(list(presets.waters().values()))
    if dice.random() < 0.3:
        water = [each | {"risen": dice.randint(-3, 6)} for each in water]
    stretches = tuple(Stretch(**each) for each in water)
    start, width = dice.randrange(0, 100, 5), dice.choice([1, 10, 40, 200])
    crew = []
    for number in range(dice.choice([2, 5, 12, 16, 40, 90])):
        x = start + dice.randrange(0, width, dice.choice([1, 5]))
        depth = min(stretch_at(stretches, x).depth, dice.choice([0, 0, 1, 5, 10, dice.randint(0, 60)]))
        where = {"in_water": False} if dice.random() < 0.2 else {"depth": depth}
        if not stretch_at(stretches, x).blocked:
            size = dice.choice(["medium"] * 6 + ["tiny", "small", "large", "gargantuan"])
            crew.append({"name": f"Sailor {number}", "x": x, "size": size} | where)
    return fight(crew or [ORU], water=water), dice.choice([(380, 200), (240, 130), (900, 300)])


@pytest.mark.parametrize("seed", range(40))
def test_however_crowded_each_token_can_be_seen_and_picked(view_of, qtbot, seed):
    history, size = random_crowd(seed)
    view, state = view_of(history), history.state
    view.resize(*size)
    at = {each.id: view.point_of(each.id) for each in state.creatures}
    radius = view.token_layout.radius
    for one, other in combinations(at.values(), 2):
        assert hypot(one.x() - other.x(), one.y() - other.y()) >= 1.75 * radius
    radius *= 0.7  # that of the smallest
    inside = view.rect().toRectF().adjusted(radius - 0.01, radius - 0.01, 0.01 - radius, 0.01 - radius)
    for id, point in at.items():
        assert inside.contains(point)
        click(qtbot, view, point)
        assert view.said.pop() == ("picked", id)


@pytest.mark.parametrize("seed", range(40))
def test_no_name_is_cut_off_or_covers_another_or_a_token(view_of, seed):
    history, size = random_crowd(seed)
    view = view_of(history)
    view.resize(*size)
    look, boxes = view.settle(), []
    for id, at in view.captions.names.items():
        sprite = name_sprite(look, history.state.creature(id).name, False, False)
        boxes.append(QRectF(at[0] - sprite.width / 2, at[1] - sprite.height / 2, sprite.width, sprite.height))
    assert all(view.rect().toRectF().contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert not any(box.contains(view.point_of(each.id)) for box in boxes for each in history.state.creatures)


def test_in_a_crowd_only_those_with_the_same_initials_need_their_names(view_of):
    names = ["Shark 1", "Smuggler 1", *(f"Eel {n}" for n in range(1, 9))]
    history = fight([{"name": name, "side": "foe", "x": 10 * at} for at, name in enumerate(names)])
    view = view_of(history)
    view.settle()
    assert {history.state.creature(id).name for id in view.captions.names} == {"Shark 1", "Smuggler 1"}


def test_twenty_in_a_melee_each_stand_in_their_own_square(view_of):
    spots = [(x, depth) for x in range(30, 55, 5) for depth in (0, 5, 10)]
    crew = [
        {"name": f"Sailor {n}", "x": x, "depth": depth} for n, (x, depth) in enumerate(spots + spots[::3])
    ]
    history = fight(crew, water=[{"length": 20, "deck": 1}, {"depth": 20}])
    view = view_of(history)
    view.resize(1000, 260)
    for each in history.state.creatures:
        at = view.point_of(each.id)
        assert (
            abs(view.frame.feet(at.x()) - each.x) <= 3.5 and abs(view.frame.level(at.y()) + each.depth) <= 2.5
        )


def test_tokens_have_their_size_and_a_hero_beside_a_kraken_can_be_picked(view_of, qtbot):
    sizes = ["tiny", "small", "medium", "large", "huge", "gargantuan"]
    history = fight(
        [
            {"name": size, "size": size, "x": x, "depth": 15}
            for size, x in zip(sizes, (0, 75, 10, 25, 45, 80), strict=True)
        ]
    )
    gm, players = view_of(history), view_of(history, interactive=False)
    players.show_players_view(player_view(history))
    for view in (gm, players):
        view.resize(1000, 300)
        view.settle()
        radii = list(view.token_layout.radii.values())
        assert radii == sorted(set(radii)) and radii[0] >= 10
        assert 2 * radii[-1] == pytest.approx(view.frame.x(20) - view.frame.x(0), rel=0.2)
    hero, kraken = key(history, "small"), key(history, "gargantuan")
    for point in (gm.point_of(hero), gm.point_of(kraken) + QPointF(50, 0)):
        click(qtbot, gm, point)
    assert gm.said == [("picked", hero), ("picked", kraken)]


def colour_at(view, x, level):
    return pixels(view).pixelColor(round(view.frame.x(x)), round(view.frame.y(level)))


def test_a_bank_is_solid_ground_and_a_token_let_go_on_it_stands_on_top(view_of, qtbot):
    history = fight([ORU | {"x": 40}], water=[{"length": 20, "depth": 8, "deck": 2}, {}])
    view = view_of(history)
    assert all((colour := colour_at(view, 8, -depth)).red() > colour.blue() for depth in range(12))
    drag(qtbot, view, view.point_of(key(history, "Oru")), view.point_of(Spot(10, 3)))
    assert view.said[0][-1] == Spot(10, 0, in_water=False)


@pytest.mark.parametrize(
    ("water", "has_sky"),
    [
        ([{}], True),
        ([{"name": "The crypt"}], False),
        ([{"length": 30}, {"length": 60, "roof": True}, {}], False),
        ([{"length": 30, "name": "Lake"}, {"length": 60, "roof": True}, {}], True),
        ([{"length": 30}, {"length": 10, "roof": True}, {}], True),
        ([{"length": 30}, {"length": 60, "roof": True, "cold": True}, {}], True),
    ],
)
def test_there_is_no_sky_underground(view_of, water, has_sky):
    view = view_of(fight([ORU], water=water))
    overhead = pixels(view).pixelColor(round(view.frame.x(25)), round(view.frame.top / 2))
    assert (overhead.lightness() > 232) == has_sky


def test_fanning_out_never_crosses_a_grate(view_of):
    history = fight([ORU | {"name": f"Sailor {number}", "x": 30} for number in range(6)], water=CAVE)
    view = view_of(history)
    assert all(
        view.point_of(each.id).x() < view.point_of(Spot(30, 0)).x() for each in history.state.creatures
    )


def test_a_load_stays_beside_its_carrier_in_a_crowd(view_of):
    crew = [ORU | {"name": name} for name in "ABCDE"]
    history = fight(crew, [{"do": "attach", "who": "A", "to": "D"}])
    view = view_of(history)
    gap = view.point_of(key(history, "A")) - view.point_of(key(history, "D"))
    assert (0 < gap.x() < 40, gap.y()) == (True, 0)


def test_every_feature_changes_the_picture(view_of):
    waters = [{}, {"conditions": "rough"}, {"conditions": "stormy"}, {"roof": True}, {"blocked": True}]
    waters += [{"current": 10}, {"current": -10}, {"undertow": 5}, {"depth": 15}]
    waters += [{"deck": 5, "deck_kind": kind} for kind in ("bank", "boat", "pier", "ledge")] + [{"deck": 9}]
    waters += [{"cold": True}, {"rapids": "fast"}, {"rapids": "rocks"}, {"ceiling": 40}]
    waters += [{"rises": 2}, {"rises": -2}]
    histories = [fight([ORU, EEL], water=[{"length": 20}, {"length": 15} | each, {}]) for each in waters]
    water = [{"length": 20}, {"length": 15}, {}]
    for change in ({"air": 12}, {"air": 3}, {"air": 0}, {"hidden": True}, {"side": "neutral"}):
        histories.append(fight([ORU | change, EEL], water=water))
    for step in (END, *({"do": "damage", "who": "Eel", "amount": amount} for amount in (12, 99))):
        histories.append(fight([ORU, EEL], [step], water=water))
    # Without the row of names at the top, which would tell the waters apart in words.
    pictures = [pixels(view_of(history)).copy(0, 20, 380, 180) for history in histories]
    assert all(one != other for one, other in combinations(pictures, 2))


def test_the_ghost_comes_and_goes(view_of):
    history = fight([ORU])
    view = view_of(history)
    before = pixels(view)
    view.show_ghost(next(option.move for option in options(history.state) if option.move))
    assert pixels(view) != before
    view.show_ghost(None)
    assert pixels(view) == before


def test_the_range_follows_a_swimmer_in_strides(view_of):
    history = fight([ORU])
    view, spans = view_of(history), set()
    for x in range(10, 410, 5):
        take(history, do="place", who="Oru", x=x)
        show(view, history)
        spans.add(view.span)
        assert 15 < view.point_of(key(history, "Oru")).x() < 365
    assert len(spans) <= 16


def test_dragging_the_water_pans_until_told_to_show_everyone(view_of, qtbot):
    view = view_of(fight([ORU]))
    before = pixels(view)
    drag(qtbot, view, QPointF(300, 120), QPointF(100, 120))
    assert view.span[0] > 10
    qtbot.mouseClick(view.reset_button, LEFT)
    assert (view.said, pixels(view)) == ([], before)


def test_hovering_gives_the_name_as_plain_text_and_the_place(view_of):
    history = fight([ORU | {"name": "<i>Oru"}])
    view = view_of(history)
    move_mouse(view, view.point_of(key(history, "<i>Oru")))
    assert "&lt;i&gt;Oru" in QToolTip.text()
    assert "Under 10 ft, 10 ft along" in QToolTip.text()


def test_does_nothing_for_the_same_scene_and_follows_the_font(view_of, monkeypatch):
    history = fight([ORU])
    view = view_of(history)
    paints, before = Paints(view, monkeypatch), pixels(view)
    show(view, history)
    assert paints.count == 0
    view.setFont(QFont(view.font().family(), 16))
    assert pixels(view) != before


def test_the_farthest_and_deepest_stay_in_view(view_of):
    far = [{"name": "Oru", "x": -90_000}, {"name": "Wren", "x": 90_000, "depth": 9000}]
    history = fight(far, water=[{"length": 1, "depth": 1}] * 150 + [{"depth": 9000, "conditions": "stormy"}])
    view = view_of(history)
    assert not pixels(view).isNull()
    assert all(view.rect().contains(view.point_of(each.id).toPoint()) for each in history.state.creatures)


@pytest.mark.parametrize(
    ("name", "short"), [("Brannoc", "Br"), ("giant octopus", "GO"), ("Reef shark 12", "R12"), ("???", "??")]
)
def test_initials(name, short):
    assert initials(name) == short


def test_those_at_the_surface_are_never_drawn_under_a_roof(view_of):
    water = [{"length": 10}, {"length": 120, "roof": True}, {}]
    history = fight([{"name": f"Sailor {number}"} for number in range(6)], water=water)
    view = view_of(history)
    assert (
        max(view.point_of(each.id).x() for each in history.state.creatures) <= view.point_of(Spot(10, 0)).x()
    )


def test_the_water_rises_while_floor_ceiling_and_ledge_stay_put(view_of):
    room = {"length": 20, "depth": 1, "rises": 1, "ceiling": 9}
    history = fight([{"name": "Oru", "x": 30, "in_water": False}], water=[room, room | {"deck": 4}, room])
    view, seen = view_of(history), []
    for _ in range(9):
        show(view, history)
        frame, stretch = view.frame, history.state.water[0]
        seen.append((frame.surface_y(stretch), frame.floor_y(stretch), frame.y(ceiling_level(stretch))))
        if not history.state.creatures[0].in_water:
            assert (
                view.point_of(key(history, "Oru")).y()
                == frame.y(4) - frame.unit * 0.4 - view.token_layout.radius
            )
        take(history, **END)
    surfaces, floors, ceilings = zip(*seen, strict=True)
    assert len(set(floors)) == len(set(ceilings)) == 1
    assert all(lower > higher for lower, higher in pairwise(surfaces))
    assert surfaces[-1] == ceilings[0]


def test_a_rope_is_drawn_from_where_it_is_made_fast(view_of):
    crew = [{"name": "Wren", "in_water": False}, {"name": "Oru", "x": 40}]
    history = fight(crew, water=[{"length": 10, "deck": 10}, {}])
    view = view_of(history)
    middle = (view.point_of(key(history, "Wren")) + view.point_of(key(history, "Oru"))) / 2
    between = QRect(round(middle.x()), 0, 2, 200)
    before = pixels(view).copy(between)
    take(history, do="rope", target="Oru")
    show(view, history)
    assert pixels(view).copy(between) != before
    assert "On a rope, made fast 0 ft along" in view.hovered(view.point_of(key(history, "Oru")))


TUNNEL = [{"length": 10, "depth": 10}, {"length": 60, "depth": 10, "roof": True}, {"depth": 10}]


@pytest.mark.parametrize(
    ("number", "change", "leaks"),
    [
        (2, {"length": 400}, False),
        (3, {"depth": 200, "conditions": "stormy", "name": "Crypt"}, False),
        (3, {"deck": 30, "rises": 2, "ceiling": 50}, False),
        (3, {"blocked": True, "cold": True}, False),
        (3, {"revealed": True}, True),
        (2, {"revealed": False}, True),
        (2, {"depth": 15}, True),
    ],
)
def test_unknown_water_changes_the_gms_picture_and_no_pixel_of_the_players(view_of, number, change, leaks):
    history = fight([ORU | {"x": 5}, EEL | {"x": 65, "depth": 5}], water=TUNNEL)
    gm, players = view_of(history), view_of(history, interactive=False)

    def pictures():
        show(gm, history)
        players.show_players_view(player_view(history))
        return pixels(gm), pixels(players)

    before = pictures()
    take(history, do="water", stretch=number, **change)
    after = pictures()
    assert (after[0] != before[0], after[1] != before[1]) == (True, leaks)


def test_the_gm_sees_how_far_the_players_know_and_who_is_out_of_their_sight(view_of):
    history = fight([ORU | {"x": 5}, EEL | {"x": 65, "depth": 5}], water=TUNNEL)
    view = view_of(history)
    for x, known_to, hidden in ((5, 25, True), (45, 65, False)):
        take(history, do="place", who="Oru", x=x)
        show(view, history)
        assert view.picture.unknown[-1][0] == known_to
        assert ("Hidden from the players" in view.hovered(view.point_of(key(history, "Eel")))) == hidden
