"""What is particular to scorch.exe, which runs under Wine. $SCORCH_LINUX is the build for Linux."""

import os
import pty
import random
import re
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest
from support import DEMO, ROOT, Simpleperf, Symbol, elf_file, wait_until
from support.device import APP, Device, ndk_simpleperf
from support.lined_program import record_sources

LINUX = Path(os.environ.get("SCORCH_LINUX", ROOT / "build" / "scorch")).resolve()
OWN_DLLS = {"kernel32.dll", "msvcrt.dll", "shell32.dll"}
FORBIDDEN = ['a<b>:"c|d?*.so', "tab\t.so", "dot.", "space ", "aux.so", "NUL", "com1.x.so"]
RESERVED = re.compile(r'[<>:"|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|(com|lpt)\d) *(\.|$)', re.I)


def on_windows(path):
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


def under_wine(scorch, *command, **options):
    command = [scorch.path.with_name("under-wine"), *command]
    return subprocess.run(command, check=True, capture_output=True, **options).stdout


def assert_windows_allows(folder):
    """Wine itself lets some of these names through."""
    assert [path for path in Path(folder).rglob("*") if RESERVED.search(path.name)] == []


def recording_of(*libraries):
    recording = Simpleperf()
    recording.comm(4321, "app")
    for number, path in enumerate(libraries):
        recording.library(path, [f"function{number}"])
        recording.sample(f"function{number}")
    return recording


@pytest.fixture
def device(tmp_path_factory):
    return Device(tmp_path_factory.mktemp("device"), recording_of("/lib/a.so").to_bytes())


@pytest.fixture
def demo():
    shutil.copy(DEMO, "perf.data")


@pytest.mark.parametrize(
    "command",
    [
        "summary",
        "report -g --children",
        "report --csv --sort symbol",
        "script",
        "stackcollapse",
        "flamegraph -o -",
        "diff perf.data perf.data",
        "export --format pprof -o -",
        "export --format speedscope -o -",
    ],
)
def test_the_bytes_are_those_of_linux_on_any_number_of_threads(scorch, demo, command):
    words = command.split()
    expected = subprocess.run([LINUX, *words], capture_output=True, env=scorch.env)
    assert expected.stdout
    for jobs in (1, 2, 5):
        result = scorch(*words, "--jobs", jobs, status=expected.returncode)
        assert result.stdout == expected.stdout


def test_the_zip_needs_nothing_else(scorch, demo):
    [archive] = scorch.path.parent.glob("scorch-*.zip")
    zipfile.ZipFile(archive).extractall()
    folder = Path(archive.stem)
    for binary in ("scorch.exe", "libsimpleperf_report.dll"):
        headers = subprocess.check_output(["objdump", "-p", folder / binary], text=True)
        assert set(re.findall(r"DLL Name: (.*)", headers.lower(), re.I)) <= OWN_DLLS
    assert (folder / "LICENSE").exists() and (folder / "third-party" / "pcre2.txt").exists()
    assert under_wine(scorch, folder / "scorch.exe", "script") == scorch("script").stdout


def test_the_drop_in_library(scorch):
    Path("réglage").mkdir()
    recording = recording_of("/a.so", "/b.so")
    recording.sample("function0", period=1 << 40)
    recording.write("réglage/perf.data")
    library = shutil.copy(scorch.path.with_name("libsimpleperf_report.dll"), ".")
    reader = shutil.copy(scorch.path.parent / "tests/windows/read_with_dll.exe", ".")
    total = sum(scorch.folded("réglage/perf.data").values())
    assert under_wine(scorch, reader).decode() == f"3 {total} function0"
    headers = subprocess.check_output(["objdump", "-p", library], text=True)
    shown = re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.M)
    declared = re.findall(r"\b([A-Z][a-z]\w+)\(", (ROOT / "src/api/simpleperf/abi.h").read_text())
    assert sorted(shown) == sorted(declared)


def test_the_version_says_what_is_left_out(scorch, demo):
    assert re.search(r"browsing.* left out", scorch("--version").out)
    assert "needs Linux" in scorch.refuses("record", "--local", "-o", "new.data", "--", "app")


