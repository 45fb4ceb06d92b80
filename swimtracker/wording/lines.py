"""Events as the lines of a log. An action, its check and what came of it make one line."""

from collections.abc import Sequence
from itertools import islice, takewhile
from typing import Any, Literal

from msgspec import Struct

from swimtracker.core import queries
from swimtracker.core.engine import steps_of
from swimtracker.core.model import events as ev
from swimtracker.core.model.events import AnyCheck, Attempted, consequences
from swimtracker.core.model.steps import Act, ClimbOut, Swim
from swimtracker.core.ruleset import Ruleset
from swimtracker.wording import aimed, checks, clauses, sentences
from swimtracker.wording.sentences import is_ruling, sentence
from swimtracker.wording.words import number

LineStyle = Literal["heading", "plain", "quiet", "good", "bad", "ruling", "note"]
_STOPPED = {Swim.do: "makes no progress", ClimbOut.do: "can't climb out"}  # by a failed check


class LogLine(Struct, frozen=True):
    text: str  # plain: never markup
    style: LineStyle  # "bad" is for the party's trouble; a foe's is plain
    rule: str  # a key of the ruleset's rulebook
    secret: bool = False  # a note, or about a hidden creature
    events: tuple[ev.Event, ...] = ()  # those that it tells


def lines(rules: Ruleset, events: Sequence[ev.Event]) -> list[LogLine]:
    found, start = [], 0
    while start < len(events):
        if _goes_unsaid(rules, events, start):
            start += 1
            continue
        text, main, end = _line_at(rules, events, start)
        own = tuple(events[start:end])
        secret = any(event.gm_only for event in own)
        found.append(LogLine(text, _line_style(rules, main, own), main.rule, secret, own))
        start = end
    return found


def result_lines(rules: Ruleset, events: Sequence[ev.Event]) -> list[LogLine]:
    """Only the lines of attacks, grapples and saves: one for each strike, or each creature in a spell."""
    return [
        line
        for line in lines(rules, events)
        if aimed.starts(rules, line.events[0]) or aimed.is_save(rules, line.events[0])
    ]


def _goes_unsaid(rules: Ruleset, events: Sequence[ev.Event], index: int) -> bool:
    event = events[index]
    if isinstance(event, ev.Acted):  # the line of its attack says more
        caused = enumerate(consequences(events, index), 1)
        return any(aimed.starts(rules, each) and each.caused_by == back for back, each in caused)
    return isinstance(event, ev.TurnEnded) or (isinstance(event, ev.BreathHeld) and not event.before)


def _line_at(rules: Ruleset, events: Sequence[ev.Event], start: int) -> tuple[str, ev.Event, int]:
    """The line's text, the event that it is mainly about, and the index of the first that it doesn't tell."""
    first = events[start]
    if aimed.starts(rules, first) or aimed.is_save(rules, first):
        write = aimed.aimed_line if aimed.starts(rules, first) else aimed.save_line
        text, end = write(rules, events, start)
        return text, first, end
    if isinstance(first, ev.InitiativeRolled):
        rolls = list(
            takewhile(lambda event: isinstance(event, ev.InitiativeRolled), islice(events, start, None))
        )
        if len(rolls) > 1:
            return f"Initiative: {', '.join(map(_initiative, rolls))}.", first, start + len(rolls)
    if isinstance(first, ev.WaterRose | ev.WaterChanged):
        alike: list[Any] = list(
            takewhile(lambda event: sentences.alike(first, event), islice(events, start, None))
        )
        text = sentences.rose(alike) if isinstance(first, ev.WaterRose) else sentences.changed(rules, alike)
        return text, next((each for each in alike if _style(rules, each) == "bad"), first), start + len(alike)
    own = [event if event.who == first.who else None for event in events[start : start + 3]]
    match own:
        case [ev.Acted() as action, ev.Moved() as move, *_] if move.how == action.do:
            return f"{sentence(rules, move)[:-1]}{_cost(rules, action)}.", move, start + 2
        case [
            ev.Acted() as action,
            ev.Checked(way="certain", outcome="critical success"),
            ev.Moved() as move,
        ]:
            return f"{sentence(rules, move)[:-1]}{_cost(rules, action)}.", move, start + 3  # a mere formality
        case [ev.Acted() as action, ev.HoldBegan() | ev.RopeTied() as tie, *_] if action.other == tie.other:
            return f"{sentence(rules, tie)[:-1]}{_cost(rules, action)}.", tie, start + 2
        case [ev.Acted() as action, ev.Checked() | Attempted() as check, *rest]:
            after = rest[0] if rest else None
            ways = (action.do, "sink") if _may_sink(rules, check) else (action.do,)
            move_made = after if isinstance(after, ev.Moved) and after.how in ways else None
            if _decides(rules, action, check, move_made is not None):
                result = _result(rules, action, check, move_made)
                text = sentence(rules, check)[:-1] + (f" and {result}" if result else "")
                return f"{text}{_cost(rules, action)}.", check, start + (3 if move_made else 2)
        case [ev.Checked() | Attempted() as check, ev.Moved(how="sink") as move, *_] if _may_sink(
            rules, check
        ):
            return f"{sentence(rules, check)[:-1]} and {clauses.moved(rules, move)}.", check, start + 2
    return sentence(rules, first), first, start + 1


