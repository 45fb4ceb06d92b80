"""Fast-forward, played in slices so that Esc can stop it."""

from collections.abc import Generator

from PySide6.QtCore import QObject, QTimer, Signal

from swimtracker.core.durations import rounds_in
from swimtracker.fastforward.runner import Advance
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Banner
from swimtracker.wording.words import counted


class FastForward(QObject):
    reached = Signal(int)  # the round that it has come to

    def __init__(self, session: Session, banner: Banner) -> None:
        super().__init__()
        self._session, self._banner = session, banner
        self._run: tuple[Advance, Generator[None, None, object]] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._play)

    def start(self, rounds: int | None = None) -> None:
        """Without `rounds`, until trouble."""
        advance = Advance(self._session.state, self._session.roller, rounds)
        self._run = advance, advance.run()
        self._session.set_advancing(True)
        self._timer.start()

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

    def stop(self, reason: str = "You stopped it.") -> None:
        """Keeps what was played, as one thing to undo."""
        if self._run:
            advance, _ = self._run
            self._end()
            if advance.results:
                self._session.record("advance", advance.results)
            self._banner.say(reason, "bad" if advance.grave else "news")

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
