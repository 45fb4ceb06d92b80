"""Scenes for the tests of the odds: written out, and made at random."""

from random import Random

from msgspec.structs import replace

from swimtracker import odds
from swimtracker.scripts.read import Script
from swimtracker.scripts.runner import play_script


def scene(*creatures, rules="pf1", water=(), steps=(), **settings):
    """The creatures act in the order given. They are Ada, Bo, Cy and so on, unless named."""
    names = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fen"]
    named = [{"name": names[n], "initiative": 20 - n} | each for n, each in enumerate(creatures)]
    script = Script(
        title="Test", rules=rules, seed=1, settings=settings, water=[*water], creatures=named, steps=[*steps]
    )
    return play_script(script).state


def find(state, name="Ada"):
    return next(creature for creature in state.creatures if creature.name == name)


def outlook(state, name="Ada"):
    return odds.finish(odds.outlook(state, find(state, name).id))


def effect(name, rounds=None, who="Ada", **fields):
    return {"do": "effect", "who": who, "name": name} | ({"rounds": rounds} if rounds else {}) | fields


def tunnel(length, **fields):
    """A roof from x = 10, with open water before and after it."""
    return [{"length": 10}, {"length": length, "roof": True} | fields, {}]


EFFECTS = [
    "shaken", "stunned", "grappled", "floating", "roped", "bad air", "entangled", "exhausted", "paralyzed",
    "touch of the sea", "freedom of movement", "summoned",
]  # fmt: skip
PF1_EFFECTS = ["staggered", "no regeneration", "diehard", "bleed"]
ONLOOKER = {"in_water": False, "breathes": "none"}


class Dice(Random):
    def pick(self, *choices):
        return self.choice(choices)

    def maybe(self, chance):
        return self.random() < chance


def _random_stretch(dice, number, rules):
    pick, maybe = dice.pick, dice.maybe
    stretch = {
        "length": pick(5, 10, 15, 40),
        "depth": pick(3, 10, 15, 15, 25),
        "conditions": pick("calm", "calm", "rough"),
        "current": pick(0, 0, 0, 5, -5, 10, -3),
        "undertow": pick(0, 0, 0, 5, 10),
        "roof": maybe(0.6 if number == 1 else 0.2),
        "blocked": maybe(0.06),
    }
    stretch["crosswise"] = stretch["length"] == 15
    if maybe(0.3):
        stretch["rises"] = pick(1, 2, 5, -2, -5)
        if maybe(0.8) or (rules != "pf1" and stretch["rises"] > 0):
            stretch["ceiling"] = max(1, stretch["depth"] + pick(-5, 0, 2, 5, 10))
    if maybe(0.15):
        stretch["deck"] = pick(0, 3)
    if rules == "pf1":
        stretch |= {"cold": maybe(0.3)} | ({"rapids": pick("fast", "rocks")} if maybe(0.2) else {})
    return stretch


def _random_pathfinder(dice, water, ada):
    pick, maybe = dice.pick, dice.maybe
    own = {"con": pick(4, 8, 12), "swim": dice.randint(-3, 9), "air": dice.randint(0, 4), "hp": pick(2, 4, 6)}
    own |= {"speed": pick(15, 20, 30, 30, 50), "weighted": maybe(0.15), "breath_dc": pick(13, 15, 17)}
    own |= {"fort": pick(0, 5), "feats": pick([], [], [], ["Diehard"], ["Ferocity"])}
    own |= pick({}, {}, {}, {}, {"fast_healing": 1}, {"regeneration": 1})
    steps = [effect("cut", pick(None, 3), bleed=pick(1, 2, "1d2"))] * maybe(0.2)
    if maybe(0.3):
        wound = {"amount": own["hp"] + pick(-1, 0, 0, 1), "nonlethal": maybe(0.3)}
        steps += [*[effect("diehard", pick(None, 2, 4))] * maybe(0.5), {"do": "damage", "who": "Ada"} | wound]
    settings = {"threatened": maybe(0.85)}
    if maybe(0.1) and "breathes" not in ada:  # deep enough for the pressure
        water[:], own = [water[0] | {"depth": 105}], own | {"depth": pick(95, 100, 105), "speed": 90}
    return own, steps, settings


def _random_newera(dice, water, ada):
    pick = dice.pick
    own = {"hp": pick(3, 6), "athletics": dice.randint(-2, 8), "swimming": pick(0, 0, 3)}
    own |= {"endurance": pick(-2, 0, 2), "speed": pick(4, 6, 10), "breath_dc": pick(12, 16)}
    return own, [], {"save_every": pick(1, 2, 3)}


