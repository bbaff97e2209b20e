"""scorch browse, driven in tmux."""

import base64
import re
import shlex
from pathlib import Path

import pytest
from support import DEMO, Event, Simpleperf, small_app, wait_until
from support.real_perf import build, perf_record
from support.tmux import PROMPT, Tmux

STACKS = {"main;work;a": 500, "main;work;b": 200, "main;work": 50, "main;idle;a": 250}
SPINNER = """\
#include <time.h>
static volatile long sink;
namespace deep { __attribute__((noinline)) void churn(long count, const char *, double)
{
    for (long i = 0; i < count; i++) sink += i;
} }
int main()
{
    while (clock() < CLOCKS_PER_SEC / 10)
        deep::churn(1000000, "", 1);
}
"""


@pytest.fixture
def terminal(scorch):
    if re.search("ncursesw.*left out", scorch("--version").out):
        pytest.skip("this build has no browser")
    tmux = Tmux(scorch.env | {"PATH": f"{scorch.path.parent}:{scorch.env['PATH']}"})
    yield tmux
    tmux.close()


@pytest.fixture
def browse(terminal):
    def start(*arguments, before=""):
        terminal.run("scorch", "browse", *arguments, before=before)
        return terminal.wait("1 Summary", " cpu-")

    return start


@pytest.fixture
def app():
    small_app(Simpleperf(), STACKS).write()


def cells(lines):
    """Of the rows that start with a share."""
    return [line.split() for line in lines if re.match(r" *[\d.]+% ", line)]


def two_threads():
    recording = small_app(Simpleperf())
    recording.comm(100, "helper", tid=101)
    recording.library("/lib/libz.so", ["inflate"])
    for tick in range(60):
        stack, tid = ("main;work;a", 100) if tick < 40 else ("main;idle;inflate", 101)
        recording.sample(stack, period=10**7, time=10**9 + tick * 10**7, tid=tid, pid=100)
    recording.write()


def test_without_a_terminal_it_points_to_summary(scorch, app):
    assert "scorch summary" in scorch("browse", status=2).err


def test_a_dumb_terminal_is_none(terminal, app):
    terminal.type("TERM=dumb scorch browse; echo status $?\r")
    terminal.wait("summary'", "status 2")


def test_a_folder_that_is_no_ndk_gets_a_warning(terminal, browse, app):
    browse("--ndk-path", "typo")
    terminal.press("q", "typo: has no llvm-objdump")


def test_it_opens_at_the_summary(scorch, terminal, browse):
    terminal.resize(120, 60)
    shown = browse(DEMO)
    printed = scorch("summary", DEMO).lines
    assert shown[2 : 2 + len(printed)] == printed


def test_the_functions_cost_what_report_says(scorch, terminal, browse):
    terminal.resize(200, 150)
    rows = scorch("report", DEMO, "--children", "--sort", "symbol", "--show-runtime-frames").rows
    expected = {name: (own, total) for total, own, name in rows if re.fullmatch(r"[a-z]\w+", name)}
    lines = browse(DEMO, "--view", "functions", "--show-runtime-frames")
    shown = {
        line[39:].split()[0]: (line[:7].strip(), line[19:26].strip())
        for line in lines[3:60]
        if line
    }
    assert len(expected) > 10
    assert {name: (shown[name][0] or "0.00%", shown[name][1]) for name in expected} == expected


def test_trees_unfold_and_backspace_returns(terminal, browse, app):
    browse("--view", "tree")
    heaviest = terminal.press("e", "20.00%")
    assert [row[:-1] for row in cells(heaviest)[1:]] == [
        ["100.00%", "-", "main"],
        ["75.00%", "5.00%", "-", "work"],
        ["50.00%", "50.00%", "a"],
        ["20.00%", "20.00%", "b"],
        ["25.00%", "+", "idle"],
    ]
    terminal.press("k Enter", without="idle")
    terminal.press("k c", "Callers: 1", "Callees: 2")
    assert terminal.press("BSpace BSpace", "+ idle") == heaviest
    inverted = cells(terminal.press("3 +", "its callers", "+ idle"))
    assert [row[:3] for row in inverted[1:4]] == [
        ["75.00%", "-", "a"],
        ["50.00%", "+", "work"],
        ["25.00%", "+", "idle"],
    ]


def test_boxes_are_as_wide_as_their_cost_and_the_mouse_zooms(terminal, browse, app):
    lines = browse("--view", "flame")
    assert [line.find("a") for line in lines if "\u258fb" in line] == [1]
    row = next(number for number, line in enumerate(lines, 1) if "idle" in line)
    assert lines[row - 1].index("idle") == 61
    click = "".join(f"\x1b[M{button}{chr(32 + 70)}{chr(32 + row)}" for button in " #")
    terminal.type(click)
    terminal.wait("25.00%")
    terminal.type(click)
    terminal.wait("\n\u258fidle", without="work")


