"""What the players may be shown of one moment. Their window is built from this, and nothing else."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from swimtracker import presets
from swimtracker.core import queries
from swimtracker.core.fields import normalize
from swimtracker.core.model.events import RopeTied
from swimtracker.core.model.state import Creature, Encounter, Place, Side, Status
from swimtracker.core.model.water import Water
from swimtracker.core.ruleset import Ruleset
from swimtracker.history.timeline import History
from swimtracker.players.flood import FloodOutlook, flood_outlook
from swimtracker.players.known_water import KnownWater, Range, known_water, party_starts
from swimtracker.players.names import Numbering, SecretNames
from swimtracker.players.sight import is_unseen, past_secrets, secret_names, shown_moment

Key = int | str
PLAIN_TITLE = "Encounter"


class Vitals(Struct, frozen=True, kw_only=True):
    """The figures that players know only of the party."""

    hp: int
    full_hp: int
    temp_hp: int
    reserve: int  # the ruleset's field beside hit points
    effects: tuple[str, ...]
    air: int | None  # None for one that never breathes
    full_air: int
    breath_dc: int
    danger: queries.Danger


class Token(Struct, frozen=True, kw_only=True):
    """A creature, as the pictures and the logs need it."""

    key: Key  # the creature's id for the GM, and its name for the players
    name: str
    side: Side
    colour: int  # a slot in the palette
    x: int
    depth: int
    place: Place
    status: Status
    dead: bool = False
    conscious: bool = True
    carrier: Key | None = None
    gripped: bool = False  # by its carrier, and not towed
    rope: int | None = None  # the x at which its rope is made fast
    hidden: bool = False  # never in a PlayerView
    vitals: Vitals | None = None
    game_fields: dict[str, Any] = {}  # the game's own keys in the JSON log
    tags: tuple[str, ...] = ()  # only in a PlayerView, of the party: "off balance"


class PlayerView(Struct, frozen=True, kw_only=True):
    rules: Ruleset[Any]
    title: str
    round: int  # 0 while setting up
    turn: Key | None  # the key of a token
    water: Water  # as `KnownWater.water`
    unknown: tuple[Range, ...] = ()
    tokens: tuple[Token, ...]  # in turn order
    swim_dc: int | None = None  # where the one whose turn it is stands or swims
    flood: FloodOutlook | None = None


def tokens(state: Encounter) -> tuple[Token, ...]:
    """Everyone, with nothing left out: for the GM."""
    return tuple(_token(state, each) for each in state.creatures)


def player_view(
    history: History, numbering: Numbering | None = None, *, live: bool = False, withheld: Container[int] = ()
) -> PlayerView:
    """`numbering` has those that the players met earlier, and is given any that they meet now.

    `live` and `withheld` are for a screen that follows the fight; see `shown_moment`.
    """
    state, numbering = shown_moment(history, live=live, withheld=withheld).state, numbering or Numbering()
    secret = secret_names(history) | {each.name for each in history.state.creatures if each.id in withheld}
    known = known_water(state, party_starts(history))
    past = past_secrets(history)
    state = _without_the_unseen(state, known, past.ropes)
    secrets = SecretNames(secret, {*past.known_names, *(each.name for each in state.creatures)})
    title = _unexplored_places(state, known).without(secrets.without(state.title))
    numbering.meet(state.creatures, secret)
    renamed = (replace(each, name=numbering.name_of(each.id, each.name)) for each in state.creatures)
    state = replace(state, creatures=tuple(renamed))
    colours, current = _colours(state.creatures), state.current
    water = tuple(replace(each, name="") if secrets.are_in(each.name) else each for each in known.water)
    knows_dc = current and known.shows(current.x)
    return PlayerView(
        rules=state.rules,
        title=title or PLAIN_TITLE,
        round=state.round,
        turn=current.name if current else None,
        water=water,
        unknown=known.unknown,
        tokens=tuple(_players_token(state, each, colours[each.id], secrets) for each in state.creatures),
        swim_dc=queries.stretch_of(state, current).swim_dc.value if current and knows_dc else None,
        flood=flood_outlook(replace(state, water=water)),
    )


def players_title(history: History) -> str:
    """The title that is safe for the players, in a file's name too."""
    return player_view(history).title