def _initiative(event: ev.Event) -> str:
    """As in "Oru at 19 (16 + 3)"."""
    assert isinstance(event, ev.InitiativeRolled)
    assert event.who
    rolled = "" if event.die is None else f" ({event.die} {checks.term(event.modifier.total)})"
    return f"{event.who.name} at {number(event.total)}{rolled}"


def _may_sink(rules: Ruleset, check: AnyCheck) -> bool:
    """Whether sinking that comes straight after the check is its result."""
    return rules.checks[check.check].routine and checks.failed(check)


def _decides(rules: Ruleset, action: ev.Acted, check: AnyCheck, moved: bool) -> bool:
    """Whether the check is the action's own, and not just one to stay afloat."""
    if steps_of(rules).get(action.do, Act).is_movement:
        return moved or checks.failed(check)
    return check.check == action.do and not action.text


def _result(rules: Ruleset, action: ev.Acted, check: AnyCheck, move: ev.Moved | None) -> str:
    if move is None:
        return _STOPPED.get(action.do, "") if checks.failed(check) else ""
    botched = rules.checks[check.check].botched if checks.failed(check) and move.how == action.do else ""
    return botched or clauses.moved(rules, move)


def _cost(rules: Ruleset, action: ev.Acted) -> str:
    said = [f"toward {action.other.name}"] if action.other and clauses.travel_verb(rules, action.do) else []
    said += filter(None, [action.cost])
    return f" ({', '.join(said)})" if said else ""


def _line_style(rules: Ruleset, main: ev.Event, events: tuple[ev.Event, ...]) -> LineStyle:
    if aimed.starts(rules, main) or aimed.is_save(rules, main):
        results = events if aimed.is_save(rules, main) else events[1:]  # a miss of the party's is no trouble
        return "bad" if any(_style(rules, event) == "bad" for event in results) else "plain"
    style = _style(rules, main)
    return "plain" if style == "quiet" and main is not events[0] else style


def _style(rules: Ruleset, event: ev.Event) -> LineStyle:
    match event:
        case ev.RoundBegan():
            return "heading"
        case ev.Noted() | ev.Reminded():
            return "note"
        case ev.Checked(way="certain" | "take 10") if rules.checks[event.check].routine:
            return "quiet"
        case ev.InitiativeRolled() | ev.Moved(how="drift" | "carried"):
            return "quiet"
        case ev.HoldBegan(grip=True, other=ev.Ref(side="party")) | ev.WaterRose(full=True):
            return "bad"
        case _ if is_ruling(event):
            return "ruling"
        case ev.Event(who=ev.Ref(side="party")):
            return _style_for_the_party(rules, event)
    return "quiet" if isinstance(event, ev.BreathHeld) else "plain"


def _style_for_the_party(rules: Ruleset, event: ev.Event) -> LineStyle:
    match event:
        case ev.Checked() | Attempted() if checks.failed(event):
            return "plain" if rules.checks[event.check].follow_up else "bad"
        case ev.Checked() if rules.checks[event.check].stakes in ("breath", "life"):
            return "good"
        case ev.BreathHeld():
            return "bad" if event.air <= queries.LOW_AIR_ROUNDS else "quiet"
        case ev.StatusChanged():
            in_peril = rules.statuses[event.new].gravity == "peril"
            return "good" if clauses.improves(rules, event) and not in_peril else "bad"
        case ev.Damaged():
            return "bad"
        case ev.GameEvent() if rules.events[event.what].urgent:
            return "bad"
        case ev.Healed() | ev.Breathed():
            return "good"
    return "plain"
