"""Heroes as the library keeps them, with their wounds, and how they go into a scene and come out of one."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.carry_over import carried_by, carrying, with_lasting_of
from swimtracker.core.fields import fields_of, normalize
from swimtracker.core.handlers.roster import build, sheet_of, with_sheet
from swimtracker.core.model.events import EffectBegan, Removed
from swimtracker.core.model.state import NOW, Creature, Encounter, new_encounter
from swimtracker.core.model.steps import Add, AddEffect, Remove, Retitle, Set, Step, Update
from swimtracker.history.timeline import History
from swimtracker.importers.found import ImportedCreature
from swimtracker.library.starters import Party
from swimtracker.rules import ruleset


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_HasName)
COPY = " (copy)"  # ends the title of an encounter that is only rehearsed
_GM_CHOICES = ("hidden", "dice")  # they aren't on a sheet, but go along with it


def is_rehearsal(history: History) -> bool:
    return any(each.do == Retitle.do and each.state.title.endswith(COPY) for each in history.entries)


def namesake(name: str, among: Sequence[Named]) -> Named | None:
    return next((each for each in among if normalize(each.name) == normalize(name)), None)


def owner_of_sheet(sheet: ImportedCreature, among: Sequence[Named]) -> Named | None:
    """The one of its name or, for a hero's sheet, the only one who is "Pip" to its "Pip Underbough"."""
    if (same := namesake(sheet.name, among)) or sheet.fields.get("side", "party") != "party":
        return same
    words = normalize(sheet.name).split()

    def is_short_for(short: list[str], long: list[str]) -> bool:
        return short == long[:1] and not long[-1].isdecimal()

    near = [
        each
        for each in among
        if is_short_for(other := normalize(each.name).split(), words) or is_short_for(words, other)
    ]
    return near[0] if len(near) == 1 else None


def party_in(state: Encounter, parties: Sequence[Party]) -> Party | None:
    """The user's party that has the most of this scene's heroes, if that is at least half of them."""
    heroes = queries.party(state)

    def shared(party: Party) -> int:
        return sum(namesake(each.name, party.creatures) is not None for each in heroes)

    best = max((each for each in parties if each.own), key=shared, default=None)
    return (
        best if best and shared(best) and 2 * shared(best) >= min(len(heroes), len(best.creatures)) else None
    )


def as_creature(hero: ImportedCreature) -> tuple[Encounter, Creature]:
    """Outside any scene, with an empty encounter of its game."""
    state = new_encounter(ruleset(hero.rules))
    creature = carrying(state, build(state.rules, hero.fields), hero.carried)
    return state, replace(creature, assumed=tuple(hero.assumed.items()))


def is_alive(hero: ImportedCreature) -> bool:
    return not hero.carried or queries.alive(*as_creature(hero))


def hero_of(history: History, creature: Creature) -> ImportedCreature:
    """As it is now. Place, initiative and spent air stay behind."""
    return _hero(history.state, creature, _when_unhurt(history, creature))


def heroes_of(history: History) -> list[ImportedCreature]:
    """In the order in which they joined, the dead too."""
    return [hero_of(history, each) for each in sorted(queries.party(history.state), key=attrgetter("id"))]


def _hero(state: Encounter, creature: Creature, unhurt: dict[str, Any]) -> ImportedCreature:
    known = fields_of(type(creature))
    choices = {key: value for key in _GM_CHOICES if (value := getattr(creature, key)) != known[key].default}
    fields = sheet_of(creature) | unhurt | choices
    carried = carried_by(state, creature, build(state.rules, fields))
    return ImportedCreature(state.title, state.rules.name, fields, dict(creature.assumed), carried=carried)


def _worn_down(state: Encounter) -> list[str]:
    """The figures on a sheet that wounds lower directly, since no other field holds their full value."""
    kind: type[Creature] = state.rules.creature_type
    return [
        key
        for key, each in fields_of(kind).items()
        if each.about.group != NOW and key in state.rules.recovery.lasting
    ]


def _when_unhurt(history: History, creature: Creature) -> dict[str, Any]:
    keys = _worn_down(history.state)
    step = _arrival(history, creature.id) if keys else None
    first = (sheet_of(each) for each in history.line[0].state.creatures if keys and each.id == creature.id)
    given = step.creature if step else next(first, {})
    return {key: max(given.get(key, 0), getattr(creature, key)) for key in keys}


def _arrival(history: History, id: int) -> Add | Update | None:
    """The latest step that gave the creature a whole sheet."""
    for entry in reversed(history.line):
        for played in reversed(entry.played or ()):
            step = played.step
            if isinstance(step, Update) and step.who == id:
                return step
            if isinstance(step, Add) and any(each.who and each.who.id == id for each in entry.events[:1]):
                return step
    return None


def is_same(one: ImportedCreature, other: ImportedCreature) -> bool:
    rules = ruleset(one.rules)
    sheets = [sheet_of(build(rules, each.fields)) for each in (one, other)]
    return sheets[0] == sheets[1] and one.carried == other.carried


