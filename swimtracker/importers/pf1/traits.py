"""A creature's traits by name: each item of its lists, joined with the paragraph that describes it."""

import re
from typing import Literal, NamedTuple

from swimtracker.importers.blocks import specials
from swimtracker.importers.blocks.lists import LINE_MARK, Item, item, items
from swimtracker.importers.blocks.phrases import singular_words
from swimtracker.importers.entries import Entries
from swimtracker.importers.formats.tidy import joined

Place = Literal["aura", "special_attacks", "defensive_abilities", "weaknesses", "qualities", ""]
_LISTS: tuple[Place, ...] = ("aura", "special_attacks", "defensive_abilities", "weaknesses", "qualities")
MARK = re.compile(r"\((Ex|Su|Sp|EX|SU|SP)(?:(?:,| or| and|/) ?(?:Ex|Su|Sp)){0,2}\)")
_NAME_CHARS = 80
_JET = re.compile(r"\bjet \(?(\d{1,4} ?(?:ft|feet))", re.I)


class Trait(NamedTuple):
    name: str  # in lower case
    details: str = ""  # the figures after its name
    place: Place = ""  # the entry that lists it, if any does
    kind: str = ""  # ex, su or sp
    text: str = ""

    @property
    def in_words(self) -> str:
        """All that the block says of it."""
        return joined(self.details and f"({self.details})", self.text)


def key_of(name: str) -> str:
    """The form in which two spellings of a name are compared."""
    name = name.replace("’", "'").replace("'s", "").replace("vulnerability", "vulnerable")
    return " ".join(singular_words(name)) or name


def traits_of(entries: Entries) -> list[Trait]:
    described: dict[str, Trait] = {}
    for each in _described(entries["abilities"]):
        described.setdefault(key_of(each.name), each)
    listed = [
        _trait(each, place)
        for place in _LISTS
        for each in items(entries[place])
        if not entries.is_dash(place)
    ]
    if jet := _JET.search(entries["speed"]):
        listed.append(Trait("jet", jet[1], "special_attacks"))
    found: dict[str, Trait] = {}
    for each in listed:
        key = key_of(each.name)
        if each.place == "aura" and "aura" not in key:
            forms = (f"{key} aura", f"aura of {key}", key)
            # A bare word such as fire may also be the name of one of its attacks.
            key = next(
                (form for form in forms if form in described),
                key if " " in key or key == "stench" else forms[0],
            )
            each = each._replace(name=each.name if "aura" not in key else f"{each.name} aura")
        if key in described:
            own = described[key]
            each = own._replace(place=each.place, details=max(each.details, own.details, key=len))
        found.setdefault(key if each.name[:1].isalpha() else each.name, each)
    return [*found.values(), *(each for key, each in described.items() if key not in found and each.in_words)]


def _trait(listed: Item, place: Place = "") -> Trait:
    if mark := MARK.search(listed.printed):
        listed = item(MARK.sub("", listed.printed))
    name, details = listed.name.lower(), listed.details
    # Hero Lab adds to a name how a poison is delivered, and whose channeling it is.
    if delivered := re.fullmatch(r"(poison|disease): ?(.*)", name):
        name, details = delivered[1], joined(delivered[2], details, by=", ")
    name = re.sub(r"^\w+ (?=channel \w+ energy)", "", name)
    kind, text = mark[1].lower() if mark else "", listed.printed[:600] * (len(name) > _NAME_CHARS)
    return Trait(name[:_NAME_CHARS].strip(), details[:600], place, kind, text)


def _described(entry: str) -> list[Trait]:
    """A program may give an ability no mark, and then a colon follows its name."""
    found: list[Trait] = []
    for paragraph in filter(None, map(str.strip, entry.split(LINE_MARK))):
        marked = specials.split(paragraph, MARK)
        name, colon, text = paragraph.partition(": ")
        if not marked and colon and len(name) < _NAME_CHARS:
            marked = [specials.Special(name, "", text[:2000])]
        found += (_trait(item(each.name))._replace(kind=each.mark, text=each.text) for each in marked)
    return [each for each in found if each.name]
