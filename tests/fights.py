"""Seeded random fights of legal and illegal steps, for property tests."""

from random import Random
from typing import NamedTuple

from swimtracker.core.dice import Answers, Total
from swimtracker.core.engine import apply, steps_of
from swimtracker.core.fields import fields_of, read_value
from swimtracker.core.model import steps
from swimtracker.core.model.state import Encounter, new_encounter
from swimtracker.core.model.water import Stretch
from swimtracker.core.refusal import Refusal
from swimtracker.rules import ruleset

NAMES = ["Ada", "Bo", "Cy", "Dov", "Eel", "Fen", "Gar", "Hob"]
POWERS = ["venom", "blast", "gaze"]
WORDS = ["Athletic", "Endurance", "fire", "cold", "poison", "magic", "mundane", "stunned"]
RARE = (
    "swarm",
    "incorporeal",
    "surprised",
    "ability_damage",
    "grips",
    "dead",
    "dying",
    "adjusted_by",
)  # each of these stops much else
# Small ranges, so that ties, borders, empty lungs and deaths are common.
NUMBERS = {
    "initiative": [8, 10, 10, 12],
    "init": [0, 0, 2],
    "x": [-5, 0, 0, 5, 10, 20],
    "depth": [0, 0, 2, 4, 5, 10, 30],
    "length": [5, 10, 20],
    "current": [-10, 0, 5],
    "swim_speed": [0, 0, 30],
    "speed": [0, 6, 20, 30],
    "hp": [1, 8, 20],
    "current_hp": [-3, 0, 1, 5],
    "con": [0, 2, 3, 12],
    "amount": [0, 1, 3, 8, 25],
    "feet": [0, 5, 20, 60],
    "dc": [5, 12, 25],
    "swim": [-5, 0, 6, 15],
    "swum": [0, 598, 599],
    "armor_penalty": [-4, 0],
    "tow_penalty": [-4, 0],
    "stretch": [1, 1, 2, 3],
    "life": [0, 6, 12],
    "ac": [8, 12, 16],
    "flat_ac": [8, 12],
    "reach": [5, 15],
    "threat": [15, 20],
    "rope": [0, 5],
    "deck": [0, 2, 30],
    "climb_dc": [5, 15],
    "rises": [-3, 0, 1, 2],
    "ceiling": [5, 12, 32],
}
BETWEEN_FIGHTS = {"time", "rest", "update"}  # steps that come up only if they are given a weight
WEIGHTS = {
    "end": 14,
    "swim": 5,
    "effect": 3,
    "damage": 2,
    "set": 3,
    "add": 2,
    "grab": 3,
    "act": 2,
    "attack": 6,
    "grapple": 7,
    "rope": 2,
    "haul": 3,
    "escape": 2,
    "wait": 2,
    "act_now": 3,
    "use": 4,
    "wade": 3,
    "prepare": 2,
}
# Keys picked at random would nearly always contradict each other in these steps.
TANGLED_KEYS = {
    "attack": [["target"], ["target", "all"], ["target", "kind", "ranged"], ["target", "who", "opportunity"]],
    "grapple": [["target"], [], ["then"], ["then"], ["then", "to"]],
    "use": [["with", "targets"], ["with", "targets"], ["with", "to"]],
}


def lowest(request):
    """A roller for tests to which the result doesn't matter."""
    return request.count or Total(0)


def highest(request):
    return request.count * request.sides or Total(20)


class Attempt(NamedTuple):
    before: Encounter
    step: steps.Step
    after: Encounter  # `before`, if it was refused
    events: tuple
    refusal: Refusal | None
    rolls: list
    requests: list


def random_fight(rules, seed, length=80, weights=WEIGHTS):
    """Each attempt of one fight, from an empty scene. A step that `weights` doesn't name has weight 1."""
    random = Random(f"{rules} {seed}")
    state = new_encounter(ruleset(rules))
    kinds = steps_of(state.rules)
    opening = ["lay_water", "water", "add", "add", "add", "add", "effect", "reorder", "start"]
    chances = [weights.get(do, int(do not in BETWEEN_FIGHTS)) for do in kinds]
    for do in opening + random.choices(list(kinds), chances, k=length):
        attempt = _try(random, state, random_step(random, state, kinds[do]))
        state = attempt.after
        yield attempt


