"""Reads what scorch makes of the waits in perf.data."""

import json
import re
from typing import Any

from .running import Scorch
from .scheduling import MS


def in_ms(scorch: Scorch, *flags: object, mode: str = "off-cpu") -> dict[str, float]:
    stacks = scorch.folded("--trace-offcpu", mode, *flags)
    return {stack.removeprefix("app;"): ns / MS for stack, ns in stacks.items()}


def summary(scorch: Scorch, *flags: object) -> Any:
    return json.loads(scorch("summary", "--json", *flags).out)


def totals_of_outputs(scorch: Scorch, mode: str) -> set[int]:
    flags = ("--trace-offcpu", mode)
    events = json.loads(scorch("report", "--json", *flags).out)["events"]
    rows = scorch("export", "--format", "jsonl", *flags).lines
    scorch("export", "--format", "android-studio", *flags, "-o", "app.trace")
    return {
        sum(event["weight"] for event in events),
        sum(map(int, re.findall(r"\d: (\d+) ", scorch("script", *flags).out))),
        sum(json.loads(row)["weight"] for row in rows),
        summary(scorch, "app.trace")["weight"],
    }
