"""The system that the scorch under test was built for, and the tests that do not apply to it.

$SCORCH_SYSTEM names it where it is not the one that runs the tests: "Windows" under Wine, and
"Darwin" for a build with SCORCH_AS_DARWIN.
"""

import os
import platform
from fnmatch import fnmatchcase

SYSTEM = os.environ.get("SCORCH_SYSTEM", platform.system())
IGNORES_CASE = SYSTEM in ("Darwin", "Windows")

# Reasons, each with patterns for FILE::TEST, less "test_" and ".py".
ONLY_ON_LINUX = {
    "it records this machine, or looks at its kernel or processes": [
        "record_local::*",
        "perf_habits::script_prints_fields_as_perf_does*",
        "names_with_perf::the_vdso_is_this_kernels*",
        "names_with_perf::the_running_kernel_*",
        "names_with_perf::a_running_container_*",
    ],
    "it expects debuginfod, perf or apt": [
        "command_line::version_names_the_optional_parts",
        "record_android::no_adb",
        "symbol_files::debuginfod_*",
    ],
    "it expects the name of the file that shrank": [
        "process::a_recording_that_shrinks_*",
        "salvage::a_recording_that_shrinks_*",
    ],
}
NOT_ON_WINDOWS = {
    "it needs libscorch, or a helper or a limit of Linux's": [
        "browse*::*",
        "library::*",
        "drop_in::*",
        "java_lines::the_library_has_the_lines",
        "limits::any_small_amount_of_memory_*",
        "limits::each_allocation_can_fail*",
        "model::the_tree_of_any_slice_*",
        "process::running_out_of_memory_*",
        "salvage::a_cut_at_any_offset_*",
    ],
    "it needs links, permissions, signals or a home folder as Linux has them": [
        "annotate::links_and_a_forged_manifest_*",
        "annotate_interrupted::*",
        "annotate_listings::the_disassembler_of_an_ndk",
        "archive::names_lines_and_inlines_survive*",
        "kernel_symbols::kallsyms_of_another_boot_*",
        "names_with_perf::perfs_cache_*",
        "process::a_broken_link_*",
        "process::a_signal_*",
        "record_android::ctrl_c_*15-*",
        "symbol_files::only_the_recorded_build_serves?home/*",
        "process::a_file_size_limit_*",
        "stackcollapse::a_log_behind_a_descriptor_*",
    ],
    "Wine redraws what goes to a terminal, and does not identify an inherited file": [
        "process::a_long_run_shows_progress_*",
        "process::nor_is_the_file_behind_standard_input",
        "readable_names::control_characters_do_not_reach_a_terminal*",
        "summary::a_crowded_summary_fits_the_screen*",
    ],
    "it expects a full path without a drive": [
        "annotate::the_source_with_the_most_alike_folder_*",
        "flamegraph::a_browser_opens_only_from_a_terminal*",
    ],
    "it runs scorch from a shell's PATH, or thousands of times": ["docs::*", "record_releases::*"],
}
LEFT_OUT = {"Darwin": ONLY_ON_LINUX, "Windows": ONLY_ON_LINUX | NOT_ON_WINDOWS}


def reason_to_skip(file: str, test: str) -> str | None:
    name = f"{file.removeprefix('test_')}::{test.removeprefix('test_')}"
    for reason, patterns in LEFT_OUT.get(SYSTEM, {}).items():
        if any(fnmatchcase(name, pattern) for pattern in patterns):
            return f"not on {SYSTEM}: {reason}"
    return None
