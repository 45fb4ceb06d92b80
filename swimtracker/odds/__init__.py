"""Exact chances of reaching air, found by asking the rules what each roll would do.

From the top down:

- `questions` has what can be asked, and `report` puts the answers into words.
- `swimmer` picks the quickest way to an answer: `forward` through the turns for a swimmer
  that makes no choices, or `backward` for one that does.
- `model` says what those need to know of a turn. `split_turns` and `whole_turns` supply it.
- `trial` plays one turn of a `scene` by the rules, for every fall of the dice.
"""

from swimtracker.odds.air_forecast import forecast
from swimtracker.odds.questions import Outlook, last_safe_round, odds_key, outlook, reach_air
from swimtracker.odds.work import TooManyCases, finish

__all__ = [
    "Outlook",
    "TooManyCases",
    "finish",
    "forecast",
    "last_safe_round",
    "odds_key",
    "outlook",
    "reach_air",
]
