"""The GM's steps on the encounter as a whole: its water, settings, title and notes."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Literal

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.amounts import read_amount
from swimtracker.core.checks import roll_amount
from swimtracker.core.fields import read
from swimtracker.core.handlers.roster import changes_between
from swimtracker.core.model.events import DiceRolled, Moved, Noted, SettingsChanged, WaterChanged, ref
from swimtracker.core.model.state import Spot
from swimtracker.core.model.steps import ChangeSettings, ChangeWater, LayWater, Note, Retitle, RollDice
from swimtracker.core.model.water import MAX_STRETCHES, Stretch, Water
from swimtracker.core.play import AnyPlay, settled
from swimtracker.core.refusal import Refusal


def change_water(play: AnyPlay, step: ChangeWater) -> None:
    water = list(play.state.water)
    if step.stretch > len(water):
        raise Refusal(f'"stretch" must be from 1 to {len(water)}, not {step.stretch}', code="out-of-range")
    water[step.stretch - 1] = replace(water[step.stretch - 1], **read(Stretch, step.changes))
    _lay(play, tuple(water))


def lay_water(play: AnyPlay, step: LayWater) -> None:
    if not 1 <= len(step.water) <= MAX_STRETCHES:
        raise Refusal(
            f"It takes at least one stretch, and at most {MAX_STRETCHES} stretches.", code="too-many"
        )
    water = []
    for number, given in enumerate(step.water, 1):
        try:
            water.append(Stretch(**read(Stretch, given)))
        except Refusal as refusal:
            raise Refusal(f"stretch {number}: {refusal}", code=refusal.code) from None
    _lay(play, tuple(water))


def _lay(play: AnyPlay, water: Water) -> None:
    old, new = list(play.state.water), list(water)
    while old and new and old[-1] == new[-1]:  # or inserting one stretch would log all later ones
        del old[-1], new[-1]
    for number, (was, now) in enumerate(zip_longest(old, new), 1):
        if now is None:
            play.emit(WaterChanged(rule="gm", stretch=number, name=was.name, how="removed"))
        elif was != now:
            changes = changes_between(was or Stretch(name=now.name), now)
            how: Literal["changed", "added"] = "changed" if was else "added"
            play.emit(WaterChanged(rule="gm", stretch=number, name=now.name, how=how, changes=changes))
    rebuild(play, water=water)


def change_settings(play: AnyPlay, step: ChangeSettings) -> None:
    old = play.state.settings
    new = replace(old, **read(type(old), step.changes))
    if changes := changes_between(old, new):
        play.emit(SettingsChanged(rule="gm", changes=changes))
        rebuild(play, settings=new)


def retitle(play: AnyPlay, step: Retitle) -> None:
    play.change(title=step.text)


def note(play: AnyPlay, step: Note) -> None:
    play.emit(Noted(rule="gm", text=step.text))


def rebuild(play: AnyPlay, spots: Mapping[int, Spot] = {}, **changes: object) -> None:
    """Changes the scene around everyone at once: some may now be on a higher bottom, or able to breathe.

    `spots` has, by id, where rising or draining water takes some of them.
    """
    before, rules = play.state, play.rules
    play.change(**changes)
    for id in [each.id for each in before.creatures]:
        old = play[id]
        spot = spots.get(id, old.spot)
        depth = min(spot.depth, queries.stretch_of(play.state, old).depth)
        new = replace(old, depth=depth, in_water=spot.in_water)
        if new.spot != old.spot:
            rule, how = ("flood", "flood") if id in spots else ("water", "bottom")
            place = queries.place(play.state, new)
            play.emit(Moved(rule=rule, who=ref(new), how=how, start=old.spot, end=new.spot, place=place))
        full = rules.breath.full(play.state, new)
        if full != rules.breath.full(before, old):
            new = replace(new, air=min(new.air, full))
        if settled(play.state, new) != old:
            play.put(new, before)


def roll_dice(play: AnyPlay, step: RollDice) -> None:
    creature = None if step.who is None else play[step.who]
    shown = step.shown or roll_amount(play, creature, step.dice, "gm", purpose="dice", by_gm=True).shown
    total = read_amount(step.dice).total(shown)
    play.emit(
        DiceRolled(rule="gm", who=ref(creature), text=step.text, dice=step.dice, shown=shown, total=total)
    )
