"""Saving creatures and parties to the library, and taking them out of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from swimtracker.core.handlers import roster
from swimtracker.core.model.state import Creature
from swimtracker.importers import ImportedCreature
from swimtracker.library import Library, Party, heroes
from swimtracker.rules import ruleset
from swimtracker.ui.panels.library import LibraryPanel
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Banner
from swimtracker.wording.words import counted


class LibraryController:
    def __init__(self, session: Session, library: Library, banner: Banner) -> None:
        self._session, self._library, self._banner = session, library, banner
        self.panel = panel = LibraryPanel(library)
        session.changed.connect(
            lambda: panel.show_rules(session.state.rules.name, session.state.settings.variant)
        )

    def keep(self, creatures: Sequence[Creature]) -> None:
        self._banner.say(self.add([self._as_imported(each) for each in creatures]))

    def save_party(self, name: str, members: Sequence[ImportedCreature]) -> None:
        """A dead hero joins no more scenes, so her sheet is also kept by itself, in case she is raised."""
        self._library.save_party(name, members)
        if dead := [replace(each, carried={}) for each in members if not heroes.is_alive(each)]:
            self._library.add(dead)
        self.panel.refresh()

    def discard(self, item: ImportedCreature | Party) -> None:
        if isinstance(item, Party):
            self._library.remove_party(item)
        else:
            self._library.remove(item)
        self.panel.refresh()
        self._banner.say(
            f"{item.name} is out of the library.", action=("Put it back", lambda: self.restore(item))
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

    def restore(self, item: ImportedCreature | Party) -> None:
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
