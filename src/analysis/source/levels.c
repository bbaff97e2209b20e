#include "analysis/source/levels.h"

#include "binary/elf/elf.h"
#include "binary/short_name.h"
#include "symbols/binary.h"

enum { MOST_STEPS_BACK = 128 };

static bool has_line(const sc_source_position *position)
{
    return position->file && position->line;
}

static size_t find_nearest(const sc_frame *frame, uint64_t vaddr, sc_source_position *out)
{
    sc_source_map *map = sc_binary_source_map(frame->binary);
    if (!map)
        return 0;
    sc_arch arch = sc_elf_arch(sc_binary_debug_file(frame->binary));
    uint64_t step = arch == SC_ARCH_ARM64 ? 4 : arch == SC_ARCH_ARM ? 2 : 1;
    uint64_t lowest = frame->raw_name ? frame->symbol_vaddr : 0;
    for (unsigned steps = 0;; steps++, vaddr -= step) {
        size_t count = sc_source_map_find(map, vaddr, out, SC_MOST_INLINE_LEVELS);
        if (count && has_line(out))
            return count;
        if (steps == MOST_STEPS_BACK || vaddr < lowest + step)
            return 0;
    }
}

static const sc_name *spell(const sc_session *session, const sc_source_position *position)
{
    const sc_options *options = session->options;
    const sc_name *name =
        options->symbols.no_demangle ? position->raw_function : position->function;
    if (!options->short_names)
        return name;
    sc_buffer label = {0};
    sc_short_name(sc_name_span(name), &label);
    name = sc_name_of(session->names, sc_buffer_span(&label));
    sc_buffer_deinit(&label);
    return name;
}

void sc_levels_find(const sc_session *session, sc_source_files *files, const sc_frame *frame,
                    uint64_t vaddr, sc_levels *out)
{
    sc_source_position positions[SC_MOST_INLINE_LEVELS];
    size_t count = find_nearest(frame, vaddr, positions);
    out->count = 0;
    for (size_t i = 0; i < count; i++) {
        const sc_source_position *position = &positions[i];
        if (!has_line(position))
            continue;
        // The symbol names the outermost level: DWARF may lack its scope and parameters.
        bool is_inlined = i + 1 < count;
        bool is_named_by_dwarf = position->function && (is_inlined || !frame->raw_name);
        out->items[out->count++] = (sc_level){
            .function = is_named_by_dwarf ? spell(session, position) : frame->name,
            .file = sc_source_files_find(files, position->file),
            .line = position->line,
            .is_inlined = is_inlined,
        };
    }
}
