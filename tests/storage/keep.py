"""Writes the kept files of the current version: `python -m tests.storage.keep`.

Run it for a new VERSION, or for one that has never been released. Released files are never rewritten.
"""

import gzip
import json
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from swimtracker.core.dice import Roll
from swimtracker.core.engine import steps_of
from swimtracker.core.fields import fields_of
from swimtracker.core.model import steps
from swimtracker.core.model.events import AnyEvent
from swimtracker.core.model.water import Stretch
from swimtracker.rules import ruleset
from swimtracker.scripts.read import parse_script
from swimtracker.scripts.runner import play_script
from swimtracker.storage.codec import state_type, step_type
from swimtracker.storage.document import write_new
from swimtracker.storage.rows import BLOCK, VERSION, as_json
from tests.history.fights import play, result_of, whole

KEPT = Path(__file__).parent / "kept"
SCRIPTS = {
    "pf1": """
        title = "Zoë and the 河童"
        rules = "pf1"
        seed = 4
        settings = { sink = 10, pierce_dc = "water" }
        water = [{ name = "Millpond", depth = 40, current = 5 }, { roof = true, dc = 12 }]
        creatures = [
          { name = "Zoë", initiative = 30, str = 14, swim = 4, hp = 30, feats = ["Endurance"] },
          { name = "河童", initiative = 25, side = "foe", breathes = "both", swim_speed = 30, hidden = true },
          { name = "Bones", con = 0, side = "neutral", weighted = true, depth = 40 },
          { name = "Wick", initiative = -5, depth = 20, air = 1, con = 3, swim = -8 },
        ]
        steps = [
          { do = "swim", to = "down", rolls = [{ total = 21 }] },
          { do = "effect", who = "Zoë", name = "Chilled", rounds = 1, swim = -2, half_speed = true },
          { do = "end" },
          { do = "attach", who = "Zoë", to = "河童" },
          { do = "act", text = "bites <hard>" },
          { do = "act", who = "Wick", force = true },
          { do = "damage", who = "Zoë", amount = 7 },
          { do = "damage", who = "Bones", amount = 2, nonlethal = true },
          { do = "heal", who = "Zoë", amount = 3, temp = true },
          { do = "end", times = 12 },
          { do = "detach", who = "Zoë" },
          { do = "place", who = "Zoë", x = 0, depth = 0 },
          { do = "set", who = "Zoë", ac = 15, feats = ["Athletic"], weighted = true, size = "small" },
          { do = "reorder", who = "Wick", after = "Zoë" },
          { do = "orders", who = "河童", orders = "follow", target = "Zoë" },
          { do = "water", conditions = "rough" },
          { do = "settings", threatened = false },
          { do = "note", text = "It wants a cucumber." },
          { do = "add", creature = { name = "Pike", side = "foe", breathes = "water" } },
          { do = "remove", who = "Bones" },
          { do = "set", who = "Pike", text = "Pike CR 1", attacks = [{ name = "bite", damage = "1d6" }] },
          { do = "damage", who = "Pike", amount = "1d4", rolls = [1] },
          { do = "roll", dice = "2d6", text = "luck" },
          { do = "amend", step = 22, rolls = [2] },
        ]
    """,
    "pf2e": """
        title = "The weir"
        rules = "pf2e"
        seed = 3
        water = [{ conditions = "rough", concealment = 20 }]
        steps = [
          { do = "attack", target = "Tamsin", rolls = [15, 12, 3, 4] },
          { do = "grapple", target = "Tamsin", rolls = [15, 12] },
          { do = "end" },
          { do = "effect", who = "Tamsin", name = "frightened 2" },
          { do = "cast" },
          { do = "end", times = 5 },
        ]
        [[creatures]]
        name = "Crab"
        side = "foe"
        initiative = 20
        adjust = "elite"
        athletics = 6
        swim_speed = 20
        breathes = "both"
        depth = 10
        attacks = [{ name = "claw", bonus = 7, damage = "1d6", grab = true, on_hit = "venom" }]
        abilities = [{ name = "venom", save = "fort", dc = 15, stages = [{ effect = "clumsy 1" }] }]
        [[creatures]]
        name = "Tamsin"
        initiative = 3
        hp = 40
        ac = 17
        fort = 7
        depth = 10
    """,
    "5e": """
        title = "The kelp bed"
        rules = "5e"
        seed = 3
        settings = { edition = 2014 }
        steps = [
          { do = "use", with = "Bless", targets = ["Tamsin"] },
          { do = "end" },
          { do = "attack", target = "Tamsin", advantage = true, rolls = [15, 3, 2, 18, 2] },
          { do = "swim", to = "down" },
          { do = "save", who = "Squid", type = "con", dc = 30, effect = "poisoned", repeat = true },
          { do = "end", times = 5 },
        ]
        [[creatures]]
        name = "Tamsin"
        initiative = 20
        hp = 40
        ac = 12
        saves = { con = 4 }
        abilities = [{ name = "Bless", level = 1, effect = "bless", rounds = 10, concentration = true }]
        [[creatures]]
        name = "Squid"
        side = "foe"
        initiative = 3
        swim_speed = 40
        breathes = "water"
        attacks = [{ name = "Arms", bonus = 5, damage = "1d6", escape_dc = 13, effect = "restrained" }]
    """,
    "newera": """
        title = "The cistern"
        rules = "newera"
        seed = 4
        settings = { save_every = 2 }
        creatures = [
          { name = "Ilsabet", initiative = 20, athletics = 2, life = 8, depth = 10 },
          { name = "Tamsin", initiative = 3, endurance = -5, depth = 20 },
          { name = "Newt", initiative = 1, side = "neutral", breathes = "both", swim_speed = 10 },
        ]
        steps = [
          { do = "act", text = "picks the lock", frames = 7, dc = 12 },
          { do = "end" },
          { do = "swim", to = "ahead" },
          { do = "end", times = 9 },
        ]
    """,
}


