"""The Edit menu."""

from swimtracker.core.options import RULING, suggested_rulings
from swimtracker.ui.commands import needs
from swimtracker.ui.commands.command import Command, Menu
from swimtracker.ui.commands.needs import Chosen
from swimtracker.ui.controllers.corrections import Corrections
from swimtracker.ui.controllers.encounter import HistoryController
from swimtracker.ui.controllers.keyboard import Keyboard
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.controllers.turn import Turns
from swimtracker.ui.session import Session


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


def menu() -> Menu:
    return Menu("&Edit", [
        Command("undo", "Undo", Session, Session.undo, "Undo", _can_undo, repeats=True),
        Command("redo", "Redo", Session, Session.redo, "Ctrl+Shift+Z Redo", _can_redo, repeats=True),
        Command("rewind", "Rewind…", HistoryController, HistoryController.ask_rewind, "Ctrl+R", _has_history),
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
