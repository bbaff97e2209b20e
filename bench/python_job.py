"""Keeps many parts of CPython busy for a fixed CPU time: the job behind linux-dwarf."""

import ast
import difflib
import io
import itertools
import json
import pickle
import re
import time
import tokenize
from collections import Counter
from fractions import Fraction
from pathlib import Path

CPU_SECONDS = 5.2


def digest(source: str) -> None:
    tree = ast.parse(source)
    compile(tree, "module", "exec")
    pickle.loads(pickle.dumps(tree))
    lines = ast.unparse(tree).splitlines()
    list(difflib.unified_diff(source.splitlines()[:300], lines[:300]))
    words = Counter(
        token.string for token in tokenize.generate_tokens(io.StringIO(source).readline)
    )
    words.update(re.findall(r"[A-Za-z_]\w+", source))
    json.loads(json.dumps(words, sort_keys=True))
    sum(Fraction(count, len(word) + 1) for word, count in words.most_common(200))


if __name__ == "__main__":
    for module in itertools.cycle(sorted(Path(ast.__file__).parent.glob("*.py"))):
        if time.process_time() > CPU_SECONDS:
            break
        digest(module.read_text(encoding="utf-8"))
