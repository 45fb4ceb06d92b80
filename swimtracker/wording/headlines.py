"""A few words for a step, as on the Undo button: "Oru swims up"."""

from swimtracker.core.engine import steps_of
from swimtracker.core.model import events as ev
from swimtracker.core.model.steps import Delay, End, Start, Wait
from swimtracker.core.ruleset import Ruleset
from swimtracker.history.timeline import Entry, History, undo_group
from swimtracker.wording import aimed, clauses
from swimtracker.wording.words import capital

_LONGEST_HEADLINE = 60


def headline(history: History, entry: Entry) -> str:
    """For an undo group, given its last entry."""
    if entry.before is None:
        return "New encounter"
    if entry.do == "rewind":
        return f"Rewind to round {entry.round}" if entry.round else "Rewind to the set-up"
    if entry.do == "amend":
        return "Correct a roll"
    if entry.do == "advance":
        return f"Fast-forward to round {entry.round}"
    step = steps_of(history.state.rules).get(entry.do)
    label = step.label if step else capital(entry.do.replace("_", " "))
    group = undo_group(history, entry)
    said = _attack(history.state.rules, group)
    # Naming the encounter at its start, and turns that passed by themselves, are no news.
    if not said and len(group) > 1 and entry.do not in (Start.do, End.do, Wait.do, Delay.do):
        return f"{label} ({len(group)} at once)"
    said = " ".join((said or _gist(history.state.rules, group[0]) or label).split())
    return said if len(said) <= _LONGEST_HEADLINE else said[: _LONGEST_HEADLINE - 1] + "…"


def _attack(rules: Ruleset, group: list[Entry]) -> str:
    events = [event for entry in group for event in entry.events]
    if any(isinstance(each, ev.Acted) and steps_of(rules)[each.do].unnamed for each in events):
        return ""
    return next(
        (aimed.opening(rules, events, at) for at, each in enumerate(events) if aimed.starts(rules, each)), ""
    )


def _gist(rules: Ruleset, entry: Entry) -> str:
    """From the event that the step was taken for. Empty where the step's own label says it best."""
    events = [event for event in entry.events if event.who]
    if entry.do in ("place", "fall", "remove"):  # these end any carrying first
        events = [event for event in events if not isinstance(event, ev.HoldEnded)]
    if entry.do == "end":
        events = [event for event in events if isinstance(event, ev.TurnEnded)]
        if len(events) > 1:
            return f"{len(events)} turns end"
    if entry.do in ("start", "water", "lay_water", "settings", "time", "rest") or not events:
        return ""
    event = next((each for each in events if isinstance(each, ev.Acted)), events[0])
    name = event.who.name if event.who else ""
    match event:
        case ev.TurnEnded():
            return f"{name}'s turn ends"
        case ev.Acted():
            return f"{name} {_action(rules, event, events)}"
        case ev.Added():
            return f"Add {name}"
        case ev.Removed():
            return f"Remove {name}"
        case ev.Moved(how="placed"):
            return f"Place {name}"
        case ev.Corrected(changes=[ev.Change(key="hidden", new=hidden)]):
            return f"{'Hide' if hidden else 'Reveal'} {name}"
        case ev.Corrected():
            return f"Correct {name}"
        case ev.Damaged() | ev.Healed():
            return f"{name} {clauses.briefly(rules, event)}"
        case ev.Reminded() | ev.Checked() | ev.InitiativeRolled() | ev.Aside():
            return ""
    return f"{name} {clauses.clause(rules, event)}"


def _action(rules: Ruleset, action: ev.Acted, events: list[ev.Event]) -> str:
    for event in events:
        if isinstance(event, ev.HoldBegan | ev.RopeTied):
            return clauses.clause(rules, event)
        if isinstance(event, ev.Moved) and event.how == action.do:
            verb, start, end = clauses.travel_verb(rules, event.how), event.start, event.end
            if not verb or start == end:
                return clauses.moved(rules, event)
            if start.depth != end.depth:
                return f"{verb} {'up' if end.depth < start.depth else 'down'}"
            if start.x == end.x:
                return f"{verb} {'downstream' if end.downstream > start.downstream else 'upstream'}"
            return f"{verb} {'ahead' if end.x > start.x else 'back'}"
    return clauses.acted(rules, action)
