"""Names for the kernel and its modules, wherever a boot put them."""

from pathlib import Path

import pytest
from support import KERNEL_PID, FileType, LinuxPerf, Simpleperf, Symbol, elf_file

KERNEL_ID = bytes(range(1, 21))
LOADED, OTHER_BOOT, MODULE = 0xFFFFFFFF9A000000, 0xFFFFFFFF85000000, 0xFFFFFFFFC0000000
MODULE_PATH = "/lib/modules/wifi.ko"


def kallsyms(start, function="schedule"):
    return (
        f"{start:x} T _text\n{start + 0x100:x} T {function}\n{start + 0x200:x} T _etext\n"
        f"{MODULE:x} t _Z5probev\t[wifi]\n"
    )


def write_vmlinux(build_id=KERNEL_ID):
    symbols = [Symbol(0x1000, 0x10, "_text"), Symbol(0x1100, 0x100, "from_vmlinux")]
    Path("vmlinux").write_bytes(elf_file(symbols, build_id))


def kernel_recording(kind, start=LOADED):
    recording = kind()
    recording.build_ids["[kernel.kallsyms]"] = KERNEL_ID
    if kind is LinuxPerf:
        size = 0x1000 if start else 0
        recording.mmap("[kernel.kallsyms]_text", start, size, offset=start, pid=KERNEL_PID)
    else:
        recording.mmap("[bpf]", 0, 2**64 - 1, pid=KERNEL_PID)
        recording.mmap("[kernel.kallsyms]", start, 2**64 - 1 - start, pid=KERNEL_PID)
    recording.mmap(MODULE_PATH, MODULE, 0x1000, pid=KERNEL_PID)
    recording.comm(100, "app")
    return recording


def names(scorch, recording, addresses, *options, env=None):
    for rank, address in enumerate(addresses):
        recording.sample([address], period=100 - rank)
    recording.write()
    report = scorch("report", "--sort", "symbol", "--no-show-ip", *options, env=env)
    return [row[1] for row in report.rows]


@pytest.mark.parametrize("kind", [Simpleperf, LinuxPerf])
def test_vmlinux_is_moved_to_where_the_kernel_was(scorch, kind):
    write_vmlinux()
    addresses = [0xFFFFFFFF80000000, LOADED + 0x110]
    found = names(scorch, kernel_recording(kind), addresses, "--vmlinux", "vmlinux")
    assert found == ["unknown", "from_vmlinux"]


def test_another_vmlinux_is_refused_aloud(scorch):
    write_vmlinux(build_id=b"other id")
    options = ["--vmlinux", "vmlinux"]
    assert names(scorch, kernel_recording(Simpleperf), [LOADED + 0x110], *options) == ["unknown"]
    assert f"build id {KERNEL_ID.hex()}" in scorch("report", *options).err


def test_given_kallsyms_beats_the_recorded_copy(scorch):
    recording = kernel_recording(Simpleperf)
    recording.kallsyms(kallsyms(LOADED, "recorded"))
    assert names(scorch, recording, [LOADED + 0x110]) == ["recorded"]
    Path("kallsyms").write_text(kallsyms(LOADED, "given") + "oops\n")
    assert names(scorch, recording, [], "--kallsyms", "kallsyms") == ["given"]
    assert "kallsyms: line 5" in scorch("report", "--kallsyms", "kallsyms").err


def test_a_module_falls_back_on_the_kernels_list_even_beside_vmlinux(scorch):
    write_vmlinux()
    recording = kernel_recording(Simpleperf)
    recording.kallsyms(kallsyms(LOADED))
    assert names(scorch, recording, [MODULE + 8], "--vmlinux", "vmlinux") == ["probe() [wifi]"]


def test_a_module_with_recorded_symbols(scorch):
    recording = kernel_recording(Simpleperf)
    recording.store_symbols(MODULE_PATH, [Symbol(0x40, 8, "send")], FileType.MODULE, 0x20, 0x400)
    assert names(scorch, recording, [MODULE + 0x424]) == ["send"]


def test_a_modules_file_is_anchored_by_the_kernels_list(scorch):
    recording = kernel_recording(Simpleperf)
    recording.kallsyms(kallsyms(LOADED))
    recording.build_ids[MODULE_PATH] = b"module id"
    symbols = [Symbol(0x1000, 0x20, "_Z5probev"), Symbol(0x1020, 0x20, "private")]
    Path("wifi.ko").write_bytes(elf_file(symbols, b"module id"))
    assert names(scorch, recording, [MODULE + 0x28], "--symdir", ".") == ["private"]


@pytest.mark.parametrize("boot, module", [(LOADED, "probe()"), (OTHER_BOOT, "unknown")])
def test_kallsyms_of_another_boot_names_the_kernel_but_no_module(scorch, tmp_path, boot, module):
    cached = tmp_path / ".debug" / "[kernel.kallsyms]" / KERNEL_ID.hex() / "kallsyms"
    cached.parent.mkdir(parents=True)
    cached.write_text(kallsyms(boot))
    addresses = [LOADED + 0x110, MODULE + 8]
    found = names(scorch, kernel_recording(LinuxPerf), addresses, env={"HOME": str(tmp_path)})
    assert found == ["schedule", module]


@pytest.mark.parametrize("kind", [Simpleperf, LinuxPerf])
def test_hidden_addresses_are_the_cause_and_vmlinux_is_not_guessed_at(scorch, kind):
    write_vmlinux()
    recording = kernel_recording(kind, start=0)
    assert names(scorch, recording, [LOADED + 0x110], "--vmlinux", "vmlinux") == ["unknown"]
    assert "cause     kernel addresses hidden" in scorch("symbols").out


def test_this_machines_kernel_does_not_name_anothers(scorch):
    assert names(scorch, kernel_recording(LinuxPerf), [LOADED + 0x110]) == ["unknown"]
    assert "--kallsyms" in scorch("symbols").out
