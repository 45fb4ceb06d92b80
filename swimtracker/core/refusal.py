"""The error that the rules raise for a step that they don't allow."""

from swimtracker.errors import UserError


class Refusal(UserError):
    """A step that can't be taken. It changes nothing.

    `forceable` is true for a rule that the GM may overrule, and false for a step that makes no sense at
    all, such as climbing out while on land. `missing` is the id of a creature and the key of a figure
    that it lacks: once that is set, the step can be tried again.
    """

    def __init__(
        self,
        reason: str,
        rule: str = "",
        *,
        code: str = "",
        forceable: bool = False,
        missing: tuple[int, str] | None = None,
    ) -> None:
        super().__init__(reason, code=code)
        self.rule = rule
        self.forceable = forceable
        self.missing = missing

    def as_value(self) -> "Refusal":
        """For keeping it. Its traceback would hold every frame's variables until a garbage collection."""
        return self.with_traceback(None)
