"""Those who have stayed under water, where the players may know nothing of them though they aren't hidden."""

from itertools import pairwise

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.model import events as ev
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.history.timeline import Entry, History, opening_index
from swimtracker.players.known_water import known_water, party_starts
from swimtracker.players.sight import hiding


def lurkers(history: History) -> set[int]:
    """The ids of those now under water who were never revealed, never came up, and met no hero."""
    return _never_met(history, {each.id for each in _under_water(history.state)})


def left_out_lurkers(history: History) -> list[str]:
    """The names of those whom `without_lurkers` keeps from the players, in water that they know."""
    known = known_water(history.state, party_starts(history))
    return [each.name for each in _all_lurkers(history) if known.shows(each.x)]


def _all_lurkers(history: History) -> list[Creature]:
    """Also those who lurked until the GM removed or hid them."""
    found: dict[int, Creature] = {}
    for before, entry in pairwise(history.line[opening_index(history) :]):
        for event in entry.events_of(ev.Removed, ev.Corrected):
            if event.who and (isinstance(event, ev.Removed) or event.who.hidden):
                found |= {each.id: each for each in _under_water(before.state) if each.id == event.who.id}
    found |= {each.id: each for each in _under_water(history.state)}
    unmet = _never_met(history, set(found))
    return [each for each in found.values() if each.id in unmet]


def _under_water(state: Encounter) -> list[Creature]:
    strangers = (each for each in state.creatures if each.side != "party" and not each.hidden)
    return [each for each in strangers if queries.place(state, each) == "under"]


def _never_met(history: History, ids: set[int]) -> set[int]:
    for entry in history.line:
        if not ids:
            break
        ids = ids.difference(*map(_met_in, entry.events))
    return ids


def _met_in(event: ev.Event) -> list[int]:
    who, other = event.who, event.other
    if who is None:
        return []
    if isinstance(event, ev.Corrected):
        return [who.id] * any(each.key == "hidden" and not each.new for each in event.changes)
    if isinstance(event, ev.Moved):
        is_in_sight = event.place != "under" or not (event.start.depth and event.start.in_water)
        return [who.id] * (is_in_sight and event.round > 0 and not who.hidden)
    if isinstance(event, ev.Acted):  # it may only have swum toward one
        return []
    if other and "party" in (who.side, other.side):
        return [each.id for each in (who, other) if not each.hidden]
    return [who.id] * (isinstance(event, ev.Damaged) and event.round > 0 and not who.hidden)


def without_lurkers(history: History) -> History:
    """The same fight, with them hidden all along."""
    ids = {each.id for each in _all_lurkers(history)}
    if not ids:
        return history

    def hidden(ref: ev.Ref | None) -> ev.Ref | None:
        return replace(ref, hidden=True) if ref and ref.id in ids else ref

    def copy_of(entry: Entry) -> Entry:
        events = tuple(
            [replace(each, who=hidden(each.who), other=hidden(each.other)) for each in entry.events]
        )
        state = hiding(entry.state, ids)
        return Entry(entry.id, entry.before, entry.base, entry.do, entry.round, state, events, entry.played)

    return History.restored([*map(copy_of, history.entries)], history.head.id, history.head.id)
