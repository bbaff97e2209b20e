"""Recordings that are spread over a large C++ program: Debian's ceph-osd.

Beside NAME.data lie NAME.addresses, for llvm-symbolizer, and the folder NAME.symbols.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = "ceph-osd"
DEBUG_FILE = f"{PROGRAM}.debug"


def run(*words: str | Path, cwd: str | None = None) -> str:
    return subprocess.run(words, cwd=cwd, check=True, text=True, stdout=subprocess.PIPE).stdout


def fetch(folder: Path) -> None:
    """Unpacks the program and its debug file, without installing their packages."""
    if (folder / DEBUG_FILE).exists():
        return
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        run("apt-get", "download", PROGRAM, f"{PROGRAM}-dbg", cwd=scratch)
        for package in Path(scratch).glob("*.deb"):
            run("dpkg-deb", "-x", package, Path(scratch, "root"))
        shutil.move(Path(scratch, "root/usr/bin", PROGRAM), folder / PROGRAM)
        first, rest = re.findall(r"Build ID: (\w\w)(\w+)", run("readelf", "-n", folder / PROGRAM))[
            0
        ]
        debug_file = Path(scratch, "root/usr/lib/debug/.build-id", first, f"{rest}.debug")
        shutil.move(debug_file, folder / DEBUG_FILE)


def scatter(script: Path, is_plain: bool, target: Path) -> None:
    packaged = target.with_name(PROGRAM)
    fetch(packaged)
    debug_file = target.with_suffix(".symbols") / DEBUG_FILE
    debug_file.parent.mkdir(exist_ok=True)
    if is_plain:
        run("objcopy", "--decompress-debug-sections", packaged / DEBUG_FILE, debug_file)
    else:
        shutil.copyfile(packaged / DEBUG_FILE, debug_file)
    run(sys.executable, script, packaged / PROGRAM, debug_file, target)
    Path(f"{target}.addresses").rename(target.with_suffix(".addresses"))
