"""NewEra's own fields, and the numbers that follow from them."""

from typing import Annotated, ClassVar, cast

from swimtracker.core.dice import Outcome
from swimtracker.core.fields import MAX_FEET, MAX_POINTS, About, Record
from swimtracker.core.model import steps
from swimtracker.core.model.state import NOW, SWIMMING, WHO, Creature, Encounter, Settings, Turn
from swimtracker.core.play import Play

FIRST_BREATH_DC = 10
Frames = Annotated[int | None, About("Frames", 1, help="Empty: the fewest that will do")]


class Task(Record, frozen=True):
    """An `act` that still needs frames."""

    text: str
    frames: int
    dc: int | None
    modifier: int
    surface: bool


class NewEraCreature(Creature, frozen=True, kw_only=True):
    life: Annotated[int, About("Life points", 0, MAX_POINTS, group=WHO)] = 0
    speed: Annotated[int, About("Speed (ft a frame)", 0, group=WHO)] = 6
    frames: Annotated[int, About("Frames in a turn", 1, 99, group=WHO)] = 3
    athletics: Annotated[int, About("Athletics", group=SWIMMING)] = 0
    swimming: Annotated[int, About("Swimming specialty", group=SWIMMING)] = 0
    agility: Annotated[int, About("Agility", group=SWIMMING)] = 0
    endurance: Annotated[int, About("Endurance", group=SWIMMING)] = 0
    hold_breath: Annotated[int, About("Hold Breath specialty", group=SWIMMING)] = 0
    breath_dc: Annotated[int, About("Breath DC", 0, MAX_POINTS, group=NOW)] = FIRST_BREATH_DC

    suffocating: bool = False
    task: Task | None = None


class NewEraSettings(Settings, frozen=True, kw_only=True):
    save_every: Annotated[
        int, About("Turns between Hold Breath saves", 1, help="10 is a minute", group="Rulings")
    ] = 10


class NewEraTurn(Turn, frozen=True, kw_only=True):
    swim: Outcome | None = None  # of the turn's Swim check
    began_dying: bool = False
    frames: int = 0  # spent
    running: bool = False  # its latest action was a `move`, so it can dive


NewEraPlay = Play[NewEraCreature, NewEraTurn]


class Swim(steps.Swim, frozen=True, kw_only=True):
    frames: Frames = None


class Move(steps.Move, frozen=True, kw_only=True):
    frames: Frames = None


class Wade(steps.Wade, frozen=True, kw_only=True):
    frames: Frames = None


class Dive(steps.Movement, frozen=True, kw_only=True):
    do, label = "dive", "Dive"
    attempt, verb = "dives", "dives in"
    ask_first: ClassVar[bool] = True
    dc: Annotated[int, About("DC", 0)]
    feet: Annotated[int | None, About("Height (ft)", 0, MAX_FEET, "Empty: a horizontal dive")] = None
    through: Annotated[bool, About("Under a low passage", help="It ends on land")] = False


class Act(steps.Act, frozen=True, kw_only=True):
    frames: Annotated[int, About("Frames", 1, help="One more is added while swimming")] = 1
    dc: Annotated[int | None, About("DC", 0, help="Empty: no check")] = None
    modifier: Annotated[int, About("Modifier")] = 0
    surface: Annotated[bool, About("Wants a solid surface")] = False


class Continue(steps.Action, frozen=True, kw_only=True):
    do, label, key = "continue", "Continue the task", "Z"
    attempt = "finishes a task"
    resumes: ClassVar[bool] = True


class Damage(steps.Damage, frozen=True, kw_only=True):
    nonlethal: Annotated[bool, About("Nonlethal")] = False  # only to be refused


def frames_left(state: Encounter, creature: NewEraCreature) -> int:
    return max(0, creature.frames - cast(NewEraTurn, state.so_far).frames)
