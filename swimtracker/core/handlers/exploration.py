"""Keeping track of where the party has been, which decides how much of the water the players are shown."""

from collections.abc import Iterator, Sequence

from swimtracker.core.model.events import Event, Moved
from swimtracker.core.model.water import merged
from swimtracker.core.play import AnyPlay


def note_visits(play: AnyPlay) -> None:
    """Updates `visited` after a step. Nothing counts before the start, or for a hidden party member."""
    state = play.state
    if not state.started:
        return
    ranges = [(each.x, each.x) for each in state.creatures if each.side == "party" and not each.hidden]
    ranges += [
        (min(move.start.x, move.end.x), max(move.start.x, move.end.x))
        for move in _journeys(play.events)
        if move.who and move.who.side == "party" and not move.who.hidden
    ]
    if not all(any(start <= low and high <= end for start, end in state.visited) for low, high in ranges):
        play.change(visited=tuple(merged([*state.visited, *ranges])))


def _journeys(events: Sequence[Event]) -> Iterator[Moved]:
    """The moves that pass through all the water between their ends.

    One that the GM places, or puts into a far-off grip, skips the way there. So does its load.
    """
    for at, event in enumerate(events):
        if isinstance(event, Moved):
            own = events[at - event.caused_by] if event.how == "carried" else event
            if isinstance(own, Moved) and own.rule != "gm":
                yield event