def random_step(random, state, kind):
    """A step of this kind with values in range, which may well make no sense just now."""
    fields = fields_of(kind)
    values = {
        field.attribute: _value(random, state, field)
        for key, field in fields.items()
        if field.required or random.random() < {"force": 0.4, "who": 0.15}.get(key, 0.4)
    }
    if issubclass(kind, steps.Travel) and random.random() < 0.9:
        way = random.choice([["to"], ["to"], ["target"], ["x", "depth"]])
        values |= dict.fromkeys(("to", "target", "x", "depth"))
        values |= {key: _value(random, state, fields[key]) for key in way}
    sick = [each.id for each in state.creatures if any("sickened" in e.name for e in each.effects)]
    if kind.do == "retch" and sick:
        values |= {"who": random.choice(sick), "force": True}
    ashore = [each.id for each in state.creatures if not each.in_water]
    if issubclass(kind, steps.Move) and ashore:  # the current creature is too seldom on land
        values |= {"who": random.choice(ashore), "force": True}
    if kind in (steps.Add, steps.Update):
        creature = _some(
            random, state, state.rules.creature_type, 0.3, "current_hp", "nonlethal", "air", *RARE
        )
        creature |= {
            key: each
            for key, each in _some(random, state, state.rules.creature_type, 0.05).items()
            if key in RARE
        }
        values["creature"] = creature | {"name": random.choice(NAMES)} | _armed(random, state)
    elif kind is steps.LayWater:
        values["water"] = tuple(_some(random, state, Stretch, 0.4) for _ in range(random.randint(1, 3)))
    elif issubclass(kind, steps.AddEffect):
        name, own = (
            random.choice(list(state.rules.presets)),
            _some(random, state, state.rules.traits_type, 0.05),
        )
        values |= {"name": name, "traits": state.rules.traits(name, own)}
    elif kind is steps.RemoveEffect:
        worn = [(each.id, effect.name) for each in state.creatures for effect in each.effects]
        values["who"], values["name"] = random.choice(worn or [(values["who"], "nothing")])
    elif kind is steps.Set:
        values["changes"] = _some(random, state, state.rules.creature_type, 0.06)
        if random.random() < 0.4:
            values["changes"]["initiative"] = random.randint(6, 14)
    elif kind is steps.ChangeSettings:
        values["changes"] = _some(random, state, state.rules.settings_type, 0.4)
    elif issubclass(kind, steps.Patch):
        values["changes"] = _some(random, state, Stretch, 0.4)
    elif kind.do in TANGLED_KEYS and random.random() < 0.8:
        keys = [key for key in random.choice(TANGLED_KEYS[kind.do]) if key in fields]
        keys += [key for key, field in fields.items() if field.required and key not in keys]
        values = {fields[key].attribute: _value(random, state, fields[key]) for key in keys}
        values |= {"force": random.random() < 0.4} | (
            {"using": random.choice(POWERS)} if "with" in keys else {}
        )
    # As a script's would be read, since tables are kept in another form.
    for field in fields.values():
        if field.kind in ("effects", "tables") and field.attribute in values:
            values[field.attribute] = read_value(field, values[field.attribute])
    if "score" in values and random.random() < 0.7:
        del values["score"]
    return kind(**values)


def _armed(random, state):
    """Most creatures can fight, in a game that has attacks."""
    fields = fields_of(state.rules.creature_type)
    wanted = ("ac", "attacks", "abilities") if "attacks" in fields and random.random() < 0.8 else ()
    armed = {key: _value(random, state, fields[key]) for key in wanted}
    if armed and random.random() < 0.5:
        armed["attacks"][0]["on_hit"] = POWERS[0]
    return armed


def _try(random, state, step):
    requests = []

    def roll(request):
        requests.append(request)
        if request.modifier and random.random() < 0.15:
            return Total(random.randint(-3, 28))
        if request.takes_total and (not request.count or random.random() < 0.15):
            return Total(random.randint(0, 12))
        return random.randint(request.count, request.count * request.sides)

    dice = Answers(otherwise=roll)
    try:
        result = apply(state, step, dice)
        after, events = result.state, result.events
    except Refusal as refusal:
        return Attempt(state, step, state, (), refusal, dice.given, requests)
    return Attempt(state, step, after, events, None, dice.given, requests)


def _some(random, state, struct, share, *never):
    return {
        key: _value(random, state, field)
        for key, field in fields_of(struct).items()
        if key not in (*never, *state.rules.unused) and random.random() < share
    }


def _value(random, state, field):
    match field.kind:
        case "creature":
            return random.choice([each.id for each in state.creatures] * 9 + [999])
        case "number":
            return max(field.about.low, random.choice(NUMBERS.get(field.key, [0, 1, 2, 3])))
        case "amount":
            return random.choice([*NUMBERS["amount"], "2d6+1", "1d4-3"])
        case "dice":
            return random.choice(["1", "1d4-1", "1d6", "2d6+3"])
        case "numbers":
            return tuple(random.choice([(), (3,), (9,), (12, 7)]))
        case "creatures":
            return tuple(random.sample([each.id for each in state.creatures], len(state.creatures) // 2))
        case "tables":
            if field.key == "abilities":
                return [_ability(random, state, field.item, name) for name in POWERS]
            names = random.sample(["bite", "claw", "spear"], random.randint(1, 3))
            if "name" not in fields_of(field.item):
                return [_some(random, state, field.item, 0.7) for _ in names]
            return [_some(random, state, field.item, 0.3, "on_hit") | {"name": name} for name in names]
        case "effects":
            return random.sample(list(state.rules.presets), random.randint(0, 2))
        case "numbers by name" | "dice by name":
            amounts = [1, 2, 9] if field.kind == "numbers by name" else ["1", "1d4"]
            return {random.choice(field.choices or WORDS): random.choice(amounts)}
        case "switch":
            return random.random() < (0.7 if field.default or field.key in ("force", "in_water") else 0.4)
        case "choice":
            return random.choice(field.choices)
        case "words":
            return random.sample(field.choices or WORDS, 2)
    return random.choice(WORDS if field.key.endswith("type") else NAMES)


def _ability(random, state, kind, name):
    share = {"dc": 1, "save": 0.7, "damage": 0.4, "effect": 0.4, "rounds": 0.6, "frequency": 0.3, "text": 0.3}
    fields = fields_of(kind).items()
    chosen = {
        key: _value(random, state, field) for key, field in fields if random.random() < share.get(key, 0.1)
    }
    return chosen | {"name": name}
