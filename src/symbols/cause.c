#include "symbols/cause.h"

#include "symbols/binary.h"
#include "symbols/paths.h"

static const struct {
    const char *text;
    const char *fix;
} causes[] = {
    [SC_CAUSE_NONE] = {"named", "none is needed"},
    [SC_CAUSE_NO_MAPPING] = {"no mapping",
                             "such addresses mostly come from code without frame pointers; build "
                             "with -fno-omit-frame-pointer, or record with --call-graph dwarf"},
    [SC_CAUSE_NO_JIT_MAP] = {"no JIT map",
                             "make the runtime write a perf map (node --perf-basic-prof, java "
                             "-XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit, python -X "
                             "perf, DOTNET_PerfMapEnabled=1), and keep it in /tmp or beside the "
                             "recording"},
    [SC_CAUSE_NOT_IN_JIT_MAP] = {"not in the JIT map",
                                 "the code was gone before the map was written; use a jitdump or "
                                 "a map that is written as code is compiled"},
    [SC_CAUSE_KERNEL_HIDDEN] = {"kernel addresses hidden",
                                "run as root or after `sysctl kernel.kptr_restrict=0`, both to "
                                "record and to read"},
    [SC_CAUSE_NOT_FOUND] = {"not found",
                            "give a folder that holds this build with --symdir, or a copy of the "
                            "recorded machine's files with --symfs"},
    [SC_CAUSE_UNREADABLE] = {"unreadable",
                             "check the file's permissions and that it was copied whole"},
    [SC_CAUSE_OTHER_BUILD] = {"other build id",
                              "give a folder that holds the recorded build with --symdir, or "
                              "record again"},
    [SC_CAUSE_OTHER_FILE] = {"changed, or from another machine",
                             "no build id was recorded, so vouch for a copy with --symfs, or "
                             "record again, with --buildid-all or --buildid-mmap"},
    [SC_CAUSE_STRIPPED] = {"stripped",
                           "give a folder that holds the unstripped build or its debug file with "
                           "--symdir, install its debug package, or set DEBUGINFOD_URLS"},
    [SC_CAUSE_BETWEEN_SYMBOLS] = {"no symbol at the address",
                                  "if only a debug file was found, add the binary itself with "
                                  "--symdir; otherwise the address is in a stub or in data"},
};

static sc_outcome best_outcome(const sc_binary *binary, bool *is_hidden)
{
    size_t count;
    const sc_attempt *attempts = sc_binary_attempts(binary, &count);
    sc_outcome best = SC_TRIED_MISSING;
    for (size_t i = 0; i < count; i++) {
        best = SC_MAX(best, attempts[i].outcome);
        *is_hidden |= attempts[i].outcome == SC_TRIED_HIDDEN;
    }
    return best;
}

sc_cause sc_cause_of(const sc_binary *binary)
{
    if (binary->kind == SC_BINARY_UNKNOWN)
        return SC_CAUSE_NO_MAPPING;
    bool is_hidden = false;
    sc_outcome best = best_outcome(binary, &is_hidden);
    bool has_recorded = sc_binary_named_by_recording(binary);
    if (binary->kind == SC_BINARY_SYMBOL_MAP || binary->kind == SC_BINARY_JIT_CACHE ||
        sc_path_is_anonymous(sc_name_span(binary->path)))
        return best == SC_TRIED_SERVES || has_recorded ? SC_CAUSE_NOT_IN_JIT_MAP
                                                       : SC_CAUSE_NO_JIT_MAP;
    if (is_hidden)
        return SC_CAUSE_KERNEL_HIDDEN;
    switch (best) {
    case SC_TRIED_SERVES:
        return SC_CAUSE_BETWEEN_SYMBOLS;
    case SC_TRIED_SERVES_STRIPPED:
        return SC_CAUSE_STRIPPED;
    case SC_TRIED_OTHER_FILE:
        return SC_CAUSE_OTHER_FILE;
    case SC_TRIED_OTHER_BUILD:
        return SC_CAUSE_OTHER_BUILD;
    case SC_TRIED_UNREADABLE:
        return SC_CAUSE_UNREADABLE;
    default: // The recorder stored what the device's own file could tell.
        return has_recorded && binary->kind == SC_BINARY_ELF ? SC_CAUSE_STRIPPED
                                                             : SC_CAUSE_NOT_FOUND;
    }
}

const char *sc_cause_text(sc_cause cause)
{
    return causes[cause].text;
}

const char *sc_cause_fix(sc_cause cause, const sc_binary *binary)
{
    bool is_absent = cause == SC_CAUSE_NOT_FOUND || cause == SC_CAUSE_OTHER_BUILD ||
                     cause == SC_CAUSE_OTHER_FILE;
    if (is_absent && (binary->kind == SC_BINARY_KERNEL || binary->kind == SC_BINARY_KERNEL_MODULE))
        return "give a copy of /proc/kallsyms from the recorded boot with --kallsyms, or the "
               "kernel's files with --vmlinux or --symdir";
    sc_span path = sc_name_span(binary->path);
    bool is_art = binary->kind == SC_BINARY_JIT_CACHE || sc_span_contains(path, "dalvik") ||
                  sc_span_contains(path, "jit-cache");
    if (is_art && (cause == SC_CAUSE_NO_JIT_MAP || cause == SC_CAUSE_NOT_IN_JIT_MAP))
        return "record with simpleperf on Android 9 or later, where it stores the names of the "
               "Java methods that are compiled";
    if (cause == SC_CAUSE_NOT_FOUND && !sc_build_id_is_set(&binary->build_id))
        return "no build id was recorded, so put the file at its recorded path below a folder, "
               "and give that with --symfs";
    return causes[cause].fix;
}

bool sc_cause_needs_place(sc_cause cause, const sc_binary *binary)
{
    return (cause == SC_CAUSE_NOT_FOUND || cause == SC_CAUSE_OTHER_FILE) &&
           binary->kind == SC_BINARY_ELF && binary->path->text[0] != '[' &&
           !sc_build_id_is_set(&binary->build_id);
}

const char *sc_companion_cause_text(sc_companion_kind kind)
{
    return kind == SC_COMPANION_SHARED ? "dwz's shared file not found"
                                       : "no .dwo or .dwp file of this build found";
}

const char *sc_companion_cause_fix(sc_companion_kind kind)
{
    if (kind == SC_COMPANION_SHARED)
        return "install the debug package that has it, give a folder that holds it with --symdir, "
               "or set DEBUGINFOD_URLS";
    return "put the .dwo files, or the .dwp file with the binary's name, beside the binary or in a "
           "--symdir folder";
}