def is_secret_effect(rules: Ruleset[Any], name: str, secrets: SecretNames) -> bool:
    """A preset's name is ours, and says nothing of who is there."""
    return secrets.are_in(name) and normalize(name) not in presets.effect_names(rules.name)


def _without_the_unseen(state: Encounter, known: KnownWater, secret_ropes: Iterable[RopeTied]) -> Encounter:
    """Without their grips and ropes, too."""
    seen = {each.id: each for each in state.creatures if not is_unseen(each, known)}
    ropes = {
        (tie.other.id, tie.x) for tie in secret_ropes if tie.other and tie.who and tie.who.id not in seen
    }
    creatures = []
    for each in seen.values():
        if each.carrier is not None and each.carrier not in seen:
            each = replace(each, carrier=None, gripped=False)
        leads_away = each.side != "party" and each.rope is not None and not known.shows(each.rope)
        if leads_away or (each.id, each.rope) in ropes:
            each = replace(each, rope=None)
        creatures.append(each)
    return replace(state, creatures=tuple(creatures), turn=state.turn if state.turn in seen else None)


def _unexplored_places(state: Encounter, known: KnownWater) -> SecretNames:
    """Only the title is searched for these. In other text, "air" or "pool" seldom means the place."""
    explored = {state.water[part.index].name for part in known.parts}
    in_sight = explored | {each.name for each in state.creatures}
    return SecretNames({each.name for each in state.water} - explored, in_sight)


def _token(state: Encounter, creature: Creature) -> Token:
    status = state.rules.status(creature)
    kind = state.rules.statuses[status]
    return Token(
        key=creature.id,
        name=creature.name,
        side=creature.side,
        colour=creature.colour,
        x=creature.x,
        depth=creature.depth,
        place=queries.place(state, creature),
        status=status,
        dead=kind.gravity == "dead",
        conscious=kind.conscious,
        carrier=creature.carrier,
        gripped=creature.gripped,
        rope=creature.rope,
        hidden=creature.hidden,
        vitals=_vitals(state, creature),
        game_fields=state.rules.log_fields(creature),
    )


def _players_token(state: Encounter, creature: Creature, colour: int, secrets: SecretNames) -> Token:
    """Built field by field, so that a new field of a token is secret until it is named here."""
    rules, whole = state.rules, _token(state, creature)
    token = Token(
        key=creature.name,
        name=creature.name,
        side=creature.side,
        colour=colour,
        x=creature.x,
        depth=creature.depth,
        place=whole.place,
        status=rules.statuses[whole.status].seen_as,
        dead=whole.dead,
        conscious=whole.conscious,
        carrier=None if creature.carrier is None else state.creature(creature.carrier).name,
        gripped=creature.gripped,
        rope=creature.rope,
    )
    if creature.side != "party" or whole.vitals is None:
        return token
    effects = tuple(name for name in whole.vitals.effects if not is_secret_effect(rules, name, secrets))
    return replace(
        token,
        status=whole.status,
        vitals=replace(whole.vitals, effects=effects),
        game_fields=whole.game_fields,
        tags=tuple(each.tag for each in rules.reminders(state, creature) if each.public and each.tag),
    )


def _vitals(state: Encounter, creature: Creature) -> Vitals:
    return Vitals(
        hp=creature.current_hp,
        full_hp=creature.full_hp,
        temp_hp=creature.temp_hp,
        reserve=getattr(creature, state.rules.reserve),
        effects=tuple(each.name for each in creature.effects),
        air=None if creature.breathes == "none" else creature.air,
        full_air=state.rules.full_air(state, creature),
        breath_dc=creature.breath_dc,
        danger=queries.danger(state, creature),
    )


def _colours(seen: Sequence[Creature]) -> dict[int, int]:
    """A slot in the palette for each id. Not the GM's own slots, where a gap is a hidden creature.

    The party's mostly come out the same. Others can't, so each side shares one, and goes by its names.
    """
    party = sorted(each.id for each in seen if each.side == "party")
    others = {each.id: -1 if each.side == "foe" else -2 for each in seen if each.side != "party"}
    return {id: slot for slot, id in enumerate(party)} | others
