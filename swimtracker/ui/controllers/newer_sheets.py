"""A sheet with the name of one of the party may be her newer one, so the GM is asked before it joins."""

from collections.abc import Callable, Sequence

from swimtracker.core import queries
from swimtracker.core.handlers.roster import changes_between
from swimtracker.core.model.steps import Step
from swimtracker.importers import ImportedCreature
from swimtracker.library import Library, Party, heroes
from swimtracker.ui.controllers.library import LibraryController
from swimtracker.ui.panels.turn.prompts import one_of
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Banner
from swimtracker.wording.heroes import how_it_is
from swimtracker.wording.words import counted, listed

Join = Callable[[Sequence[ImportedCreature], Sequence[Step]], object]  # who joins, and what else is done
_CHANGES_SHOWN = 4


class NewerSheets:
    def __init__(self, session: Session, library: Library, shelf: LibraryController, banner: Banner) -> None:
        self._session, self._library, self._shelf, self._banner = session, library, shelf, banner

    def sort_out(self, sheets: Sequence[ImportedCreature], join: Join) -> None:
        """Calls `join`, at once if none of the sheets is a known hero's."""
        history = self._session.history
        present, party = queries.party(history.state), self._party_for(sheets)
        members = party.creatures if party else []
        kept = list(members)
        joining: list[ImportedCreature] = []
        steps: list[Step] = []
        updates: dict[str, str] = {}  # for each hero, what changes
        for sheet in sheets:
            creature = heroes.owner_of_sheet(sheet, present)
            is_heros = creature or sheet.fields.get("side", "party") == "party"
            member = heroes.owner_of_sheet(sheet, members) if is_heros else None
            hero = heroes.hero_of(history, creature) if creature else member
            if hero is None or hero.name in updates:
                joining.append(sheet)
                continue
            updates[hero.name] = _what_changes(hero, heroes.with_newer_sheet(hero, sheet))
            if member:
                kept[members.index(member)] = heroes.with_newer_sheet(member, sheet)
            if creature:
                steps += heroes.steps_to_update(history, creature, sheet)
            else:
                joining.append(heroes.with_newer_sheet(hero, sheet))
        if not updates:
            join(sheets, ())
            return
        who, is_kept = listed(list(updates)), party and kept != members and not heroes.is_rehearsal(history)

        def update() -> None:
            join(joining, steps)
            if party and is_kept:
                self._shelf.save_party(party.name, kept)
                self._banner.say(
                    f'Updated {who}, here and in "{party.name}".',
                    action=("Take it back in the library", lambda: self._shelf.restore(party)),
                )

        where = f'Also in "{party.name}" in the library.' if party and is_kept else ""
        answers = {
            f"Update {who if len(updates) == 1 else 'them'}": (
                update,
                "\n".join([*updates.values(), where]).strip(),
            ),
            "Add as another creature": (lambda: join(sheets, ()), "Nobody in the party changes."),
        }
        self._session.ask(one_of(f"The party has {who} already", answers))

    def _party_for(self, sheets: Sequence[ImportedCreature]) -> Party | None:
        """That of the scene or, in one with no heroes, the only one that has a namesake of a sheet."""
        state = self._session.history.state
        own = [each for each in self._library.parties(state.rules.name) if each.own]
        if any(
            sheet in each.creatures for each in self._library.parties(state.rules.name) for sheet in sheets
        ):
            return None  # it is a whole party's, and no newer
        if queries.party(state):
            return heroes.party_in(state, own)
        having = [each for each in own if any(heroes.owner_of_sheet(one, each.creatures) for one in sheets)]
        return having[0] if len(having) == 1 else None


def _what_changes(old: ImportedCreature, new: ImportedCreature) -> str:
    """As in "Pip 19/37, poison (was 12/30); AC 17 → 18; 3 other changes"."""
    (state, before), (_, after) = heroes.as_creature(old), heroes.as_creature(new)
    changes = [e for e in changes_between(before, after) if e.key not in ("hp", "current_hp", "text", "air")]
    shown = [e for e in changes if isinstance(e.old, int) and isinstance(e.new, int)][:_CHANGES_SHOWN]
    said = [f"{state.rules.in_terms(each.label)} {each.old} → {each.new}" for each in shown]
    if more := len(changes) - len(shown):
        said.append(counted(more, "other change"))
    return "; ".join([f"{how_it_is(state, after)} (was {before.current_hp}/{before.max_hp})", *said]) + "."