def kept_history(rules):
    """A script, then a group, an abandoned branch, a rewind, a second block of entries and steps to redo."""
    history = play_script(parse_script(SCRIPTS[rules], rules))
    first = result_of(history.state, steps.End())
    history.record("end", [first, result_of(first.state, steps.End())])
    play(history, 2)
    history.undo()
    play(history, step=steps.Retitle(text=f"{history.state.title}, again"))
    history.rewind(2)
    play(history, max(4, BLOCK + 4 - len(history.entries)))
    history.undo()
    history.undo()
    return history


def shape(rules):
    """The stored name, type and default of everything in a file of this game, with no name from Python."""
    records, names = {}, {}

    def add(name, struct):
        names[struct.cls] = name
        records[name] = {
            field.encode_name: text(field.type, f"{name}.{field.encode_name}") + default_of(field)
            for field in struct.fields
        }

    def default_of(field):
        return "" if field.default is msgspec.NODEFAULT else f" = {as_json(field.default).decode()}"

    def text(kind, name):
        match kind:
            case inspect.StructType():
                if kind.cls not in names:
                    add(name, kind)
                return names[kind.cls]
            case inspect.UnionType():
                return " | ".join(sorted(text(each, name) for each in kind.types))
            case inspect.LiteralType():
                return " | ".join(map(repr, kind.values))
            case inspect.CollectionType():
                return f"[{text(kind.item_type, name)}, ...]"
            case inspect.TupleType():
                return f"[{', '.join(text(each, name) for each in kind.item_types)}]"
        return type(kind).__name__.removesuffix("Type").lower()

    kinds = {"state": state_type(rules), "creature": rules.creature_type, "roll": Roll}
    kinds |= sorted((f"event {kind.__struct_config__.tag}", kind) for kind in get_args(AnyEvent))
    kinds |= {f"step {do}": step_type(rules, do) for do in sorted(steps_of(rules))}
    for name, kind in kinds.items():
        add(name, inspect.type_info(kind))
    # Events and steps hold these as plain words, so they are part of the format too.
    tables = (rules.creature_type, rules.settings_type, Stretch)
    words = {
        "script keys": [key for kind in tables for key in fields_of(kind)],
        "rules": rules.rulebook,
        "checks": rules.checks,
        "statuses": rules.statuses,
        "causes": rules.causes,
        "game events": rules.events,
    }
    return records | {"words": {name: " ".join(sorted(set(each))) for name, each in words.items()}}


def expected_path(path):
    return path.with_suffix(".json.gz")


def as_stored(history):
    """All that a history holds, as plain data under the stored names."""
    entries = [
        [
            *(entry.id, entry.before, entry.base, entry.do, entry.round),
            replace(entry.state, rules=entry.state.rules.name),
            entry.events,
            entry.played and [[each.step, each.rolls] for each in entry.played],
        ]
        for entry in history.entries
    ]
    return json.loads(msgspec.json.encode(whole(history) | {"entries": entries}, order="deterministic"))


def main():
    folder = KEPT / f"version-{VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    for rules in SCRIPTS:
        text = json.dumps(shape(ruleset(rules)), indent=1, sort_keys=True)
        (folder / f"{rules}.shape.json").write_text(text + "\n")
        history, path = kept_history(rules), folder / f"{rules}.swim"
        path.unlink(missing_ok=True)
        write_new(history, path)
        expected_path(path).write_bytes(gzip.compress(json.dumps(as_stored(history)).encode(), mtime=0))


if __name__ == "__main__":
    main()
