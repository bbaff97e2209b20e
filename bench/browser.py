"""Times a flame graph page in headless Chromium, through web/tools/measure.js."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from .measure import Failed

MEASURE = Path(__file__).resolve().parents[1] / "web" / "tools" / "measure.js"


class PageTimes(NamedTuple):
    paint: float  # Milliseconds from navigation to the first frame with a graph.
    zoom: float  # Milliseconds for the slowest of several zooms.
    key: float  # Milliseconds for the slowest key typed in search.


def time_page(page: Path) -> PageTimes:
    done = subprocess.run(["node", MEASURE, page], capture_output=True, text=True)
    if done.returncode:
        raise Failed(f"{MEASURE.name}: {' '.join(done.stderr.split())[:300]}")
    return PageTimes(**json.loads(done.stdout))
