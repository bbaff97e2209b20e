"""The scripts in packages/, against stand-ins for Homebrew and apt that refuse what those do."""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from support import ROOT

FORMULAE = """
    binutils cmake cmocka libdeflate llvm@19 minizip ninja pcre2 pkgconf pytest
    utf8proc xxhash xz zstd
""".split()
BREW = r"""
[ "$(id -u)" != 0 ] || { echo "Error: Running Homebrew as root is not supported" >&2; exit 1; }
case "$*" in
"list --formula -1") cat installed ;;
"install --formula --quiet "?*)
    shift 3
    for name; do
        grep -qFx -- "$name" offered || { echo "Error: No available formula $name" >&2; exit 1; }
    done
    printf '%s\n' "$@" >>installed ;;
"fetch --quiet --build-from-source binutils") cp upstream.tar.gz cached.tar.gz; echo Fetched ;;
"--cache --build-from-source binutils") echo "$PWD/cached.tar.gz" ;;
*) echo "Error: Invalid usage: $*" >&2; exit 1 ;;
esac
"""
APT_GET = r"""
case "$*" in
*" update") exit ;;
*" install --yes --no-install-recommends "*) shift 6 ;;
*) exit 100 ;;
esac
for name; do
    grep -qFx -- "$name" offered || { echo "E: Unable to locate $name" >&2; exit 100; }
done
printf '%s\n' "$@" >>installed
"""
MAC = {"uname": "echo Darwin", "id": "echo 501", "brew": BREW}
DEBIAN = {
    "uname": "echo Linux",
    "id": "echo 0",
    "apt-get": APT_GET,
    "apt-cache": 'grep -qFx "$2" offered && v=1.0 || v="(none)"; echo " Candidate: $v"',
    "dpkg-query": 'grep -qFx "$4" installed && echo installed',
}
TOOLS = "cat cp dirname env grep gzip mkdir mktemp mv rm sed tar tr".split()


def machine(programs, offered, installed=()):
    """Returns a way to run a script of a copy of packages/, with only these programs at hand."""
    shutil.copytree(ROOT / "packages", "packages")
    Path("offered").write_text("".join(f"{name}\n" for name in offered))
    Path("installed").write_text("".join(f"{name}\n" for name in installed))
    Path("bin").mkdir()
    for name, script in programs.items():
        Path("bin", name).write_text(f"#!/bin/sh\n{script}\n")
        Path("bin", name).chmod(0o755)
    for path in filter(None, map(shutil.which, TOOLS)):
        Path("bin", Path(path).name).symlink_to(path)

    def run(script, *arguments):
        command = [f"packages/{script}", *arguments]
        env = {"PATH": os.path.abspath("bin")}
        return subprocess.run(command, env=env, capture_output=True, text=True)

    return run


def installed():
    return Path("installed").read_text().split()


def test_homebrew_installs_what_is_missing_once():
    run = machine(MAC, FORMULAE, installed=["xz", "llvm"])
    assert run("install", "build", "test").returncode == 0
    assert sorted(installed()) == sorted({*FORMULAE, "llvm"} - {"binutils"})
    again = run("install", "build", "test")
    assert (again.returncode, again.stderr) == (0, "")


@pytest.mark.parametrize(
    "programs, offered, wanted, message",
    [
        ({"uname": "echo Darwin"}, FORMULAE, "build", "Homebrew is missing"),
        (MAC | {"id": "echo 0"}, FORMULAE, "build", "as root"),
        (MAC, ["cmake"], "build", "No available formula"),
        (MAC, FORMULAE, "arm64", "only for Linux"),
        (DEBIAN, [], "arm64", "Unable to locate"),
        (DEBIAN, [], "absent", "absent.txt"),
        (DEBIAN | {"id": "echo 1000"}, [], "arm64", "As root, run: apt-get install g++"),
    ],
)
def test_a_failure_stops_the_build_and_says_why(programs, offered, wanted, message):
    done = machine(programs, offered)("install", wanted)
    assert done.returncode != 0 and message in done.stderr and installed() == []


def test_libiberty_comes_from_homebrews_source_of_binutils():
    run = machine(MAC, FORMULAE)
    with tarfile.open("upstream.tar.gz", "w:gz") as archive:
        for name in ("libiberty/rust-demangle.c", "include/demangle.h", "ld/ldmain.c"):
            archive.addfile(tarfile.TarInfo(f"binutils-2.44/{name}"))
    folder = Path(run("demangler", "libiberty").stdout.strip())
    assert sorted(path.name for path in folder.glob("*/*")) == ["demangle.h", "rust-demangle.c"]


@pytest.mark.parametrize(
    "offered, before, after",
    [
        (["a", "b", "c"], [], ["a", "c"]),
        (["b", "c"], [], ["b", "c"]),
        (["a", "c"], ["b"], ["b", "c"]),
    ],
)
def test_apt_takes_the_first_alternative_that_it_has(offered, before, after):
    run = machine(DEBIAN, offered, before)
    Path("packages/some.txt").write_text("# A comment.\na | b\n\nc # Another.\n")
    assert run("install", "some").returncode == 0
    assert installed() == after
