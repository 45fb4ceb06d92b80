"""The words that one game's players write on their sheets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple


class Kind(Enum):
    """How a figure is written."""

    POINTS = auto()  # 28, or 11/28 when some are lost
    NUMBER = auto()  # never signed, so `AC +2` is only a bonus to it
    SCORE = auto()  # may have its modifier beside it
    BONUS = auto()
    SKILL = auto()  # a bonus that may have its ranks beside it


class Figure(NamedTuple):
    title: str  # what a mark calls it; empty for one that only helps to work out others
    kind: Kind
    labels: str  # a pattern, in which a space also stands for a hyphen, an underscore or nothing
    is_main: bool = False  # every creature has one
    in_feet: str = ""  # the key that the label means before a distance, as in `Swim 20 ft.`
    row: tuple[str, ...] = ()  # the keys of several numbers after the label, as in `AC 16/13/13`


class Label(NamedTuple):
    key: str  # empty for one of `other_labels`
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Each string is a pattern, matched in any letter case."""

    figures: Mapping[str, Figure]  # of two labels that fit, the earlier wins
    other_labels: str  # of figures that aren't wanted, and phrases that only look like a label
    parts: str  # what a total is added up from
    headings: str  # of a sheet's sections
    descriptions: str  # races, classes and the like, which stand beside a name but aren't one
    after_name: str  # what ends a name that runs on into the rest of its line
    opens_block: str  # a line that each creature has once, so that a second is another's
    companions: str
    other_states: str  # in which a character has other figures than its usual ones

    def labels_in(self, text: str) -> list[Label]:
        return [Label(each.lastgroup or "", *each.span()) for each in self._label.finditer(text)]

    def is_signed(self, key: str) -> bool:
        return self.figures[key].kind in (Kind.BONUS, Kind.SKILL)

    def is_main(self, key: str) -> bool:
        return key in self.figures and self.figures[key].is_main

    def is_score(self, key: str) -> bool:
        return key in self.figures and self.figures[key].kind is Kind.SCORE

    @cached_property
    def titles(self) -> Mapping[str, str]:
        return {key: figure.title for key, figure in self.figures.items() if figure.title}

    @cached_property
    def _label(self) -> re.Pattern[str]:
        labels = [self.other_labels, *(f"(?P<{key}>{each.labels})" for key, each in self.figures.items())]
        spaced = "|".join(labels).replace(" ", "[ _-]?")
        return re.compile(rf"(?<![^\W\d_])(?=[a-z])(?:{spaced})(?![^\W\d_]|['’]s)", re.I)
