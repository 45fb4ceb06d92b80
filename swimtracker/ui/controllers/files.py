"""The File menu's work: starting, opening and copying encounters, and writing their logs."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSettings, QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from swimtracker import presets
from swimtracker.core.dice import Answers
from swimtracker.core.line.names import names
from swimtracker.core.model.steps import Retitle
from swimtracker.errors import UserError
from swimtracker.folders import backups_folder
from swimtracker.history.timeline import History
from swimtracker.library import Library, steps_to_gain_powers
from swimtracker.library.heroes import COPY
from swimtracker.players.lurkers import left_out_lurkers
from swimtracker.players.view import players_title
from swimtracker.rules import ruleset
from swimtracker.storage.backups import HasBackup, date_text, is_backup, stage_text
from swimtracker.storage.document import Document, is_saved_encounter
from swimtracker.storage.files import file_stem, resolved, write_whole
from swimtracker.storage.recent import is_named_by_user, recent
from swimtracker.ui.controllers.fast_forward import FastForward
from swimtracker.ui.controllers.imports import ImportController
from swimtracker.ui.controllers.messages import Messages
from swimtracker.ui.controllers.party import PartyController
from swimtracker.ui.encounter_names import name_of_recent, title_of
from swimtracker.ui.new_encounter import encounter_for_window
from swimtracker.ui.session import Session, play_out
from swimtracker.ui.widgets.banner import Banner
from swimtracker.wording.words import counted, listed

LOG_FORMATS = {"md": "Markdown", "html": "Web page", "csv": "Spreadsheet", "json": "JSON"}
_RECENT_SHOWN = 20
_SCRIPTS = (".toml", ".json")


class Files:
    """A command may raise a UserError, which the window shows. The open encounter then stays as it was."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        library: Library,
        imports: ImportController,
        fast_forward: FastForward,
        messages: Messages,
        settings: QSettings,
    ) -> None:
        self._parent, self._session, self._imports = parent, session, imports
        self._fast_forward, self._messages, self._settings = fast_forward, messages, settings
        self._library, self._banner = library, messages.banner
        self._library_offer = ""
        self.party = PartyController(session, library, imports, messages, settings)
        self.alarm = Banner()  # shown for as long as saving fails, or the library waits to be restored
        QTimer.singleShot(0, self.alarm, self._offer_library_backup)  # once the window is up
        session.changed.connect(self._show_saving)
        session.saving_resumed.connect(self._show_saving)
        imports.encounter_dropped.connect(self.open_path)
        imports.rules_wanted.connect(self.change_rules)

    def open_path(self, path: Path) -> None:
        """As `open`, for a file that arrives by itself at any time. The banner says why it won't open."""
        self._fast_forward.stop()
        self._messages.attempt(lambda: self.open(path))

    def recent(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """For the menu: a label, and what opens it. A scene that waits to be played is listed for longer."""
        for number, each in enumerate(recent()):
            if number >= _RECENT_SHOWN and each.round != 0:
                continue
            stage = "can't be read" if each.round is None else stage_text(each.round)
            label = f"{name_of_recent(each)} — {stage}, {date_text(each.date)}"
            yield label, partial(self.open_path, each.path)

    def quit(self) -> None:
        self._parent.close()

    def new(self, game: str | None = None) -> None:
        """Of the open game, unless another is named."""
        rules = ruleset(game) if game else self._session.state.rules
        if self._switch(lambda: Document(History(encounter_for_window(rules)))):
            self.party.meet_scene()

    def change_rules(self, rules: str) -> None:
        """For an encounter with nobody in it yet."""
        state = self._session.state
        fresh = replace(encounter_for_window(ruleset(rules), state.title), water=state.water)
        self._switch(lambda: Document(History(fresh)))

    def new_with_party(self) -> None:
        rules = self._session.state.rules
        self.party.go_on(lambda: self._switch(lambda: Document(History(encounter_for_window(rules)))))

    def play_copy(self) -> None:
        title = self._session.history.state.title
        if self._switch(self._session.document.copy):
            self._session.take(Retitle(text=title[:190] + COPY))
            self._banner.say(
                "This is a copy. The scene that you prepared stays as it was, under File ▸ Recent."
            )

    def choose_and_open(self) -> None:
        kinds = "Encounters and scripts (*.swim *.toml *.json);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self._parent, "Open", self._folder(), kinds)
        if name:
            self._settings.setValue("folder", str(Path(name).parent))
            self.open(Path(name))

    def choose_backup(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._parent, "Open a backup", str(backups_folder()), "Encounters (*.swim)"
        )
        if name:
            self.open(Path(name))

    def choose_creatures(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._parent, "Import creatures", self._folder())
        if names:
            self._imports.read([Path(name) for name in names])

    def open(self, path: Path) -> None:
        """A saved encounter, a script, or a file of creatures. Only the first is ever written to."""
        if is_saved_encounter(path):
            if resolved(path) != self._session.document.path:
                self._open_encounter(path)
        elif path.suffix.lower() in _SCRIPTS:
            self._open_script(path)
        else:
            self._imports.read([path])

    def open_sample(self, name: str) -> None:
        from swimtracker.scripts.read import parse_script
        from swimtracker.scripts.runner import play_script

        self._switch(lambda: Document(play_script(parse_script(presets.samples()[name], name), start=False)))

    def save_as(self) -> bool:
        path = self._ask_path("Save as", self._stem, {"swim": "Encounter"})
        if path:
            self._session.document.save_as(path)
            self._session.refresh()
            if not self._session.document.problem:
                self._banner.say(f"Saved as {path.name}. Each step goes there from now on.")
        return path is not None

    def export_log(self, *, players: bool) -> None:
        title, stem = "Export your log", self._stem
        if players:  # the encounter's title may name what is hidden
            known_as = players_title(self._session.history)
            title, stem = "Export the players' log", f"{file_stem(known_as)} (players)"
        if path := self._ask_path(title, stem, LOG_FORMATS):
            self._give_log(path.suffix[1:].lower(), players, partial(self._write, path), f"is in {path}")

    def copy_log(self, format: str, *, players: bool) -> None:
        def copy(log: bytes) -> None:
            QApplication.clipboard().setText(log.decode("utf-8-sig"))

        self._give_log(format, players, copy, "is on the clipboard.")

    def _give_log(self, format: str, players: bool, give: Callable[[bytes], None], where: str) -> None:
        """The players' log leaves out those who only lurked, until the GM says otherwise."""
        from swimtracker.exports.render import render

        history = self._session.history
        news = f"The players' log {where}" if players else f"Your log, with its secrets, {where}"

        def give_whole() -> None:
            give(render(history, format, players=players, lurkers=True))
            self._banner.say(news)

        give(render(history, format, players=players))
        if players and (unmet := left_out_lurkers(history)):
            self._banner.say(
                f"Left out, as never met: {listed(unmet)}. {news}", action=("Include", give_whole)
            )
        else:
            self._banner.say(news)

    def write_script(self) -> None:
        from swimtracker.scripts.write import write_script

        if path := self._ask_path("Write the scene as a script", self._stem, {"toml": "Script"}):
            self._write(path, write_script(self._session.shown.state).encode())
            self._banner.say(f"Written to {path}")

    def may_leave(self) -> bool:
        """Asks only when the file is behind the fight, so that leaving would lose steps."""
        document = self._session.document
        if document.is_safe_to_leave():
            return True
        self._session.refresh()  # so that the banner says why
        kinds = QMessageBox.StandardButton
        text = "This encounter can't be saved to its file. Save it somewhere else before you leave?"
        answer = QMessageBox.warning(
            self._parent, "Not saved", text, kinds.Save | kinds.Discard | kinds.Cancel, kinds.Save
        )
        return self.save_as() if answer == kinds.Save else answer == kinds.Discard

    def _show_saving(self) -> None:
        if problem := self._session.document.problem:
            self.alarm.say(problem, "bad", ("Save as…", lambda: self._messages.attempt(self.save_as)))
        elif self._library_offer:
            restore = partial(self._messages.attempt, self._restore_library)
            self.alarm.say(self._library_offer, "warn", ("Restore the copy", restore))
        else:
            self.alarm.hide()

    def _offer_library_backup(self) -> None:
        if backup := self._library.find_backup():
            creatures, date = counted(backup.creatures, "creature"), date_text(backup.date)
            fault = "missing" if backup.is_missing else "damaged"
            self._library_offer = f"Your library is {fault}. There is a good copy ({creatures}, {date})."
            self._show_saving()

    def _restore_library(self) -> None:
        try:
            damaged = self._library.restore_backup()
        finally:
            self._library_offer = ""
            self._offer_library_backup()
            self._show_saving()
        self._imports.panel.refresh()
        kept = f" The damaged file is kept as {damaged}" if damaged else ""
        self._banner.say(f"The library is restored.{kept}")

    def _open_encounter(self, path: Path) -> None:
        try:
            opened = self._switch(lambda: Document.open(path))
        except HasBackup as error:
            button = ("Open the copy", partial(self.open_path, error.backup.path))
            text = f"{error.reason} There is a good copy ({error.backup.description})."
            self._banner.say(text, "warn", button)
            return
        if opened and is_backup(path) and (saved := self._session.document.path):
            self._banner.say(f"This is the copy. It is now saved as {saved}")
        elif opened and self._session.document.predates_powers:
            self._give_powers()
        if opened:
            self.party.meet_scene()

    def _give_powers(self) -> None:
        """A step would drop what there is to redo, so in that case the GM is asked."""
        session = self._session
        if not (gains := steps_to_gain_powers(session.state)):
            return
        who = names([session.state.creature(each.who) for each in gains])
        said = f"powers that their stat blocks name: {who}."
        if session.history.redoable:
            give = ("Give them now", lambda: session.take(*steps_to_gain_powers(session.state)))
            self._banner.say(f"Some creatures lack {said}", "warn", give)
        else:
            session.document.bring_up_to_date(play_out(session.state, gains, Answers()))
            session.refresh()
            self._banner.say(f"Some creatures have gained {said} Undo takes that back.")

    def _open_script(self, path: Path) -> None:
        from swimtracker.scripts.read import at, read_script
        from swimtracker.scripts.runner import play_script

        try:
            script = read_script(path)
        except UserError:
            self._imports.read([path])  # it says what the file is instead, or where the script is wrong
            return
        with at(path.name):
            history = play_script(script, start=False)
        if self._switch(lambda: Document(history)):
            self.party.meet_scene()

    def _switch(self, make: Callable[[], Document]) -> bool:
        if not self.may_leave():
            return False
        self._session.open(make())
        self._settings.setValue("game", self._session.state.rules.name)  # the next start loads only this one
        self._banner.hide()
        return True

    def _folder(self) -> str:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return str(
            self._settings.value("folder", documents if Path(documents).is_dir() else str(Path.home()))
        )

    @property
    def _stem(self) -> str:
        path = self._session.document.path
        return path.stem if path and is_named_by_user(path) else file_stem(title_of(self._session.state))

    def _ask_path(self, title: str, stem: str, kinds: dict[str, str]) -> Path | None:
        """A place to write to, ending in one of the suffixes in `kinds`."""
        filters = {f"{name} (*.{suffix})": suffix for suffix, name in kinds.items()}
        suggestion = Path(self._folder(), f"{stem}.{next(iter(kinds))}")
        name, chosen = QFileDialog.getSaveFileName(self._parent, title, str(suggestion), ";;".join(filters))
        if not name:
            return None
        path = Path(name)
        if path.suffix[1:].lower() not in kinds:
            path = path.with_name(f"{path.name}.{filters.get(chosen, next(iter(kinds)))}")
            if path.exists():  # the dialog asked about replacing another name
                raise UserError(
                    f"{path.name} exists, so nothing was written. Choose it by name to replace it."
                )
        self._settings.setValue("folder", str(path.parent))
        return path

    def _write(self, path: Path, contents: bytes) -> None:
        if is_saved_encounter(path):
            raise UserError(f"{path} holds an encounter, so nothing was written. Choose another name.")
        write_whole(path, contents)