@pytest.mark.parametrize("folder", ["my profiles", "Zoë 测试 🔥", "/".join(["long" * 20] * 4)])
def test_paths(scorch, demo, folder):
    Path(folder).mkdir(parents=True)
    shutil.copy(DEMO, f"{folder}/é.data")
    expected = scorch("stackcollapse").stdout
    for spelled in (on_windows(folder), folder.replace("/", "\\"), on_windows(folder)[2:]):
        Path(folder, "ß.txt").write_text("old")
        scorch("stackcollapse", f"{spelled}\\é.data", "-o", f"{spelled}\\ß.txt")
        assert Path(folder, "ß.txt").read_bytes() == expected
        assert sorted(os.listdir(folder)) == ["ß.txt", "é.data"]
    os.remove(f"{folder}/ß.txt")
    assert scorch("stackcollapse", on_windows(folder) + "\\").stdout == expected


def test_an_input_is_known_under_another_spelling(scorch, demo):
    assert "also an input" in scorch("script", "-o", on_windows("PERF.DATA"), status=None).err
    assert Path("perf.data").read_bytes() == DEMO.read_bytes()


def test_the_null_device(scorch, demo):
    assert scorch("report", "-o", "NUL").out == "" and os.listdir() == ["perf.data"]


def test_pipes_are_binary(scorch, demo):
    assert b"\x1a" in DEMO.read_bytes() and b"\n" in DEMO.read_bytes()
    assert scorch("script", "-i", "-", stdin=DEMO.read_bytes()).stdout == scorch("script").stdout


