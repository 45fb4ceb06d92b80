"""Words for a past roll, and for what correcting it would change."""

from collections.abc import Iterator

from swimtracker.core import queries
from swimtracker.core.dice import Answers, Total, number_of
from swimtracker.core.engine import steps_of
from swimtracker.core.fields import fields_of
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.refusal import Refusal
from swimtracker.history.replay import Correction, NewRollNeeded, PastRoll, correct_roll
from swimtracker.history.timeline import History
from swimtracker.wording import clauses
from swimtracker.wording.words import counted, gauge_words, number

_MAX_LINES = 5  # of creatures, and of steps that are left out


def roll_name(state: Encounter, name: str, purpose: str) -> str:
    """As in "Oru's Swim roll"."""
    check = state.rules.checks.get(purpose)
    what = check.title if check else "" if purpose == "dice" else purpose
    return " ".join(filter(None, [f"{name}'s" if name else "The", what, "roll"]))


def describe_roll(past: PastRoll) -> str:
    """As in "Oru's Swim roll in round 2: the d20 showed 6"."""
    entry, roll = past
    named = [ref for event in entry.events for ref in (event.who, event.other) if ref]
    names = {each.id: each.name for each in entry.state.creatures} | {each.id: each.name for each in named}
    round = entry.events[min(roll.event, len(entry.events) - 1)].round if entry.events else entry.round
    dice = f"the d{roll.sides}" if roll.count == 1 else f"{roll.count}d{roll.sides}"
    shown = "a total of" if isinstance(roll.answer, Total) else f"{dice} showed"
    what = roll_name(entry.state, names.get(roll.who, ""), roll.purpose)
    return f"{what}{f' in round {round}' if round else ''}: {shown} {number(number_of(roll.answer))}"


def differences(old: Encounter, correction: Correction) -> list[str]:
    """A sentence for each thing that will differ. Empty if only the log does."""
    new = correction.state
    lines = _at_most(list(_creature_lines(old, new)), "creature")
    if [each.name for each in old.creatures if _named(new, each.name)] != [
        each.name for each in new.creatures if _named(old, each.name)
    ]:
        lines.append(f"Order: {', '.join(each.name for each in new.creatures)}.")
    if _moment(new) != _moment(old):
        lines.append(f"It will be {_moment(new)}.")
    if names := dict.fromkeys(each.name for each in correction.idle_turns):
        turns = counted(len(correction.idle_turns), "turn")
        lines.append(f"{', '.join(names)}: {turns} more, with nothing done.")
    left_out = []
    for _, event in correction.left_out:
        whose, label = f"{event.who.name}'s " if event.who else "", steps_of(new.rules)[event.do].label
        left_out.append(f"Left out: {whose}{label} in round {event.in_round}. {event.reason}")
    new_rolls = [
        f"Rolled anew: {roll_name(new, request.name, request.purpose)} in round {round} "
        f"({number(number_of(answer))})."
        for request, round, answer in correction.new_rolls
    ]
    return lines + _at_most(new_rolls, "roll") + _at_most(left_out, "step")


def changed_rules(history: History, past: PastRoll) -> list[str]:
    """What would differ even if the roll stayed as it is, since a rule has been mended after the fight."""
    try:
        return differences(history.state, correct_roll(history, *past, past.roll.answer, Answers()))
    except NewRollNeeded as needed:
        name = roll_name(history.state, needed.request.name, needed.request.purpose)
        return [f"{name} is needed in round {needed.round}."]
    except Refusal as refusal:
        return [str(refusal)]


def _creature_lines(old: Encounter, new: Encounter) -> Iterator[str]:
    """By name, since a replay may give a creature another id."""
    for creature in new.creatures:
        before = _named(old, creature.name)
        if before is None:
            yield f"{creature.name} is in the scene again."
        elif before != creature or old.water != new.water:
            facts = zip(_facts(old, before), _facts(new, creature), strict=True)
            if changes := [f"{label}{now} (was {was})" for (label, was), (_, now) in facts if now != was]:
                yield f"{creature.name}: {'; '.join(changes)}."
    yield from (f"{each.name} is gone." for each in old.creatures if not _named(new, each.name))


def _facts(state: Encounter, creature: Creature) -> list[tuple[str, str]]:
    """Each value, after the words that go before it."""
    reserve = fields_of(type(creature))[state.rules.health.beside_hp]
    return [
        ("", state.rules.health.status(creature)),
        ("", clauses.position(creature.spot, queries.place(state, creature))),
        ("hit points ", number(creature.current_hp)),
        ("temporary hit points ", number(creature.temp_hp)),
        (f"{reserve.about.label.lower()} ", number(getattr(creature, reserve.attribute))),
        ("air ", number(creature.air)),
        ("breath ", gauge_words(state.rules, creature)),
        ("effects: ", ", ".join(effect.name for effect in creature.effects) or "none"),
        ("", ", ".join(each.tag for each in state.rules.sheet.reminders(state, creature)) or "unhindered"),
        ("held by ", "nobody" if creature.holder is None else state.creature(creature.holder).name),
    ]


def _named(state: Encounter, name: str) -> Creature | None:
    return next((each for each in state.creatures if each.name == name), None)


def _moment(state: Encounter) -> str:
    return f"{state.current.name if state.current else 'nobody'}'s turn in round {state.round}"


def _at_most(lines: list[str], what: str) -> list[str]:
    if len(lines) <= _MAX_LINES + 1:
        return lines
    return [*lines[:_MAX_LINES], f"And {len(lines) - _MAX_LINES} more {what}s."]
