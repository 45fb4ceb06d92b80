"""Fast-forward, played in slices so that Esc can stop it."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from swimtracker.core.durations import rounds_in
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Banner
from swimtracker.wording.words import counted, listed

if TYPE_CHECKING:
    from swimtracker.fastforward.runner import Advance

_MAX_NAMED = 3


class FastForward(QObject):
    reached = Signal(int)  # the round that it has come to

    def __init__(self, session: Session, banner: Banner) -> None:
        super().__init__()
        self._session, self._banner = session, banner
        self._run: tuple[Advance, Generator[None, None, object]] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._play)

    def start(self, rounds: int | None = None) -> None:
        """Without `rounds`, until trouble. In the middle of a fight it asks first."""
        from swimtracker.fastforward.runner import Advance
        from swimtracker.fastforward.stop_conditions import foes_able_to_fight

        advance = Advance(self._session.state, self._session.roller, rounds)
        if foes := foes_able_to_fight(self._session.state):
            who = listed([each.name for each in foes]) if len(foes) <= _MAX_NAMED else f"{len(foes)} foes"
            self._session.confirm(
                f"{who} can still fight. Fast-forward makes no attacks, and rolls the players' dice. "
                f"Play {counted(rounds, 'round') if rounds else 'on until trouble'}?",
                lambda: self._begin(advance),
            )
        else:
            self._begin(advance)

    def ask(self) -> None:
        self._session.ask(
            TextQuestion(
                "Advance by how long?",
                lambda text, _: self.start(rounds_in(text)),
                lambda text, _: f"Plays {counted(rounds_in(text), 'round')}, or stops early at trouble.",
                hint="10 rounds, 5 minutes or 1 hour",
                text="1 minute",
            )
        )

    def stop(self, reason: str | None = None) -> None:
        """Keeps what was played, as one thing to undo. With no `reason`, the GM stopped it."""
        if self._run:
            advance, _ = self._run
            self._end()
            if advance.results:
                self._session.record("advance", advance.results)
            self._banner.say(
                reason or advance.with_deaths("You stopped it."), "bad" if advance.grave else "news"
            )

    def _begin(self, advance: "Advance") -> None:
        self._run = advance, advance.run()
        self._session.set_advancing(True)
        self._timer.start()

    def _end(self) -> None:
        self._timer.stop()
        self._run = None
        self._session.set_advancing(False)

    def _play(self) -> None:
        assert self._run
        advance, running = self._run
        try:
            next(running)
        except StopIteration:
            self.stop(advance.reason)
        except Exception:
            self._end()  # the encounter stays as it was, and the window must not stay stuck
            raise
        else:
            if advance.results:
                self.reached.emit(advance.results[-1].state.round)
