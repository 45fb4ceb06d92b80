"""What came of the latest command, or has come of it so far, in a line or a short list."""

from textwrap import shorten

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import passed
from swimtracker.core.engine import steps_of
from swimtracker.core.model import events as ev
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.history.timeline import Entry, History, undo_group
from swimtracker.ui.mode import RollQuestion
from swimtracker.wording.checks import CRITICAL
from swimtracker.wording.clauses import amount_of
from swimtracker.wording.lines import LogLine, lines, result_lines
from swimtracker.wording.words import listed, number

_MAX_LINES_BEFORE_A_ROLL = 3
_MOST_OF_A_NOTE = 140  # characters


def result_so_far(question: RollQuestion) -> str:
    """What has happened since the last question. The log has none of it until the step is whole."""
    events = question.so_far.events
    new = {
        id(each)
        for each in events[question.told :]
        if not isinstance(each, ev.Acted | ev.Overruled | ev.Added)
    }
    said = [
        _brief(line)
        for line in lines(question.so_far.state.rules, events)
        if line.style not in ("quiet", "heading") and any(id(each) in new for each in line.events)
    ]
    return "\n".join(said[-_MAX_LINES_BEFORE_A_ROLL:])


def latest_result(history: History) -> str:
    """Empty unless it rolled for an action, rolled saves or dice, or passed some turns by."""
    rules, head = history.state.rules, history.head
    kind = steps_of(rules).get(head.do)
    if kind is None:  # a rewind or a fast-forward, for instance
        return ""
    group = undo_group(history, head)
    if kind in (steps.Start, steps.End, steps.Wait, steps.Delay, steps.Remove):
        return _passed_turns(history, group, asked_for=int(kind is steps.End))
    events = [event for entry in group for event in entry.events]
    if issubclass(kind, steps.Action | steps.RollDice):
        news = [line for line in lines(rules, events) if any(map(_is_news, line.events))]
        is_an_area = sum(isinstance(line.events[0], ev.Affected) for line in news) > 1
        return "\n".join(
            _save(line) if is_an_area and isinstance(line.events[0], ev.Affected) else _brief(line)
            for line in news
        )
    saves = [_save(line) for line in result_lines(rules, events)]
    rolled = [f"{each.dice} comes to {each.total}." for each in events if isinstance(each, ev.DiceRolled)]
    return "\n".join([*rolled, *saves]) if saves else ""


def _brief(line: LogLine) -> str:
    """The log has the whole text of a power. Here it would leave no room for the offers."""
    is_a_note = isinstance(line.events[0], ev.GameEvent) and line.events[0].what == "ability-text"
    return shorten(line.text, _MOST_OF_A_NOTE, placeholder="…") if is_a_note else line.text


def _is_news(event: ev.Event) -> bool:
    """Rolls, wounds and holds are. A plain move is seen well enough in the picture."""
    if isinstance(event, ev.Checked):
        return event.way in ("rolled", "called") or event.other is not None
    return isinstance(
        event, ev.DiceRolled | ev.GameEvent | ev.Damaged | ev.StatusChanged | ev.HoldBegan | ev.Affected
    )


def _passed_turns(history: History, group: list[Entry], *, asked_for: int) -> str:
    """The GM ended the first `asked_for` of the turns."""
    ended = [
        (history.entries[entry.base or 0].state, entry.state, each.turn)
        for entry in group
        for each in entry.played or ()
        if isinstance(each.step, steps.End)
    ]
    said = [
        f"{creature.name} ({_why_idle(before, after, creature)})"
        for before, after, id in ended[asked_for:]
        for creature in after.creatures
        if creature.id == id
    ]
    return f"Passed by: {listed(said)}." if said else ""


def _why_idle(before: Encounter, after: Encounter, creature: Creature) -> str:
    """Its status as its turn left it, or else the effect that kept it from acting."""
    earlier = [each for each in before.creatures if each.id == creature.id]
    effects = [
        effect.name
        for each in earlier
        for effect in each.effects
        if replace(each, effects=(effect,)).has("cannot_act")
    ]
    return (
        effects[0] if effects and queries.conscious(after, creature) else after.rules.health.status(creature)
    )


def _save(line: LogLine) -> str:
    """As in "Shark: 12, fails; 18 damage; dying". The log has the sums."""
    check, *rest = line.events[isinstance(line.events[0], ev.Affected) :] or line.events
    has_one_check = not any(isinstance(each, ev.Checked) for each in rest) and check.who == line.events[0].who
    if not (isinstance(check, ev.Checked) and check.who and check.total is not None and has_one_check):
        return line.text
    degree = " critically" * (check.outcome in CRITICAL)
    said = [f"{number(check.total)}, {'saves' if passed(check.outcome) else 'fails'}{degree}"]
    for event in rest:
        if isinstance(event, ev.Damaged):
            said.append(amount_of(replace(event, damage_type="")))
        elif isinstance(event, ev.StatusChanged):
            said.append(event.new)
        elif isinstance(event, ev.EffectBegan):
            said.append(event.name)
    return f"{check.who.name}: {'; '.join(said)}"
