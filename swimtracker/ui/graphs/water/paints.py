"""The scenery's colours, and small helpers for drawing it."""

from math import ceil, sin
from typing import NamedTuple

from PySide6.QtGui import QColor, QLinearGradient

from swimtracker.ui.graphs.look import Look


class Paints(NamedTuple):
    sky: QColor
    horizon: QColor
    storm: QColor
    indoors: QColor  # the air under a ceiling
    cave: QColor  # its back wall
    shallow: QColor
    deep: QColor
    cold: QColor
    foam: QColor
    sand: QColor
    earth: QColor
    grass: QColor
    weed: QColor
    rock: QColor
    ice: QColor
    iron: QColor
    wood: QColor
    hull: QColor
    sail: QColor
    rope: QColor


_LIGHT = Paints(*map(QColor, (
    "#dcecf7", "#fbfaf3", "#8494a3", "#ebe6da", "#ddd6c8", "#a5dfe8", "#3b8fc0", "#dfe6ff", "#ffffff",
    "#ecdcb2", "#d3bb88", "#7fb069", "#2f8f76", "#b3b8bc", "#dcebf5", "#38424c", "#a97c4c", "#74502e",
    "#fffaf0", "#6b4a1f",
)))  # fmt: skip
_DARK = Paints(*map(QColor, (
    "#101a27", "#22364a", "#3d4554", "#1d2127", "#26231f", "#1c6a85", "#0b2441", "#7f97d6", "#bfe6f2",
    "#57503f", "#2c2a25", "#4c7a4a", "#2a7a68", "#48515b", "#8fb0c6", "#a9b6c1", "#b58c5e", "#6d4f33",
    "#8e9aa6", "#e3c48c",
)))  # fmt: skip


def paints_of(look: Look) -> Paints:
    return _DARK if look.dark else _LIGHT


def gradient(top: float, bottom: float, first: QColor, last: QColor) -> QLinearGradient:
    result = QLinearGradient(0, top, 0, bottom)
    result.setColorAt(0, first)
    result.setColorAt(1, last)
    return result


def noise(along: float) -> float:
    """From −1 to 1, with no pattern that the eye finds, and the same each time."""
    return (sin(along * 1.7) + sin(along * 0.73 + 1) + sin(along * 2.9 + 2)) / 3


def evenly(start: float, end: float, step: float) -> list[float]:
    """Evenly spaced values from `start` to `end`, both included, at most `step` apart."""
    count = max(1, ceil((end - start) / step))
    return [start + (end - start) * index / count for index in range(count + 1)]
