"""Fights for the log tests, written as scripts."""

import json

from swimtracker.exports.render import FORMATS, render
from swimtracker.scripts.read import parse_script
from swimtracker.scripts.runner import play_script
from swimtracker.wording.lines import lines

ORU = {"name": "Oru", "initiative": 20, "hp": 22, "con": 12, "swim": 9}
BRANNOC = {"name": "Brannoc", "initiative": 14, "hp": 31, "con": 14, "swim": -1}
SHARK = {"name": "Shark", "side": "foe", "initiative": 10, "hp": 40, "swim_speed": 60, "breathes": "water"}
KRAKEN = SHARK | {"name": "Kraken", "initiative": 17, "hidden": True, "depth": 25}
BITE = {"name": "bite", "bonus": [5], "damage": "1d8+4", "kind": "piercing", "natural": True, "grab": True}
TAIL = {"name": "tail slap", "bonus": [0], "damage": "1d12+2", "kind": "bludgeoning", "routine": 2}
CROCODILE = {
    "name": "Crocodile", "side": "foe", "initiative": 16, "hp": 22, "ac": 14, "cmd": 18, "grapple": 11,
    "ref": 4, "size": "large", "swim_speed": 30, "breathes": "both", "xp": 600, "attacks": [BITE, TAIL],
}  # fmt: skip
TAMSIN = {"name": "Tamsin", "initiative": 8, "hp": 19, "ac": 12, "cmd": 14, "swim": 9, "ref": 3}


def fight(creatures, *steps, start=True, **top):
    script = {"title": "Off the pier", "seed": 1, "creatures": creatures, "steps": steps} | top
    return play_script(parse_script(json.dumps(script), "fight.json"), start=start)


def do(name, who=None, /, **keys):
    return {"do": name} | ({"who": who} if who else {}) | keys


def end(times=1, **keys):
    return do("end", times=times, **keys)


def last_lines(history):
    return lines(history.state.rules, history.head.events)


def said(history):
    """What the log panel shows for the last step."""
    return [line.text for line in last_lines(history)]


def text(history, format="md", *, players=False, lurkers=True):
    """By default with all that the players can be given, so that a test of a secret can't pass by luck."""
    return render(history, format, players=players, lurkers=lurkers).decode("utf-8-sig")


def data(history, *, players=False):
    return json.loads(text(history, "json", players=players))


def handouts(history, *, lurkers=True):
    return {format: text(history, format, players=True, lurkers=lurkers) for format in FORMATS}
