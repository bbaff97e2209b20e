#include "symbols/positions.h"

#include "binary/dwarf/source_map.h"
#include "binary/go_table.h"
#include "binary/jit_lines.h"
#include "symbols/code_kind.h"
#include "symbols/finder_state.h"
#include "symbols/java_positions.h"

enum { MOST_STEPS_BACK = 128 };

static sc_source_position position_of(sc_names *names, sc_span function, sc_span file,
                                      uint32_t line)
{
    const sc_name *name = sc_name_of(names, function);
    return (sc_source_position){name, name, file.size ? sc_name_of(names, file) : NULL, line};
}

static sc_line_outcome find_in_jitdump(sc_names *names, const sc_jit_code *code, uint64_t vaddr,
                                       sc_positions *out)
{
    sc_span file;
    uint32_t line;
    sc_jit_line_outcome outcome =
        code ? sc_jit_code_line(code, vaddr, &file, &line) : SC_JIT_LINE_NONE;
    if (outcome == SC_JIT_LINE_DAMAGED)
        return SC_LINE_DAMAGED_LOG;
    if (outcome == SC_JIT_LINE_OF_ANY_FILE)
        return SC_LINE_FILE_NOT_LOGGED;
    if (outcome == SC_JIT_LINE_NONE)
        return SC_LINE_NOT_LOGGED;
    out->items[out->count++] = position_of(names, code->name, file, line);
    return SC_LINE_FOUND;
}

static size_t find_in_go_table(sc_names *names, const sc_go_table *table, uint64_t vaddr,
                               sc_source_position *out)
{
    sc_go_position found[SC_MOST_INLINE_LEVELS];
    size_t count = table ? sc_go_table_positions(table, vaddr, found, SC_COUNT(found)) : 0;
    for (size_t i = 0; i < count; i++)
        out[i] = position_of(names, found[i].function, found[i].file, found[i].line);
    return count;
}

static void warn_of_damage(const sc_binary *binary)
{
    if (!atomic_exchange(&binary->search->has_warned_of_damage, true))
        sc_log_message(binary->search->finder->log, SC_LOG_DAMAGE,
                       "%s: its debug information is damaged, so lines and inlined calls may be "
                       "missing; replace it with a sound copy",
                       sc_binary_debug_path(binary));
}

static sc_line_outcome find_in_elf(sc_names *names, const sc_frame *frame, uint64_t vaddr,
                                   sc_positions *out)
{
    sc_source_map *map = sc_binary_source_map(frame->binary);
    const char *damaged = NULL;
    out->count =
        map ? sc_source_map_find(map, vaddr, out->items, SC_COUNT(out->items), &damaged) : 0;
    if (damaged)
        warn_of_damage(frame->binary);
    if (!out->count)
        out->count = find_in_go_table(names, frame->code.go, vaddr, out->items);
    if (out->count && out->items[0].file && out->items[0].line)
        return SC_LINE_FOUND;
    if (damaged)
        return SC_LINE_DAMAGED_DWARF;
    return sc_code_is_android_java(sc_code_kind_of(frame)) ? SC_LINE_COMPILED_JAVA
                                                           : SC_LINE_NOT_DESCRIBED;
}

void sc_positions_find(const sc_frame *frame, uint64_t vaddr, const sc_proguard *mapping,
                       sc_positions *out)
{
    sc_names *names = frame->binary->search->finder->names;
    out->count = out->outline_line = 0;
    out->is_retraced = out->is_synthesized = false;
    if (frame->binary->kind == SC_BINARY_DEX)
        out->outcome = sc_java_positions_find(names, frame, vaddr, mapping, out);
    else if (frame->binary->kind == SC_BINARY_SYMBOL_MAP)
        out->outcome = find_in_jitdump(names, frame->code.jit, vaddr, out);
    else
        out->outcome = find_in_elf(names, frame, vaddr, out);
}

void sc_positions_find_near(const sc_frame *frame, uint64_t vaddr, const sc_proguard *mapping,
                            sc_positions *out)
{
    sc_positions_find(frame, vaddr, mapping, out);
    if (out->outcome == SC_LINE_FOUND || !sc_binary_source_map(frame->binary))
        return;
    sc_arch arch = sc_elf_arch(sc_binary_debug_file(frame->binary));
    uint64_t step = arch == SC_ARCH_ARM64 ? 4 : arch == SC_ARCH_ARM ? 2 : 1;
    uint64_t lowest = frame->raw_name ? frame->symbol_vaddr : 0;
    for (unsigned steps = 0; steps < MOST_STEPS_BACK && vaddr >= lowest + step; steps++) {
        vaddr -= step;
        sc_positions_find(frame, vaddr, mapping, out);
        if (out->outcome == SC_LINE_FOUND)
            return;
    }
    out->count = 0;
}

bool sc_frame_has_line_table(const sc_frame *frame)
{
    return frame->code.go || sc_binary_source_map(frame->binary);
}

const char *sc_frame_root(const sc_frame *frame)
{
    const sc_root *root = frame->binary->search->identity->root;
    return root ? root->path : NULL;
}

const char *sc_line_outcome_text(sc_line_outcome outcome)
{
    static const char *const texts[SC_LINE_OUTCOMES] = {
        [SC_LINE_FOUND] = "it has one",
        [SC_LINE_NOT_DESCRIBED] = "no line table covers it",
        [SC_LINE_NOT_LOGGED] =
            "the runtime logged none for it; a jitdump can hold lines, a perf map cannot",
        [SC_LINE_DAMAGED_LOG] = "its record in the jitdump is damaged",
        [SC_LINE_FILE_NOT_LOGGED] =
            "V8 may have inlined it; run node with --always-sparkplug --no-turbo-inlining",
        [SC_LINE_DAMAGED_DWARF] = "its debug information is damaged",
        [SC_LINE_COMPILED_JAVA] = "ART compiled it, and the recording has no lines for that",
        [SC_LINE_SWITCH_INTERPRETER] = "ART's switch interpreter shows only the start of a method",
        [SC_LINE_NO_DEX] = "the APK that ran was not found; give it with --symdir or --symfs",
        [SC_LINE_NOT_IN_DEX] = "its dex is compact, or was built without lines for it",
        [SC_LINE_NO_MAPPING] = "R8 renumbered its lines; give --proguard-mapping-file",
        [SC_LINE_OTHER_MAPPING] = "the mapping file is from another build than the APK",
        [SC_LINE_NOT_IN_MAPPING] = "the mapping file gives none for it",
    };
    return texts[outcome];
}
