"""Where an unwound chain ends, and the addresses in it. The stacks are chains of frame pointers."""

from pathlib import Path

import pytest

from support import Event, Field, LinuxPerf, Simpleperf, Symbol, elf_file
from support.encoding import u64

LIBRARY, VDSO, STACK, UNMAPPED = 0x10000, 0x7FFF_0000_0000, 0x7FF000, 0x666000
WORK, MAIN = LIBRARY + 0x1010, LIBRARY + 0x1110
BP, SP, IP = 6, 7, 8
both_recorders = pytest.mark.parametrize("recorder", [LinuxPerf, Simpleperf])


@pytest.fixture(autouse=True)
def library(in_empty_folder):
    Path("app.so").write_bytes(
        elf_file([Symbol(0x1000, 0x100, "work"), Symbol(0x1100, 0x100, "main")])
    )


def frames(*return_addresses, at=STACK):
    return b"".join(u64(at + 16 * n, address) for n, address in enumerate(return_addresses, 1))


def unwind(scorch, recorder, stack, pc=WORK, arch="x86_64"):
    fields = Field.USUAL | Field.REGS_USER | Field.STACK_USER
    recording = recorder(Event(fields=fields, user_registers=0x1FF), arch=arch)
    recording.comm(100, "app")
    recording.mmap("/app.so", LIBRARY, 0x2000)
    recording.mmap("[vdso]", VDSO, 0x1000)
    recording.build_ids["[vdso]"] = b"of another kernel"
    registers = [0] * 9
    registers[BP], registers[SP], registers[IP] = STACK, STACK, pc
    recording.sample([pc], chain=[], registers=registers, user_stack=stack)
    recording.write()
    lines = scorch("script", "--symfs", ".").lines
    return [int(line.split()[0], 16) for line in lines[1:] if line]


@both_recorders
def test_callers_are_shown_inside_their_calls(scorch, recorder):
    assert unwind(scorch, recorder, frames(WORK + 8, MAIN, 0)) == [WORK, WORK + 7, MAIN - 1]


@both_recorders
def test_a_chain_ends_before_an_unmapped_caller(scorch, recorder):
    assert unwind(scorch, recorder, frames(MAIN, UNMAPPED, MAIN)) == [WORK, MAIN - 1]
    assert unwind(scorch, recorder, frames(MAIN), pc=UNMAPPED) == [UNMAPPED]


@both_recorders
def test_a_chain_ends_with_the_saved_stack(scorch, recorder):
    assert unwind(scorch, recorder, frames(MAIN, MAIN)[:-1]) == [WORK, MAIN - 1]


@both_recorders
def test_a_cycle_of_frames_ends(scorch, recorder):
    assert unwind(scorch, recorder, u64(STACK, MAIN)) == [WORK, MAIN - 1]


@pytest.mark.parametrize("recorder, depth", [(LinuxPerf, 4001), (Simpleperf, 512)])
def test_only_simpleperf_stops_at_512_frames(scorch, recorder, depth):
    assert len(unwind(scorch, recorder, frames(*[MAIN] * 4000))) == depth


@pytest.mark.parametrize("recorder, chain", [(LinuxPerf, [WORK, MAIN - 1]), (Simpleperf, [WORK])])
def test_only_perf_goes_on_through_a_missing_file(scorch, recorder, chain):
    Path("app.so").unlink()
    assert unwind(scorch, recorder, frames(MAIN)) == chain


@pytest.mark.parametrize("recorder, trampoline", [(LinuxPerf, VDSO + 7), (Simpleperf, VDSO + 8)])
def test_a_return_into_an_unseen_vdso_is_a_signal(scorch, recorder, trampoline):
    resumed_at = STACK + 16 + 176
    context = [0] * 22
    context[15], context[20], context[21] = resumed_at, resumed_at, WORK + 0x20  # rbp, rsp, rip
    stack = frames(VDSO + 8) + u64(*context) + frames(MAIN, at=resumed_at)
    assert unwind(scorch, recorder, stack) == [WORK, trampoline, WORK + 0x20, MAIN - 1]


def test_an_unknown_architecture_keeps_the_sampled_address(scorch):
    assert unwind(scorch, LinuxPerf, frames(MAIN), arch="s390x") == [WORK]
