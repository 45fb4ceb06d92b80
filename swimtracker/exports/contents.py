"""All that a log is made from. The formats see this, and never the encounter."""

from collections import Counter
from typing import Any

from msgspec import Struct

from swimtracker.core.model.events import Event
from swimtracker.core.model.water import Stretch, Water, spans
from swimtracker.core.ruleset import Ruleset
from swimtracker.exports.tally import damage_dealt, fallen_foes
from swimtracker.history.timeline import History
from swimtracker.players.names import Numbering
from swimtracker.players.seen_events import seen_events
from swimtracker.players.view import Token, player_view, tokens


class Contents(Struct, frozen=True, kw_only=True):
    rules: Ruleset[Any]
    title: str
    round: int
    turn: str | None  # a name
    water: list[tuple[int, Stretch]]  # each stretch, and how far along it starts
    water_is_whole: bool  # false if the players know only part of it
    tokens: tuple[Token, ...]
    events: tuple[Event, ...]
    rewards: list[tuple[str, int | None]]  # for the GM: each foe that fell, and its XP if that is known
    dealt: Counter[int]  # for the GM: the damage that each creature dealt, by its id
    for_players: bool


def gm_contents(history: History) -> Contents:
    state = history.state
    return Contents(
        rules=state.rules,
        title=state.title,
        round=state.round,
        turn=state.current.name if state.current else None,
        water=_with_starts(state.water),
        water_is_whole=True,
        tokens=tokens(state),
        events=tuple(history.events()),
        rewards=[(foe.name, state.rules.reward(foe)) for foe in fallen_foes(history)],
        dealt=damage_dealt(history),
        for_players=False,
    )


def players_contents(history: History) -> Contents:
    numbering = Numbering()
    events = seen_events(history, numbering)
    view = player_view(history, numbering)
    return Contents(
        rules=view.rules,
        title=view.title,
        round=view.round,
        turn=None if view.turn is None else str(view.turn),
        water=[(start, each) for start, each in _with_starts(view.water) if each.revealed is not False],
        water_is_whole=not view.unknown,
        tokens=view.tokens,
        events=tuple(events),
        rewards=[],
        dealt=Counter(),
        for_players=True,
    )


def _with_starts(water: Water) -> list[tuple[int, Stretch]]:
    return [(int(max(start, 0)), stretch) for start, _, stretch in spans(water)]