def test_search_follows_the_typing_with_the_rules_of_the_page(terminal, browse, app):
    browse("--view", "functions")
    terminal.press("/ w o", "1 function")
    terminal.press("BSpace BSpace W", "0 functions")
    terminal.press("BSpace ^ a $ Enter 2", "/^a$", "75.00% in all")
    terminal.press("n", "match 2 of 2", "- idle")


@pytest.mark.parametrize(
    "keys, status, kept",
    [
        ("t j Enter", "thread helper (101)", "= 200"),
        ("P Enter", "process app (100)", "= 600"),
        ("j d", "library libz.so", "= 200"),
        ("T Enter NPage Enter", "time 0.000-0.046", "= 50.0"),
        ("f", "focus a", "= 400"),
        ("x", "ignore a", "= 200"),
        ("r m", "root a | remove-method a", "no samples"),
        ("s z", "prune main", "= 600"),
        ("j O R", "only libz.so | collapse-recursion", "= 600"),
    ],
)
def test_what_is_applied_is_shown_undone_and_printed(terminal, browse, keys, status, kept):
    two_threads()
    terminal.resize(160, 24)
    whole = browse("--view", "functions")
    terminal.press(keys, status, kept)
    undone = terminal.press("U g", "= 600", without=status)
    assert sorted(undone[3:15]) == sorted(whole[3:15])
    terminal.press("q", PROMPT)

    browse("--view", "functions")
    narrowed = terminal.press(keys, status, kept)
    terminal.press("p", PROMPT)
    command = re.search("^scorch browse (.*)", terminal.screen("-J"), re.M)[1]
    assert cells(browse(*shlex.split(command))) == cells(narrowed)


def test_the_timeline_counts_as_time_does(scorch, browse):
    recording = small_app(Simpleperf())
    for stack, seconds in ("main;a", 2), ("main;b", 1), ("main;work", 5):
        recording.sample(stack, time=seconds * 10**9)
    recording.write()
    assert list(scorch.folded("--time", "2.9-3.1")) == ["app;main;work"]
    assert browse()[1].endswith(" 3.000s")


def test_events_are_chosen(terminal, browse):
    recording = small_app(Simpleperf(Event("cpu-cycles"), Event("instructions")))
    recording.sample("main;a", period=3)
    recording.sample("main;b", period=5, event=1)
    recording.write()
    assert "other events" in browse("--view", "functions")[-1]
    assert cells(terminal.press("E j Enter", "= 5"))[0][2] == "b"
    terminal.press("p", "--event instructions")


def test_waits_lead_to_the_time_off_the_cpu(terminal, browse):
    recording = small_app(Simpleperf.off_cpu())
    recording.sample("main;work", time=10**6, period=10**6)
    recording.sample("main;idle", time=2 * 10**6, event=1)
    recording.switch(out=True, time=2 * 10**6)
    recording.switch(out=False, time=9 * 10**6)
    recording.sample("main;work", time=10**7, period=10**6)
    recording.write()
    browse("--view", "waits")
    terminal.wait("Who waits", "idle")
    terminal.press("Enter", "off-CPU", "= 7.000 ms")
    terminal.press("o", "= 9.000 ms")
    terminal.press("o", "on-CPU", "= 2.000 ms")


def test_lines_and_instructions_cost_what_annotate_says(scorch, terminal, browse):
    program = build(SPINNER, "-O1", "-g", "-x", "c++", compiler="g++")
    perf_record(program.resolve(), home=Path(scorch.env["HOME"]))
    terminal.resize(120, 60)
    browse("--view", "functions")

    def costs(lines, place):
        found = (re.match(rf" *([\d.]+%) +([\d.]+%) +({place})\b", line) for line in lines)
        return [match.groups() for match in found if match]

    printed = scorch("annotate", "--symbol", "churn").lines
    assert costs(terminal.press("a", "sink += i"), r"\d+") == costs(printed, r"\d+") != []
    assert re.search(r"\x1b\[7m.*sink \+= i", terminal.screen("-e"))
    code = terminal.press("s", "Instructions of deep::churn")
    printed = scorch("annotate", "--symbol", "churn", "--asm").lines
    assert costs(code, "[0-9a-f]{3,}") == costs(printed, "[0-9a-f]{3,}") != []
    label = re.search(r"\u2514.*\u2191 \S+ +(?:\S+ )?(L\d)$", "\n".join(code), re.M)[1]
    assert any(re.search(f"\u250c\u2500\u2192{label}:", line) for line in code)
    assert not any("<" in line and "+0x" in line for line in code)


