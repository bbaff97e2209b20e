"""Times `scorch browse` on a pseudo-terminal: its first screen, and its answer to each key."""

import os
import select
import subprocess
import termios
import time
from typing import NamedTuple

from .measure import RUNS, Failed

ROWS, COLUMNS = 50, 160
QUIET_SECONDS = 0.25  # After this long without output, the screen is whole.
PATIENT_SECONDS = 60
WORKING = b"Working..."
TOURS = 3
# Each key changes the screen. They go through every view, a search, narrowing and reshaping.
TOUR = "2e\r\x7f3e4jjsjj5jje\r\x7fi/split\rn/\r4t\ruduT\r\x06\x06\ru2efuRu6174a\x7f1"


class KeyTime(NamedTuple):
    key: str
    answer: float  # Seconds until the screen changes, if only to say that work is under way.
    whole: float  # Until it stops changing.


class Session:
    def __init__(self, arguments: list[str]) -> None:
        self.screen, terminal = os.openpty()
        termios.tcsetwinsize(terminal, (ROWS, COLUMNS))
        settings = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "DEBUGINFOD_URLS": ""}
        start = time.perf_counter()
        self.process = subprocess.Popen(
            arguments,
            stdin=terminal,
            stdout=terminal,
            stderr=subprocess.DEVNULL,
            env=os.environ | settings,
        )
        os.close(terminal)
        shown = b""
        while b"q quit" not in shown:
            shown += self.expect()
        self.first_screen = time.perf_counter() - start

    def read(self, seconds: float) -> bytes:
        if not select.select([self.screen], [], [], seconds)[0]:
            return b""
        try:
            return os.read(self.screen, 1 << 20)
        except OSError as error:
            raise Failed(f"browse: exit {self.process.wait()}") from error

    def expect(self) -> bytes:
        if not (output := self.read(PATIENT_SECONDS)):
            raise Failed("browse: the screen did not change")
        return output

    def press(self, key: str) -> KeyTime:
        start = time.perf_counter()
        os.write(self.screen, key.encode())
        output = self.expect()
        answer = whole = time.perf_counter() - start
        while output := self.read(PATIENT_SECONDS if WORKING in output else QUIET_SECONDS):
            whole = time.perf_counter() - start
        return KeyTime(key, answer, whole)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.screen)


def time_first_screen(arguments: list[str]) -> float:
    sessions = []
    for _ in range(RUNS):
        sessions.append(Session(arguments))
        sessions[-1].close()
    return min(session.first_screen for session in sessions)


def time_keys(arguments: list[str], tours: int = TOURS) -> list[KeyTime]:
    """The best time of each key of the tour."""
    times = []
    for _ in range(tours):
        session = Session(arguments)
        try:
            while session.read(QUIET_SECONDS):
                pass
            times.append([session.press(key) for key in TOUR])
        finally:
            session.close()
    return [
        KeyTime(tries[0].key, min(t.answer for t in tries), min(t.whole for t in tries))
        for tries in zip(*times)
    ]
