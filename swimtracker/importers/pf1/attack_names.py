"""Looks an attack's name up in resources/pf1_attacks.toml."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from swimtracker.importers.formats.tidy import without_brackets

_LONGEST_NAME_WORDS = 3
# The letters of a book's footnote mark, as in naginataUC, and anything that isn't the attack itself.
_NOT_THE_NAME = re.compile(r"(?<=[a-z]{3})[A-Z]{1,4}\b|['’]s\b| (?i:with|of|flurry)\b.*")


class KnownAttack(NamedTuple):
    kind: str
    natural: bool
    can_be_thrown: bool
    always_ranged: bool


@lru_cache(maxsize=1024)
def look_up(name: str) -> KnownAttack | None:
    whole = name.replace("(", " ").replace(")", " ")
    for form in (_NOT_THE_NAME.sub("", without_brackets(name)), whole):
        words = singular_words(form)
        for end in range(len(words), 0, -1):
            for start in range(max(0, end - _LONGEST_NAME_WORDS), end):
                if known := _table().get(" ".join(words[start:end])):
                    return known
    return None


def singular_words(text: str) -> list[str]:
    words = re.findall("[a-z]+", text.lower())
    return [re.sub(r"(?<=ss|ch)es$|(?<![su])s$", "", word) for word in words]


@cache
def _table() -> dict[str, KnownAttack]:
    listed = tomllib.loads((files("swimtracker.resources") / "pf1_attacks.toml").read_text(encoding="utf-8"))
    return {
        " ".join(singular_words(name)): KnownAttack(
            kind, group == "natural", name in listed["thrown"], name in listed["ranged"]
        )
        for group in ("natural", "weapons")
        for kind, names in listed[group].items()
        for name in names
    }
