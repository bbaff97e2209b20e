"""Checks that only src/platform tests the system or includes a system's own headers, that what is
Linux's alone is used only by files that other builds leave out, and that no two of the project's
paths differ only in case."""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Iterator

C17_HEADERS = """
    assert ctype errno float inttypes limits math setjmp signal stdalign stdarg stdatomic stdbool
    stddef stdint stdio stdlib string time
""".split()
LIBRARY_HEADERS = """
    demangle libdeflate lzma minizip/unzip pcre2 utf8proc xxhash zlib zstd zstd_errors
""".split()
ANYWHERE = {f"{name}.h" for name in C17_HEADERS + LIBRARY_HEADERS}
SYSTEM_INCLUDE = re.compile(r"\s*#\s*include <([^>]+)>")
CONDITION = re.compile(r"\s*#\s*(?:if|ifdef|ifndef|elif)\b(.*)")
# The compiler's and the C library's own names start with an underscore.
SYSTEM_NAME = re.compile(r"\b(?!__cplusplus)(_\w+|WIN\w+|linux|unix|SC_AS_DARWIN|SC_OS_\w+)")
SYSTEM_PART = re.compile(r'\s*#\s*include "platform/(\w+)/')
# These are C17, but on Windows they take neither UTF-8 nor every name.
NARROW_CALL = re.compile(
    r"(?<![\w.>])(getenv|fopen|remove|rename|tmpfile|system|signal|strerror)\("
)
COMMENT_OR_STRING = re.compile(r'//.*|"(\\.|[^"\\])*"')


def line_faults(path: Path, line: str) -> Iterator[str]:
    if (include := SYSTEM_INCLUDE.match(line)) and include[1] not in ANYWHERE:
        if path.suffix != ".cc" or include[1].endswith(".h") and "llvm/" not in include[1]:
            yield f"only platform/ may include <{include[1]}>"
    if (condition := CONDITION.match(line)) and (name := SYSTEM_NAME.search(condition[1])):
        yield f"only platform/ may test {name[0]}"
    if (part := SYSTEM_PART.match(line)) and part[1] not in path.parts:
        yield f"only a folder named {part[1]} may include from platform/{part[1]}/"
    if call := NARROW_CALL.search(COMMENT_OR_STRING.sub("", line)):
        yield f"only platform/ may call {call[1]}"


def namesakes(paths: list[str]) -> Iterator[str]:
    spellings = defaultdict(set)
    for path in map(Path, paths):
        for part in [path, *path.parents]:
            spellings[str(part).casefold()].add(str(part))
    for found in spellings.values():
        if len(found) > 1:
            yield " and ".join(sorted(found)) + " are one path on Windows and macOS"


def faults() -> Iterator[str]:
    for path in sorted([*Path("src").rglob("*.[ch]*"), *Path("include").rglob("*.h")]):
        if not path.is_relative_to("src/platform"):
            for number, line in enumerate(path.read_text().splitlines(), 1):
                for fault in line_faults(path, line):
                    yield f"{path}:{number}: {fault}"
    yield from namesakes(subprocess.check_output(["git", "ls-files"], text=True).splitlines())


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
