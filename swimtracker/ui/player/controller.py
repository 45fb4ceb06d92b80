"""Opens the player window, and hands it nothing but the players' view."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal

from swimtracker.core import queries
from swimtracker.core.model.events import Corrected
from swimtracker.core.model.state import Creature, new_encounter
from swimtracker.core.model.steps import Set
from swimtracker.core.naming import split
from swimtracker.history.timeline import History, undo_group
from swimtracker.players.lurkers import lurkers
from swimtracker.players.names import Numbering
from swimtracker.players.sight import strangers_in_known_water
from swimtracker.players.view import player_view
from swimtracker.ui.panels.turn.prompts import pick_question
from swimtracker.ui.session import Session
from swimtracker.wording.words import listed, where

if TYPE_CHECKING:
    from swimtracker.ui.player.window import PlayerWindow


class PlayerController(QObject):
    noted = Signal(object)  # by id, a few words for the GM on each creature that the players see otherwise

    def __init__(self, session: Session, settings: QSettings) -> None:
        super().__init__(session)
        self._session, self._settings = session, settings
        self.window: PlayerWindow | None = None
        self._numbering = Numbering()
        self._reviewed: set[tuple[int, bool]] | None = None  # as of the GM's last choice of whom to show
        self._withheld: set[int] = set()  # left out by that choice; an undo must not show them
        self._soon = QTimer(session)  # so that the GM's own window is painted first
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self.refresh)
        session.changed.connect(self._soon.start)
        session.moved_on.connect(self._note_reveals)
        session.opened.connect(self._begin_anew)

    @property
    def watching(self) -> bool:
        return self.window is not None and self.window.isVisible()

    def toggle(self) -> None:
        if self.watching and self._reviewed is not None:
            self.close()
        else:
            self._open(lambda window: None)

    def toggle_full_screen(self) -> None:
        self._open(lambda window: window.toggle_full_screen())

    def before_the_start(self, start: Callable[[], None]) -> None:
        """Has the GM choose again, if foes have come or gone under since the window was opened."""
        if self.watching and not self._strangers() <= (self._reviewed or set()):
            self._review(start)
        else:
            start()

    def refresh(self) -> None:
        if self.window and self.watching:
            self._show(self.window)

    def close(self) -> None:
        if self.window:
            self.window.close()
            self.noted.emit({})

    def _open(self, then: Callable[["PlayerWindow"], None]) -> None:
        from swimtracker.ui.player.window import PlayerWindow

        if self._reviewed is None:
            self._review(lambda: self._open(then))
            return
        if self.window is None:
            self.window = PlayerWindow(self._settings)
            self.window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # the keys stay with the GM
        self._show(self.window)
        self.window.show()
        then(self.window)

    def _show(self, window: "PlayerWindow") -> None:
        history = self._session.history
        if self._reviewed is None:
            history = History(new_encounter(history.state.rules, ""))
        window.show_view(player_view(history, self._numbering, live=True, withheld=self._withheld))
        self.noted.emit({each.id: note for each in history.state.creatures if (note := self._note_on(each))})

    def _note_on(self, creature: Creature) -> str:
        if creature.id in self._withheld:
            return "" if creature.hidden else "not shown"
        theirs = self._numbering.name_of(creature.id, creature.name)
        return "" if max(1, split(theirs)[1]) == max(1, split(creature.name)[1]) else f"shown as {theirs}"

    def _begin_anew(self) -> None:
        self._numbering, self._reviewed, self._withheld = Numbering(), None, set()
        if self.watching:
            QTimer.singleShot(0, self, lambda: self._review(self.refresh))  # once the encounter is ready

    def _strangers(self) -> set[tuple[int, bool]]:
        """Each one's id, and whether it is under water."""
        history = self._session.history
        return {
            (each.id, queries.place(history.state, each) == "under")
            for each in strangers_in_known_water(history)
        }

    def _review(self, then: Callable[[], None]) -> None:
        session = self._session
        state, strangers = session.history.state, strangers_in_known_water(session.history)

        def accept(picked: Collection[int]) -> None:
            self._reviewed = self._strangers()
            shown = {strangers[index].id for index in picked}
            changed = [each for each in strangers if each.hidden == (each.id in shown)]
            self._withheld = (self._withheld | {each.id for each in changed}) - shown
            session.take(*(Set(who=each.id, changes={"hidden": not each.hidden}) for each in changed))
            then()

        def preview(picked: Collection[int]) -> str:
            unseen = [each.name for index, each in enumerate(strangers) if index not in picked]
            return f"Enter keeps {listed(unseen)} hidden." if unseen else "Enter shows them all."

        if not strangers:
            accept(())
        elif not session.ready:
            session.refuse("Answer the turn panel first, or press Esc.")
        else:
            lurking = lurkers(session.history)
            session.ask(
                pick_question(
                    "Whom will the players see?",
                    [
                        f"{e.name}, {where(state.water, queries.place(state, e), e.x, e.depth)}"
                        for e in strangers
                    ],
                    [at for at, each in enumerate(strangers) if not (each.hidden or each.id in lurking)],
                    accept,
                    preview,
                )
            )

    def _note_reveals(self) -> None:
        history = self._session.history
        for entry in undo_group(history, history.head) if self._withheld else ():
            for event in entry.events:
                changes = event.changes if isinstance(event, Corrected) else ()
                if event.who and any(each.key == "hidden" and not each.new for each in changes):
                    self._withheld.discard(event.who.id)
