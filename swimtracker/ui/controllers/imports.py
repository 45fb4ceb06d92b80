"""Bringing creatures in: from a paste, a drop or the library, to the table or the library."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QMimeData, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from swimtracker.core import naming
from swimtracker.core.amounts import Amount
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature, Spot
from swimtracker.errors import UserError
from swimtracker.importers import ImportedCreature, ImportResult, is_quick, read_paste, read_paths
from swimtracker.importers.found import RefusedText
from swimtracker.importers.limits import QUICK_BYTES
from swimtracker.library import Library, heroes
from swimtracker.rolling import TypedDice
from swimtracker.rules import ruleset
from swimtracker.storage.document import Document, is_saved_encounter
from swimtracker.ui.controllers.keyboard import Keyboard
from swimtracker.ui.controllers.library import LibraryController
from swimtracker.ui.controllers.messages import Messages
from swimtracker.ui.controllers.newer_sheets import NewerSheets
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.player.controller import PlayerController
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Tone
from swimtracker.ui.widgets.drops import CREATURES_FORMAT, DropZone, unpack
from swimtracker.ui.widgets.numbers import count_in, describe
from swimtracker.wording.words import counted

if TYPE_CHECKING:
    from swimtracker.importers.worker import ImportJob

MAX_FOR_THE_TABLE = 12  # a larger import goes to the library
_PROBLEMS_SHOWN = 4
_POLL_MS = 25
_ONE = count_in("1")


class _Import(NamedTuple):
    job: "ImportJob"
    document: Document  # the encounter that it was meant for
    spot: Spot | None
    to_library: bool
    how_many: Amount


def _for_the_table(result: ImportResult, to_library: bool) -> bool:
    return not to_library and 0 < len(result.creatures) <= MAX_FOR_THE_TABLE


def _is_in_doubt(creature: Creature) -> bool:
    """A foe's marks can wait on its row, but a wrong figure may drown a player's character."""
    return creature.side == "party" and bool(creature.assumed and creature.text)


class ImportController(QObject):
    encounter_dropped = Signal(object)  # the path of a saved one
    added = Signal(object)  # the creatures that the GM asked for
    library_wanted = Signal()  # its panel should be on screen
    rules_wanted = Signal(str)  # an empty encounter should change to the game of what was dropped on it

    def __init__(
        self,
        session: Session,
        library: Library,
        selection: Selection,
        messages: Messages,
        players: PlayerController,
        keyboard: Keyboard,
        key_of: Callable[[str], str],
    ) -> None:
        """`key_of` gives a command's present key, from its id."""
        super().__init__()
        self._key_of = key_of
        self._session, self._selection = session, selection
        self.library = LibraryController(session, library, messages.banner)
        self._newer_sheets = NewerSheets(session, library, self.library, messages.banner)
        self._messages, self._banner = messages, messages.banner
        self._players, self._keyboard = players, keyboard
        self.panel = panel = self.library.panel
        panel.wanted.connect(
            lambda creatures, count, hidden: self._attempt(
                lambda: self.add(creatures, None, count, hidden=hidden)
            )
        )
        panel.unwanted.connect(lambda item: messages.attempt(lambda: self.library.discard(item)))
        zone = DropZone(panel, "Drop to keep in the library", own_creatures=False)
        zone.dropped.connect(lambda data: messages.attempt(lambda: self.receive(data, to_library=True)))
        self._job: _Import | None = None
        # The text that the banner says was refused, and how to add what the GM makes of it.
        self._refused: tuple[RefusedText, Callable[[ImportedCreature], None]] | None = None
        session.changed.connect(self._forget_refused)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)

    def accept_drops(self, area: QWidget, *inner: QWidget) -> None:
        DropZone(area, "Drop to add to the encounter", *inner).dropped.connect(self.drop)

    def drop(self, data: QMimeData, spot: Spot | None = None) -> None:
        self._attempt(lambda: self.receive(data, spot))

    def search_library(self) -> None:
        self.library_wanted.emit()
        self.panel.begin_search()

    def receive(
        self, data: QMimeData, spot: Spot | None = None, *, to_library: bool = False, count: Amount = _ONE
    ) -> None:
        """Whatever was pasted or dropped."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if data.hasFormat(CREATURES_FORMAT):
            self.add(unpack(data), spot, count)
        elif len(paths) == 1 and is_saved_encounter(paths[0]):
            self.encounter_dropped.emit(paths[0])
        elif paths:
            self.read(paths, spot, to_library=to_library, count=count)
        elif data.hasImage() and not data.hasText():
            self._banner.say("That is a picture. Copy the text of the stat block instead.", "warn")
        else:
            text = data.text() or "\n".join(url.toString() for url in data.urls())
            html, rules = data.html() or None, self._session.state.rules.name
            if len(text) + len(html or "") <= QUICK_BYTES:
                self._take(read_paste(text, html, rules), spot, to_library, count)
            else:
                self._start(spot, to_library, count, text=text, html=html)

    def paste(self, count: Amount = _ONE) -> None:
        self.receive(QApplication.clipboard().mimeData() or QMimeData(), count=count)

    def paste_several(self) -> None:
        def preview(text: str, _: bool) -> str:
            return f"Adds {describe(count_in(text))} of what you copied"

        self._session.ask(
            TextQuestion("Paste how many?", lambda text, _: self.paste(count_in(text)), preview, "8, or 2d4")
        )

    def read(
        self,
        paths: Sequence[Path],
        spot: Spot | None = None,
        *,
        to_library: bool = False,
        count: Amount = _ONE,
    ) -> None:
        if is_quick(paths):
            self._take(read_paths(paths, self._session.state.rules.name), spot, to_library, count)
        else:
            self._start(spot, to_library, count, paths=paths)

    def add(
        self,
        creatures: Sequence[ImportedCreature],
        spot: Spot | None = None,
        count: Amount = _ONE,
        *,
        hidden: bool = False,
        then: Callable[[], object] | None = None,
    ) -> None:
        """`count` of each to the table, as one thing to undo. The GM first sees any unchecked sheet."""
        session = self._session
        if not session.ready:
            raise UserError("Nothing was added: answer the turn panel first, or press Esc.")
        if others := [each for each in creatures if each.rules != session.state.rules.name]:
            game, here = ruleset(others[0].rules).title, session.state.rules.title
            raise UserError(f"Nothing was added: {others[0].name} is for {game}, and this is {here}.")
        unchecked = [each for each in creatures if each.is_unchecked]
        sheets = [each for index, each in enumerate(unchecked) if each not in unchecked[:index]]

        def join(answers: Sequence[ImportedCreature | None]) -> None:
            def checked(found: ImportedCreature) -> ImportedCreature | None:
                return answers[sheets.index(found)] if found.is_unchecked else found

            if joining := list(filter(None, map(checked, creatures))):
                seat = partial(self.seat, spot=spot, count=count, as_hidden=hidden)
                if count.high > 1:
                    seat(joining)
                else:
                    self._newer_sheets.sort_out(joining, seat)
                self.added.emit(joining)
            for sheet, answer in zip(sheets, answers, strict=True):
                if answer:
                    self.library.keep_checked(sheet, answer)
            if then:
                then()
            if left_out := [each for each in creatures if not checked(each)]:
                self._say_left_out(left_out, lambda: self.add(left_out, spot, count, hidden=hidden))

        if sheets:
            from swimtracker.ui.dialogs.source import check_sheets

            self._banner.step_aside()
            check_sheets(
                self.panel.window(), session, sheets, lambda answers: self._attempt(lambda: join(answers))
            )
        else:
            join([])

    def _say_left_out(self, sheets: Sequence[ImportedCreature], again: Callable[[], None]) -> None:
        def look_again() -> None:
            self._banner.hide()
            self._messages.attempt(again)

        earlier = [] if self._banner.isHidden() else [self._banner.message.text()]
        names = ", ".join(dict.fromkeys(each.name for each in sheets))
        self._banner.say("\n".join([f"Not added: {names}.", *earlier]), action=("Look again", look_again))

    def seat(
        self,
        creatures: Sequence[ImportedCreature],
        along_with: Sequence[steps.Step] = (),
        *,
        spot: Spot | None = None,
        count: Amount = _ONE,
        as_hidden: bool = False,
    ) -> None:
        """With no questions. A party's dead stay behind."""
        creatures = list(filter(heroes.is_alive, creatures))
        session = self._session
        state, watched = session.state, self._players.watching
        at = {"x": spot.x, "depth": spot.depth, "in_water": spot.in_water} if spot else {}
        dice, adds = TypedDice(session.roller), []
        times = dice.roll(count, "How many")
        creatures = [each for each in creatures for _ in range(times)]
        for each, name in zip(
            creatures, naming.numbered((each.name for each in creatures), state), strict=True
        ):
            # On the players' screen, a creature can't be unseen again.
            is_secret = watched and each.fields.get("side", "party") != "party"
            hidden = {"hidden": True} if as_hidden or is_secret else {}
            fields = each.fields | hidden | at | {"name": name}
            adds.append(steps.Add(creature=fields, assumed=tuple(each.assumed.items()), carried=each.carried))
        session.take(*along_with, *dice.steps, *adds)
        if watched and (ids := [c.id for c in session.state.creatures if c.hidden and c.id > state.serial]):
            self._selection.select(ids)
            how = self._key_of("hide") or "The Creature menu"
            self._banner.say(f"Added hidden, since the player window is open. {how} reveals.")

    def show_source(self) -> None:
        """Opens the text that was just refused, or else the source of the chosen or first marked creature."""
        from swimtracker.ui.dialogs.source import finish_refused

        if not self._session.ready:
            self._session.refuse("Answer the turn panel first, or press Esc.")
        elif self._refused and self._banner.isVisible():
            finish_refused(self.panel.window(), self._session, *self._refused)
        else:
            chosen, everyone = self._selection.subjects, self._session.state.creatures
            marked = [
                each
                for each in (chosen if self._selection.aim.picked else (*chosen, *everyone))
                if each.assumed
            ]
            if not (marked or chosen):
                raise UserError(
                    "Select a creature, to see the text that it was read from.", code="no-creature"
                )
            self._check((marked or chosen)[0].id)

    def keep(self) -> None:
        self.library.keep(self._selection.subjects)

    def cancel(self) -> None:
        if self._job:
            self._job.job.cancel()
            self._job = None
            self._timer.stop()
            self._banner.say("The import was cancelled, and nothing was added.")

    def _attempt(self, work: Callable[[], object]) -> None:
        self._messages.attempt(work)
        self._keyboard.return_focus()

    def _forget_refused(self) -> None:
        if self._banner.isHidden():
            self._refused = None

    def _start(
        self,
        spot: Spot | None,
        to_library: bool,
        count: Amount,
        paths: Sequence[Path] = (),
        text: str | None = None,
        html: str | None = None,
    ) -> None:
        from swimtracker.importers.worker import ImportJob

        if self._job:
            raise UserError("Another import is still running. Wait for it, or cancel it.")
        job = ImportJob(paths, text=text, html=html, rules=self._session.state.rules.name)
        self._job = _Import(job, self._session.document, spot, to_library, count)
        self._banner.hide()
        self._timer.start(_POLL_MS)

    def _poll(self) -> None:
        assert self._job
        job, document, spot, to_library, count = self._job
        progress = job.poll()
        to_library = to_library or document is not self._session.document
        if not isinstance(progress, ImportResult):
            self._banner.show_progress("Reading creatures…", progress.done, progress.total, self.cancel)
        elif _for_the_table(progress, to_library) and not self._keyboard.is_free:
            self._banner.show_progress("The creatures are ready, and join when you are.", 1, 1, self.cancel)
        else:
            self._job = None
            self._timer.stop()
            self._take(progress, spot, to_library, count)

    def _take(self, result: ImportResult, spot: Spot | None, to_library: bool, count: Amount) -> None:
        self._banner.hide()
        self._refused = None
        creatures, state = result.creatures, self._session.state
        report = partial(
            self._report, result, state.serial, partial(self._add_finished, spot, to_library, count)
        )
        if not _for_the_table(result, to_library):
            report(*([self.library.add(creatures)] if creatures else []))
            return
        if not state.creatures and creatures[0].rules != state.rules.name:
            self.rules_wanted.emit(creatures[0].rules)
        here = self._session.state.rules
        if others := [each for each in creatures if each.rules != here.name]:
            report = partial(report, f"This encounter plays {here.title}, so {self.library.add(others)}")
        self.add([each for each in creatures if each.rules == here.name], spot, count, then=report)

    def _report(
        self, result: ImportResult, last_id: int, add_finished: Callable[[ImportedCreature], None], *news: str
    ) -> None:
        """`last_id` is that of the last creature to join before this import."""
        said = list(news)
        said += result.problems[:_PROBLEMS_SHOWN]
        if len(result.problems) > _PROBLEMS_SHOWN:
            said.append(f"And {len(result.problems) - _PROBLEMS_SHOWN} more: hover here to see them.")
        action = None
        just_checked = [each.fields.get("text") for each in result.creatures if each.is_unchecked]
        if refused := result.refused:
            self._refused = refused, add_finished
            action = ("Finish it by hand", self.show_source)
        elif doubted := [
            each
            for each in self._session.state.creatures
            if each.id > last_id and _is_in_doubt(each) and each.text not in just_checked
        ]:
            names = doubted[0].name if len(doubted) == 1 else counted(len(doubted), "creature")
            said.append(f"Some figures of {names} had to be assumed.")
            action = ("Check them", lambda: self._check(doubted[0].id))
        if said:
            tone: Tone = "warn" if result.problems else "news"
            self._banner.say("\n".join(said), tone, action, result.problems[_PROBLEMS_SHOWN:])

    def _add_finished(
        self, spot: Spot | None, to_library: bool, count: Amount, found: ImportedCreature
    ) -> None:
        self._take(ImportResult([found]), spot, to_library, count)

    def _check(self, id: int) -> None:
        from swimtracker.ui.dialogs.source import check_creature

        if creature := next((each for each in self._session.state.creatures if each.id == id), None):
            self._banner.hide()
            check_creature(self.panel.window(), self._session, creature)
