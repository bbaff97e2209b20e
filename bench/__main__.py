"""Measures the chosen rows and prints them as Markdown tables."""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from .measure import Bench, Failed
from .rows import TABLES
from .tables import Cells, Figure, Row, Table, markdown_row
from .workloads import Unavailable, Workloads


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("rows", nargs="*", help="regular expressions to find in the rows' names")
    parser.add_argument("--list", action="store_true", help="print the rows' names instead")
    parser.add_argument("--build", type=Path, default="build", help="the folder that holds scorch")
    return parser.parse_args()


def choose(patterns: list[str]) -> list[Table]:
    def is_chosen(table: Table, row: Row) -> bool:
        return any(re.search(pattern, f"{table.name}/{row.name}") for pattern in patterns or [""])

    tables = (t._replace(rows=[row for row in t.rows if is_chosen(t, row)]) for t in TABLES)
    return [table for table in tables if table.rows]


def measure_row(bench: Bench, row: Row, outcomes: Counter[str]) -> Cells:
    try:
        cells = row.measure(bench)
    except Unavailable as reason:
        outcomes["skipped"] += 1
        return [f"skipped: {reason}"]
    except Failed as reason:
        outcomes["failed"] += 1
        return [f"**failed**: {reason}"]
    missed = any(isinstance(cell, Figure) and cell.missed for cell in cells)
    outcomes["missed a target" if missed else "met their targets"] += 1
    return cells


def print_table(bench: Bench, table: Table, outcomes: Counter[str]) -> None:
    rows = [[*row.labels, *measure_row(bench, row, outcomes)] for row in table.rows]
    lines = map(markdown_row, [table.columns, ["---"] * len(table.columns), *rows])
    print(f"### {table.title}\n", *lines, "", sep="\n", flush=True)


def main() -> int:
    arguments = parse_arguments()
    tables = choose(arguments.rows)
    if not tables:
        sys.exit("bench: no row has such a name; --list prints them")
    if arguments.list:
        print(*(f"{table.name}/{row.name}" for table in tables for row in table.rows), sep="\n")
        return 0

    folder = Path(os.environ.get("SCORCH_WORKLOADS", Path.home() / ".cache" / "scorch-bench"))
    shared = Path(os.environ.get("SCORCH_SHARED", "../shared"))
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.build, Workloads(folder.resolve(), shared), Path(scratch))
        for table in tables:
            print_table(bench, table, outcomes)
    print("Rows:", ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items()) + ".")
    return 1 if outcomes["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
