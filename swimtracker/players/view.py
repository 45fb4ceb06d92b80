"""What the players may be shown of one moment. Their window is built from this, and nothing else."""

import re
from collections.abc import Container, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core import queries, river
from swimtracker.core.fields import normalize
from swimtracker.core.model.events import RopeTied
from swimtracker.core.model.state import Creature, Encounter, Place, Side, Status
from swimtracker.core.model.steps import Swim
from swimtracker.core.model.water import Water
from swimtracker.core.ruleset import Gauge, Ruleset, status_in_full
from swimtracker.history.timeline import History
from swimtracker.players.known_water import KnownWater, Range, known_water, party_starts
from swimtracker.players.lurkers import without_lurkers
from swimtracker.players.names import Numbering, SecretNames
from swimtracker.players.sight import is_unseen, known_names, past_secrets, secret_names, shown_moment
from swimtracker.wording.clauses import beside_hp_name
from swimtracker.wording.flood import flood_notice
from swimtracker.wording.words import along_river, counted, dc_word, falls_in, gauge_words, number, where

Key = int | str
PLAIN_TITLE = "Encounter"


class Vitals(Struct, frozen=True, kw_only=True):
    """The figures that players know only of the party."""

    hp: int
    full_hp: int
    temp_hp: int
    beside_hp: int  # such as nonlethal damage
    effects: tuple[str, ...]
    air: int | None  # None for one that never breathes
    full_air: int
    gauge: Gauge
    danger: queries.Danger


class Token(Struct, frozen=True, kw_only=True):
    """A creature, as the pictures and the logs need it."""

    key: Key  # the creature's id for the GM, and its name for the players
    name: str
    side: Side
    colour: int  # a slot in the palette
    x: int
    depth: int
    downstream: int = 0
    place: Place
    size_ft: float
    status: Status
    dead: bool = False
    conscious: bool = True
    holder: Key | None = None
    gripped: bool = False  # by its holder, and not towed
    carried: bool = False  # it is wherever its holder is
    rope: int | None = None  # the x at which its rope is made fast
    rope_downstream: int = 0
    hidden: bool = False  # never in a PlayerView
    vitals: Vitals | None = None
    game_fields: dict[str, Any] = {}  # the game's own keys in the JSON log


class Meter(Struct, frozen=True):
    label: str
    value: str
    filled: float  # from 0 to 1


class Row(Struct, frozen=True, kw_only=True):
    """One creature in the turn order."""

    token: Token
    details: tuple[str, ...]  # what stands under its name, with what matters most first
    is_current: bool
    in_danger: bool = False
    hit_points: Meter | None = None  # these two only for the party
    air: Meter | None = None


class PlayerView(Struct, frozen=True, kw_only=True):
    title: str
    round: int  # 0 while setting up
    turn: Key | None  # the key of a token
    water: Water  # as `KnownWater.water`
    unknown: tuple[Range, ...] = ()
    rows: tuple[Row, ...]  # in turn order
    swim_dc: str = ""  # where the one whose turn it is stands or swims: "Swim DC 15"
    flood: str = ""  # what it will do next
    pressure_depth: int | None = None

    @property
    def tokens(self) -> tuple[Token, ...]:
        return tuple(row.token for row in self.rows)

    @property
    def headings(self) -> tuple[str, str, str, str]:
        return (
            f"Round {self.round}" if self.round else "Get ready",
            str(self.turn or ""),
            self.swim_dc,
            self.title,
        )


def tokens(state: Encounter) -> tuple[Token, ...]:
    """Everyone, for the GM. They have no `game_fields`, which are slow and only for the log."""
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
    state = _without_the_unseen(state, known, past_secrets(history).ropes)
    met = known_names(history) if secret else ()  # they are slow to find in a long fight
    secrets = SecretNames(secret, {*met, *(each.name for each in state.creatures)})
    title = _unexplored_places(state, known).without(secrets.without(state.title))
    numbering.meet(state.creatures, secret)
    renamed = (replace(each, name=numbering.name_of(each.id, each.name)) for each in state.creatures)
    state = replace(state, creatures=tuple(renamed))
    colours, current = _colours(state.creatures), state.current
    water = tuple(replace(each, name="") if secrets.are_in(each.name) else each for each in known.water)
    stretch = queries.stretch_of(state, current) if current and known.shows(current.x) else None
    dc = state.rules.swim_dc(stretch).value if stretch and state.rules.is_checked(stretch) else None
    return PlayerView(
        title=title or PLAIN_TITLE,
        round=state.round,
        turn=current.name if current else None,
        water=water,
        unknown=known.unknown,
        rows=tuple(
            _row(state, water, each, _players_token(state, each, colours[each.id], secrets))
            for each in state.creatures
        ),
        swim_dc="" if dc is None else f"{Swim.label} {dc_word(state.rules)} {dc}",
        flood=flood_notice(replace(state, water=water)),
        pressure_depth=state.rules.movement.pressure_depth,
    )


def players_title(history: History) -> str:
    """The title of their log, which is safe in its file's name too."""
    return player_view(without_lurkers(history)).title


def is_secret_effect(rules: Ruleset, name: str, secrets: SecretNames) -> bool:
    """Whether its name gives away a creature or a DC. A preset's name is ours, and gives away neither."""
    tells = secrets.are_in(name) or re.search(r"(?i)(?<![a-z])dc\W{0,3}\d", name) is not None
    return tells and normalize(name) not in rules.presets


