"""What a file says about one creature, still in its own words.

Each format's reader only finds these entries. What they mean is worked out once for each game, so
that a creature is the same whichever file it came in.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from swimtracker.core.fields import fields_of
from swimtracker.core.handlers.roster import build
from swimtracker.core.model.state import MAX_TEXT, Creature, Encounter, new_encounter
from swimtracker.errors import UserError
from swimtracker.importers import limits
from swimtracker.importers.formats.sums import as_int, stated_total
from swimtracker.importers.formats.tables import UNCALCULATED
from swimtracker.importers.formats.tidy import hyphens, joined, plain_characters, tidy, without_brackets
from swimtracker.importers.found import ImportedCreature
from swimtracker.rules import ruleset

Keys = dict[str, Any]  # of a creature, an attack or an ability, as in a script
UNNAMED = "Unnamed creature"
# A creature that has been found in a file but not yet read. Calling it reads it, or raises a UserError.
PendingCreature = Callable[[], ImportedCreature]

# A whole number that leads the entry. Dates, dice and fractions such as 2.5 are not that.
_NUMBER = re.compile(
    r"""['="]{0,2}([+-]?) ?(\d{1,3},\d{3}|\d{1,6})(?:[.,]00?)?(?![\d%-]|[.,:dDeE]\+?\d|/\d+/| \d{3}$)"""
)
_SECOND_NUMBER = re.compile(r"[^,;]{0,30}?(?:\d|\branks?\b)")
_DASH = re.compile(r"(?:-+|none|n/a|null)(?! ?[\w-])", re.I)
_NAMED_IN_MARK = 6
_YES = {"yes", "y", "true", "x", "1", "✓", "✔"}
_NO = {"no", "n", "false", "0", "-"}
_SIDES = {
    "party": ("party", "pc", "player", "hero", "ally"),
    "foe": ("foe", "enemy", "monster", "npc", "hostile"),
    "neutral": ("neutral",),
}


class UnfinishedText(UserError):
    """A refusal of text that the GM could finish by hand."""

    def __init__(self, message: str, text: str) -> None:
        super().__init__(message)
        self.text = text


