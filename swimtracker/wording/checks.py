"""A check in words: its sum, what it was held against, and how it came out."""

from collections.abc import Sequence

from swimtracker.core.dice import Keep, Outcome, passed
from swimtracker.core.model.events import AnyCheck, Attempted, Checked
from swimtracker.core.model.figures import Figure, Part
from swimtracker.core.ruleset import Ruleset
from swimtracker.wording.words import number, parts, signed

CRITICAL = ("critical success", "critical failure")
_OUTCOMES: dict[Outcome, str] = {
    "critical success": "succeeds critically",
    "success": "succeeds",
    "failure": "fails",
    "bad failure": "fails badly",
    "critical failure": "fails critically",
}


def failed(check: AnyCheck) -> bool:
    """False also where the outcome is secret."""
    return check.outcome is not None and not passed(check.outcome)


def named_roll(rules: Ruleset, check: AnyCheck) -> str:
    """As in "Swim 14 + 5 = 19 against DC 15", or "Swim check" where the figures are secret."""
    kind = rules.checks[check.check]
    if isinstance(check, Attempted):
        return f"{kind.title} {'save' if kind.is_save else 'check'}"
    return f"{kind.title}{',' if check.way == 'take 10' else ''} {roll(rules, check)}"


def roll(rules: Ruleset, check: Checked) -> str:
    """As in "14 + 5 = 19 against AC 12"."""
    way = kept_and_why(rules, check.keep, check.reasons)
    return f"{_sum(rules, check)} {against(rules, check)}" + f", {way}" * bool(way)


def kept_and_why(rules: Ruleset, keep: Keep, reasons: Sequence[Part]) -> str:
    """For a game that names its ways to keep one of two dice. Empty if nothing bears on that."""
    ways = [
        f"{rules.keep_names[way]} ({', '.join(labels)})"
        for way, sign in (("best", 1), ("worst", -1))
        if (labels := dict.fromkeys(each.label for each in reasons if each.value == sign))
    ]
    if keep == "one":
        return f"{' and '.join(ways)} cancel" * bool(ways)
    return f"with {ways[0] if ways else rules.keep_names[keep]}" if rules.keep_names else ""


def _sum(rules: Ruleset, check: Checked) -> str:
    """As in "4 − 1 (Strength +3, armor −4) = 3"."""
    modifier = check.modifier
    if not modifier.parts:
        return str(check.die)
    if check.total is None:
        return f"at {bonus(rules, check)}"
    if check.called is not None:
        added = [
            f"{term(each.value)} ({each.label})" for each in modifier.parts if each.tracked and each.value
        ]
        called = f"{number(check.called)} called"
        return f"{called} {' '.join(added)} = {number(check.total)}" if added else called
    die = "taking 10" if check.way == "take 10" else str(check.die)
    if check.dropped is not None and rules.keep_names:
        die += f" (not {check.dropped})"
    elif check.dropped is not None:
        die += f" (the {'better' if check.keep == 'best' else 'worse'} of it and {check.dropped})"
    return f"{die} {term(modifier.total)}{_made_of(rules, check)} = {number(check.total)}"


def bonus(rules: Ruleset, check: Checked) -> str:
    return signed(check.modifier.total) + _made_of(rules, check)


def term(value: int) -> str:
    """As it stands in a sum: "− 4"."""
    return f"{'−' if value < 0 else '+'} {abs(value)}"


def _made_of(rules: Ruleset, check: Checked) -> str:
    shown = [part for part in check.modifier.parts if part.value]
    if len(shown) > 1:
        return f" ({parts(check.modifier)})"
    if not shown or (not shown[0].tracked and _is_obvious(shown[0].label, rules.checks[check.check].title)):
        return ""
    return f" ({shown[0].label})"


def _is_obvious(label: str, title: str) -> bool:
    """Whether a lone part's label adds nothing to the check's title."""
    return label.lower() in (title.lower(), "modifier") or label.endswith(" bonus")


def against(rules: Ruleset, check: Checked) -> str:
    """As in "against DC 13 (base 10, earlier checks +3)"."""
    first, *more = check.dc.parts
    kind = rules.checks[check.check]
    word, why = (
        kind.against,
        first.label if first.rule == "water-dc" or first.label in kind.public_for else "",
    )
    if not word:
        return f"against {first.label}"
    if more:
        why = f"{why or 'base'} {number(first.value)}, {parts(Figure(0, tuple(more)))}"
    return f"against {rules.terms.get(word, word)} {number(check.dc.total)}{f' ({why})' if why else ''}"


def natural(check: Checked) -> str:
    """As in "a natural 20", where the die went against the sum. Otherwise empty."""
    overruled = check.total is not None and passed(check.outcome) != (check.total >= check.dc.total)
    overruled &= check.die == (20 if passed(check.outcome) else 1)
    overruled |= check.outcome in CRITICAL and check.die in (1, 20)
    return f"a natural {check.die}" * overruled


def outcome(rules: Ruleset, check: AnyCheck) -> str:
    """As in "fails by 3". Empty where it is secret."""
    if check.outcome is None:
        return ""
    kind, other = rules.checks[check.check], check.other.name if check.other else ""
    said = (kind.failed if failed(check) else kind.passed).format(other=other) or _plain_outcome(check)
    if other and kind.say_detail and check.detail is not None:
        return f"{said}: {kind.say_detail(check.detail, other)}"
    return f"{said} against {other}" if other and not kind.passed else said


def _plain_outcome(check: AnyCheck) -> str:
    assert check.outcome
    said = _OUTCOMES[check.outcome]
    if isinstance(check, Attempted):
        return said
    if check.total is None:
        return f"{said} with no roll"
    if check.outcome in CRITICAL:
        return said
    if natural(check):
        return f"{said} on {natural(check)}"
    return f"fails by {check.dc.total - check.total}" if failed(check) else said
