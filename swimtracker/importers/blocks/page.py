"""A text that may hold several stat blocks."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Protocol, TypeVar

from swimtracker.importers.formats.markup import Line, as_lines


class _Head(Protocol):
    @property
    def start(self) -> int: ...


H = TypeVar("H", bound=_Head)


def with_ends(heads: Iterable[H], text: str) -> Iterator[tuple[H, int]]:
    """Each block runs from its head to the next one's. Menus and prose between them do no harm."""
    for head, following in pairwise([*heads, None]):
        assert head
        yield head, following.start if following else len(text)


class Page:
    """Lines as they were written, and the same as one text with no blank lines or runs of spaces."""

    def __init__(self, text: str) -> None:
        self._lines = lines = as_lines(text)
        self._numbers = [number for number, line in enumerate(lines) if line.text.strip()]
        tidied = [" ".join(lines[number].text.split()) for number in self._numbers]
        self._starts = [0, *accumulate(len(line) + 1 for line in tidied)]
        self._numbers.append(len(lines))
        self.text = "\n".join(tidied)

    def lines_between(self, start: int, end: int) -> list[Line]:
        """The written lines for a stretch of `text`."""
        first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
        if self._starts[first] != start or (self._starts[last] != end and end < len(self.text)):
            return [Line(line) for line in self.text[start:end].split("\n")]  # it shares a line with another
        return self._lines[self._numbers[first] : self._numbers[last]]


page_of = lru_cache(maxsize=1)(Page)  # each game looks at the same text
