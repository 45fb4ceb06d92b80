"""Fights for the secrecy tests. All that is open follows from one seed, and all secrets from another."""

from itertools import pairwise
from random import Random

from swimtracker.core.model.result import Result
from swimtracker.history.timeline import History
from swimtracker.players.seen_events import seen_events
from swimtracker.players.view import player_view
from tests.exports.fights import do, end, fight, handouts
from tests.fights import random_fight

FISH = {"swim_speed": 30, "breathes": "both"}


def everything(history):
    """All that the players get."""
    return player_view(history), seen_events(history), handouts(history)


def nowhere(history, *secrets):
    seen = repr(everything(history)).lower()
    return not any(secret.lower() in seen for secret in secrets)


def any_fight(game, seed):
    """Every kind of step, in no sensible order. Gives the history after each one."""
    history = None
    for each in random_fight(game, seed, 120):
        history = history or History(each.before)
        if not each.refusal:
            history.record(each.step.do, [Result(each.after, each.events, ())])
            yield history


def cave(game, plot_seed, secret_seed):
    """A party in a pool between two tunnels. It swims into them, but never within 20 ft of their ends."""
    plot, secret = Random(plot_seed), Random(secret_seed)
    pool, reach = 400, 80  # where the pool starts, and how far from it the known tunnels might run

    def unknown_stretch(length):
        options = {
            "name": f"Crypt {secret.random()}", "conditions": secret.choice(["rough", "stormy"]),
            "current": secret.choice([-1, 1]), "roof": True, "blocked": True, "deck": secret.randint(0, 9),
            "rises": secret.choice([-1, 2]), "ceiling": 70, "dc": 3,
        }  # fmt: skip
        options |= {"cold": True, "rapids": "rocks"} if game == "pf1" else {}
        chosen = {key: value for key, value in options.items() if secret.random() < 0.4}
        return chosen | {"length": length, "depth": secret.randint(1, 60)}

    def lay_out():
        tunnel = {"name": "Tunnel", "depth": 20, "roof": True}
        behind = secret.randint(reach, 200)
        cuts = [0, *sorted(secret.sample(range(1, 150), secret.randint(0, 2))), pool - behind]
        return [
            *(unknown_stretch(far - near) for near, far in pairwise(cuts)),
            tunnel | {"length": behind},
            {"length": 20, "depth": 20, "rises": 1, "ceiling": 60},
            tunnel | {"length": secret.randint(reach, 200)},
            *(unknown_stretch(secret.randint(5, 300)) for _ in range(secret.randint(0, 3))),
        ]

    def far_away():
        return {"x": secret.choice([secret.randint(-50, 250), secret.randint(560, 900)]), "depth": 1}

    water = lay_out()
    oru = {"name": "Oru", "initiative": 20, "x": pool + 10, "depth": 5} | FISH
    shark = {"name": "Shark", "side": "foe", "initiative": 10, "x": pool + plot.choice([5, 45])} | FISH
    lurkers = [
        {"name": f"{secret.choice(['Ghoul', 'Eel'])} {number}", "side": secret.choice(["foe", "neutral"])}
        | {"initiative": secret.choice([25, 15, 1]), "hp": 99}
        | far_away()
        | FISH
        for number in range(secret.randint(0, 3))
    ]

    def unseen_step():
        unknown = [
            n for n, each in enumerate(water, 1) if each.get("name") != "Tunnel" and each.get("ceiling") != 60
        ]
        choices = [
            do("water", stretch=secret.choice(unknown), conditions="stormy", depth=secret.randint(1, 60))
        ]
        if lurkers:
            who = secret.choice(lurkers)["name"]
            choices += [
                do("place", who, **far_away()),
                do("damage", who, amount=1),
                do("act", who, force=True),
            ]
        return secret.choice(choices)

    pool_number = next(n for n, each in enumerate(water, 1) if each.get("ceiling") == 60)
    steps, x = [], oru["x"]
    for _ in range(plot.randint(1, 5)):
        for each in sorted([oru, shark, *lurkers], key=lambda each: -each["initiative"]):
            if each is oru:
                goal = pool + plot.randrange(-50, 71, 5)
                way = {"to": "ahead" if goal > x else "back", "feet": min(abs(goal - x), 5)}
                steps += [
                    do("swim", **way),
                    do("place", "Oru", x=goal),
                    do("water", stretch=pool_number, dc=plot.randint(1, 9)),
                ]
                x = goal
            steps += [end(), *(unseen_step() for _ in range(secret.randint(0, 2)))]
    return fight([oru, shark, *lurkers], *steps, rules=game, water=water)


