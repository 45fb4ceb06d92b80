"""What hovering a cell says: the number's parts, its rule, and how to correct it."""

from collections.abc import Iterator

from swimtracker.core import queries
from swimtracker.core.fields import Field, fields_of, values_of
from swimtracker.core.handlers import order
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.ui.table.rows import Column
from swimtracker.ui.widgets.markup import cite, explain, say, tooltip
from swimtracker.wording.words import describe_stretch, gauge_words, number, signed

_PLACE_HELP = 'Double-click to type a depth, "surface" or "land".'


def tip(state: Encounter, creature: Creature, column: Column) -> str:
    rules = state.rules
    match column:
        case Column.INIT:
            return tooltip(
                say(f"Modifier {signed(creature.init)}. Drag the row to reorder."), cite(rules, "initiative")
            )
        case Column.NAME:
            return tooltip(say(f"{creature.name} ({creature.side})"), *_assumed(creature))
        case Column.PLACE | Column.ALONG:
            stretch = queries.stretch_of(state, creature)
            return tooltip(
                say(f"{creature.x} ft along; the bottom is at {stretch.depth} ft."),
                say(describe_stretch(rules, stretch)),
                say(_PLACE_HELP if column is Column.PLACE else "Double-click to type how far along it is."),
            )
        case Column.BREATH:
            full = rules.breath.full(state, creature)
            is_check = rules.breath.gauge(creature).is_check
            check = f"; {'then a check at ' * is_check}{gauge_words(rules, creature)}"
            gauge = ", or the next check's DC as in d13" * is_check
            return tooltip(
                say(f"{creature.air} of {full} rounds of air{check}."),
                cite(rules, "air"),
                cite(rules, "breath"),
                say(rules.in_terms(f"Double-click to type its air{gauge}.")),
            )
        case Column.ODDS:
            return tooltip(
                say("Its exact chance of reaching air, if it does nothing but swim for it from now on.")
            )
        case Column.HP:
            reserve = fields_of(type(creature))[rules.health.beside_hp].about.label
            return tooltip(
                say(f"{creature.current_hp} of {creature.max_hp} hit points."),
                say(f"Temporary hit points: {creature.temp_hp}."),
                say(f"{reserve}: {getattr(creature, rules.health.beside_hp)}."),
                cite(rules, "status"),
                say("Double-click to type -7 or 2d6 for damage, +4 to heal, or =12 to correct."),
            )
        case Column.AC:
            figure = rules.sheet.armor_class(state, creature)
            parts = explain(rules, rules.in_terms(f"AC {figure.total}"), figure) if figure else ""
            return tooltip(parts, say(rules.in_terms("Double-click to type its own AC without its effects.")))
        case Column.SWIM:
            modifier = rules.movement.swim_modifier(state, creature)
            return tooltip(explain(rules, f"Swim {signed(modifier.total)}", modifier, bonus=True))
    return tooltip(
        say(f"Status: {rules.health.status(creature)}."),
        *_ties(state, creature),
        *(say(each.text) for each in rules.sheet.reminders(state, creature)),
        *_effects(state, creature),
        *_assumed(creature),
    )


def _ties(state: Encounter, creature: Creature) -> Iterator[str]:
    """Those of its chips that a narrow column shortens."""
    if creature.holder is not None:
        verb = state.rules.in_terms("Grappled" if creature.is_gripped else "Towed")
        yield say(f"{verb} by {state.creature(creature.holder).name}.")
    for load in state.held_by(creature):
        yield say(f"It {state.rules.in_terms('grapples' if load.is_gripped else 'tows')} {load.name}.")
    if creature.rope is not None:
        yield say(f"Its rope is made fast at {number(creature.rope)} ft, so it doesn't drift.")
    if creature.follows is not None:
        yield say(f"It follows {state.creature(creature.follows).name}.")
    if creature.waiting:
        yield say("It has put off its turn, and can act at any point in this round.")


def _effects(state: Encounter, creature: Creature) -> list[str]:
    lines = []
    for effect in creature.effects:
        fields = fields_of(type(effect.traits))
        does = [
            state.rules.in_terms(fields[key].about.label)
            + ("" if value is True else f": {_trait(fields[key], value)}")
            for key, value in values_of(effect.traits).items()
            if value and key not in state.rules.unused
        ]
        left = order.rounds_left(state, effect)
        lasts = "until removed" if left is None else f"rounds left: {left}"
        lines.append(say(f"{effect.name} ({lasts}). {'; '.join(does)}"))
    return lines


def _trait(field: Field, value: int | str) -> str:
    return signed(value) if isinstance(value, int) and field.about.low < 0 else str(value)


def _assumed(creature: Creature) -> list[str]:
    if not creature.assumed:
        return []
    return [
        *(say(reason) for _, reason in creature.assumed),
        say("The Creature menu has commands to check that against its text, to correct it or to confirm it."),
    ]
