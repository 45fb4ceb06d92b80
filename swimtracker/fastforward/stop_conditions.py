"""Which events are worth stopping a fast-forward for, and how to say so."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from swimtracker.core import queries
from swimtracker.core.dice import passed
from swimtracker.core.model import events as ev
from swimtracker.core.model.events import Event
from swimtracker.core.model.result import Result
from swimtracker.core.model.state import Creature, Encounter


class Reason(NamedTuple):
    """A "danger" stops the run with a red banner, "news" only stops it, and an "aside" does neither."""

    text: str
    kind: Literal["danger", "news", "aside"]
    at_once: bool = False  # and not at the end of the round, so that the others keep their turns
    about: int = 0  # for a status, the id of its creature: only the latest is told


def reasons_in(state: Encounter, events: Sequence[Event]) -> Iterator[Reason]:
    """`state` is the encounter after the events."""
    present = {creature.id: creature for creature in state.creatures}
    for event in events:
        if event.who is None:
            continue
        name = event.who.name
        if isinstance(event, ev.Removed):
            yield Reason(f"{name} is gone.", "news")
        elif isinstance(event, ev.HoldEnded) and event.other:
            yield Reason(f"{name} let go of {event.other.name}.", "aside" if _all_foes(event) else "news")
        elif event.who.id not in present:
            continue
        elif event.who.side != "foe":
            yield from _of_friend(state, event, present[event.who.id])
        elif isinstance(event, ev.StatusChanged):
            statuses = state.rules.statuses
            came_round = statuses[event.new].conscious and not statuses[event.old].conscious
            yield (
                Reason(f"{name} came round.", "news", about=event.who.id)
                if came_round
                else Reason(_status(state, event, name), "aside", about=event.who.id)
            )
        elif isinstance(event, ev.EffectEnded) and queries.conscious(state, present[event.who.id]):
            yield Reason(_effect(event, name), "news")


def _of_friend(state: Encounter, event: Event, friend: Creature) -> Iterator[Reason]:
    rules, name, status = state.rules, friend.name, state.rules.health.status(friend)
    if isinstance(event, ev.Checked) and not passed(event.outcome):
        check = rules.checks[event.check]
        if state.settings.stop_for_swims or not check.routine:
            said = f"{name} failed a {check.title} {'save' if check.is_save else 'check'}."
            yield Reason(said, "danger" if check.stakes in ("breath", "life") else "news")
    elif isinstance(event, ev.EffectEnded):
        yield Reason(_effect(event, name), "danger" if event.expired else "news")
    elif isinstance(event, ev.StatusChanged):
        fine = rules.statuses[event.new].gravity == "fine"
        yield Reason(_status(state, event, name), "news" if fine else "danger", at_once=True, about=friend.id)
    elif isinstance(event, ev.GameEvent) and (kind := rules.events[event.what]).urgent:
        yield Reason(f"{name} {kind.words.format(text=event.text)}.", "danger", at_once=True, about=friend.id)
    elif isinstance(event, ev.Damaged):
        cause = rules.causes[event.cause]
        if cause.urgent:
            yield Reason(f"{name} is {status}.", "danger", at_once=True, about=friend.id)
        elif cause.source:
            yield Reason(f"{name} took {event.amount} damage from {cause.source}.", "danger")
        else:
            yield Reason(f"{name} is {status}.", "danger", about=friend.id)


def _status(state: Encounter, event: ev.StatusChanged, name: str) -> str:
    fine = state.rules.statuses[event.new].gravity == "fine"
    return f"{name} is no longer {event.old}." if fine else f"{name} is {event.new}."


def _effect(event: ev.EffectEnded, name: str) -> str:
    return f"{name}'s {event.name} {'ran out' if event.expired else 'ended'}."


def _all_foes(event: Event) -> bool:
    return all(each and each.side == "foe" for each in (event.who, event.other))


def dropped_grip(state: Encounter, events: Sequence[Event]) -> Reason | None:
    """A warning, if in these events a creature lost a grip only by not keeping it up."""
    able = {creature.id for creature in state.creatures if queries.able(state, creature)}
    present = {creature.id for creature in state.creatures}
    for event in events:
        if not (isinstance(event, ev.HoldEnded) and event.grip and event.who and event.other):
            continue
        if event.who.id in able and event.other.id in present:
            said = f"{event.who.name} must keep up its grapple on {event.other.name} now, or let go."
            return Reason(said, "news", at_once=True)
    return None


def assumed_figure(result: Result) -> Reason | None:
    """A warning, if the result goes by a figure of one of the party that was only assumed."""
    party = {each.id: each for each in result.state.creatures if each.side == "party"}
    for id, key in result.guesses:
        if id in party and (why := dict(party[id].assumed).get(key)):
            return Reason(
                f"{party[id].name}: {why} End this turn yourself, and give it.", "news", at_once=True
            )
    return None


def dead_since(before: Encounter, state: Encounter) -> list[Creature]:
    alive = {each.id for each in before.creatures if queries.alive(before, each)}
    return [each for each in state.creatures if each.id in alive and not queries.alive(state, each)]


def foes_able_to_fight(state: Encounter) -> list[Creature]:
    """Hidden ones too. There are none once they have nobody left to fight."""
    if not any(each.side != "foe" and queries.alive(state, each) for each in state.creatures):
        return []
    return [each for each in state.creatures if each.side == "foe" and queries.able(state, each)]
