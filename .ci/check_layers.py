"""Checks that each folder of src/ includes only from those before it, and keeps to its role."""

import re
import sys
from pathlib import Path
from typing import Iterator

LAYERS = "base recording binary process symbols unwind samples analysis output collect api cli"
ORDER = LAYERS.split()
# Allowed by the order, but kept apart so that each can be understood and fuzzed alone.
STRANGERS = {("binary", "recording")}
INCLUDE = re.compile(r'\s*#\s*include "([^"/]+)/')
PRINTS_OR_EXITS = re.compile(r"(?<![\w.>])(printf|puts|perror|exit)\(|\b(stdout|stderr)\b")
COMMENT_OR_STRING = re.compile(r'//.*|"(\\.|[^"\\])*"')


def line_faults(layer: str, line: str) -> Iterator[str]:
    if (include := INCLUDE.match(line)) and (other := include[1]) != layer:
        if other not in ORDER[: ORDER.index(layer)] or (layer, other) in STRANGERS:
            yield f"{layer}/ may not include from {other}/"
    if layer != "cli" and PRINTS_OR_EXITS.search(COMMENT_OR_STRING.sub("", line)):
        yield "only cli/ may print or exit"


def faults(source: Path) -> Iterator[str]:
    for path in sorted(source.rglob("*.[ch]")):
        layer = path.relative_to(source).parts[0]
        if layer not in ORDER:
            yield f"{path}: not in a known layer"
            continue
        for number, line in enumerate(path.read_text().splitlines(), 1):
            yield from (f"{path}:{number}: {fault}" for fault in line_faults(layer, line))


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path("src"))) or None)