def test_ctrl_c_leaves_the_old_output_and_nothing_else(scorch):
    Path("out.txt").write_text("old")
    command = [scorch.path, "script", "-i", "-", "-o", "out.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=scorch.env) as process:
        wait_until(lambda: len(os.listdir()) == 2)
        process.send_signal(signal.SIGINT)
        assert process.wait() != 0
    assert os.listdir() == ["out.txt"] and Path("out.txt").read_text() == "old"


def on_console(scorch, *arguments, **env):
    """What Wine's console draws."""
    ours, theirs = pty.openpty()
    streams = dict(stdin=theirs, stdout=theirs, stderr=theirs)
    with subprocess.Popen([scorch.path, *arguments], env=scorch.env | env, **streams) as process:
        os.close(theirs)
        drawn = b""
        try:
            while piece := os.read(ours, 4096):
                drawn += piece
        except OSError:  # The last writer has gone.
            os.close(ours)
    assert process.returncode == 0
    return drawn.decode()


def test_a_console_gets_colours_and_unicode(scorch):
    Path("a.c").write_text("größe\n")
    record_sources("/s/a.c")
    command = ["annotate", "main", "--source-map=/s=."]
    coloured = re.compile(r"\[[\d;]*[1-9]m")
    drawn = on_console(scorch, *command, TERM="")
    assert "größe" in drawn and coloured.search(drawn)
    assert not coloured.search(on_console(scorch, *command, NO_COLOR="1"))


def test_the_page_opens_in_the_default_browser(scorch, demo):
    relay = on_windows(scorch.path.parent / "tests/windows/browser/browser.exe")
    for key, value in [(".html", "htmlfile"), (r"htmlfile\shell\open\command", f'"{relay}" "%1"')]:
        under_wine(scorch, "reg", "add", rf"HKCR\{key}", "/ve", "/d", value, "/f")
    forget = ["reg", "delete", r"HKCR\htmlfile\shell\open\ddeexec", "/f"]
    subprocess.run([scorch.path.with_name("under-wine"), *forget], capture_output=True)
    Path("browser").write_text('#!/bin/sh\nprintf %s "$1" > "$0.new" && mv "$0.new" "$0.saw"\n')
    Path("browser").chmod(0o755)
    on_console(scorch, "flamegraph", "-o", "é & co.html", PATH=f"{Path.cwd()}:{os.defpath}")
    wait_until(Path("browser.saw").exists)
    assert Path(Path("browser.saw").read_text()).samefile("é & co.html")


def test_forbidden_names_get_their_place_in_the_cache(scorch, device):
    recording = Simpleperf()
    recording.comm(4321, "app")
    for number, name in enumerate(FORBIDDEN * 2):
        path, build_id = f"/data/{name}/{number}/{name}", bytes([number + 1] * 20)
        if number >= len(FORBIDDEN) or name == "space ":  # build_id_list's lines are trimmed.
            build_id = b""
        else:
            recording.build_ids[path] = build_id
        device.put("root" + path, elf_file([Symbol(0x1000, 0x100, f"function{number}")], build_id))
        recording.mmap(path, number + 1 << 24, 0x2000)
        recording.addresses[path] = (number + 1 << 24) + 0x1000
        recording.sample(path)
    device.put("recording", recording.to_bytes())
    assert "warning" not in scorch("record", "-p", APP, env=device.env).err
    assert_windows_allows(".")
    assert set(scorch.folded("--symfs", "binary_cache")) == {
        f"app;function{n}" for n in range(2 * len(FORBIDDEN))
    }


def test_a_recorded_path_cannot_leave_the_cache(scorch, device):
    path = "/data/a\\..\\..\\..\\escaped.so"
    device.put("root" + path, elf_file([]))
    device.put("recording", recording_of(path).to_bytes())
    scorch("record", "-p", APP, env=device.env)
    assert sorted(os.listdir()) == ["binary_cache", "perf.data"]


def test_adb_and_the_ndk_are_found_where_android_studio_puts_them(scorch, device):
    sdk = Path("Zoë Doe/Android/Sdk")
    (sdk / "platform-tools").mkdir(parents=True)
    shutil.copy(scorch.path.parent / "tests/windows/adb/adb.exe", sdk / "platform-tools")
    ndk_simpleperf(f"{sdk}/ndk/27.0.1")
    device.own_simpleperf.unlink()
    # Wine sets these two itself, so a Windows shell has to change them.
    exe = on_windows(scorch.path.with_name("scorch.exe"))
    line = f"set PATH=C:\\windows& set LOCALAPPDATA={on_windows('Zoë Doe')}& {exe} record -p {APP}"
    under_wine(scorch, "cmd", "/c", line, env=scorch.env | device.env)
    assert "ndk/27.0.1/simpleperf" in device.adb_commands("push")[0]


def test_any_word_reaches_the_device_as_it_is(scorch, device):
    choose = random.Random(1)
    words = ["".join(choose.choices('a \\\\\\""%^&é\t', k=choose.randrange(8))) for _ in range(60)]
    command = " ".join(f"'{word}'" for word in ["true", *words])
    scorch("record", "-nb", "-cmd", command, env=device.env)
    assert device.recorder_line()[-len(words) :] == words


def annotated():
    files = [path for path in Path("annotated_files").rglob("*.c*") if path.is_file()]
    return sorted(path.read_text().rsplit("*/")[-1] for path in files)


def test_sources_at_the_paths_of_a_windows_build(scorch):
    Path("my src").mkdir()
    Path("my src/é.c").write_text("first")
    Path("my src/b.c").write_text("second")
    record_sources(on_windows("my src/é.c"), on_windows("build") + "/..\\MY SRC\\b.c")
    for _ in range(2):
        assert scorch("annotate").err == ""
        assert annotated() == ["first", "second"]
    assert Path("annotated_files/Z").is_dir()
    assert_windows_allows("annotated_files")


def test_forbidden_names_get_their_place_among_the_annotated_files(scorch):
    names = ["aux.c", "what?.c", "c:d.c"]
    for name, stored in zip(names, ["\uf061ux.c", "what\uf03f.c", "c\uf03ad.c"]):
        Path(stored).write_text(name)
    record_sources(*(f"/s/{name}" for name in names))
    for _ in range(2):
        scorch("annotate", "--source-map", "/s=.")
        assert annotated() == sorted(names)
    assert_windows_allows("annotated_files")
