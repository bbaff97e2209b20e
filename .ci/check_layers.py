"""Checks that each folder of src/ includes only from those before it, and keeps to its role, and
that no files include each other in a circle."""

import graphlib
import re
import sys
from pathlib import Path
from typing import Iterator

ORDER = """
    platform base recording binary process symbols unwind samples analysis output
    browse collect api cli
""".split()
# Allowed by the order, but kept apart so that each can be understood and fuzzed alone.
STRANGERS = {("binary", "recording")}
# The screen is for cli/ alone.
# The drop-in library has no way to return a message, so it logs as upstream's does.
MAY_PRINT = ("cli/", "platform/screen/", "api/simpleperf/")
INCLUDE = re.compile(r'\s*#\s*include "([^"/]+)/')
INCLUDED_UNIT = re.compile(r'^\s*#\s*include "([^"]+)\.h"', re.MULTILINE)
PRINTS_OR_EXITS = re.compile(r"(?<![\w.>])(printf|puts|perror|exit)\(|\b(stdout|stderr)\b")
COMMENT_OR_STRING = re.compile(r'//.*|"(\\.|[^"\\])*"')


def line_faults(layer: str, may_print: bool, line: str) -> Iterator[str]:
    if (include := INCLUDE.match(line)) and (other := include[1]) != layer:
        if other not in ORDER[: ORDER.index(layer)] or (layer, other) in STRANGERS:
            yield f"{layer}/ may not include from {other}/"
    if not may_print and PRINTS_OR_EXITS.search(COMMENT_OR_STRING.sub("", line)):
        yield "only cli/ may print or exit"


def circles(source: Path) -> Iterator[str]:
    """A source file and its header count as one."""
    uses: dict[str, set[str]] = {}
    for path in sorted(source.rglob("*.[ch]")):
        unit = path.relative_to(source).with_suffix("").as_posix()
        uses.setdefault(unit, set()).update(set(INCLUDED_UNIT.findall(path.read_text())) - {unit})
    while True:
        try:
            graphlib.TopologicalSorter(uses).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            yield "these include each other: " + " -> ".join(circle)
            uses[circle[0]].remove(circle[1])


def faults(source: Path) -> Iterator[str]:
    for path in sorted(source.rglob("*.[ch]")):
        layer = path.relative_to(source).parts[0]
        if layer not in ORDER:
            yield f"{path}: not in a known layer"
            continue
        may_print = str(path.relative_to(source)).startswith(MAY_PRINT)
        for number, line in enumerate(path.read_text().splitlines(), 1):
            for fault in line_faults(layer, may_print, line):
                yield f"{path}:{number}: {fault}"
    yield from circles(source)


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path("src"))) or None)
