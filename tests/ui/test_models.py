from swimtracker.ui.dialogs.lists import PointsModel
from tests.importers.samples import LURKER, RAIDER
from tests.ui.gm import text


def test_the_table_empty_filled_and_after_undo(gm, qtmodeltester):
    gm.launch()
    for act, names in [
        (gm.settle, []),
        (lambda: gm.paste(f"{LURKER}\n{RAIDER}"), ["Silt Lurker", "Tide Raider"]),
        (lambda: gm.press("Space Delete"), ["Silt Lurker"]),
        (lambda: gm.press("Ctrl+Z Ctrl+Z"), ["Silt Lurker", "Tide Raider"]),
        (lambda: gm.press("Ctrl+Z"), []),
    ]:
        act()
        qtmodeltester.check(gm.window.model)
        assert gm.order == names


def test_the_library_filled_past_a_page_and_empty(gm, qtmodeltester):
    gm.launch()
    model, starters = gm.window.library.model, len(gm.shelf)
    gm.drop(text("name,hp\n" + "".join(f"Minnow {n},3\n" for n in range(300))))
    qtmodeltester.check(model)
    assert len(gm.shelf) == starters + 300
    gm.press("Ctrl+K z z z z")
    qtmodeltester.check(model)
    assert gm.shelf == []


def test_the_points_to_rewind_to_empty_filled_and_after_undo(gm, qtmodeltester):
    gm.scene(start=False, Ada={})
    for keys, points in [
        ("", []),
        ("Space t 3 Return", ["Round 1", "Setting up"]),
        ("Ctrl+Z", ["Round 1 (taken back)", "Setting up"]),
    ]:
        gm.press(keys)
        model = PointsModel(gm.session.history)
        qtmodeltester.check(model)
        assert [model.index(row).data().partition(":")[0] for row in range(model.rowCount())] == points
