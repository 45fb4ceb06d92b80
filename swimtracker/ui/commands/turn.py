"""The Turn menu."""

from collections.abc import Callable

from swimtracker.core import queries
from swimtracker.core.fields import fields_of
from swimtracker.core.model.steps import Action, Direction
from swimtracker.core.offers import ATTACK, GameCommand
from swimtracker.core.options import ROPE, TO_DECK
from swimtracker.core.ruleset import Ruleset
from swimtracker.rules import RULESETS
from swimtracker.ui.commands import needs
from swimtracker.ui.commands.command import Command, Menu
from swimtracker.ui.commands.needs import Chosen
from swimtracker.ui.controllers.fast_forward import FastForward
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.controllers.turn import OTHER_ACTIONS, Turns
from swimtracker.ui.session import Session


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


def out_of_turn_actions() -> list[Command[Turns]]:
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


def menu() -> Menu:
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
