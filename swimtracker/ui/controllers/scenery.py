"""Laying out the water: scenes, pieces, and what is dragged in the picture. Each is one thing to undo."""

from swimtracker import presets
from swimtracker.core.model.steps import Step
from swimtracker.errors import UserError
from swimtracker.ui.graphs.water.layout_edits import WaterEdit
from swimtracker.ui.scenery.displaced import Relaying, new_scene, relaying
from swimtracker.ui.scenery.pieces import PIECES, usual_place, with_piece
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Banner

_BUSY = "Answer the turn panel first, or press Esc."
_HINT = "Drag its ends to stretch it. Right-click it to remove it."


class Scenery:
    def __init__(self, session: Session, banner: Banner) -> None:
        self._session, self._banner = session, banner

    def tried(self, name: str, feet: float, middle: float) -> WaterEdit:
        """What to show while a piece or a scene is held there."""
        note = f"{name}, in place of all this water"
        if not self._session.ready:
            note = _BUSY
        elif name in PIECES:
            try:
                return self._with_piece(name, feet, middle)
            except UserError as error:
                note = str(error)
        return WaterEdit(self._session.state.water, note)

    def lay(self, name: str, feet: float | None = None, middle: float = 0) -> None:
        """A scene, or a piece: at its usual place, unless `feet` gives one."""
        state = self._session.state
        if not self._session.ready:
            self._banner.say(_BUSY, "warn")
        elif name in PIECES:
            try:
                edit = self._with_piece(
                    name, usual_place(state.water, name) if feet is None else feet, middle
                )
            except UserError as error:
                self._banner.say(str(error), "warn")
            else:
                self._take(relaying(state, edit), _HINT)
        else:
            self._take(new_scene(state, presets.water(name, state.rules)))

    def take(self, edit: WaterEdit, *first: Step) -> None:
        change = relaying(self._session.state, edit)
        self._take(change._replace(steps=[*first, *change.steps]))

    def _with_piece(self, name: str, feet: float, middle: float) -> WaterEdit:
        """In a fight the feet stay as they are, since the log and what the players know go by them."""
        state = self._session.state
        return with_piece(state.water, name, feet, middle, may_shift=not state.started)

    def _take(self, change: Relaying, hint: str = "") -> None:
        before = self._session.history.head
        self._session.take(*change.steps)
        if self._session.history.head is not before and (change.news or hint):
            self._banner.say(change.news or hint, "warn" if change.is_dangerous else "news")