def _random_pf2e(dice, water, ada):
    pick, maybe = dice.pick, dice.maybe
    own = {"hp": pick(3, 6), "athletics": dice.randint(-2, 8), "air": dice.randint(1, 4), "fort": pick(0, 5)}
    own |= {"speed": pick(10, 25, 40), "fast_healing": pick(0, 0, 0, 1)}
    conditions = ["frightened 2", "slowed 1", "slowed 2", "quickened", "persistent bleed 1d2", "blinded"]
    steps = [effect(pick(*conditions), pick(None, 2, 3)) for _ in range(pick(0, 1, 2))]
    stages = [{"damage": 1, "effect": "enfeebled 2"}, {"effect": ["slowed 1", "drained 1"]}]
    steps += [{"do": "save", "who": "Ada", "type": "fort", "dc": 16, "stages": stages, "rounds": 3}] * maybe(
        0.2
    )
    return own, steps, {"current_always": maybe(0.7), "slow_vertical": maybe(0.3)}


def _random_fifth(dice, water, ada):
    pick, maybe = dice.pick, dice.maybe
    own = {"hp": pick(3, 6), "athletics": dice.randint(-2, 8), "air": dice.randint(0, 2), "con": pick(8, 14)}
    own |= {"speed": pick(10, 20, 30), "exhaustion": pick(0, 1, 3, 4), "fast_healing": pick(0, 0, 1)}
    water[:] = [each | {"conditions": pick("rough", "stormy")} for each in water]  # calm water takes no dice
    conditions = ["poisoned", "prone", "bless", "bane", "restrained"]
    steps = [effect(pick(*conditions), pick(None, 2, 3)) for _ in range(pick(0, 1, 2))]
    save = {"do": "save", "who": "Ada", "type": "con", "dc": 15, "effect": "stunned", "repeat": True}
    return own, steps + [save] * maybe(0.25), {"edition": pick(2014, 2024), "air_cost": pick(0, 0, 1)}


def _random_reefside(dice, water, ada):
    own = {"hp": dice.pick(4, 8), "fins": dice.randint(-3, 6), "air": dice.randint(1, 4)}
    return own | {"webbed": dice.maybe(0.5), "venom": int(dice.maybe(0.4))}, [], {}


# Each gives Ada's own fields, steps that wound her, and settings. A new game must add its own.
RANDOM_SWIMMERS = {
    "pf1": _random_pathfinder,
    "pf2e": _random_pf2e,
    "5e": _random_fifth,
    "newera": _random_newera,
    "reefside": _random_reefside,
}


def random_scene(seed, rules):
    """Small enough to follow every roll. Ada is in trouble, between two onlookers in the order."""
    dice = Dice(seed)
    pick, maybe = dice.pick, dice.maybe
    water = [_random_stretch(dice, number, rules) for number in range(pick(1, 2, 3, 3))]
    ada = {"name": "Ada", "x": pick(0, 10, 15, 20, 30), "depth": pick(0, 5, 10, 15, 15, 25)}
    ada |= {"breathes": "water", "in_water": False, "depth": 0} if maybe(0.03) else {}
    own, steps, settings = RANDOM_SWIMMERS[rules](dice, water, ada)
    ada |= own
    if maybe(0.2):
        steps.append({"do": "heal", "who": "Ada", "amount": 2, "temp": True, "force": True})
    near = {"x": ada["x"], "depth": ada["depth"], "in_water": ada.get("in_water", True)}
    company = {"name": "Dee", "breathes": "none", "swim_speed": 30} | near
    holds = [
        [{"do": "grab", "who": "Ada", "target": "Dee", "force": True}],
        [{"do": "attach", "who": "Ada", "to": "Dee"}],
        [{"do": "attach", "who": "Dee", "to": "Ada"}],
        [{"do": "aid", "who": "Dee", "target": "Ada", "force": True}],
    ]
    steps = pick(*[[]] * 5, *holds) + [effect("summoned", pick(2, 3), "Dee")] * maybe(0.2) + steps
    for _ in range(pick(0, 1, 2, 3)):
        name = pick(*EFFECTS, *PF1_EFFECTS * (rules == "pf1"))
        steps += [{"do": "end"}] * maybe(0.5) + [effect(name, pick(None, 1 + (name == "summoned"), 2, 3, 4))]
    state = scene(
        ONLOOKER | {"name": "Bo"},
        ada | {"rope": 0} if maybe(0.1) else ada,
        company,
        rules=rules,
        water=water,
        steps=steps,
        **settings,
    )
    if rules == "pf1":  # these would take many turns, or lucky dice, to come by
        state = changed(state, "Ada", cold_turns=pick(0, 7, 9), deep_turns=pick(0, 8, 19))
        held = next((each for each in state.creatures if each.is_gripped), None)
        if held and maybe(0.6):
            state = with_hold(state, held.name, won=True)
    return state


def changed(state, name, **fields):
    creatures = tuple(replace(each, **fields) if each.name == name else each for each in state.creatures)
    return replace(state, creatures=creatures)


def with_hold(state, name, **fields):
    return changed(state, name, hold=replace(find(state, name).hold, **fields))
