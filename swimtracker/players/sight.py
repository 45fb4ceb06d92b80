"""Whom the players can see, and which moment of the fight they are shown.

The unseen are the hidden, and anyone outside the party who is in unknown water.
"""

from collections.abc import Callable, Container, Hashable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import Answers, RollNeeded
from swimtracker.core.engine import apply
from swimtracker.core.idle_turns import is_idle
from swimtracker.core.model import events as ev
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import Remove
from swimtracker.core.naming import split
from swimtracker.history.timeline import Entry, History
from swimtracker.players.known_water import KnownWater, known_water, party_starts

T = TypeVar("T")


def is_unseen(creature: Creature, known: KnownWater) -> bool:
    return creature.hidden or (creature.side != "party" and not known.shows(creature.x))


def unseen_in(state: Encounter, starts: tuple[int, ...]) -> dict[int, str]:
    """The name of each, by id."""
    known = known_water(state, starts)
    return {each.id: each.name for each in state.creatures if is_unseen(each, known)}


def known_scene(history: History) -> Encounter:
    """With only the water that the players know, and all the unseen hidden."""
    state, starts = history.state, party_starts(history)
    return replace(hiding(state, unseen_in(state, starts)), water=known_water(state, starts).water)


def strangers_in_known_water(history: History) -> list[Creature]:
    """Those outside the party whom the players see, unless they are hidden."""
    state = history.state
    known = known_water(state, party_starts(history))
    return [each for each in state.creatures if each.side != "party" and known.shows(each.x)]


class Moment(NamedTuple):
    """What the players are shown."""

    line: Sequence[Entry]  # the steps that lead to it
    state: Encounter
    ahead: Sequence[ev.Event] = ()  # what happens between the last of those steps and `state`


def shown_moment(history: History, *, live: bool = False, withheld: Container[int] = ()) -> Moment:
    """The fight as it would stand if the unseen had no turns, since a pause would give them away.

    While one has the turn, the players already see the next turn of a creature in sight. Where that can't be
    told in advance, they go on seeing the last one, as they would if the GM had not ended it yet. A `live`
    screen also waits for whatever the GM could still prevent, so that it never has to take anything back.
    Those whose ids are `withheld` count as hidden.
    """
    state = hiding(history.state, withheld)
    unseen = unseen_in(state, party_starts(history))
    if state.started and not any(
        each.id not in unseen and queries.alive(state, each) for each in state.creatures
    ):
        return Moment(history.line, replace(state, turn=None, round=_last_round_in_sight(history, unseen)))
    ahead: list[ev.Event] = []
    try:
        while state.turn in unseen:
            result = apply(state, Remove(who=state.turn), Answers())
            state = result.state
            ahead += result.events
    except RollNeeded:
        return _last_turn_in_sight(history, unseen)
    if live and ahead and (any(isinstance(each, ev.WaterRose) for each in ahead) or is_idle(state)):
        return _last_turn_in_sight(history, unseen)
    return Moment(history.line, state, ahead)


def _last_turn_in_sight(history: History, unseen: dict[int, str]) -> Moment:
    """Or the end of setting up. Whoever is unseen now is hidden there too."""
    line, end = history.line, len(history.line) - 1
    while end and line[end].round and line[end].state.turn in unseen:
        group = line[end].before
        while end and line[end].before == group:  # the screen showed nothing between the steps of one undo
            end -= 1
    return Moment(line[: end + 1], hiding(line[end].state, unseen))


def hiding(state: Encounter, ids: Container[int]) -> Encounter:
    creatures = [replace(each, hidden=True) if each.id in ids else each for each in state.creatures]
    return replace(state, creatures=tuple(creatures))


def _last_round_in_sight(history: History, unseen: dict[int, str]) -> int:
    """When the last living creature in sight died or left. Only the unseen have played the rounds since."""
    events = (event for entry in reversed(history.line) for event in reversed(entry.events))
    for event in events:
        in_sight = event.who and not event.who.hidden and event.who.id not in unseen
        if in_sight and isinstance(event, ev.StatusChanged | ev.Removed):
            return max(1, event.round)
    return 1


class PastSecrets(Struct, frozen=True):
    lost_names: frozenset[str] = frozenset()  # that creatures had when they were removed or renamed unseen
    ropes: tuple[ev.RopeTied, ...] = ()  # each that an unseen creature tied, until another replaced it


def past_secrets(history: History) -> PastSecrets:
    return _read_through(history, PastSecrets(), _secrets_after)


def secret_names(history: History) -> set[str]:
    """The names of the unseen, past and present."""
    return {*unseen_in(history.state, party_starts(history)).values(), *past_secrets(history).lost_names}


def known_names(history: History) -> frozenset[str]:
    """The names of those that have acted in plain sight."""
    return _read_through(history, frozenset(), _known_after)


# For each way of reading a history: each entry's id, and what had been found up to it.
_read_so_far: WeakKeyDictionary[History, dict[Hashable, list[tuple[int, Any]]]] = WeakKeyDictionary()


def _read_through(history: History, first: T, after: Callable[[T, Entry, Entry, tuple[int, ...]], T]) -> T:
    """Goes on from where it left off, since the player window asks after every step."""
    line, starts = history.line, party_starts(history)
    read = _read_so_far.setdefault(history, {}).setdefault((after, starts), [(line[0].id, first)])
    del read[len(line) :]
    while read[-1][0] != line[len(read) - 1].id:  # it was undone
        read.pop()
    found: T = read[-1][1]
    for before, entry in pairwise(line[len(read) - 1 :]):
        found = after(found, before, entry, starts)
        read.append((entry.id, found))
    return found


def _secrets_after(past: PastSecrets, before: Entry, entry: Entry, starts: tuple[int, ...]) -> PastSecrets:
    """A saved state is slow to load, so it is read only for the few events that matter."""
    for event in entry.events_of(ev.RopeTied, ev.Removed, ev.Corrected):
        match event:
            case ev.RopeTied(who=ev.Ref(id=roper), other=ev.Ref(id=roped)):
                ropes = [each for each in past.ropes if each.other and each.other.id != roped]
                ropes += [event] if roper in unseen_in(before.state, starts) else []
                past = replace(past, ropes=tuple(ropes))
            case ev.Event(who=ev.Ref(id=id)) if _loses_its_name(event):
                if lost := unseen_in(before.state, starts).get(id):
                    past = replace(past, lost_names=past.lost_names | {lost})
    return past


def _known_after(
    names: frozenset[str], before: Entry, entry: Entry, starts: tuple[int, ...]
) -> frozenset[str]:
    for who in (event.who for event in entry.events_of(ev.Acted)):
        if who and not who.hidden and who.name not in names and who.id not in unseen_in(before.state, starts):
            names |= {who.name}
    return names


def _loses_its_name(event: ev.Event) -> bool:
    if isinstance(event, ev.Corrected):  # a new number, as from "Shark 3" to "Shark 2", is no new name
        renames = (change for change in event.changes if change.key == "name")
        return any(split(str(each.old))[0] != split(str(each.new))[0] for each in renames)
    return isinstance(event, ev.Removed)
