"""Exact chances, found by asking the rules what each roll would do."""

from swimtracker.odds.questions import Outlook, last_safe_round, outlook, reach_air, situation
from swimtracker.odds.timing import forecast
from swimtracker.odds.work import TooManyCases, finish

__all__ = [
    "Outlook",
    "TooManyCases",
    "finish",
    "forecast",
    "last_safe_round",
    "outlook",
    "reach_air",
    "situation",
]
