"""What a command and a menu are."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from swimtracker.core.engine import steps_of
from swimtracker.core.fields import fields_of
from swimtracker.core.ruleset import Ruleset
from swimtracker.ui.commands import needs

C = TypeVar("C")


class MenuItem(Struct, frozen=True):
    """A command or a submenu."""


class Command(MenuItem, Generic[C], frozen=True, eq=False):
    id: str  # the user's own keys are stored under it, so it never changes
    label: str  # "{}" stands for the game's own name for `step`
    controller: type[C]  # `run` and `checked` are given the window's one object of this type
    run: Callable[[C], object]
    keys: str = ""  # separated by spaces; Ctrl is ⌘ on macOS
    need: needs.Need = needs.ready
    step: str = ""  # the step that it takes; it is hidden in a game without that step
    setting: str = ""  # likewise, the setting that it switches
    checked: Callable[[C], bool] | None = None
    repeats: bool = False  # while its key is held down
    on_line: bool = True  # the one line lists it. It doesn't where a verb does the same
    was: tuple[str, ...] = ()  # the ids of earlier commands whose keys, if the user chose any, now run this

    def label_in(self, rules: Ruleset) -> str | None:
        """None where the game has no such step or setting."""
        kind = steps_of(rules).get(self.step)
        if (self.step and not kind) or (self.setting and self.setting not in fields_of(rules.settings_type)):
            return None
        label = rules.terms.get(self.label, self.label)
        return label.replace("{}", kind.label) if kind else label

    def keys_in(self, rules: Ruleset) -> str:
        """In `keys`, "{}" stands for the key that the game gives `step`."""
        kind = steps_of(rules).get(self.step)
        return self.keys.replace("{}", kind.key if kind else "")


class ListMenu(MenuItem, Generic[C], frozen=True):
    """A submenu that is filled each time it opens, from labels and what each does."""

    title: str
    controller: type[C]
    entries: Callable[[C], Iterable[tuple[str, Callable[[], object]]]]


class Menu(Struct, frozen=True):
    title: str
    items: Sequence[MenuItem | None]  # None is a separator
    rare: Sequence[Command[Any]] = ()  # only the one line, the list of keys and their own keys lead to these
    of_game: Callable[[Ruleset], Iterable[Command[Any]]] = lambda rules: ()  # a game's own rare ones

    @property
    def name(self) -> str:
        """The title without the & that marks its Alt key."""
        return self.title.replace("&", "")

    def commands(self, *games: Ruleset) -> list[Command[Any]]:
        brought = {command.id: command for rules in games for command in self.of_game(rules)}
        return [each for each in (*self.items, *self.rare, *brought.values()) if isinstance(each, Command)]
