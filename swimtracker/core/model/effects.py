"""Spells, conditions and gear that change how the rules treat a creature."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import field

from swimtracker.core.fields import About, Record

Rank = tuple[int, ...]  # a point in the turn order; lower comes first


class Traits(Record, frozen=True, kw_only=True):
    """What an effect does in every game; each adds its own. With nothing set, it is only a reminder."""

    swim: Annotated[int, About("On Swim checks")] = 0
    con: Annotated[int, About("On breath and dying checks")] = 0
    breathes: Annotated[Literal["air", "water"] | None, About("Also breathes")] = None
    swim_speed: Annotated[int, About("Swim speed of at least", 0)] = 0
    half_speed: Annotated[bool, About("Half speed")] = False
    cannot_act: Annotated[bool, About("Can't act")] = False
    immobile: Annotated[bool, About("Held in place")] = field(default=False, name="held")
    floats: Annotated[bool, About("Floats")] = False
    moored: Annotated[bool, About("Doesn't drift")] = False
    senseless: Annotated[bool, About("Unconscious")] = False
    no_air: Annotated[bool, About("The air is unbreathable")] = False
    free_moving: Annotated[bool, About("Moves freely")] = False
    paralysis: Annotated[bool, About("Paralyzed")] = False
    leaves: Annotated[bool, About("Leaves when this runs out")] = False

    @property
    def stacks_as(self) -> str:
        """The type of its bonuses and penalties; see `stacked`."""
        return ""

    @property
    def seen_as(self) -> str:
        """What the players are told in place of the effect's name, if that is a secret."""
        return ""

    @property
    def has_saves(self) -> bool:
        """Whether its bearer saves again in each turn."""
        return False


T = TypeVar("T", bound=Traits, covariant=True)


class Effect(Record, Generic[T], frozen=True):
    name: str
    traits: T
    ends: tuple[int, Rank] | None = None  # the round, and the point in its order
    level: int = 0  # as in "frightened 2": its bonuses and penalties count so many times

    @property
    def label(self) -> str:
        return f"{self.name} {self.level}" if self.level else self.name


def has(effects: tuple[Effect[Any], ...], flag: str) -> bool:
    """Whether the trait with that attribute name is in force."""
    if flag in ("immobile", "half_speed") and has(effects, "free_moving"):
        # Moving freely cancels these only where they come from other effects.
        return any(getattr(each.traits, flag) and each.traits.free_moving for each in effects)
    if flag == "paralysis" and has(effects, "free_moving"):
        return False
    if flag == "cannot_act" and has(effects, "paralysis"):
        return True
    for each in effects:  # noqa: SIM110 (`any` takes three times as long, and each key asks hundreds of times)
        if getattr(each.traits, flag):
            return True
    return False


SHARED_PRESETS: dict[str, dict[str, Any]] = {
    "water breathing": {"breathes": "water"},
    "bad air": {"no_air": True},
    "floating": {"floats": True},
    "roped": {"floats": True, "moored": True},
    "touch of the sea": {"swim_speed": 30},
    "freedom of movement": {"free_moving": True},
    "summoned": {"leaves": True},
    "unconscious": {"senseless": True},
    "paralyzed": {"paralysis": True},
}
