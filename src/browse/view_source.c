// Annotated source and instructions. Every jump has an arrow, and one of them a line to its target.
#include <inttypes.h>

#include "browse/views.h"

enum { LABEL_WIDTH = 5 };

typedef struct {
    size_t from;
    size_t to; // 0 if there is no jump to draw.
} jump;

// The one at the cursor, or else the nearest that lands there or that leaps over it.
static jump jump_to_draw(const sc_annotation *annotation, size_t cursor)
{
    if (annotation->rows.items[cursor].target)
        return (jump){cursor, annotation->rows.items[cursor].target};
    jump best = {0};
    size_t shortest = SIZE_MAX;
    for (size_t i = 0; i < annotation->rows.count; i++) {
        size_t to = annotation->rows.items[i].target;
        size_t length = to == cursor ? 0 : SC_MAX(i, to) - SC_MIN(i, to);
        if (to && cursor >= SC_MIN(i, to) && cursor <= SC_MAX(i, to) && length < shortest) {
            best = (jump){i, to};
            shortest = length;
        }
    }
    return best;
}

static void draw_arrow(sc_pen *pen, jump arrow, size_t row)
{
    size_t top = SC_MIN(arrow.from, arrow.to);
    size_t bottom = SC_MAX(arrow.from, arrow.to);
    if (!arrow.to || row < top || row > bottom) {
        sc_pen_printf(pen, SC_INK_PLAIN, "   ");
    } else if (row > top && row < bottom) {
        sc_pen_add_glyph(pen, SC_INK_ACCENT, "\u2502  ", "|  ");
    } else {
        sc_pen_add_glyph(pen, SC_INK_ACCENT, row == top ? "\u250c\u2500" : "\u2514\u2500", "+-");
        sc_pen_add_glyph(pen, SC_INK_ACCENT, row == arrow.to ? "\u2192" : "\u2500",
                         row == arrow.to ? ">" : "-");
    }
}

static void draw_margin(sc_pen *pen, const sc_annotated_row *row, size_t index, jump arrow,
                        int address_width)
{
    if (row->kind == SC_ROW_INSTRUCTION)
        sc_pen_printf(pen, SC_INK_FAINT, " %*" PRIx64 " ", address_width, row->number);
    else
        sc_pen_printf(pen, SC_INK_PLAIN, " %*s ", address_width, "");
    draw_arrow(pen, arrow, index);
    if (row->kind != SC_ROW_INSTRUCTION)
        return;
    size_t end = pen->column + LABEL_WIDTH;
    if (row->label)
        sc_pen_printf(pen, SC_INK_ACCENT, "L%u:", (unsigned)row->label);
    sc_pen_pad(pen, SC_INK_PLAIN, end);
    if (!row->target)
        sc_pen_printf(pen, SC_INK_PLAIN, "  ");
    else if (row->target > index)
        sc_pen_add_glyph(pen, SC_INK_ACCENT, "\u2193 ", "v ");
    else
        sc_pen_add_glyph(pen, SC_INK_ACCENT, "\u2191 ", "^ ");
}

static sc_ink ink_of(const sc_scene *scene, const sc_annotated_row *row)
{
    if (sc_search_matches(&scene->sight->search, row->text))
        return SC_INK_MATCH;
    if (row->kind == SC_ROW_TITLE || (row->cost.total && row->kind != SC_ROW_REMARK))
        return SC_INK_BOLD;
    return row->kind == SC_ROW_ORIGIN ? SC_INK_FAINT : SC_INK_PLAIN;
}

static int address_width_of(const sc_annotation *annotation)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < annotation->rows.count; i++)
        bits |= annotation->rows.items[i].number;
    return (int)(sc_bit_width(bits) + 3) / 4;
}

void sc_draw_source(const sc_scene *scene)
{
    const sc_annotation *annotation = scene->sight->annotation;
    sc_band band = scene->layout->list;
    sc_pen pen = sc_scene_pen(scene, scene->layout->body.top, false);
    if (!annotation) {
        sc_pen_printf(&pen, SC_INK_PLAIN, "No function has a name; 'scorch symbols' says why.");
        return;
    }
    sc_pen_printf(&pen, SC_INK_BOLD, "%*s %*s  %s of %s", SC_SHARE_WIDTH, "Self", SC_SHARE_WIDTH,
                  "Total", annotation->has_instructions ? "Instructions" : "Source",
                  annotation->function.short_name->text);
    sc_scroll scroll = scene->place->scrolls[SC_VIEW_SOURCE];
    jump arrow = jump_to_draw(annotation, scroll.cursor);
    int address_width = address_width_of(annotation);
    for (size_t i = scroll.top; i < SC_MIN(annotation->rows.count, scroll.top + band.rows); i++) {
        const sc_annotated_row *row = &annotation->rows.items[i];
        pen = sc_scene_pen(scene, band.top + i - scroll.top, i == scroll.cursor);
        if (row->kind != SC_ROW_REMARK || row->cost.total) {
            sc_draw_share(&pen, row->cost.self, annotation->whole);
            sc_draw_share(&pen, row->cost.total, annotation->whole);
        }
        if (row->kind == SC_ROW_SOURCE)
            sc_pen_printf(&pen, SC_INK_FAINT, "%5" PRIu64 " ", row->number);
        if (row->kind == SC_ROW_INSTRUCTION || row->kind == SC_ROW_ORIGIN)
            draw_margin(&pen, row, i, arrow, address_width);
        else
            sc_pen_printf(&pen, SC_INK_PLAIN, " ");
        if (row->kind == SC_ROW_TITLE)
            sc_pen_add_name(&pen, ink_of(scene, row), row->text, sc_pen_room(&pen));
        else
            sc_pen_add(&pen, ink_of(scene, row), row->text);
        sc_pen_pad(&pen, SC_INK_PLAIN, pen.end);
    }
}
