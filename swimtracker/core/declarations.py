"""How a game describes its rules, checks, statuses, causes of damage, own events and phases of a turn.

Shared code looks these up by name, and names none of them. In the words, {other} stands for the other
creature in the event, and {text} for the event's text. Players are told only what is marked public.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Literal

from msgspec import Struct

Gravity = Literal["fine", "hindered", "down", "peril", "dead"]  # "peril": it will die unless this changes


class CheckKind(Struct, frozen=True):
    title: str
    stakes: Literal["none", "place", "breath", "life"] = "none"  # what a failure costs the one who rolls
    routine: bool = False  # it is made in every turn of swimming, so a success is no news
    public: bool = False  # players are told how a foe's check came out, but never its figures
    secret: bool = False  # they aren't told even of the party's, since making it tells of a foe's figure
    public_dc: bool = False  # the DC holds no foe's figure, so players get the party's checks in full
    public_for: tuple[str, ...] = ()  # or only where the DC's first part has one of these labels
    against: str = "DC"  # what the number to reach is called
    passed: str = ""  # in place of "succeeds"
    failed: str = ""  # in place of "fails by 3"
    aimed: bool = False  # it reads "Eel hits Oru: 14 + 5 = 19 against AC 12", and all that follows joins it
    verbs: Mapping[str, str] = {}  # in place of `passed`, by what an aimed check was made with: "bites"
    follow_up: tuple[str, str] | None = None  # `passed` and `failed`, where it comes with an aimed check
    spoils: bool = False  # failing it turns the aimed check that it comes with into a failure
    is_save: bool = False  # what it lets through joins its line; players only learn that a foe made one
    detail_key: str = ""  # in the JSON log, for the event's `detail`
    say_detail: Callable[[Any, str], str] | None = None  # from that and the name of {other}
    says: str = ""  # the rule of a part of its modifier that each offer and question names
    botched: str = ""  # in place of the move that follows a failure: "hits the water hard"


class StatusKind(Struct, frozen=True):
    gravity: Gravity
    conscious: bool
    seen_as: str  # the status that players are shown for a foe, since this one may tell its hit points
    onset: str = ""  # "falls unconscious"; by default "is" and its name
    recap: str = ""  # how the recap tells of it, if it counts as a close call
    breathless: bool = False  # it has lost its breath, and only air ends that


class CauseKind(Struct, frozen=True):
    source: str = ""  # as in "takes 3 damage from the fall"
    words: str = ""  # in place of "takes 3 damage": may hold {amount}, and {hp} for what is left
    public: bool = False  # players are told that a foe was hurt by it
    public_dice: bool = False  # its dice are no foe's, so players are shown them when the party is hurt
    is_called: bool = False  # the party is told what it rolled for this, though never what a foe took
    recovery: str = ""  # in place of "is healed for 1", for healing by the rule of the same name
    by_turn: bool = False  # it names no dealer, so the recap credits the one whose turn it is
    urgent: bool = False  # fast-forward stops at once, and not at the end of the round


class EventKind(Struct, frozen=True):
    words: str  # follows the name of the creature
    public: bool = False  # players are told of it when it is a foe's
    secret: bool = False  # they aren't told of it even when it is one of the party's
    aimed: bool = False  # the damage that it deals joins its line
    offered_as: str = "always hits"  # for an aimed one, in place of the chance on an offer
    urgent: bool = False  # it brings death nearer, so fast-forward stops at once


class Phase(Struct, frozen=True):
    """One part of the start or the end of a turn. Play and the odds run the same lists of these, in order.

    A name and `run` are all that a phase needs, and the odds are then exact whatever it does. They are far
    quicker if the game has `OddsHints`, every phase has `depends_on`, and those of the end that move the
    creature come first. That function takes the encounter and the creature, and returns a value that covers:

    - for a phase of the start, or one that `moves` it: all that the phase and the game's swims read of its
      air and health, beyond whether it is conscious;
    - for any other: all that the phase reads of the turn's record, the creature's depth and its stretch.

    A phase with `depends_on` may not read the round or the exact x. The odds raise `UndeclaredWrite` if it
    changes the water or puts on an effect that runs out, or moves the creature without saying so. They
    also do if one of the start changes the swims on offer, or rolls dice where there are several.
    """

    name: str
    run: Callable[[Any, int], None]  # takes the play and the creature's id; only called while it lives
    moves: bool = False
    in_odds: bool = True
    depends_on: Callable[[Any, Any], Hashable] | None = None


def reads_nothing(state: Any, creature: Any) -> None:
    """For `depends_on`, where a phase reads none of the things that are listed there."""


Json = dict[str, Any]


def _unchanged(*records: object) -> None:
    pass


class Upgrade(Struct, frozen=True):
    """Changes stored records, in place, into those of the next format version.

    A field that a record lacks gets its default, so most new fields need nothing here.
    See docs/development/file-format.md.
    """

    creature: Callable[[Json, bool], None] = _unchanged  # also told whether the fight has started
    turn: Callable[[Json, Json], None] = _unchanged  # the turn's record, and the state as it was stored
    events: Callable[[list[Json]], None] = _unchanged  # all those of one row
    step: Callable[[str, Json], None] = _unchanged  # its name in a script, and its fields


SHARED_CHECKS = {
    "aid": CheckKind(
        "Aid", public_dc=True, passed="succeeds and helps {other}", failed="fails to help {other}"
    ),
    "climb": CheckKind("Climb", public_dc=True),
    "haul": CheckKind(
        "Haul", public_dc=True, passed="succeeds and hauls {other} in", failed="fails to haul {other} in"
    ),
}
SHARED_CAUSES = {"gm": CauseKind(public=True, by_turn=True), "fall": CauseKind("the fall", public_dice=True)}


Source = Literal["book", "core", "ruling", "sheet", "gm"]
SOURCES: dict[Source, str] = {
    "book": "from the book",
    "core": "from the core rules",
    "ruling": "our ruling",
    "sheet": "from its sheet",
    "gm": "the GM's word",
}


class Rule(Struct, frozen=True):
    """Where a rule comes from. Events, refusals and figures name their rule by its key."""

    source: Source
    text: str


# Every rule that shared code names. A game replaces those for which it has a source or a figure of its own.
SHARED_RULES = {
    "initiative": Rule("ruling", "Higher initiative goes first; on a tie, the higher modifier."),
    "duration": Rule("ruling", "An effect ends just before the point in the order at which it began."),
    "water-dc": Rule("ruling", "Rougher water is harder to swim in."),
    "current": Rule("ruling", "The current carries a swimmer along at the end of its turn."),
    "aid": Rule("ruling", "Helping another to swim takes a check."),
    "air": Rule("ruling", "One that can't breathe uses up its air, turn by turn."),
    "breath": Rule("ruling", "Holding one's breath gets harder once the air is gone."),
    "damage": Rule("ruling", "Damage comes off hit points, and healing gives them back."),
    "status": Rule("ruling", "A creature's status follows from its wounds, its breath and its effects."),
    "falling": Rule("ruling", "A fall ends in the water, at the surface."),
    "sheet": Rule("sheet", "A figure of the creature's own."),
    "gm": Rule("gm", "The GM has the last word."),
    "water": Rule("ruling", "Nobody is deeper than the bottom, and nobody passes a blocked stretch."),
    "moving": Rule("ruling", "A move goes straight, or first sideways and then up or down."),
    "breathing": Rule("ruling", "The moment a creature can breathe, its air is full again."),
    "order": Rule("ruling", "Each creature has one end of turn in a round, never two."),
    "delay": Rule("ruling", "One that hasn't acted may take, for good, a later place in the order."),
    "waiting": Rule(
        "ruling",
        "One that is still waiting when the round ends has its end of turn then, and keeps its place.",
    ),
    "time": Rule(
        "ruling",
        "Effects run out, and each round that calls for a roll is played. Those who can act stay in place.",
    ),
    "rest": Rule("ruling", "A night's rest takes eight hours. The GM says what each regained."),
    "leaves": Rule("ruling", "A summoned creature is gone when its time runs out."),
    "deck": Rule(
        "ruling", "Once the water has a deck anywhere, climbing out needs one, and may need a check."
    ),
    "rope": Rule("ruling", "A rope reaches 50 ft, to one who can catch it. One on a rope doesn't drift."),
    "haul": Rule("ruling", "Against the water's DC less 5: 10 ft along the rope, or out of the water."),
    "flood": Rule("ruling", "The water rises or drains as each round begins. At its ceiling no air is left."),
    "effect": Rule("ruling", "Effects with different names add up; one with the same name replaces it."),
    "rescue": Rule(
        "ruling", "One that is grappled or towed is wherever its holder is, and can't move by itself."
    ),
    "reach": Rule("ruling", "To rescue or aid, both must be in the water and within 5 ft each way."),
    "towing": Rule("ruling", "Towing someone makes Swim checks harder, by a setting of the encounter."),
    "aided": Rule("ruling", "Each helper gives +2 on the next Swim check, until the end of the next turn."),
    "sinking": Rule(
        "ruling", "One that goes under sinks by the encounter's setting, or the undertow if more."
    ),
}
