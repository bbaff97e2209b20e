"""browse.py BUILD PICTURE: draws `scorch browse` on the demo recording, as tmux shows it."""

import html
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COLUMNS, CELL_WIDTH, CELL_HEIGHT, MARGIN = 118, 9, 19, 12
TEXT, GROUND = "#e4e4e4", "#1c1c1c"
# The rows of each screen, and its view.
SCREENS = [(19, "flame"), (19, "functions")]


def capture(scorch: Path, rows: int, view: str) -> str:
    with tempfile.TemporaryDirectory() as folder:

        def tmux(*words: object) -> str:
            command = ["tmux", "-u", "-S", f"{folder}/socket", "-f", os.devnull, *map(str, words)]
            return subprocess.check_output(command, text=True, cwd=ROOT)

        settings = ["env", "-u", "NO_COLOR", "TERM=tmux-256color", "LC_ALL=C.UTF-8"]
        browse = [scorch, "browse", "examples/demo/perf.data", "--view", view, "--select", "shade"]
        tmux("new-session", "-d", "-x", COLUMNS, "-y", rows, *settings, *browse)
        try:
            while "q quit" not in tmux("capture-pane", "-p"):
                time.sleep(0.1)
            time.sleep(0.5)
            return tmux("capture-pane", "-p", "-e", "-N")
        finally:
            tmux("kill-server")


def color_of(number: str) -> str:
    """One of xterm's colours from 16 on."""
    index = int(number) - 16
    if index >= 216:
        return "#" + f"{8 + 10 * (index - 216):02x}" * 3
    steps = (index // 36, index // 6 % 6, index % 6)
    return "#" + "".join(f"{55 + 40 * step if step else 0:02x}" for step in steps)


def apply(codes: str, look: dict[str, str]) -> None:
    for code, color in re.findall(r"(\d+)(?:;5;(\d+))?", codes or "0"):
        if code == "0":
            look.clear()
        elif code in ("39", "49"):
            look.pop(f"{code[0]}8", None)
        else:
            look[code] = color and color_of(color)


def cell(character: str, look: dict[str, str]) -> str:
    text, ground = look.get("38", TEXT), look.get("48", GROUND)
    text, ground = (ground, text) if "7" in look else ("#949494" if "2" in look else text, ground)
    style = f"color:{text};background:{ground};font-weight:{700 if '1' in look else 400}"
    return f'<i style="{style}">{html.escape(character)}</i>'


def markup_of(screen: str) -> str:
    look: dict[str, str] = {}
    parts = []
    for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", screen, re.S):
        if character:
            parts.append("<br><i> </i>" if character == "\n" else cell(character, look))
        else:
            apply(codes, look)
    return f"<p><i> </i>{''.join(parts[:-1])}</p>"


def main(build: Path, picture: Path) -> None:
    page = build / "browse.html"
    page.write_text(
        f"<meta charset=utf-8><style>body{{margin:0;background:{GROUND}}}"
        f"p{{margin:0;padding:{MARGIN}px;white-space:pre;font:15px/0 'DejaVu Sans Mono',monospace}}"
        f"i{{display:inline-block;width:{CELL_WIDTH}px;font-style:normal;vertical-align:top;"
        f"line-height:{CELL_HEIGHT}px}}</style>"
        + "".join(markup_of(capture(build / "scorch", *screen)) for screen in SCREENS)
    )
    width = (COLUMNS + 2) * CELL_WIDTH + 2 * MARGIN
    height = sum(rows * CELL_HEIGHT + 2 * MARGIN for rows, *_ in SCREENS)
    chromium = [os.environ.get("CHROMIUM", "chromium"), "--headless", "--hide-scrollbars"]
    chromium += ["--no-sandbox"] if os.geteuid() == 0 else []  # It has none for root.
    size = f"--window-size={width},{height}"
    subprocess.run([*chromium, size, f"--screenshot={picture}", page.as_uri()], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
