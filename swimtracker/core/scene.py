"""The GM's steps on the encounter as a whole: its water, settings, title and notes."""

from msgspec.structs import replace

from swimtracker.core import facts
from swimtracker.core.events import Moved, Noted, SettingsChanged, WaterChanged
from swimtracker.core.fields import read
from swimtracker.core.play import AnyPlay, with_breath
from swimtracker.core.refusal import Refusal
from swimtracker.core.roster import changes_between
from swimtracker.core.state import Encounter
from swimtracker.core.steps import AddStretch, ChangeSettings, ChangeWater, Note, RemoveStretch, Retitle
from swimtracker.core.water import MOST_STRETCHES, Stretch


def change_water(play: AnyPlay, step: ChangeWater) -> None:
    water = list(play.state.water)
    old = _stretch(play.state, step.stretch)
    new = water[step.stretch - 1] = replace(old, **read(Stretch, step.changes))
    if changes := changes_between(old, new):
        play.tell(WaterChanged, "gm", stretch=step.stretch, name=new.name, how="changed", changes=changes)
        _rebuild(play, water=tuple(water))


def add_stretch(play: AnyPlay, step: AddStretch) -> None:
    water = list(play.state.water)
    if len(water) >= MOST_STRETCHES:
        raise Refusal(f"The water has at most {MOST_STRETCHES} stretches.")
    number = min(step.stretch or MOST_STRETCHES, len(water) + 1)
    new = Stretch(**read(Stretch, step.changes))
    water.insert(number - 1, new)
    changes = changes_between(Stretch(name=new.name), new)
    play.tell(WaterChanged, "gm", stretch=number, name=new.name, how="added", changes=changes)
    _rebuild(play, water=tuple(water))


def remove_stretch(play: AnyPlay, step: RemoveStretch) -> None:
    water = play.state.water
    old = _stretch(play.state, step.stretch)
    if len(water) == 1:
        raise Refusal("The water needs at least one stretch.")
    play.tell(WaterChanged, "gm", stretch=step.stretch, name=old.name, how="removed")
    _rebuild(play, water=water[: step.stretch - 1] + water[step.stretch :])


def change_settings(play: AnyPlay, step: ChangeSettings) -> None:
    old = play.state.settings
    new = replace(old, **read(type(old), step.changes))
    if changes := changes_between(old, new):
        play.tell(SettingsChanged, "gm", changes=changes)
        _rebuild(play, settings=new)


def retitle(play: AnyPlay, step: Retitle) -> None:
    play.change(title=step.text)


def note(play: AnyPlay, step: Note) -> None:
    play.tell(Noted, "gm", text=step.text)


def _stretch(state: Encounter, number: int) -> Stretch:
    if number > len(state.water):
        raise Refusal(f'"stretch" must be from 1 to {len(state.water)}, not {number}')
    return state.water[number - 1]


def _rebuild(play: AnyPlay, **changes: object) -> None:
    """Changes the scene around everyone: some may now be on a higher bottom, or able to breathe."""
    before, rules = play.state, play.state.rules
    play.change(**changes)
    for id in [each.id for each in before.creatures]:
        old = play[id]
        new = replace(old, depth=min(old.depth, facts.stretch_of(play.state, old).depth))
        if new.depth != old.depth:
            place = facts.place(play.state, new)
            play.tell(Moved, "water", new, how="bottom", start=old.spot, end=new.spot, place=place)
        full = rules.full_air(play.state, new)
        if full != rules.full_air(before, old):
            new = replace(new, air=min(new.air, full))
        if with_breath(play.state, new) != old:
            play.put(new, before)