def test_a_diff_has_the_verdicts_of_diff(scorch, terminal, browse):
    for name, count in ("old", 300), ("new", 900):
        recording = small_app(Simpleperf())
        for stack in ["main;work"] * count + ["main;idle"] * 300:
            recording.sample(stack, period=10**6)
        recording.write(name)
    terminal.resize(120, 40)
    terminal.run("scorch", "browse", "--before", "old", "--after", "new")
    printed = scorch("diff", "old", "new").lines
    assert terminal.wait("1 Summary", "Change")[1 : 1 + len(printed)] == printed
    assert terminal.press("Enter", "Callers")[2].split()[:4] == [
        "slower",
        "300.0",
        "900.0",
        "+600.0",
    ]
    assert terminal.press("2 e", "work")[3].split()[:3] == ["600.0", "1,200.0", "+600.0"]
    terminal.press("k f", "focus main", "Slower, in ms")


def test_equal_shares_are_not_called_slower(terminal):
    for name, count in ("old", 300), ("new", 900):
        recording = small_app(Simpleperf())
        for stack in ["main;work", "main;idle"] * count:
            recording.sample(stack, period=10**6)
        recording.write(name)
    terminal.run("scorch", "browse", "--before", "old", "--after", "new", "--normalize")
    terminal.wait("No change found, in %")


@pytest.mark.parametrize("before", ["", "LC_ALL=C", "NO_COLOR=1", "TERM=vt100"])
def test_no_name_moves_the_cursor_or_a_column(terminal, browse, before):
    names = [
        "a\x1b[2J\x1b[Hb",
        "c\r\n\x08d\x9b2J",
        "\u4e16\u754c" * 30,
        "e\u0301\U0001f525",
        "plain",
    ]
    recording = Simpleperf()
    recording.comm(100, "\x1b]0;x\x07")
    recording.library("/lib/lib.so", [])
    recording.library("/lib/libq.so", names)
    for period, name in enumerate(reversed(names), 1):
        recording.sample(name, period=period)
    recording.write()
    browse(before=before)
    lines = terminal.press("4", "Callers")
    rows = [line for line in lines if "libq.so" in line]
    assert len(rows) == len(names) and "Summary" in lines[0]
    assert r"a\x1b[2J\x1b[Hb" in rows[0]
    narrowed = [re.sub("[\u4e16\u754c\U0001f525]", "..", row).replace("\u0301", "") for row in rows]
    assert len({row.index("libq.so") for row in narrowed}) == 1
    assert "".join(lines).isascii() == (before == "LC_ALL=C")
    has_color = re.search(r"\x1b\[(\d+;)*[34][0-8][;m]", terminal.screen("-e")) is not None
    assert has_color == (before in ("", "LC_ALL=C"))
    for keys, text in ("5", "All"), ("t", r"\x1b]0;x\x07"):
        assert "Summary" in terminal.press(keys, text)[0]


def test_a_name_is_shown_whole_and_copied(terminal, browse):
    name = "space::function(" + "int, " * 20 + "char)"
    recording = Simpleperf()
    recording.library("/lib/lib.so", [name])
    recording.sample(name)
    recording.write()
    terminal("set-option", "-s", "set-clipboard", "on")
    browse("--view", "functions")
    assert name.replace(" ", "") in "".join(terminal.press("v", "Full name")).replace(" ", "")
    terminal("pipe-pane", f"cat > {shlex.quote(str(Path('sent').resolve()))}")
    terminal.press("y", "clipboard")
    request = b"\x1b]52;c;" + base64.b64encode(name.encode()) + b"\a"
    wait_until(lambda: Path("sent").exists() and request in Path("sent").read_bytes())


def test_it_follows_a_resize(terminal, browse, app):
    browse("--view", "flame")
    terminal.resize(10, 3)
    terminal.resize(160, 40)
    lines = terminal.wait(" " * 110 + "\u258fidle")
    assert "q quit" in lines[39]
    terminal.press("?", "Expand the heaviest path")


@pytest.mark.parametrize("ending", ["q", "C-c", "C-z", "kill"])
def test_the_terminal_is_restored(terminal, app, ending):
    def modes():
        return terminal("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}").strip()

    script = "stty -g > old; trap : INT; sh -c 'echo $$ > pid; exec scorch browse'; stty -g > new"
    terminal.run("sh", "-c", script)
    terminal.wait("q quit")
    assert modes() == "110"
    if ending == "kill":
        terminal("run-shell", f"kill {int(Path('pid').read_text())}")
    else:
        terminal.press(ending)
    terminal.wait(PROMPT)
    assert modes() == "001"
    if ending == "C-z":
        terminal.type("fg\r")
        terminal.wait("q quit")
        terminal.press("4 q", PROMPT, without="q quit")
    wait_until(lambda: Path("new").exists() and Path("new").read_text() == Path("old").read_text())
