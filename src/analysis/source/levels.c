#include "analysis/source/levels.h"

#include "binary/short_name.h"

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
    sc_positions positions;
    sc_positions_find_near(frame, vaddr, session->proguard, &positions);
    size_t count = positions.count;
    out->outcome = positions.outcome;
    out->count = 0;
    for (size_t i = 0; i < count; i++) {
        const sc_source_position *position = &positions.items[i];
        if (!position->file || !position->line)
            continue;
        // The symbol names the outermost level: a table may lack its scope and parameters.
        bool is_inlined = i + 1 < count;
        bool is_named_by_table = position->function && (is_inlined || !frame->raw_name);
        out->items[out->count++] = (sc_level){
            .function = is_named_by_table ? spell(session, position) : frame->name,
            .file = sc_source_files_find(files, position->file, sc_frame_root(frame)),
            .line = position->line,
            .is_inlined = is_inlined,
        };
    }
}
