"""A terminal to type into and read: a tmux server of the test's own."""

import os
import shlex
import subprocess
import tempfile
import time
from typing import Mapping

from .running import HANG_SECONDS

PROMPT = "ready>"


class Tmux:
    """Runs an interactive shell, so that jobs can be stopped and its modes looked at."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self.folder = tempfile.TemporaryDirectory()  # A socket's path has to be short.
        self.env = {name: value for name, value in env.items() if name != "TMUX"}
        self.env |= {"LC_ALL": "C.UTF-8", "PS1": PROMPT}
        self("new-session", "-d", "-x", 80, "-y", 24, "bash", "--norc", "--noprofile")
        self.wait(PROMPT)

    def __call__(self, *words: object) -> str:
        command = ["tmux", "-u", "-S", f"{self.folder.name}/socket", "-f", os.devnull]
        return subprocess.check_output([*command, *map(str, words)], env=self.env, text=True)

    def close(self) -> None:
        self("kill-server")
        self.folder.cleanup()

    def resize(self, columns: int, rows: int) -> None:
        self("resize-window", "-x", columns, "-y", rows)

    def run(self, *words: object, before: str = "") -> None:
        self.type(f"clear; {before} {shlex.join(map(str, words))}\r")

    def type(self, text: str) -> None:
        self("send-keys", "-H", *(f"{byte:x}" for byte in text.encode()))

    def screen(self, *options: str) -> str:
        return self("capture-pane", "-p", *options)

    def wait(self, *texts: str, without: str = "Working...") -> list[str]:
        """The lines, once they hold all the texts and have stopped changing."""
        deadline = time.monotonic() + HANG_SECONDS / 4
        last = None
        while True:
            screen = self.screen()
            if screen == last and all(text in screen for text in texts) and without not in screen:
                return screen.splitlines()
            assert time.monotonic() < deadline, f"{texts} did not appear on:\n{screen}"
            last = screen
            time.sleep(0.02)

    def press(self, keys: str, *texts: str, without: str = "Working...") -> list[str]:
        """The keys are tmux's names, with spaces between them."""
        self("send-keys", *keys.split())
        return self.wait(*texts, without=without)
