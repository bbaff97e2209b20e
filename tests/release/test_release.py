"""What `make release` wrote, used as someone who downloads it would."""

import os
import re
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest
from support import DEMO, ROOT

MACHINES = {"x86_64": "X86-64", "arm64": "AArch64"}
# For each library in the programs: its notice, and words of its licence.
NOTICES = {
    "libc6-dev": "Lesser General Public",
    "libdeflate": "Eric Biggers",
    "libgcc": "RUNTIME LIBRARY EXCEPTION",
    "libiberty": "Free Software Foundation",
    "liblzma": "Lasse Collin",
    "libminizip": "Gilles Vollant",
    "libncurses": "Thomas E. Dickey",
    "libpcre2": "University of Cambridge",
    "libutf8proc": "Unicode",
    "libxxhash": "Yann Collet",
    "libzstd": "Redistribution",
    "llvm": "LLVM",
    "zlib": "Mark Adler",
    "Apache-2.0": "TERMS AND CONDITIONS",
    "LGPL-2.1": "GNU LESSER GENERAL PUBLIC LICENSE",
    "versions": "zlib ",
}
JOBS = ["summary", "report -g", "stackcollapse", "script", "flamegraph --no_browser -o -"]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture
def release(scorch):
    return scorch.path.parent / "release"


def unpack(release, architecture):
    (archive,) = release.glob(f"*-linux-{architecture}.tar.gz")
    with tarfile.open(archive) as contents:
        contents.extractall()
    return Path(archive.name.removesuffix(".tar.gz")).absolute()


def test_every_file_has_its_checksum(release):
    checked = run("sha256sum", "--check", "SHA256SUMS", cwd=release, text=True).splitlines()
    assert len(checked) == len(os.listdir(release)) - 1
    assert sorted(re.sub(r"scorch.[\d.]+.|: OK", "", line) for line in checked) == [
        "amd64.deb",
        "linux-arm64.tar.gz",
        "linux-x86_64.tar.gz",
        "windows-x86_64.zip",
    ]


@pytest.mark.parametrize("architecture", MACHINES)
def test_a_program_is_fully_static(release, architecture):
    headers = run("readelf", "-hl", unpack(release, architecture) / "scorch", text=True)
    assert MACHINES[architecture] in headers
    assert "INTERP" not in headers and "DYNAMIC" not in headers


@pytest.mark.parametrize("architecture", MACHINES)
def test_a_program_comes_with_its_notices(release, architecture):
    folder = unpack(release, architecture)
    for name in ("LICENSE", "THIRD_PARTY_NOTICES.md"):
        assert (folder / name).read_bytes() == (ROOT / name).read_bytes()
    for name, words in NOTICES.items():
        (notice,) = folder.glob(f"third-party/{name}*")
        assert words in notice.read_text(), name


def test_the_zip_holds_the_program_and_its_notices(release):
    with zipfile.ZipFile(*release.glob("*.zip")) as archive:
        names = {Path(name).name for name in archive.namelist()}
    assert {"scorch.exe", "libsimpleperf_report.dll", "LICENSE", "llvm.txt"} <= names


@pytest.fixture
def in_empty_root(release):
    """Runs the program where there is nothing else: no /proc, /dev, /tmp or library."""
    Path("root").mkdir()
    shutil.copy(unpack(release, "x86_64") / "scorch", "root")
    shutil.copy(DEMO, "root")
    enter = [shutil.which("unshare"), "--root=root"] + ["--map-root-user"] * (os.getuid() != 0)
    if os.getuid() != 0 and subprocess.run([enter[0], "--map-root-user", "true"]).returncode:
        pytest.skip("this user may not change the root folder")
    return lambda *arguments: run(*enter, "/scorch", *arguments, env={})


@pytest.mark.parametrize("job", JOBS)
def test_the_static_program_works_in_an_empty_root(scorch, in_empty_root, job):
    assert in_empty_root(*job.split()) == scorch(*job.split(), cwd="root").stdout


def test_it_writes_files_and_reads_utf16_there(in_empty_root):
    Path("root/tmp").mkdir()  # For the decoded input.
    Path("root/saved.folded").write_text("main;größe;𝛑 7\n", encoding="utf-16")
    in_empty_root("stackcollapse", "saved.folded", "-o", "again.folded")
    assert Path("root/again.folded").read_text() == "main;größe;𝛑 7\n"


@pytest.mark.parametrize("job", JOBS)
def test_the_arm64_program_prints_the_same(scorch, release, job):
    shutil.copy(DEMO, ".")
    program = unpack(release, "arm64") / "scorch"
    assert run("qemu-aarch64", program, *job.split(), env=scorch.env) == scorch(*job.split()).stdout
