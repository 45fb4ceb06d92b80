"""Saving creatures and parties to the library, and taking them out of it."""

from collections.abc import Sequence

from swimtracker.core import queries
from swimtracker.core.handlers import roster
from swimtracker.core.model.state import Creature
from swimtracker.importers import ImportedCreature
from swimtracker.library import Library, Party
from swimtracker.rules import ruleset
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.panels.library import LibraryPanel
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Banner
from swimtracker.wording.words import counted


class LibraryController:
    def __init__(self, session: Session, library: Library, banner: Banner) -> None:
        self._session, self._library, self._banner = session, library, banner
        self.panel = panel = LibraryPanel(library)
        session.changed.connect(lambda: panel.show_rules(session.state.rules.name))

    def keep(self, creatures: Sequence[Creature]) -> None:
        self._banner.say(self.add([self._as_imported(each) for each in creatures]))

    def keep_party(self) -> None:
        state = self._session.state
        party = [self._as_imported(each) for each in queries.party(state)]

        def preview(name: str, _: bool) -> str:
            earlier = self._library.party_called(name, state.rules.name)
            if not earlier:
                return ""
            members = ", ".join(each.name for each in earlier.creatures)
            return f'Enter replaces "{earlier.name}" ({members}). Type another name to keep both.'

        def save(name: str, _: bool) -> None:
            earlier = self._library.party_called(name, state.rules.name)
            self._library.save_party(name, party)
            self.panel.refresh()
            if earlier:
                take_back = ("Take that back", lambda: self._restore(earlier))
                self._banner.say(
                    f'It replaces the earlier "{earlier.name}" in the library.', action=take_back
                )
            else:
                self._banner.say(f'"{name}" is at the top of the library, and joins any scene from there.')

        self._session.ask(TextQuestion("Save the party as", save, preview, text="Our party"))

    def discard(self, item: ImportedCreature | Party) -> None:
        if isinstance(item, Party):
            self._library.remove_party(item)
        else:
            self._library.remove(item)
        self.panel.refresh()
        self._banner.say(
            f"{item.name} is out of the library.", action=("Put it back", lambda: self._restore(item))
        )

    def add(self, creatures: Sequence[ImportedCreature]) -> str:
        """Returns the words that say so."""
        new = self._library.add(creatures)
        self.panel.refresh()
        what = creatures[0].name if len(creatures) == 1 else counted(len(creatures), "creature")
        known = "" if new == len(creatures) else f" ({len(creatures) - new} there already)"
        games = " and ".join(sorted({ruleset(each.rules).title for each in creatures}))
        return f"{what} went to your library for {games}{known}."

    def keep_checked(self, unchecked: ImportedCreature, checked: ImportedCreature) -> None:
        """If the sheet is in the library, it isn't asked about again."""
        if self._library.is_own(unchecked):
            self._library.add([checked])
            if checked.fields != unchecked.fields:
                self._library.remove(unchecked)
            self.panel.refresh()

    def _restore(self, item: ImportedCreature | Party) -> None:
        if isinstance(item, Party):
            self._library.save_party(item.name, item.creatures)
        else:
            self._library.add([item])
        self.panel.refresh()
        self._banner.hide()

    def _as_imported(self, creature: Creature) -> ImportedCreature:
        state = self._session.state
        return ImportedCreature(
            state.title, state.rules.name, roster.sheet_of(creature), dict(creature.assumed)
        )
