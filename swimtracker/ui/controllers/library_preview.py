"""Shows what is chosen in the library in the stat block's panel, until the GM turns back to the fight."""

from swimtracker.importers import ImportedCreature
from swimtracker.library import Party
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.panels.library import LibraryPanel
from swimtracker.ui.panels.library_rows import stat_block_of
from swimtracker.ui.panels.stat_block import StatBlockPanel
from swimtracker.ui.session import Session
from swimtracker.ui.table.view import CreatureTable


def preview_library(
    session: Session, selection: Selection, table: CreatureTable, library: LibraryPanel, panel: StatBlockPanel
) -> None:
    def show(item: Party | ImportedCreature | None) -> None:
        panel.show_preview(None if item is None else (item.name, stat_block_of(item)))

    library.looked_at.connect(show)
    for turned_back in (session.changed, selection.changed, table.pressed):
        turned_back.connect(lambda *_: show(None))
