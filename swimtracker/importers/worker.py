"""An import in a process of its own, so that the window keeps responding."""

import contextlib
import gc
import multiprocessing
import os
import threading
import time
from collections.abc import Iterable
from multiprocessing.connection import Connection
from typing import NamedTuple

import msgspec

from swimtracker.importers import ImportResult, read_paste, read_paths

_BATCH = 200  # creatures in a message
_POLL_SECONDS = 0.003
_REPORT_SECONDS = 0.05


class Working(NamedTuple):
    """How far along an import is. Both are 0 until that is known."""

    done: int
    total: int


class _Message(msgspec.Struct):
    progress: Working | None = None
    batch: ImportResult | None = None
    finished: bool = False


class ImportJob:
    """Starts at once, on `paths` or else on pasted `text` and `html`. Call `poll` from a timer."""

    def __init__(
        self,
        paths: Iterable[str | os.PathLike[str]] = (),
        *,
        text: str | None = None,
        html: str | None = None,
        rules: str | None = None,
    ) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy Qt's threads and locks
        self._answers, answer = context.Pipe(duplex=False)
        listen, ask = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(listen, answer), daemon=True)
        self._process.start()
        answer.close()
        listen.close()
        # A long paste fills the pipe, and would hold the caller until the process has started.
        request = ([os.fspath(path) for path in paths], text, html, rules)
        threading.Thread(target=_ask, args=(ask, request), daemon=True).start()
        self._progress = Working(0, 0)
        self._result = ImportResult()

    def poll(self) -> Working | ImportResult:
        """The progress so far or, once it is over, the result. It takes a few milliseconds at most."""
        deadline = time.monotonic() + _POLL_SECONDS
        try:
            while not self._answers.closed and time.monotonic() < deadline and self._answers.poll():
                self._take(msgspec.msgpack.decode(self._answers.recv_bytes(), type=_Message))
        except (EOFError, OSError):
            self._stop(
                ImportResult(problems=["The import stopped before it was done. Try fewer files at a time."])
            )
        return self._result if self._answers.closed else self._progress

    def cancel(self) -> None:
        """Ends the process. From then on, `poll` gives an empty result."""
        self._stop(ImportResult())

    def _take(self, message: _Message) -> None:
        self._progress = message.progress or self._progress
        if message.batch:
            self._result.creatures += message.batch.creatures
            self._result.problems += message.batch.problems
            self._result.refused = message.batch.refused
        if message.finished:
            self._stop(self._result)

    def _stop(self, outcome: ImportResult) -> None:
        self._result = outcome
        self._answers.close()
        self._process.kill()  # it only reads, so it has nothing to tidy away
        threading.Thread(target=self._process.join, daemon=True).start()


def _ask(pipe: Connection, request: object) -> None:
    with pipe, contextlib.suppress(OSError):  # cancelled meanwhile
        pipe.send(request)


def _serve(listen: Connection, answer: Connection) -> None:
    gc.set_threshold(20_000)  # nearly all that it makes is kept, so collecting is wasted
    next_report = 0.0

    def send(message: _Message) -> None:
        answer.send_bytes(msgspec.msgpack.encode(message))

    def report(done: int, total: int) -> None:
        nonlocal next_report
        if done == total or time.monotonic() > next_report:
            next_report = time.monotonic() + _REPORT_SECONDS
            try:
                send(_Message(progress=Working(done, total)))
            except OSError:
                raise SystemExit from None  # the window has gone

    with contextlib.suppress(EOFError, OSError):
        paths, text, html, rules = listen.recv()
        result = read_paths(paths, rules, report) if paths else read_paste(text or "", html, rules, report)
        for start in range(0, max(len(result.creatures), len(result.problems)), _BATCH):
            batch = slice(start, start + _BATCH)
            creatures, problems = result.creatures[batch], result.problems[batch]
            send(_Message(batch=ImportResult(creatures, problems, result.refused)))
        send(_Message(finished=True))
