"""Figures with their targets, and the Markdown tables that show them."""

from dataclasses import dataclass
from typing import Callable, NamedTuple, Sequence

from .measure import Bench


@dataclass
class Figure:
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    def __str__(self) -> str:
        decimals = 0 if abs(self.value) >= 100 else 1 if abs(self.value) >= 10 else 2
        text = f"{self.value:,.{decimals}f}{self.unit}"
        for sign, target in (("≥", self.at_least), ("≤", self.at_most)):
            if target is not None:
                text += f" ({sign} {target:g}{', **missed**' if self.missed else ''})"
        return text


def duration(seconds: float) -> Figure:
    return Figure(seconds, " s") if seconds >= 1 else Figure(seconds * 1000, " ms")


Cells = Sequence[Figure | str]


class Row(NamedTuple):
    name: str
    labels: Sequence[str]  # The first cells, known without measuring.
    measure: Callable[[Bench], Cells]


class Table(NamedTuple):
    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Row]


def markdown_row(cells: Cells) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"
