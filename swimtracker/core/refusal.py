"""How the rules say no."""

from swimtracker.errors import UserError


class Refusal(UserError):
    """A step that can't be taken. It changes nothing.

    `forceable` tells a rule that the GM may overrule from a step that makes no sense at all, such as
    climbing out while on land.
    """

    def __init__(self, reason: str, rule: str = "", *, forceable: bool = False) -> None:
        super().__init__(reason)
        self.rule = rule
        self.forceable = forceable