def after_the_fight(party: Party, history: History) -> list[ImportedCreature]:
    """Its members as that encounter has left them. Those who weren't in it are as they were."""
    state, found = history.state, []
    for kept in party.creatures:
        creature = namesake(kept.name, queries.party(state))
        if creature is None:
            found.append(kept)
        elif _has_had_sheet(history, creature, kept):
            found.append(hero_of(history, creature))
        else:  # the library has a newer one
            found.append(with_newer_sheet(hero_of(history, creature), kept))
    return found


def _has_had_sheet(history: History, creature: Creature, hero: ImportedCreature) -> bool:
    fields, worn = fields_of(type(creature)), _worn_down(history.state)
    printed = attrgetter(
        *(e.attribute for e in fields.values() if e.about.group != NOW and e.key not in worn)
    )
    wanted = printed(build(history.state.rules, hero.fields))
    versions = (each for entry in history.line for each in entry.state.creatures if each.id == creature.id)
    return printed(creature) == wanted or any(printed(each) == wanted for each in versions)


def catching_up(history: History, party: Party) -> tuple[list[Step], list[ImportedCreature]]:
    """For a prepared scene: the steps that make its heroes as they are now, and the members that it lacks.

    A hero who hasn't changed since this scene took her is left as the GM set her up. One who has keeps the
    effects that were put on her here.
    """
    state = history.state
    steps: list[Step] = []
    joining = []
    removed = {normalize(e.who.name) for e in history.events() if isinstance(e, Removed) and e.who}
    for hero in party.creatures:
        creature = namesake(hero.name, queries.party(state))
        if creature is None:
            is_left_out = normalize(hero.name) in removed or namesake(hero.name, state.creatures)
            joining += [hero] * (is_alive(hero) and not is_left_out)
        elif any(is_same(hero, each) for each in _as_taken(history, creature)):
            continue
        elif is_alive(hero):
            keeps = tuple(_put_on_here(history, creature))
            steps.append(replace(_update(creature, hero), carried=hero.carried, keeps=keeps))
        else:
            steps.append(Remove(who=creature.id))
    return steps, joining


def _as_taken(history: History, creature: Creature) -> Iterator[ImportedCreature]:
    now = hero_of(history, creature)
    yield now
    step = _arrival(history, creature.id)
    if step is None:  # the scene began with her
        first = history.line[0].state
        yield from (_hero(first, each, {}) for each in first.creatures if each.id == creature.id)
    elif step.carried is not None:
        yield replace(now, fields=step.creature, carried=step.carried)


def _put_on_here(history: History, creature: Creature) -> Iterator[str]:
    began = (each for entry in history.line if entry.do == AddEffect.do for each in entry.events)
    names = {e.name for e in began if isinstance(e, EffectBegan) and e.who and e.who.id == creature.id}
    return (each.name for each in creature.effects if each.label in names)


def _update(creature: Creature, hero: ImportedCreature) -> Update:
    fields = hero.fields | {"name": creature.name}
    return Update(who=creature.id, creature=fields, assumed=tuple(hero.assumed.items()))


def with_newer_sheet(hero: ImportedCreature, sheet: ImportedCreature) -> ImportedCreature:
    """She keeps her name, side and wounds, and any figure that the sheet lacks or only assumes."""
    state, old = as_creature(hero)
    known = fields_of(type(old))
    guessed = {key for key in sheet.assumed if key in hero.fields and key not in hero.assumed}
    stays = {key for key in guessed if known[key].kind in ("number", "choice") and key in sheet.fields}
    given = {
        key: value
        for key, value in sheet.fields.items()
        if key not in (*stays, "name", "side") and known[key].about.group != NOW
    }
    earlier = {
        key: f"The newer sheet doesn't give its {known[key].about.label}, so it is still {value}."
        for key, value in hero.fields.items()
        if key not in given and known[key].kind == "number" and value != known[key].default
    }
    assumed = {key: why for key, why in hero.assumed.items() if key not in given}
    assumed |= {key: why for key, why in sheet.assumed.items() if key in given or key not in hero.fields}
    fields = hero.fields | given
    new = with_sheet(state, old, fields)
    new = with_lasting_of(state.rules, state.rules.health.corrected(old, new), new)  # her spells may grow
    unhurt = {key: getattr(new, key) for key in _worn_down(state)}
    lost = {key: hero.fields.get(key, 0) - getattr(old, key) for key in unhurt}
    left = {key: max(min(1, getattr(old, key)), unhurt[key] - lost[key]) for key in unhurt}
    newer = _hero(state, replace(new, **left), unhurt)
    return replace(newer, source=sheet.source, assumed=earlier | assumed)


def steps_to_update(history: History, creature: Creature, sheet: ImportedCreature) -> list[Step]:
    """In the middle of a scene, where her effects go on running as they were."""
    hero = with_newer_sheet(hero_of(history, creature), sheet)
    worn = {key: hero.carried[key] for key in _worn_down(history.state) if key in hero.carried}
    return [_update(creature, hero), *[Set(who=creature.id, changes=worn)] * bool(worn)]
