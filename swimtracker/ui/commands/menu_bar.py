"""Every command, once. The menus, the keys, the toolbar and the manual's list of keys follow from this."""

from collections.abc import Callable
from typing import TypeVar, get_args

from swimtracker import presets
from swimtracker.core import queries
from swimtracker.core.fields import fields_of
from swimtracker.core.model.state import Orders
from swimtracker.core.model.steps import Action, Attach, Damage, Direction, Heal
from swimtracker.core.model.water import Conditions
from swimtracker.core.offers import ATTACK, GameCommand
from swimtracker.core.options import ROPE, RULING, TO_DECK, suggested_rulings
from swimtracker.core.ruleset import Ruleset
from swimtracker.rules import DEFAULT_RULES, RULESETS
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
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.controllers.summons import Summons
from swimtracker.ui.controllers.turn import OTHER_ACTIONS, Turns
from swimtracker.ui.controllers.water import WaterController
from swimtracker.ui.player.controller import PlayerController
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.theme import Scheme


def menu_bar() -> list[Menu]:
    menus = (_file_menu, _edit_menu, _add_menu, _turn_menu, _creature_menu, _water_menu, _encounter_menu)
    return [make() for make in (*menus, _view_menu, _help_menu)]


def _new(rules: str) -> Command[Files]:
    label, keys = f"New encounter: {RULESETS[rules].title}", "New" if rules == DEFAULT_RULES.name else ""
    return Command(f"new.{rules}", label, Files, lambda files: files.new(rules), keys, needs.idle)


def _sample(name: str) -> Command[Files]:
    title = presets.sample_title(name)
    return Command(f"sample.{name}", title, Files, lambda files: files.open_sample(name), need=needs.idle)


def _export(id: str, label: str, keys: str, *, players: bool) -> Command[Files]:
    return Command(id, label, Files, lambda files: files.export_log(players=players), keys, needs.idle)


def _copies(id: str, *, players: bool) -> list[Command[Files]]:
    def copy(format: str, label: str) -> Command[Files]:
        return Command(
            f"{id}.{format}",
            label,
            Files,
            lambda files: files.copy_log(format, players=players),
            need=needs.idle,
        )

    return [copy(format, label) for format, label in LOG_FORMATS.items()]


