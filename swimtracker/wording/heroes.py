"""How a hero is, and what the passing of time will do, in a few words."""

from collections.abc import Callable, Sequence

from swimtracker.core import queries
from swimtracker.core.fields import fields_of
from swimtracker.core.model import events as ev
from swimtracker.core.model.state import NOW, Creature, Encounter
from swimtracker.wording.words import listed, number


def how_it_is(state: Encounter, creature: Creature) -> str:
    """As in "Pip 12/30, poison, uses spent"."""
    if not queries.alive(state, creature):
        return f"{creature.name} dead"
    lasting = [
        each.about.label.lower()
        for each in fields_of(type(creature)).values()
        if each.attribute in state.rules.recovery.lasting
        and each.about.group == NOW
        and getattr(creature, each.attribute)
    ]
    hit_points = f"{creature.name} {number(creature.current_hp)}/{creature.max_hp}"
    return ", ".join([hit_points, *(each.label for each in creature.effects), *lasting])


def meanwhile(events: Sequence[ev.Event]) -> str:
    """What a time that was tried out holds: whose rolls come first, what ends, and who heals."""

    def names(wanted: Callable[[ev.Event], bool]) -> str:
        return listed(list(dict.fromkeys(each.who.name for each in events if each.who and wanted(each))))

    ended = dict.fromkeys(each.name for each in events if isinstance(each, ev.EffectEnded))
    said = {
        "Without air": names(lambda each: isinstance(each, ev.BreathHeld)),
        "Played first": names(lambda each: isinstance(each, ev.Checked | ev.Damaged)),
        "Ends": listed(list(ended)),
        "Heals": names(lambda each: isinstance(each, ev.Healed)),
    }
    return " ".join(f"{label}: {who}." for label, who in said.items() if who) or "Nothing runs out."
