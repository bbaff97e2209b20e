"""Reads a report by source line."""

import json
from collections import Counter

from .running import Scorch

NO_LINE = "??:0"


def lines_of(scorch: Scorch, *flags: object, weight: str = "self") -> dict[tuple[str, str], int]:
    """The weight of each function and "file:line"."""
    printed = scorch("report", "--json", "--children", "--sort", "symbol,srcline", *flags).out
    found: Counter[tuple[str, str]] = Counter()
    for row in json.loads(printed)["events"][0]["rows"]:
        found[row["symbol"], row["srcline"]] += row[weight]
    return dict(+found)