def _file_menu() -> Menu:
    return Menu("&File", [
        *map(_new, RULESETS),
        Command("new_with_party", "New scene with this party", Files, Files.new_with_party, need=needs.party),
        None,
        Command("open", "Open…", Files, Files.choose_and_open, "Open", needs.idle),
        ListMenu("Recent", Files, Files.recent),
        Command("open_backup", "Open a backup…", Files, Files.choose_backup, need=needs.idle),
        Menu("Samples", [_sample(name) for name in presets.samples()]),
        None,
        Command("save_as", "Save as…", Files, Files.save_as, "Ctrl+Shift+S Save", needs.idle),
        Command("play_copy", "Play a copy", Files, Files.play_copy, need=needs.idle),
        Command("write_script", "Write the scene as a script…", Files, Files.write_script, need=needs.idle),
        None,
        _export("export_log", "Export your log…", "Ctrl+E", players=False),
        _export("export_players_log", "Export the players' log…", "Ctrl+Shift+E", players=True),
        Menu("Copy your log", _copies("copy_log", players=False)),
        Menu("Copy the players' log", _copies("copy_players_log", players=True)),
        None,
        Command("quit", "Quit", Files, Files.quit, "Ctrl+Q", needs.nothing),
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
    return Command(id, label, Selection, lambda rows: rows.step(by), keys, needs.creatures, repeats=True)


def _has_suggestion(session: Session, chosen: Chosen) -> bool:
    return needs.turn(session, chosen) and bool(suggested_rulings(session.state))


def _edit_menu() -> Menu:
    return Menu("&Edit", [
        Command("undo", "Undo", Session, Session.undo, "Undo", _can_undo, repeats=True),
        Command("redo", "Redo", Session, Session.redo, "Ctrl+Shift+Z Redo", _can_redo, repeats=True),
        Command("rewind", "Rewind…", EncounterController, EncounterController.ask_rewind, "Ctrl+R",
                _has_history),
        Command("correct_roll", "Correct a roll…", Corrections, Corrections.begin, "Shift+R", needs.ready),
        None,
        Command("overrule", "Do it anyway", Session, Session.overrule, "O", _can_overrule),
        Command(RULING, "Take the suggested ruling", Turns, Turns.take_ruling, "F9", _has_suggestion),
        Command("escape", "Take back, stop or dismiss", Keyboard, Keyboard.escape, "Esc", needs.nothing),
        None,
        _step_selection("select_next", "Select the next row", 1, "J"),
        _step_selection("select_previous", "Select the row above", -1, "K"),
        Command("select_party", "Select the party", Selection, Selection.select_party, "P", needs.party),
    ])  # fmt: skip


def _add_menu() -> Menu:
    return Menu("&Add", [
        Command("library", "From the library", ImportController, ImportController.search_library, "Ctrl+K"),
        Command("paste", "Paste a stat block", ImportController, ImportController.paste, "Paste"),
        Command("paste_several", "Paste several…", ImportController, ImportController.paste_several,
                "Ctrl+Shift+V"),
        Command("import", "From files…", Files, Files.choose_creatures, "Ctrl+I"),
        Command("add", "A creature by hand…", Creatures, Creatures.add_by_hand, "Ctrl+Shift+A", step="add"),
        None,
        Command("source", "Check against the text…", ImportController, ImportController.show_source,
                "Shift+Y"),
    ])  # fmt: skip


def _can_go_on(session: Session, chosen: Chosen) -> bool:
    state = session.state
    return session.ready and (state.turn is not None if state.started else bool(state.creatures))


def _has_one_actor(session: Session, chosen: Chosen) -> bool:
    return needs.turn(session, chosen) and len(chosen) == 1


def _someone_waits(session: Session, chosen: Chosen) -> bool:
    state = session.state
    return needs.turn(session, chosen) and any(e.waiting and queries.alive(state, e) for e in state.creatures)


class _GamesOwn(Command[Turns]):
    """Each game that has this command gives it its label and its key."""

    def label_in(self, rules: Ruleset) -> str | None:
        return rules.offers.commands[self.id].label if self.id in rules.offers.commands else None

    def keys_in(self, rules: Ruleset) -> str:
        return rules.offers.commands[self.id].key if self.id in rules.offers.commands else ""


def _games_own() -> list[Command[Turns]]:
    def command(id: str, own: GameCommand) -> Command[Turns]:
        need = needs.turn if own.needs_turn else needs.somebody
        return _GamesOwn(id, own.label, Turns, lambda turn: turn.run_game_command(id), own.key, need)

    declared = {id: own for rules in RULESETS.values() for id, own in rules.offers.commands.items()}
    return [command(id, own) for id, own in declared.items()]


def _travel(label: str, to: Direction | None, keys: str) -> Command[Turns]:
    return Command(f"travel.{to or 'target'}", label, Turns, lambda turn: turn.travel(to), keys, needs.turn)


def _for_each_action(command: Callable[[str, set[str]], Command[Turns]]) -> list[Command[Turns]]:
    """`command` is given each action of any game, and the names of the fields in its form."""
    kinds = {kind.do: kind for rules in RULESETS.values() for kind in rules.actions}
    return [command(do, fields_of(kind).keys() - fields_of(Action).keys()) for do, kind in kinds.items()]


def _action(do: str, fields: set[str]) -> Command[Turns]:
    label = "{}…" if fields - {"target"} else "{}"  # the selection gives the target
    return Command(f"action.{do}", label, Turns, lambda turn: turn.take_action(do), "{}", needs.turn, do)


def _out_of_turn_actions() -> list[Command[Turns]]:
    def command(do: str, fields: set[str]) -> Command[Turns]:
        return Command(
            f"out_of_turn.{do}",
            "{}…" if fields else "{}",
            Turns,
            lambda turn: turn.ask_action(do, out_of_turn=True),
            need=_has_one_actor,
            step=do,
        )

    return _for_each_action(command)


def _turn_menu() -> Menu:
    return Menu("&Turn", [
        Command("end_turn", "Start, or end the turn", Turns, Turns.end, "Space", _can_go_on, step="end"),
        Command("trouble", "Run until trouble", FastForward, FastForward.start, "Shift+Space", needs.turn),
        Command("advance", "Advance by rounds or minutes…", FastForward, FastForward.ask, "R", needs.turn),
        None,
        _travel("Swim to air", "air", "U"),
        _travel("Swim down", "down", "D"),
        _travel("Go ahead", "ahead", "F"),
        _travel("Go back", "back", "B"),
        _travel("Go to the selected, or the nearest", None, "Q"),
        Command(TO_DECK, "Go to the nearest deck", Turns, Turns.go_to_deck, "Ctrl+D", needs.turn),
        Command(ROPE, "Rope a friend, or haul them in", Turns, Turns.use_rope, "Ctrl+L", needs.turn, "rope"),
        None,
        Command(ATTACK, "Attack", Turns, Turns.attack, "A", needs.turn),
        Command("next_target", "Next target", Selection, Selection.next_enemy, "Shift+T", needs.turn),
        *_games_own(),
        None,
        Menu(OTHER_ACTIONS, _for_each_action(_action)),
        None,
        Command("wait", "{}", Turns, Turns.wait, "Shift+N", needs.turn, step="wait"),
        Command("act_now", "{}", Turns, Turns.act_now, "Ctrl+G", _someone_waits, step="act_now"),
        Command("delay", "{}…", Turns, lambda turn: turn.ask_action("delay"), "W", needs.turn, step="delay"),
    ])  # fmt: skip


def _has_effect(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(creature.effects for creature in chosen)


def _anyone_is_carried(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(creature.holder is not None for creature in session.state.creatures)


def _anyone_is_on_a_rope(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(creature.rope is not None for creature in session.state.creatures)


def _has_initiative(session: Session, chosen: Chosen) -> bool:
    return session.ready and bool(chosen) and chosen[0].initiative is not None


def _has_assumptions(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(creature.assumed for creature in chosen)


def _command(
    id: str, label: str, run: Callable[[Creatures], object], keys: str = "", step: str = ""
) -> Command[Creatures]:
    return Command(id, label, Creatures, run, keys, needs.somebody, step)


def _step(
    do: str, label: str = "{}", keys: str = "", need: needs.Need = needs.somebody
) -> Command[Creatures]:
    return Command(do, label, Creatures, lambda creatures: creatures.ask_step(do), keys, need, do)


def _games_own_steps() -> list[Command[Creatures]]:
    """Each game's own GM's steps that go to creatures. One with keys to fill in opens a dialog."""
    kinds = {
        kind.do: fields_of(kind)
        for rules in RULESETS.values()
        for kind in rules.gm_steps
        if kind.do not in (Damage.do, Heal.do, Attach.do)
    }
    return [
        _step(do, "{}…" if fields.keys() - {"who", "force"} else "{}")
        for do, fields in kinds.items()
        if "who" in fields
    ]


def _order(label: str, orders: Orders, keys: str = "") -> Command[Creatures]:
    return _command(f"order.{orders}", label, lambda creatures: creatures.order(orders), keys, "orders")


def _dice(label: str, dice: str) -> Command[Creatures]:
    return Command(
        f"dice.{dice}",
        label,
        Creatures,
        lambda creatures: creatures.correct(dice=dice),
        need=needs.somebody,
        checked=lambda creatures: {each.dice for each in creatures.chosen} == {dice},
    )


def _creature_menu() -> Menu:
    """Its commands go to the selected creatures or, with none, to the current one."""
    return Menu("&Creature", [
        _command("damage", "Damage…", Creatures.damage, "T", "damage"),
        _command("heal", "Heal…", Creatures.heal, "L", "heal"),
        *_games_own_steps(),
        _command("effect", "{}…", Creatures.add_effect, "G", "effect"),
        Command("remove_effect", "{}…", Creatures, Creatures.remove_effect, "", _has_effect, "remove_effect"),
        Command("summon", "Summon…", Summons, Summons.ask, "Shift+S", _has_initiative),
        Command("roll", "Roll dice…", Creatures, Creatures.roll_dice, "Ctrl+T", step="roll"),
        None,
        _command("attach", "{}…", Creatures.grip, "C", "attach"),
        Command("detach", "{}", Creatures, Creatures.free, "Shift+C", _anyone_is_carried, "detach"),
        Command("unrope", "{}", Creatures, Creatures.unrope, "", _anyone_is_on_a_rope, "unrope"),
        _step("fall", "{}…", "Shift+V"),
        _command("place", "{}…", Creatures.ask_place, "M", "place"),
        Menu("Act out of turn", _out_of_turn_actions()),
        Menu("Standing order", [
            _order("Hold", "hold", "Shift+H"),
            _order("Go ahead", "ahead", "Shift+F"),
            _order("Go back", "back", "Shift+B"),
            _order("Go to air", "air", "Shift+U"),
            _order("Follow…", "follow", "Shift+L"),
            _order("No order", "none"),
        ]),
        None,
        _command("edit", "Edit…", Creatures.edit, "Shift+E", "set"),
        _command("rename", "Rename", Creatures.rename, "F2"),
        _step("confirm", keys="Y", need=_has_assumptions),
        _command("hide", "Hide or reveal", Creatures.toggle_hidden, "H"),
        Menu("Its dice", [_dice("As its side", "side"), _dice("Asked for", "ask"), _dice("Rolled", "roll")]),
        _command("earlier", "Earlier in the order", lambda each: each.nudge(-1), "Shift+K", "reorder"),
        _command("later", "Later in the order", lambda each: each.nudge(1), "Shift+J", "reorder"),
        Command("show_downed", "Show the foes that are down", Creatures, Creatures.toggle_downed, "",
                needs.creatures, checked=lambda creatures: creatures.downed_shown),
        None,
        Command("keep", "Save to the library", ImportController, ImportController.keep, need=needs.somebody),
        _step("remove", keys="Delete"),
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
        Command("start_flood", "Start the flood", water, water.start_flood, "F6", _can_rise, "water"),
        Command("stop_flood", "Stop the flood", water, water.stop_flood, "F7", _can_stop, "water"),
        Command("drain", "Drain the flood", water, water.drain, "F8", _can_drain, "water"),
        None,
        Command("reveal_water", "Show the players all the water", water, lambda w: w.set_revealed(True)),
        Command("unreveal_water", "Show them only what they explore", water, lambda w: w.set_revealed(None)),
        None,
        Command("grate", "Open the nearest grate", water, water.open_grate, "Shift+O", _has_grate, "water"),
        Command("edit_water", "Edit the stretches…", water, water.edit, "Shift+W", step="lay_water"),
    ])  # fmt: skip


def _switch(label: str, setting: str, keys: str = "") -> Command[EncounterController]:
    return Command(
        f"setting.{setting}",
        label,
        EncounterController,
        lambda encounter: encounter.toggle(setting),
        keys,
        setting=setting,
        checked=lambda encounter: encounter.is_on(setting),
    )


def _encounter_menu() -> Menu:
    encounter, imports = EncounterController, ImportController
    switches = {setting: each for rules in RULESETS.values() for setting, each in rules.switches.items()}
    return Menu("E&ncounter", [
        Command("note", "Write a note…", encounter, encounter.write_note, "N", step="note"),
        Command("title", "{}…", encounter, encounter.rename, step="title"),
        Command("keep_party", "Save the party…", imports, imports.keep_party, need=needs.party),
        None,
        *(_switch(switch.on, setting, switch.key) for setting, switch in switches.items()),
        _switch("Fast-forward stops at each failed Swim", "stop_for_swims", "Shift+I"),
        _switch("Ask for the party's rolls", "ask_party"),
        _switch("Ask for foes' rolls", "ask_foe"),
        _switch("Ask for neutrals' rolls", "ask_neutral"),
        None,
        Command("settings", "Settings and rulings…", encounter, encounter.edit_settings, "Ctrl+,"),
    ])  # fmt: skip


C = TypeVar("C")


def _always(
    id: str, label: str, controller: type[C], run: Callable[[C], object], keys: str = ""
) -> Command[C]:
    return Command(id, label, controller, run, keys, needs.nothing)


def _theme(label: str, scheme: Scheme) -> Command[Appearance]:
    return Command(
        f"theme.{scheme}",
        label,
        Appearance,
        lambda appearance: appearance.choose(scheme),
        need=needs.nothing,
        checked=lambda appearance: appearance.scheme == scheme,
    )


def _panel(title: str) -> Command[Docks]:
    return Command(
        f"panel.{title}",
        title,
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
        _always("zoom_in", "Larger text", Appearance, lambda text: text.zoom(1), "Ctrl+= ZoomIn"),
        _always("zoom_out", "Smaller text", Appearance, lambda text: text.zoom(-1), "ZoomOut"),
        Menu("Theme", [_theme("As the system", "system"), _theme("Light", "light"), _theme("Dark", "dark")]),
        None,
        Menu("Panels", [_panel(title) for title in CLOSABLE]),
        _always("reset_panels", "Put the panels back", Docks, Docks.reset),
    ])  # fmt: skip


def _help_menu() -> Menu:
    return Menu("&Help", [
        Command("find", "Find a command or key…", Help, Help.find_command, "/ ? F1 Ctrl+P", needs.nothing),
        Command("about", "About swimtracker", Help, Help.show_about, need=needs.nothing),
    ])  # fmt: skip