def brawl(plot_seed, secret_seed):
    """Attacks, grips and spells. Who hits, and what the party loses, is open; no figure of the foe's is."""
    plot, secret = Random(plot_seed), Random(secret_seed)
    bonus = {kind: secret.randint(0, 4) for kind in ("damage", "extra", "constrict", "spell", "trap")}
    bite = {
        "name": "bite", "bonus": [secret.randint(3, 9)], "damage": f"1d20+{bonus['damage']}",
        "extra": f"1d20+{bonus['extra']}", "kind": "piercing", "rider": f"venom DC {secret.randint(11, 19)}",
    }  # fmt: skip
    figures = {
        key: secret.randint(10, 25) for key in ("ac", "cmd", "fort", "ref", "will", "xp", "fast_healing")
    }
    eel = {"name": "Eel", "side": "foe", "initiative": 10, "hp": secret.randint(900, 999), "attacks": [bite]}
    eel |= figures | FISH | {"touch_ac": secret.randint(5, 10), "flat_ac": secret.randint(5, 10)}
    eel |= {
        "dr": secret.choice([0, 3, 30]),
        "cmb": secret.randint(3, 9),
        "constrict": f"1d20+{bonus['constrict']}",
    }
    eel |= {"feats": secret.choice([[], ["Evasion"]])}
    kraken = {"name": "Kraken", "side": "foe", "initiative": 1, "hidden": True} | FISH
    kraken["attacks"] = [{"name": "tentacle", "bonus": [], "damage": "1d20", "kind": "piercing"}]
    oru = {"name": "Oru", "initiative": 20, "hp": 999, "ac": 15, "cmd": 15} | FISH

    def foes_die(succeeds):
        return secret.randint(13, 19) if succeeds else secret.randint(1, 2)

    def called(succeeds):
        return {"total": 60 if succeeds else -9}

    def damage_die(kind):
        return plot.randint(6, 15) - bonus[kind]

    steps, gripped = [], False
    for _ in range(plot.randint(3, 14)):
        succeeds = plot.random() < 0.6
        match plot.choice(["bite", "strike", "grip", "cast", "spell", "trap"]):
            case "bite":
                rolls = [
                    foes_die(succeeds),
                    *([damage_die("damage"), damage_die("extra")] if succeeds else []),
                ]
                steps += [do("attack", "Eel", target="Oru", force=True, rolls=rolls)]
            case "strike":
                rolls = [called(succeeds), *[{"total": plot.randint(1, 20)}] * succeeds]
                kind = {"kind": plot.choice(["slashing", "piercing", "energy"]), "touch": plot.random() < 0.3}
                steps += [do("attack", "Oru", target="Eel", force=True, rolls=rolls, **kind)]
            case "grip" if gripped:
                steps += [do("escape", "Oru", force=True, rolls=[called(succeeds)])]
                gripped = not succeeds
            case "grip":
                rolls = [foes_die(succeeds), *([damage_die("constrict")] if succeeds else [])]
                steps += [do("grapple", "Eel", target="Oru", force=True, rolls=rolls)]
                gripped = succeeds
            case "cast":
                steps += [do("cast", "Oru", level=2, force=True, rolls=[called(succeeds)] * gripped)]
            case "spell":
                keys = {"type": plot.choice(["fort", "ref", "will"]), "dc": secret.randint(11, 25)}
                rolls = [damage_die("spell"), secret.randint(1, 20), called(succeeds)]
                dice = f"1d20+{bonus['spell']}"
                steps += [do("save", ["Eel", "Oru"], damage=dice, effect="shaken", rolls=rolls, **keys)]
                steps += [do("effect", "Eel", name="shaken"), do("remove_effect", "Eel", name="shaken")]
            case "trap":
                amount = plot.randint(6, 15)
                from_the_gm = do(
                    "damage", "Oru", amount=f"1d20+{bonus['trap']}", rolls=[amount - bonus["trap"]]
                )
                steps += [
                    secret.choice(
                        [from_the_gm, do("attack", "Kraken", target="Oru", force=True, rolls=[amount])]
                    )
                ]
    return fight([each | {"ready": True} for each in (oru, eel, kraken)], *steps)
