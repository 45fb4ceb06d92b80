"""Second edition in words: its checks, statuses and causes of damage, and where each rule comes from."""

from msgspec.structs import replace

from swimtracker.core.declarations import SHARED_RULES, CauseKind, CheckKind, EventKind, Rule, StatusKind
from swimtracker.d20.ruleset import FIGHTING_CAUSES, FIGHTING_EVENTS, fighting_checks
from swimtracker.rules.pf2e.model import SAVE_NAMES


def _maneuver(title: str, done: str, attempt: str) -> CheckKind:
    return CheckKind(
        title, public=True, aimed=True, passed=f"{done} {{other}}", failed=f"fails to {attempt} {{other}}"
    )


CHECKS = fighting_checks(grapple_against="DC") | {
    "swim": CheckKind("Swim", "place", public_dc=True),
    "breath": CheckKind("Fortitude", "breath", public_dc=True),
    "dying": CheckKind("Recovery", "life", public_dc=True),
    "flat": CheckKind("Flat check", public_dc=True),
    "concealment": CheckKind("Flat check", public=True, passed="finds {other}", failed="misses {other}"),
    "grapple": _maneuver("Grapple", "grabs", "grab"),
    "trip": _maneuver("Trip", "trips", "trip"),
    "reposition": _maneuver("Reposition", "repositions", "reposition"),
    **{kind: CheckKind(name, is_save=True) for kind, name in SAVE_NAMES.items()},
}
CHECKS |= {name: replace(kind, says="map") for name, kind in CHECKS.items() if kind.aimed}

STATUSES = {  # the gravest first
    "dead": StatusKind("dead", False, "dead", onset="dies", recap="Died"),
    "dying": StatusKind("peril", False, "unconscious", recap="Was dying"),
    "suffocating": StatusKind(
        "peril", False, "unconscious", onset="falls unconscious, suffocating", recap="Ran out of air",
        breathless=True,
    ),
    "unconscious": StatusKind(
        "down", False, "unconscious", onset="falls unconscious", recap="Fell unconscious"
    ),
    "ok": StatusKind("fine", True, "ok"),
}  # fmt: skip

CAUSES = FIGHTING_CAUSES | {
    "suffocation": CauseKind("suffocation", public_dice=True, urgent=True),
    "persistent": CauseKind("persistent damage"),
}

EVENTS = {what: kind for what, kind in FIGHTING_EVENTS.items() if what != "sure-hit"} | {
    "tally": EventKind("is now {text}"),
    "massive": EventKind("has taken twice its hit points at once"),
    "renews": EventKind("keeps {other} grabbed", public=True, aimed=True, offered_as="holds on"),
    "restrained": EventKind("is restrained", public=True),
}

TERMS = {
    "grappled": "grabbed", "Grappled": "Grabbed", "grapples": "holds", "Grapples": "Holds",
    "grappling": "holding", "Provoke an attack of opportunity…": "Provoke a Reactive Strike…",
}  # fmt: skip

