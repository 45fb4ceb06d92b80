"""Those who have stayed under water, where the players may know nothing of them though they aren't hidden."""

from collections.abc import Container

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.model import events as ev
from swimtracker.history.timeline import Entry, History
from swimtracker.players.sight import hiding, strangers_in_known_water


def lurkers(history: History) -> dict[int, str]:
    """The names, by id, of those under water who were never revealed, never came up, and met no hero."""
    state = history.state
    found = {
        each.id: each.name
        for each in strangers_in_known_water(history)
        if queries.place(state, each) == "under"
    }
    for event in history.events():
        for id in _met_in(event):
            found.pop(id, None)
    return found


def _met_in(event: ev.Event) -> list[int]:
    who, other = event.who, event.other
    if who is None:
        return []
    if isinstance(event, ev.Corrected):
        return [who.id] * any(each.key == "hidden" for each in event.changes)
    if isinstance(event, ev.Moved):
        is_in_sight = event.place != "under" or not (event.start.depth and event.start.in_water)
        return [who.id] * (is_in_sight and event.round > 0 and not who.hidden)
    if isinstance(event, ev.Acted):  # it may only have swum toward one
        return []
    if other and "party" in (who.side, other.side):
        return [who.id, other.id]
    return [who.id] * (isinstance(event, ev.Damaged) and event.round > 0 and not who.hidden)


def as_if_hidden(history: History, ids: Container[int]) -> History:
    """A copy in which those creatures were hidden all along."""

    def hidden(ref: ev.Ref | None) -> ev.Ref | None:
        return replace(ref, hidden=True) if ref and ref.id in ids else ref

    def copy_of(entry: Entry) -> Entry:
        events = tuple(
            [replace(each, who=hidden(each.who), other=hidden(each.other)) for each in entry.events]
        )
        state = hiding(entry.state, ids)
        return Entry(entry.id, entry.before, entry.base, entry.do, entry.round, state, events, entry.played)

    return History.restored([*map(copy_of, history.entries)], history.head.id, history.head.id)
