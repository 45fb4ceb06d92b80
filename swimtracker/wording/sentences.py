"""One event as a sentence that stands alone: for a row of the CSV log, or a point of the breath graph."""

from collections import defaultdict
from collections.abc import Sequence

from swimtracker.core.engine import steps_of
from swimtracker.core.model import events as ev
from swimtracker.core.model.events import Attempted, Change, Event, WaterChanged, WaterRose
from swimtracker.core.ruleset import Ruleset
from swimtracker.wording import checks, clauses
from swimtracker.wording.words import capital, check_name, clock, listed, number

RULING = "GM's ruling:"


def sentence(rules: Ruleset, event: ev.Event) -> str:
    name = event.who.name if event.who else ""
    match event:
        case ev.RoundBegan():
            return f"Round {event.round} ({clock(event.round)})"
        case ev.Aside():
            return _aside(rules, event)
        case ev.SettingsChanged():
            return f"{RULING} {clauses.changes(rules, event.changes)}."
        case ev.TimePassed(rest="night"):
            return "The party rests for the night."
        case ev.TimePassed():
            long = clauses.duration(event.rounds)
            return f"The party rests for {long}." if event.rest else f"Time passes: {long}."
        case ev.WaterChanged():
            return changed(rules, [event])
        case ev.WaterRose():
            return rose([event])
        case ev.Checked() | Attempted():
            outcome = checks.outcome(rules, event)
            return f"{name}: {checks.named_roll(rules, event)}.{f' {capital(outcome)}.' if outcome else ''}"
        case ev.InitiativeRolled():
            rolled = "" if event.die is None else f"{event.die} {checks.term(event.modifier.total)} = "
            return f"{name}: Initiative {rolled}{number(event.total)}."
        case ev.Reminded():
            return f"{name}: {rules.rulebook[event.rule].text}"
        case ev.TurnEnded():
            return f"{name}'s turn ends."
        case ev.Acted() if event.cost:
            return f"{name} {clauses.acted(rules, event)} ({event.cost})."
    clause = clauses.clause(rules, event)
    said = name + clause if clause.startswith("'s ") else f"{name} {clause}"
    return f"{RULING + ' ' if is_ruling(event) else ''}{said}."


def is_ruling(event: ev.Event) -> bool:
    """Whether the GM set the rules aside."""
    if isinstance(event, ev.Moved | ev.Reordered):
        return event.rule == "gm"
    return isinstance(
        event, ev.Corrected | ev.Overruled | ev.SettingsChanged | ev.RollCorrected | ev.StepLeftOut
    )


def _differing(old: Sequence[int], new: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
    """Only the roll that changed, where just one of a step's rolls did."""
    changed = [(was, now) for was, now in zip(old, new, strict=False) if was != now]
    return ([changed[0][0]], [changed[0][1]]) if len(changed) == 1 else (old, new)


def _aside(rules: Ruleset, event: ev.Aside) -> str:
    name = event.who.name if event.who else ""
    match event:
        case ev.Noted():
            return f"Note: {event.text}"
        case ev.DiceRolled():
            what = ": ".join(filter(None, [name, event.text]))
            return f"{what or 'Roll'}: {event.dice} comes to {number(event.total)}."
        case ev.Overruled():
            return f"{RULING} allowed anyway. {event.reason}"
        case ev.RollCorrected():
            whose = f"{name}'s" if name else "the"
            roll = f"{check_name(rules, event.purpose)} roll" if event.purpose else "roll"
            old, new = (", ".join(map(number, rolls)) or "none" for rolls in _differing(event.old, event.new))
            return f"{RULING} {whose} {roll} in round {event.in_round} is corrected from {old} to {new}."
        case ev.StepLeftOut():
            step = steps_of(rules).get(event.do)
            what = f"“{step.label if step else event.do}”{f' (step {event.number})' if event.number else ''}"
            whose = f"{name}'s " if name else ""
            return f"{whose}{what} in round {event.in_round} no longer fits, and is left out. {event.reason}"
    raise TypeError(f"no words for {type(event).__name__}")


def alike(first: Event, other: Event) -> bool:
    """Whether one sentence can tell both."""
    if isinstance(first, WaterRose) and isinstance(other, WaterRose):
        return (first.depth > first.old) == (other.depth > other.old)
    if isinstance(first, WaterChanged) and isinstance(other, WaterChanged):
        return (first.how, first.changes) == (other.how, other.changes)
    return False


def changed(rules: Ruleset, events: Sequence[WaterChanged]) -> str:
    event, names, several = events[0], listed([_name(each) for each in events]), len(events) > 1
    match event.changes:
        case [Change(key="name", old=str(old)), _, *_] if old:
            return f"{names} {'take' if several else 'takes'} the place of {old}."
        case [Change(key="blocked", new=False)]:
            return f"{names} {'are' if several else 'is'} open."
        case [Change(key="rises", new=int(feet))] if event.how == "changed":
            motion = f"{'rises' if feet > 0 else 'drains'} {abs(feet)} ft a round" if feet else "stands still"
            return f"{names}: the water now {motion}."
    if event.how == "changed":
        verb = "change" if several else "changes"
    else:
        verb = f"{'are' if several else 'is'} {event.how}"
    changes = clauses.changes(rules, event.changes, is_new=event.how == "added")
    return f"{names} {verb}{': ' if changes else ''}{changes}."


def rose(events: Sequence[WaterRose]) -> str:
    """As in "The water rises to 4 ft in Cell and Ledge; to 9 ft in Shaft, and reaches the ceiling"."""
    by_result: dict[tuple[int, bool, bool], list[str]] = defaultdict(list)
    for event in events:
        by_result[event.depth, event.deck_lost, event.full and event.depth > event.old].append(_name(event))
    results = (
        f"to {depth} ft in {listed(names)}"
        + ", and covers the deck" * deck_lost
        + ", and reaches the ceiling" * full
        for (depth, deck_lost, full), names in by_result.items()
    )
    return f"The water {'rises' if events[0].depth > events[0].old else 'drains'} {'; '.join(results)}."


def _name(event: WaterChanged | WaterRose) -> str:
    return event.name or f"Stretch {event.stretch}"
