"""Every command, once. The menus, the keys, the toolbar and the manual's list of keys follow from this."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from swimtracker import presets
from swimtracker.core import queries
from swimtracker.core.model.state import Orders
from swimtracker.core.model.steps import Direction
from swimtracker.core.model.water import Conditions
from swimtracker.core.offers import ATTACK
from swimtracker.core.options import ROPE, RULING, TO_DECK
from swimtracker.core.ruleset import Ruleset
from swimtracker.rules import GAMES
from swimtracker.ui.commands import needs
from swimtracker.ui.commands.command import Command, ListMenu, Menu
from swimtracker.ui.commands.needs import Chosen
from swimtracker.ui.controllers.appearance import Appearance
from swimtracker.ui.controllers.corrections import Corrections
from swimtracker.ui.controllers.creatures import Creatures
from swimtracker.ui.controllers.encounter import EncounterController
from swimtracker.ui.controllers.fast_forward import FastForward
from swimtracker.ui.controllers.files import LOG_FORMATS, Files
from swimtracker.ui.controllers.help import Help
from swimtracker.ui.controllers.imports import ImportController
from swimtracker.ui.controllers.keyboard import Keyboard
from swimtracker.ui.controllers.layout import CLOSABLE, Docks
from swimtracker.ui.controllers.party import PartyController
from swimtracker.ui.controllers.resting import Resting
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.controllers.summons import Summons
from swimtracker.ui.controllers.turn import LINE, Turns
from swimtracker.ui.controllers.water import WaterController
from swimtracker.ui.player.controller import PlayerController
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.theme import Scheme


def menu_bar() -> list[Menu]:
    menus = (
        _file_menu,
        _edit_menu,
        _add_menu,
        _turn_menu,
        _creature_menu,
        _water_menu,
        _view_menu,
        _help_menu,
    )
    return [make() for make in menus]


def _line(
    id: str,
    label: str,
    text: str,
    keys: str = "",
    need: needs.Need = needs.ready,
    step: str = "",
    was: tuple[str, ...] = (),
) -> Command[Turns]:
    """It opens the one line, with that text."""
    return Command(
        id, label, Turns, lambda turn: turn.open_line(text), keys, need, step, on_line=False, was=was
    )


def _has_creatures(session: Session, chosen: Chosen) -> bool:
    return session.ready and bool(session.state.creatures)


def _step(do: str, label: str = "{}…", keys: str = "", need: needs.Need = _has_creatures) -> Command[Turns]:
    return _line(do, label, f"{do} ", keys, need, do, _EARLIER_IDS.get(do, ()))


# Those of swimtracker 2, for the keys that its users chose.
_EARLIER_IDS = {
    "attack": ("fight.attack_with",), "cast": ("fight.cast",), "escape": ("fight.escape",),
    "grapple": ("fight.grapple",), "save": ("fight.save",), "orders": ("order.follow",),
}  # fmt: skip


def _new(game: str) -> Command[Files]:
    label = f"New encounter: {GAMES[game].title}"
    return Command(f"new.{game}", label, Files, lambda files: files.new(game), need=needs.idle)


def _sample(name: str) -> Command[Files]:
    title = presets.sample_title(name)
    return Command(f"sample.{name}", title, Files, lambda files: files.open_sample(name), need=needs.idle)


def _export(id: str, whose: str, *, players: bool) -> Command[Files]:
    return Command(
        id, f"Export {whose}…", Files, lambda files: files.export_log(players=players), need=needs.idle
    )


def _copy(id: str, whose: str, format: str, *, players: bool) -> Command[Files]:
    label = f"Export {whose} to the clipboard: {LOG_FORMATS[format]}"
    return Command(
        f"{id}.{format}", label, Files, lambda files: files.copy_log(format, players=players), need=needs.idle
    )


def _file_menu() -> Menu:
    logs = (("log", "your log", False), ("players_log", "the players' log", True))
    return Menu("&File", [
        Command("new", "New encounter", Files, Files.new, "Ctrl+N", needs.idle),
        Command("new_with_party", "New scene with this party", Files, Files.new_with_party, need=needs.party),
        None,
        Command("open", "Open…", Files, Files.choose_and_open, "Ctrl+O", needs.idle),
        ListMenu("Recent", Files, Files.recent),
        Command("open_backup", "Open a backup…", Files, Files.choose_backup, need=needs.idle),
        None,
        Command("save_as", "Save as…", Files, Files.save_as, "Ctrl+S", needs.idle),
        _line("export", "Export…", "export ", "Ctrl+E", needs.idle),
        None,
        Command("quit", "Quit", Files, Files.quit, "Ctrl+Q", needs.nothing),
    ], rare=[
        *(_export(f"export_{id}", whose, players=players) for id, whose, players in logs),
        Command("write_script", "Export the scene as a script…", Files, Files.write_script, need=needs.idle),
        *(_copy(f"copy_{id}", whose, format, players=players) for format in LOG_FORMATS for id, whose,
            players in logs),
        Command("play_copy", "Play a copy", Files, Files.play_copy, need=needs.idle),
        *map(_new, GAMES),
        *map(_sample, presets.samples()),
    ])  # fmt: skip


def _can_undo(session: Session, chosen: Chosen) -> bool:
    return not session.advancing and bool(session.asking or session.history.undoable)


def _can_redo(session: Session, chosen: Chosen) -> bool:
    return not (session.advancing or session.asking) and bool(session.history.redoable)


def _has_history(session: Session, chosen: Chosen) -> bool:
    return not session.advancing and len(session.history.entries) > 1


def _can_overrule(session: Session, chosen: Chosen) -> bool:
    return session.ready and bool(session.refused and session.refused.refusal.forceable)


def _step_selection(id: str, label: str, by: int, keys: str) -> Command[Selection]:
    return Command(
        id, label, Selection, lambda rows: rows.step(by), keys, needs.creatures, repeats=True, on_line=False
    )


def _may_have_ruling(session: Session, chosen: Chosen) -> bool:
    return needs.turn(session, chosen) or session.question is not None


def _switch(label: str, setting: str) -> Command[EncounterController]:
    return Command(
        f"setting.{setting}",
        label,
        EncounterController,
        lambda encounter: encounter.toggle(setting),
        setting=setting,
        checked=lambda encounter: encounter.is_on(setting),
    )


def _edit_menu() -> Menu:
    encounter = EncounterController
    return Menu("&Edit", [
        Command("undo", "Undo", Session, Session.undo, "Ctrl+Z", _can_undo, repeats=True),
        Command("redo", "Redo", Session, Session.redo, "Ctrl+Shift+Z Ctrl+Y", _can_redo, repeats=True),
        Command("rewind", "Rewind…", encounter, encounter.ask_rewind, need=_has_history),
        Command("correct_roll", "Correct a roll…", Corrections, Corrections.begin, "Shift+R", needs.ready),
        None,
        _step("note", "Write a note…", "N", needs.ready),
        Command("settings", "Settings and rulings…", encounter, encounter.edit_settings),
    ], rare=[
        Command("overrule", "Do it anyway", Session, Session.overrule, "O", _can_overrule, on_line=False),
        Command(RULING, "Take the suggested ruling", Turns, Turns.take_ruling, "F9", _may_have_ruling,
            on_line=False),
        Command("escape", "Take back, stop or dismiss", Keyboard, Keyboard.escape, "Esc", needs.nothing,
            on_line=False),
        _step_selection("select_next", "Select the next row", 1, "J"),
        _step_selection("select_previous", "Select the row above", -1, "K"),
        Command("select_party", "Select the party", Selection, Selection.select_party, "", needs.party),
        _step("title"),
        _switch("Fast-forward stops at each failed Swim", "stop_for_swims"),
        _switch("Ask for the party's rolls", "ask_party"),
        _switch("Ask for foes' rolls", "ask_foe"),
        _switch("Ask for neutrals' rolls", "ask_neutral"),
    ], of_game=lambda rules: [_switch(each.on, key) for key, each in rules.switches.items()])  # fmt: skip


def _add_menu() -> Menu:
    imports = ImportController
    return Menu("&Add", [
        Command("library", "From the library", imports, imports.search_library, "Ctrl+K"),
        Command("paste", "Paste a stat block", imports, imports.paste, "Ctrl+V"),
        Command("import", "From files…", Files, Files.choose_creatures),
        Command("add", "A creature by hand…", Creatures, Creatures.add_by_hand, step="add"),
        None,
        Command("party", "The party…", PartyController, PartyController.edit, step="add"),
    ], rare=[
        Command("keep_party", "Save the party…", PartyController, PartyController.save, need=needs.party),
        Command("paste_several", "Paste several…", imports, imports.paste_several),
        Command("source", "Check against the text…", imports, imports.show_source),
    ])  # fmt: skip


def _can_go_on(session: Session, chosen: Chosen) -> bool:
    state = session.state
    return session.ready and (state.turn is not None if state.started else bool(state.creatures))


def _has_one_actor(session: Session, chosen: Chosen) -> bool:
    return needs.turn(session, chosen) and len(chosen) == 1


def _someone_waits(session: Session, chosen: Chosen) -> bool:
    return needs.turn(session, chosen) and bool(queries.waiting(session.state))


def _travel(label: str, to: Direction | None, keys: str) -> Command[Turns]:
    return Command(
        f"travel.{to or 'target'}",
        label,
        Turns,
        lambda turn: turn.travel(to),
        keys,
        needs.turn,
        on_line=False,
    )


def _action(do: str) -> Command[Turns]:
    return Command(
        f"action.{do}", "{}…", Turns, lambda turn: turn.take_action(do), "{}", needs.turn, do,
        on_line=False, was=_EARLIER_IDS.get(do, ()),
    )  # fmt: skip


_COMMON_ACTIONS = ("grapple", "grab", "cast")


def _actions_of(rules: Ruleset) -> list[Command[Any]]:
    actions = [kind.do for kind in rules.actions]
    return [
        Command("out_of_turn", "Act out of turn…", Turns, Turns.open_line_for_selected, "", _has_one_actor,
                was=tuple([f"out_of_turn.{do}" for do in actions])),
        *(_action(do) for do in actions if do not in _COMMON_ACTIONS),
    ]  # fmt: skip


def _turn_menu() -> Menu:
    return Menu("&Turn", [
        _line(LINE, "Type what, and whom…", "", "/", needs.idle),
        None,
        Command("end_turn", "Start, or end the turn", Turns, Turns.end, "Space", _can_go_on, step="end"),
        Command("wait", "{}", Turns, Turns.wait, "W", needs.turn, step="wait"),
        Command("trouble", "Run until trouble", FastForward, FastForward.start, "Shift+Space", needs.turn),
        Command("advance", "Advance by rounds or minutes…", FastForward, FastForward.ask, "R", needs.turn),
        Command("rest", "Rest, or let time pass…", Resting, Resting.ask, "", _has_creatures, on_line=False),
        None,
        _travel("Swim to air", "air", "U"),
        _travel("Swim down", "down", "D"),
        _travel("Go ahead", "ahead", "F"),
        _travel("Go back", "back", "B"),
        None,
        Command(ATTACK, "Attack", Turns, Turns.attack, "A", needs.turn, on_line=False),
        *map(_action, _COMMON_ACTIONS),
    ], rare=[
        _travel("Go to the selected, or the nearest", None, "Q"),
        Command(TO_DECK, "Go to the nearest deck", Turns, Turns.go_to_deck, "", needs.turn, on_line=False),
        Command(ROPE, "Rope a friend, or haul them in", Turns, Turns.use_rope, "", needs.turn, "rope",
            on_line=False),
        Command("next_target", "Next target", Selection, Selection.next_enemy, "Shift+T", needs.turn),
        Command("act_now", "{}", Turns, Turns.act_now, "", _someone_waits, step="act_now", on_line=False),
        _step("delay"),
        _line("fight.opportunity", "Provoke an attack of opportunity…", "provoke ", "", needs.turn, "attack"),
    ], of_game=_actions_of)  # fmt: skip


def _has_initiative(session: Session, chosen: Chosen) -> bool:
    return session.ready and bool(chosen) and chosen[0].initiative is not None


def _has_assumptions(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(creature.assumed for creature in chosen)


def _command(
    id: str, label: str, run: Callable[[Creatures], object], keys: str = "", step: str = ""
) -> Command[Creatures]:
    return Command(id, label, Creatures, run, keys, needs.somebody, step)


def _order(label: str, orders: Orders) -> Command[Creatures]:
    return _command(
        f"order.{orders}", f"Standing order: {label}", lambda each: each.order(orders), step="orders"
    )


def _dice(label: str, dice: str) -> Command[Creatures]:
    return Command(
        f"dice.{dice}",
        f"Its dice: {label}",
        Creatures,
        lambda creatures: creatures.correct(dice=dice),
        need=needs.somebody,
        checked=lambda creatures: {each.dice for each in creatures.chosen} == {dice},
    )


def _creature_menu() -> Menu:
    """Its commands go to the selected creatures or, with none, to the current one."""
    others = (
        "save",
        "stabilize",
        "remove_effect",
        "roll",
        "attach",
        "detach",
        "unrope",
        "fall",
        "place",
        "orders",
    )
    return Menu("&Creature", [
        _step("damage", keys="T"),
        _step("heal", keys="L"),
        _step("effect", keys="G"),
        Command("summon", "Summon…", Summons, Summons.ask, "", _has_initiative),
        None,
        _command("edit", "Edit…", Creatures.edit, "Shift+E", "set"),
        _command("hide", "Hide or reveal", Creatures.toggle_hidden, "H"),
        Command("keep", "Save to the library", ImportController, ImportController.keep, need=needs.somebody),
        Command("remove", "{}", Creatures, Creatures.remove, "Delete", needs.somebody, "remove",
            on_line=False),
    ], rare=[
        *map(_step, others),
        _order("hold", "hold"),
        _order("go ahead", "ahead"),
        _order("go back", "back"),
        _order("go to air", "air"),
        _order("none", "none"),
        _command("rename", "Rename", Creatures.rename, "F2"),
        Command("confirm", "{}", Creatures, Creatures.confirm, "", _has_assumptions, "confirm"),
        _dice("as its side", "side"),
        _dice("asked for", "ask"),
        _dice("rolled", "roll"),
        _command("earlier", "Earlier in the order", lambda each: each.nudge(-1), step="reorder"),
        _command("later", "Later in the order", lambda each: each.nudge(1), step="reorder"),
        Command("show_downed", "Show the foes that are down", Creatures, Creatures.toggle_downed, "",
                needs.creatures, checked=lambda creatures: creatures.downed_shown),
    ])  # fmt: skip


def _has_grate(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(stretch.blocked for stretch in session.state.water)


def _can_rise(session: Session, chosen: Chosen) -> bool:
    return _floods(session) and not any(stretch.rises > 0 for stretch in session.state.water)


def _can_stop(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(stretch.rises for stretch in session.state.water)


def _can_drain(session: Session, chosen: Chosen) -> bool:
    return _floods(session) and not any(stretch.rises < 0 for stretch in session.state.water)


def _floods(session: Session) -> bool:
    water = session.state.water
    return session.ready and any(each.rises or each.risen or each.ceiling is not None for each in water)


def _conditions(conditions: Conditions) -> Command[WaterController]:
    return Command(
        f"conditions.{conditions}",
        conditions.title(),
        WaterController,
        lambda water: water.set_conditions(conditions),
        step="water",
        checked=lambda water: water.has_conditions(conditions),
    )


def _preset(name: str) -> Command[WaterController]:
    return Command(f"water.{name}", name, WaterController, lambda water: water.lay(name), step="lay_water")


def _water_menu() -> Menu:
    water = WaterController
    return Menu("&Water", [
        *map(_conditions, get_args(Conditions)),
        None,
        *map(_preset, presets.waters()),
        None,
        Command("start_flood", "Start the flood", water, water.start_flood, "", _can_rise, "water"),
        Command("stop_flood", "Stop the flood", water, water.stop_flood, "", _can_stop, "water"),
        Command("drain", "Drain the flood", water, water.drain, "", _can_drain, "water"),
        Command("grate", "Open the nearest grate", water, water.open_grate, "", _has_grate, "water"),
        None,
        Command("edit_water", "Edit the stretches…", water, water.edit, step="lay_water"),
    ], rare=[
        Command("reveal_water", "Show the players all the water", water, lambda w: w.set_revealed(True)),
        Command("unreveal_water", "Show the players only what they explore", water,
            lambda w: w.set_revealed(None)),
    ])  # fmt: skip


C = TypeVar("C")


def _always(
    id: str, label: str, controller: type[C], run: Callable[[C], object], keys: str = ""
) -> Command[C]:
    return Command(id, label, controller, run, keys, needs.nothing)


def _theme(label: str, scheme: Scheme) -> Command[Appearance]:
    return Command(
        f"theme.{scheme}",
        f"Theme: {label}",
        Appearance,
        lambda appearance: appearance.choose(scheme),
        need=needs.nothing,
        checked=lambda appearance: appearance.scheme == scheme,
    )


def _panel(title: str) -> Command[Docks]:
    return Command(
        f"panel.{title}",
        f"Panel: {title}",
        Docks,
        lambda docks: docks.toggle(title),
        need=needs.nothing,
        checked=lambda docks: docks.is_open(title),
    )


def _view_menu() -> Menu:
    players = PlayerController
    return Menu("&View", [
        _always("players", "Player window", players, players.toggle, "F10"),
        _always("players_full", "Player window, full screen", players, players.toggle_full_screen, "F11"),
        None,
        _always("zoom_in", "Larger text", Appearance, lambda text: text.zoom(1), "Ctrl+= Ctrl++"),
        _always("zoom_out", "Smaller text", Appearance, lambda text: text.zoom(-1), "Ctrl+-"),
        _always("reset_panels", "Put the panels back", Docks, Docks.reset),
    ], rare=[
        *(_theme("as the system", "system"), _theme("light", "light"), _theme("dark", "dark")),
        *map(_panel, CLOSABLE),
    ])  # fmt: skip


def _help_menu() -> Menu:
    return Menu("&Help", [
        Command("guide", "Guide", Help, Help.show_guide, need=needs.nothing),
        Command("keys", "Commands and keys…", Help, Help.list_keys, "F1", needs.nothing),
        Command("about", "About swimtracker", Help, Help.show_about, need=needs.nothing),
    ])  # fmt: skip