def _without_the_unseen(state: Encounter, known: KnownWater, secret_ropes: Iterable[RopeTied]) -> Encounter:
    """Without their grips and ropes, too."""
    seen = {each.id: each for each in state.creatures if not is_unseen(each, known)}
    ropes = {
        (tie.other.id, tie.x) for tie in secret_ropes if tie.other and tie.who and tie.who.id not in seen
    }
    creatures = []
    for each in seen.values():
        if each.holder is not None and each.holder not in seen:
            each = replace(each, hold=None)
        leads_away = each.side != "party" and each.rope is not None and not known.shows(each.rope)
        if leads_away or (each.id, each.rope) in ropes:
            each = replace(each, rope=None, rope_downstream=0)
        creatures.append(each)
    return replace(state, creatures=tuple(creatures), turn=state.turn if state.turn in seen else None)


def _unexplored_places(state: Encounter, known: KnownWater) -> SecretNames:
    """Only the title is searched for these. In other text, "air" or "pool" seldom means the place."""
    explored = {state.water[part.index].name for part in known.parts}
    in_sight = explored | {each.name for each in state.creatures}
    return SecretNames({each.name for each in state.water} - explored, in_sight)


def _token(state: Encounter, creature: Creature) -> Token:
    status = state.rules.health.status(creature)
    kind = state.rules.statuses[status]
    return Token(
        key=creature.id,
        name=creature.name,
        side=creature.side,
        colour=creature.colour,
        x=creature.x,
        depth=creature.depth,
        downstream=creature.downstream,
        place=queries.place(state, creature),
        size_ft=creature.size_ft,
        status=status,
        dead=kind.gravity == "dead",
        conscious=kind.conscious,
        holder=creature.holder,
        gripped=creature.is_gripped,
        carried=creature.is_carried,
        rope=creature.rope,
        rope_downstream=creature.rope_downstream,
        hidden=creature.hidden,
        vitals=_vitals(state, creature),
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
        downstream=creature.downstream,
        place=whole.place,
        size_ft=whole.size_ft,
        status=rules.statuses[whole.status].seen_as,
        dead=whole.dead,
        conscious=whole.conscious,
        holder=None if creature.holder is None else state.creature(creature.holder).name,
        gripped=creature.is_gripped,
        carried=creature.is_carried,
        rope=creature.rope,
        rope_downstream=creature.rope_downstream,
    )
    if creature.side != "party" or whole.vitals is None:
        return token
    names = dict.fromkeys(each.traits.seen_as or each.label for each in creature.effects)
    effects = tuple(name for name in names if not is_secret_effect(rules, name, secrets))
    return replace(
        token,
        status=whole.status,
        vitals=replace(whole.vitals, effects=effects),
        game_fields=rules.sheet.log_fields(state, creature),
    )


def _row(state: Encounter, water: Water, creature: Creature, token: Token) -> Row:
    """`water` and `token` are the players'. Of a stranger, nothing else is read."""
    rules, vitals = state.rules, token.vitals
    is_fine = rules.statuses[token.status].gravity == "fine"
    status, reminders = status_in_full(token.status, rules.sheet.reminders(state, creature) if vitals else [])
    said = [] if is_fine else [status]
    if token.holder is not None:
        said.append(rules.in_terms("grappled" if token.gripped else "towed"))
    if vitals:
        if (rounds := river.rounds_to_falls(replace(state, water=water), creature)) is not None:
            said.append(falls_in(rounds))
        if vitals.beside_hp:
            name = beside_hp_name(rules).removesuffix(" damage")
            said.append(rules.health.beside_hp_words.format(amount=vitals.beside_hp, name=name))
        said += [each.tag for each in reminders if each.public and each.tag]
        said += vitals.effects
    said += [*["on a rope"] * (token.rope is not None), where(water, token.place, token.x, token.depth)]
    said += filter(None, [along_river(token.downstream)])
    row = Row(
        token=token, details=tuple(said[:1] if token.dead else said), is_current=creature.id == state.turn
    )
    if vitals is None:
        return row
    hp = f"{number(vitals.hp)}{f'+{vitals.temp_hp}' if vitals.temp_hp else ''}/{vitals.full_hp}"
    return replace(
        row,
        in_danger=not token.dead and (token.gripped or not is_fine),
        hit_points=Meter("HP", hp, vitals.hp / vitals.full_hp),
        air=None if vitals.air is None or token.dead else _air(state, creature, vitals),
    )


def _air(state: Encounter, creature: Creature, vitals: Vitals) -> Meter:
    filled = creature.air / max(1, vitals.full_air)
    if vitals.danger == "breathing":
        return Meter("Air", "breathing", filled)
    if vitals.danger != "out":
        return Meter("Air", counted(creature.air, "round") + "!" * (vitals.danger == "low"), filled)
    status = queries.status_kind(state, creature)
    holding_on = status.conscious and not status.breathless
    return Meter("No air", gauge_words(state.rules, creature) if holding_on else "", filled)


def _vitals(state: Encounter, creature: Creature) -> Vitals:
    return Vitals(
        hp=creature.current_hp,
        full_hp=creature.max_hp,
        temp_hp=creature.temp_hp,
        beside_hp=getattr(creature, state.rules.health.beside_hp),
        effects=tuple(each.label for each in creature.effects),
        air=None if creature.breathes == "none" else creature.air,
        full_air=state.rules.breath.full(state, creature),
        gauge=state.rules.breath.gauge(creature),
        danger=queries.danger(state, creature),
    )


def _colours(seen: Sequence[Creature]) -> dict[int, int]:
    """A slot in the palette for each id. Not the GM's own slots, where a gap is a hidden creature.

    The party's mostly come out the same. Others can't, so each side shares one, and goes by its names.
    """
    party = sorted(each.id for each in seen if each.side == "party")
    others = {each.id: -1 if each.side == "foe" else -2 for each in seen if each.side != "party"}
    return {id: slot for slot, id in enumerate(party)} | others