_CORE = {
    "initiative": "Perception decides the order. On a tie, a foe goes first.",
    "actions": "A turn has three actions: one more if quickened, and fewer if slowed or stunned.",
    "reaction": "It has one reaction, which comes back as its turn starts.",
    "readied": "Two actions ready one, which it then takes as its reaction.",
    "stunned": "While stunned it can't act. The value falls by the actions that it loses.",
    "map": "A turn's second attack takes −5, and later ones −10. An agile Strike takes −4 and −8.",
    "effect": "Of each type, only the best bonus and the worst penalty count.",
    "condition": "A condition's value is a status penalty. Frightened falls by 1 at the end of each turn.",
    "retch": "A Fortitude save lowers sickened by 1, or by 2 on a critical success.",
    "water-dc": "Calm water is DC 10, rough water 15 and a stormy sea 30.",
    "swim": "A success goes 10 ft, and a critical one 15, or farther with a high Speed. "
    "A critical failure costs 1 air. Calm water needs no roll.",
    "terrain": "Difficult terrain costs double: wading, swimming against a current, and up or down with a "
    "swim Speed. A strong current, or the bottom, costs triple.",
    "sinking": "A swimmer with no swim Speed sinks unless it has Swum successfully in its turn.",
    "aid": "Aid takes an action and the reaction, and Athletics against DC 15.",
    "aided": "Aid gives +1 to the next Swim check; +2 on a critical success, and −1 on a critical failure.",
    "falling": "Water takes 20 ft off a fall, or 30 off a dive, up to its depth. Half the rest is damage.",
    "air": "Air lasts 5 rounds plus Constitution. A turn costs 1, or 2 with an attack or a spell.",
    "speaking": "Speaking, as a spell that isn't subtle needs, takes all its air.",
    "knocked-out": "A critical hit, or a critically failed save against damage, costs 1 air.",
    "breath": "With no air it is unconscious, and makes a Fortitude save at the end of each turn: DC 20 or "
    "1d10 damage, then 5 and 1d10 more each time. A critical failure kills.",
    "dying": "At 0 hit points it is dying 1, plus its wounded value, and dies at 4. Each turn starts with a "
    "flat check. Once dying ends, it is wounded by 1 more.",
    "damage": "Damage comes off temporary hit points, and then hit points, down to 0.",
    "status": "It is unconscious with no hit points, or with no air.",
    "dropped": "One that drops to 0 hit points acts just before the turn in which it did.",
    "massive": "Twice its full hit points in one blow kill it.",
    "persistent": "It is taken at the end of each turn. A DC 15 flat check then ends it.",
    "attack": "10 over the AC is a critical hit. A natural 20 is one degree better, and a 1 one worse.",
    "critical": "A critical hit doubles the damage. Deadly and fatal then add a die.",
    "precision": "Sneak attack adds its dice against one that is off-guard.",
    "in-water": "Slashing and bludgeoning attacks through water take −2, but for an aquatic one's body.",
    "range": "Each range increment after the first is −2. Under water they are half as long.",
    "off-guard": "−2 AC. So is anyone who is grabbed, prone, or swimming with no swim Speed.",
    "cover": "Cover is a circumstance bonus to AC. From +2 up it helps Reflex saves too.",
    "concealment": "A flat check comes first: DC 5 against the concealed, and 11 against the hidden.",
    "prone": "Prone: off-guard, −2 on attacks, and it crawls 5 ft. Nobody is prone while swimming.",
    "resistance": "Immunity leaves nothing. The highest weakness counts, then the highest resistance.",
    "fire": "Fire can't be used under water. Anyone swimming resists acid and fire by 5.",
    "maneuver": "A maneuver needs its target within reach, and at most one size larger.",
    "grapple": "Athletics against the Fortitude DC grabs, until the end of its next turn or until it moves.",
    "grab": "After a hit with Grab, a Grapple takes no multiple attack penalty. An action keeps the grip.",
    "restrained": "A critical Grapple restrains: no Strikes, maneuvers or spells, until it Escapes.",
    "trip": "Athletics against the Reflex DC knocks prone. A critical success adds 1d6 damage.",
    "reposition": "Athletics against the Fortitude DC moves it 5 ft, or 10 if critical, within reach.",
    "escape": "An attack, against the holder's Athletics DC. A critical failure allows no more in that turn.",
    "casting": "Grabbed, it needs a DC 5 flat check to cast; stupefied, one at 5 plus that value.",
    "save": "By degree, a basic save takes no, half, full or double damage.",
    "poison": "Each round's save moves it a stage up or down, or two if critical. Below 1 it is over.",
    "adjustment": "Elite adds 2 to its figures and damage, with more hit points. Weak takes as much off.",
    "rest": "A night's rest heals level × Constitution, ends fatigued, and eases drained and doomed.",
}
RULEBOOK = (
    SHARED_RULES
    | {key: Rule("core", text) for key, text in _CORE.items()}
    | {
        "ability": Rule("sheet", "A power works as its creature's stat block says."),
        "repeat": Rule(
            "sheet", "It makes the save again at each end of its turn, and a success ends the effect."
        ),
        "rescue": Rule(
            "ruling", "One that is grabbed stays where it is. One that is towed or carried goes along."
        ),
    }
)
