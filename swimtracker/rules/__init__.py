"""The games. Each folder holds one, behind `core.ruleset.Ruleset`."""

from swimtracker.core.fields import pick
from swimtracker.core.ruleset import Ruleset
from swimtracker.rules import newera, pf1

_ALL: tuple[Ruleset, ...] = (pf1.RULESET, newera.RULESET)
RULESETS = {rules.name: rules for rules in _ALL}
DEFAULT_RULES = _ALL[0]


def ruleset(name: str) -> Ruleset:
    return RULESETS[pick(name, RULESETS, "ruleset")]
