"""Gathers a round's lines about foes that are down into one, so that they don't bury the fight."""

from collections.abc import Iterable

from swimtracker.core import queries
from swimtracker.core.model import events as ev
from swimtracker.core.model.events import Hurt
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import Ruleset
from swimtracker.wording import clauses
from swimtracker.wording.lines import LogLine
from swimtracker.wording.words import listed, number


def unconscious_ids(state: Encounter) -> set[int]:
    return {each.id for each in state.creatures if not queries.conscious(state, each)}


def mark_downed(rules: Ruleset, lines: Iterable[LogLine], down: set[int]) -> list[tuple[LogLine, bool]]:
    """Each line, with whether it only tells how a downed foe's turn ended.

    `down` has the ids of those who were unconscious before the first line, and is kept up to date.
    """
    found = []
    struck = False  # the line before dealt damage that is news, so a death that follows is news too
    for line in lines:
        first = line.events[0]
        routine = all(_is_routine(rules, event, down) for event in line.events)
        found.append((line, routine and not (struck and isinstance(first, ev.StatusChanged))))
        struck = not routine and isinstance(first, ev.Damaged | Hurt)
        for event in line.events:
            if isinstance(event, ev.StatusChanged) and event.who:
                (down.discard if rules.statuses[event.new].conscious else down.add)(event.who.id)
    return found


def _downed_line(rules: Ruleset, lines: Iterable[LogLine]) -> LogLine:
    """As in "Foes down: Sahuagin 1 (−4 hp) and Sahuagin 2 (dies)"."""
    events = tuple(event for line in lines for event in line.events)
    news: dict[str, str] = {}
    for event in events:
        assert event.who
        news.setdefault(event.who.name, "")
        if isinstance(event, ev.Damaged):
            news[event.who.name] = f" ({number(event.hp)} hp)"
        elif isinstance(event, ev.StatusChanged):
            news[event.who.name] = f" ({clauses.status_changed(rules, event)})"
    text = (
        f"{'Foes' if len(news) > 1 else 'Foe'} down: {listed([name + said for name, said in news.items()])}."
    )
    return LogLine(text, "quiet", "status", any(event.gm_only for event in events), events)


def fold_downed(rules: Ruleset, marked: Iterable[tuple[LogLine, bool]]) -> list[LogLine]:
    """The lines, with each round's marked ones as one, where the last of them stood."""
    found: list[LogLine] = []
    downed: list[LogLine] = []
    place = 0
    for line, is_downed in marked:
        if line.style == "heading" and downed:
            found.insert(place, _downed_line(rules, downed))
            downed = []
        if is_downed:
            downed.append(line)
            place = len(found)
        else:
            found.append(line)
    if downed:
        found.insert(place, _downed_line(rules, downed))
    return found


def _is_routine(rules: Ruleset, event: ev.Event, down: set[int]) -> bool:
    if not (event.who and event.who.side == "foe" and event.who.id in down) or event.other:
        return False
    match event:
        case ev.Checked():
            return rules.checks[event.check].stakes != "none"
        case ev.Damaged():
            return event.cause != "gm"
        case ev.EffectEnded():
            return event.expired
        case ev.StatusChanged():
            return not rules.statuses[event.new].conscious
    return isinstance(event, ev.BreathHeld | ev.Breathed) or (
        isinstance(event, ev.Moved) and event.how in ("sink", "drift")
    )