class Entries:
    """The entries of one creature, and the fields and assumptions made from them so far."""

    def __init__(self, source: str, name: str, side: str, entries: dict[str, str], text: str = "") -> None:
        """`text` is the part of the file that they came from, where that is fit to be shown."""
        self.source, self.text = source, text
        self.name = tidy(name[:1000]).replace("\n", " ")
        self._entries = {key: _one_line(entry) for key, entry in entries.items()}
        self.fields: Keys = {"name": self.name, "side": side}
        self.assumed = {"name": "No name was found."} if name == UNNAMED else {}

    def __getitem__(self, key: str) -> str:
        return self._entries.get(key, "")

    def __contains__(self, key: str) -> bool:
        """Whether the file has a place for this entry, even an empty one."""
        return key in self._entries

    def add_missing(self, entries: dict[str, str]) -> None:
        self._entries |= {key: entry for key, entry in entries.items() if not self[key]}

    def __setitem__(self, key: str, entry: str) -> None:
        self._entries[key] = entry

    def is_dash(self, key: str) -> bool:
        return bool(_DASH.match(self[key]))

    def number(self, key: str) -> int | None:
        """An entry's total, or else the number that leads it; None for a blank or a dash."""
        entry = self[key][:200]
        if "=" in entry[1:] and (total := stated_total(entry)):
            return as_int(total[0])
        if match := _NUMBER.match(entry):
            return int(match[1] + match[2].replace(",", ""))
        if entry and not self.is_dash(key):
            raise self.unreadable(key, "a whole number")
        return None

    def is_ticked(self, key: str) -> bool:
        word = self[key].casefold()
        if word and word not in _YES | _NO:
            raise self.unreadable(key, "yes or no")
        return word in _YES

    def unreadable(self, key: str, expected: str) -> UserError:
        label = key.replace("_", " ")
        if self[key] == UNCALCULATED:
            return UserError(
                f"{label} is a formula with no stored value. Open the workbook in Excel and save it again."
            )
        return UserError(f"{label} is “{self[key][:40]}”, which isn't {expected}.")

    def assume(self, field: str, value: object, why: str) -> None:
        if value is not None:
            self.fields[field] = value
        self.assumed.setdefault(field, why)

    def leave_to_gm(self, field: str, names: list[str]) -> None:
        """Marks the attacks or abilities whose words aren't all played."""
        if names:
            more = f" and {len(names) - _NAMED_IN_MARK} more" * (len(names) > _NAMED_IN_MARK)
            self.assume(
                field, None, f"Left to you, wholly or in part: {', '.join(names[:_NAMED_IN_MARK])}{more}."
            )

    def take(self, field: str, label: str, default: int | None) -> None:
        """Copies a number to its field, or assumes `default` and says so."""
        self.take_if_given(field)
        if field not in self.fields:
            outcome = "it is left blank" if default is None else f"{default} is assumed"
            self.assume(field, default, f"The file gives no {label}, so {outcome}.")

    def take_if_given(self, *fields: str) -> None:
        for field in fields:
            if (number := self.number(field)) is None:
                continue
            self.fields[field] = number
            entry = without_brackets(self[field][:200])
            first = _NUMBER.match(entry)
            if first and not stated_total(entry) and _SECOND_NUMBER.match(entry, first.end()):
                label = field.replace("_", " ")
                self.assume(field, number, f"Its {label} is “{self[field][:40]}”, and {number} is taken.")

    def take_hit_points(self) -> None:
        if both := re.match(r"(-?\d{1,6}) ?(?:/|of|\(|\(max:? ?) ?(\d{1,6})(?: ?max)?(?![\w/+])", self["hp"]):
            self.fields["hp"] = max(int(both[1]), int(both[2]))  # current and full, in either order
        else:
            self.take("hp", "hit points", 10)
        if self.fields["hp"] == 0:
            least = fields_of(Creature)["hp"].about.low
            self.assume("hp", least, "The file gives 0 hit points, as for a character that isn't finished.")

    def take_side(self) -> None:
        if word := self["side"].casefold():
            sides = [side for side, words in _SIDES.items() if word in words]
            if not sides:
                raise self.unreadable("side", "party, foe or neutral")
            self.fields["side"] = sides[0]

    def stated_size(self, sizes: Sequence[str], description: str = "") -> str | None:
        """From its own entry, where S and Med will do, or else from a word of `description`."""
        words = re.findall("[a-z]+", self["size"].casefold())
        short = [size for size in sizes if words and size.startswith(words[0])]
        words += re.findall("[a-z]+", description.casefold())
        size = short[0] if len(short) == 1 else next((word for word in words if word in sizes), None)
        if not size and self["size"] and not self.is_dash("size"):
            raise self.unreadable("size", f"a size from {sizes[0].title()} to {sizes[-1].title()}")
        return size

    def take_size(self, sizes: Sequence[str], description: str = "") -> None:
        if size := self.stated_size(sizes, description):
            self.fields["size"] = size
        else:
            self.assume("size", "medium", "The file gives no size, so Medium is assumed.")

    def stated_breathing(self) -> str | None:
        """What a sheet's own Breathes column says."""
        words = set(re.findall(r"\w+", self["breathes"].casefold()))
        if words & {"both", "amphibious"} or {"air", "water"} <= words:
            return "both"
        for kind, names in (("air", {"air"}), ("water", {"water", "gills"}), ("none", {"none", "nothing"})):
            if words & names:
                return kind
        if words:
            raise self.unreadable("breathes", "air, water, both or none")
        return None


def _one_line(entry: str) -> str:
    line = " ".join(entry[: limits.CREATURE_CHARS].split())
    is_plain = line.isascii() and line.isprintable()
    return line if is_plain else hyphens(" ".join(plain_characters(line).split()))


def without_empty(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value}


def pending(
    rules: str, gather: Callable[[], Entries], work_out: Callable[[Entries], None], where: str = ""
) -> PendingCreature:
    """`gather` finds a creature's entries, and `work_out` makes fields of them."""

    def read() -> ImportedCreature:
        entries = gather()
        try:
            if not entries.name:
                raise UserError("a creature has no name.")
            if entries.name == UNCALCULATED:
                raise entries.unreadable("name", "a name")
            work_out(entries)
            if entries.text:
                entries.fields["text"] = entries.text[:MAX_TEXT]
            build(ruleset(rules), entries.fields, empty_encounter(rules))
        except UserError as error:
            message = joined(where, entries.name[:60], str(error), by=": ")
            raise UnfinishedText(message, entries.text) from None
        return ImportedCreature(entries.source, rules, entries.fields, entries.assumed)

    return read


def to_be_checked(read: PendingCreature) -> PendingCreature:
    """For a sheet in no known format."""
    return lambda: replace(read(), is_unchecked=True)


def of_assumed_game(read: PendingCreature) -> PendingCreature:
    """For a file that fits several games, when nothing says which is meant."""

    def marked() -> ImportedCreature:
        found = read()
        why = f"It fits several games, so {ruleset(found.rules).title} is assumed. Name another with --rules."
        return replace(found, assumed=found.assumed | {"rules": why})

    return marked


def refusal(message: str, text: str = "") -> PendingCreature:
    """Takes the place of a creature that is known not to be readable."""

    def refuse() -> ImportedCreature:
        raise UnfinishedText(message, text)

    return refuse


def empty_encounter(rules: str) -> Encounter:
    return _empty_encounter(ruleset(rules))


_empty_encounter = cache(new_encounter)
