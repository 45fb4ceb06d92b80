"""All that a log is made from. The formats see this, and never the encounter."""

from collections import Counter
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.model.events import Damaged, Event, Removed
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.water import Stretch, Water, spans
from swimtracker.core.ruleset import Ruleset
from swimtracker.history.timeline import History
from swimtracker.players.names import Numbering
from swimtracker.players.seen_events import seen_events
from swimtracker.players.view import Token, player_view, tokens


class Contents(Struct, frozen=True, kw_only=True):
    rules: Ruleset
    variant: str
    title: str
    round: int
    turn: str | None  # a name
    water: list[tuple[int, Stretch]]  # each stretch, and how far along it starts
    laid_out: Water  # the same, with a stand-in for whatever the players don't know
    water_is_whole: bool  # false if the players know only part of it
    tokens: tuple[Token, ...]
    events: tuple[Event, ...]
    rewards: list[tuple[str, int | None]]  # for the GM: each foe that fell, and its XP if that is known
    dealt: Counter[int]  # for the GM: the damage that each creature dealt, by its id
    for_players: bool
    game_fields: dict[str, Any] = {}  # for the GM: the game's own keys in the JSON log


def gm_contents(history: History) -> Contents:
    state = history.state
    return Contents(
        rules=state.rules,
        variant=state.settings.variant,
        title=state.title,
        round=state.round,
        turn=state.current.name if state.current else None,
        water=_with_starts(state.water),
        laid_out=state.water,
        water_is_whole=True,
        tokens=tuple(
            replace(token, game_fields=state.rules.sheet.log_fields(state, creature))
            for token, creature in zip(tokens(state), state.creatures, strict=True)
        ),
        events=tuple(history.events()),
        rewards=[(foe.name, state.rules.sheet.reward(foe)) for foe in fallen_foes(history)],
        dealt=damage_dealt(history),
        for_players=False,
        game_fields=state.rules.sheet.turn_fields(state),
    )


def players_contents(history: History) -> Contents:
    numbering = Numbering()
    events = seen_events(history, numbering)
    view = player_view(history, numbering)
    return Contents(
        rules=history.state.rules,
        variant=history.state.settings.variant,
        title=view.title,
        round=view.round,
        turn=None if view.turn is None else str(view.turn),
        water=[(start, each) for start, each in _with_starts(view.water) if each.revealed is not False],
        laid_out=view.water,
        water_is_whole=not view.unknown,
        tokens=view.tokens,
        events=tuple(events),
        rewards=[],
        dealt=Counter(),
        for_players=True,
    )


def _with_starts(water: Water) -> list[tuple[int, Stretch]]:
    return [(int(max(start, 0)), stretch) for start, _, stretch in spans(water)]


def damage_dealt(history: History) -> Counter[int]:
    """By each creature's id.

    An area spell or typed damage names no dealer. What a foe takes so goes to the one whose turn it is.
    """
    causes, dealt = history.state.rules.causes, Counter[int]()
    for entry in history.line:
        for event in entry.events:
            if not (isinstance(event, Damaged) and event.who):
                continue
            if event.other:
                dealt[event.other.id] += event.amount
            elif causes[event.cause].by_turn and event.who.side == "foe":
                turn = history.entries[entry.base or 0].state.turn
                if turn is not None:
                    dealt[turn] += event.amount
    return dealt


def fallen_foes(history: History) -> list[Creature]:
    """Those that are dead or unconscious, or were when the GM cleared them away."""
    found = []
    for before, entry in pairwise(history.line):
        if gone := {event.who.id for event in entry.events if isinstance(event, Removed) and event.who}:
            found += [each for each in _fallen_in(before.state) if each.id in gone]
    return found + _fallen_in(history.state)


def _fallen_in(state: Encounter) -> list[Creature]:
    foes = (each for each in state.creatures if each.side == "foe" and not each.has("leaves"))  # not summoned
    return [each for each in foes if not queries.conscious(state, each)]
