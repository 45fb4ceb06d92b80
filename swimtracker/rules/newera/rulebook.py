"""NewEra in words: its checks, statuses, causes of damage and effects, and where each rule comes from."""

from typing import Any

from swimtracker.core.declarations import (
    SHARED_CAUSES,
    SHARED_CHECKS,
    SHARED_RULES,
    CauseKind,
    CheckKind,
    Rule,
    StatusKind,
)
from swimtracker.core.model.effects import SHARED_PRESETS

CHECKS = SHARED_CHECKS | {
    "swim": CheckKind("Swim", "place", routine=True, public_dc=True),
    "breath": CheckKind("Breath", "breath", public_dc=True),
    "dying": CheckKind("Dying", "life", public_dc=True),
    "dive": CheckKind("Dive", "place", public_dc=True, botched="hits the water hard"),
    "task": CheckKind("Task", public_dc=True),
}

STATUSES = {  # the gravest first
    "dead": StatusKind("dead", False, "dead", onset="dies", recap="Died"),
    "dying": StatusKind("peril", False, "unconscious", recap="Was dying"),
    "suffocating": StatusKind("peril", True, "ok", recap="Began to suffocate", breathless=True),
    "unconscious": StatusKind(
        "down", False, "unconscious", onset="falls unconscious", recap="Fell unconscious"
    ),
    "ok": StatusKind("fine", True, "ok"),
}

CAUSES = SHARED_CAUSES | {
    "dive": CauseKind("the dive", public_dice=True),
    "suffocation": CauseKind("suffocation", public_dice=True),
    "dying": CauseKind(words="loses {amount} life points", recovery="rallies to {hp}"),
}


RULEBOOK = SHARED_RULES | {
    "water-dc": Rule(
        "ruling", "Calm water is difficulty 10, rough 15, stormy 20; of two stretches, the higher."
    ),
    "frames": Rule("ruling", "A turn has a few frames, and Speed is feet for each frame."),
    "swim-check": Rule("book", "Athletics and Swimming, to swim under water or through difficult water."),
    "failed-swim": Rule(
        "ruling", "A failed Swim check spends one frame, and ends its swimming for the turn."
    ),
    "swim-distance": Rule("book", "Swimming is at half Speed, in water at least 3 ft deep."),
    "wading": Rule("book", "Water up to 4 ft deep is waded, at half Speed."),
    "current": Rule("book", "Without a successful Swim check, the current pushes and the undertow pulls."),
    "aid": Rule("book", "A helper makes a Swimming check; its difficulty of 10 is our ruling."),
    "air": Rule("ruling", "A Hold Breath save comes after so many turns, by a setting of the encounter."),
    "breath": Rule(
        "book", "Difficulty 10, then 1 higher each time. A failure deals 2d6, and all later saves fail."
    ),
    "only-air": Rule("book", "Healing doesn't stop suffocation: only air will save them."),
    "task": Rule("book", "While swimming: a frame longer, Swimming applies, and −5 without a solid surface."),
    "dropped-task": Rule("ruling", "The unfinished task is dropped, for another action."),
    "dive": Rule("book", "After a running start, an Agility check. A failure hurts."),
    "stunned": Rule("ruling", "The stun of a botched dive lasts two rounds, so it costs the next turn."),
    "falling": Rule("ruling", "A fall into water deals half of 1d6 for each 10 ft."),
    "dying": Rule(
        "ruling", "Endurance against 15: a success gives 1 hit point, a failure costs 5 life points."
    ),
    "damage": Rule("ruling", "Damage comes off temporary hit points, then hit points, then life points."),
    "status": Rule("ruling", "Dying at 0 hit points, and dead once its life points are gone too."),
}

PRESETS: dict[str, dict[str, Any]] = SHARED_PRESETS | {
    "stunned": {"cannot_act": True},
    "dazed": {"cannot_act": True},
    "grappled": {"held": True},
    "entangled": {"half_speed": True},
    "fatigued": {"swim": -1},
    "exhausted": {"swim": -3, "half_speed": True},
    "blinded": {"swim": -4},
    **{name: {"swim": -2, "con": -2} for name in ("shaken", "frightened", "sickened")},
}
UNLISTED_PRESETS = frozenset({"touch of the sea", "freedom of movement", "shaken", "frightened", "sickened"})
# Scripts may give these keys of an effect, and older files have them.
UNUSED_TRAITS = frozenset({
    "fights_on", "attack", "damage", "ac", "armor", "saves", "reflex", "bleed", "no_dex", "one_action",
    "no_regeneration", "dodge", "concealment", "bonus_type", "blind", "prone", "hasted", "no_run",
    "move_only",
})  # fmt: skip
