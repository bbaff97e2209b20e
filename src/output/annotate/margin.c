#include "output/annotate/margin.h"

#include "base/map.h"

typedef struct {
    const char *label;
    sc_cost cost;
    size_t precedence; // Of several notes for one line, the highest is shown.
} note;

typedef struct {
    SC_ARRAY(note) notes;
    sc_map by_line;
} margin;

static void offer_note(margin *all, uint32_t line, note offered)
{
    uint32_t number = sc_map_number(&all->by_line, line);
    if (number == all->notes.count)
        SC_PUSH(&all->notes, offered);
    else if (offered.precedence > all->notes.items[number].precedence)
        all->notes.items[number] = offered;
}

static margin collect_notes(const sc_file_costs *file)
{
    margin all = {0};
    for (size_t i = 0; i < file->lines.count; i++)
        offer_note(&all, file->lines.items[i].line, (note){"", file->lines.items[i].cost});
    // A Java method's code starts on the line after its signature.
    bool is_java = sc_span_ends_with(sc_span_of(file->source->path), ".java");
    for (size_t i = 0; i < file->functions.count; i++) {
        const sc_cost_row *function = &file->functions.items[i];
        offer_note(&all, function->line - is_java,
                   (note){"[func] ", function->cost, 1 + function->first_touch});
    }
    offer_note(&all, 1, (note){"[file] ", file->cost, SIZE_MAX});
    return all;
}

// Returns its width.
static size_t add_note(const note *shown, const sc_annotate_style *style, sc_buffer *out)
{
    size_t start = out->count;
    sc_buffer_add_text(out, shown->label);
    if (style->is_old) {
        sc_buffer_printf(out, "acc_p: %f%%, p: %f%%", sc_annotate_percent(style, shown->cost.total),
                         sc_annotate_percent(style, shown->cost.self));
    } else {
        sc_buffer_add_text(out, "Total ");
        sc_annotate_add_value(out, style, shown->cost.total);
        sc_buffer_add_text(out, ", Self ");
        sc_annotate_add_value(out, style, shown->cost.self);
    }
    return out->count - start;
}

static size_t widest_note(const margin *all, const sc_annotate_style *style)
{
    size_t widest = 0;
    sc_buffer scratch = {0};
    for (size_t i = 0; i < all->notes.count; i++) {
        size_t width = add_note(&all->notes.items[i], style, &scratch);
        widest = SC_MAX(widest, width);
    }
    sc_buffer_deinit(&scratch);
    return widest;
}

void sc_annotate_add_source(const sc_file_costs *file, const sc_annotate_style *style,
                            sc_buffer *out)
{
    margin all = collect_notes(file);
    size_t width = widest_note(&all, style);
    for (size_t i = 0; i < file->source->lines.count; i++) {
        sc_span text = file->source->lines.items[i];
        const uint32_t *number = sc_map_find(&all.by_line, i + 1);
        if (number) {
            sc_buffer_add_text(out, "/* ");
            sc_buffer_repeat(out, ' ', width - add_note(&all.notes.items[*number], style, out));
            sc_buffer_add_text(out, " */");
        } else if (sc_span_trim(text).size) {
            sc_buffer_repeat(out, ' ', width + strlen("/*  */"));
        }
        sc_buffer_add(out, text);
    }
    SC_ARRAY_DEINIT(&all.notes);
    sc_map_deinit(&all.by_line);
}
