#include "output/flame/svg.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "output/flame/colors.h"
#include "output/flame/layout.h"
#include "output/flame/markup.h"

// In pixels.
enum {
    USUAL_WIDTH = 1200,
    MARGIN = 12,
    TITLE_HEIGHT = 36,
    ROW_HEIGHT = 17,
    BASELINE = 12,
    LABEL_INSET = 3,
    NARROWEST_LABEL = 28,
    LEGEND_STEP = 84,
};
static const double CHARACTER_WIDTH = 7.25; // Of a monospace font at 12 pixels.
static const double NARROWEST_BOX = 0.25;

typedef struct {
    const sc_flame *flame;
    const sc_flame_style *style;
    sc_writer *writer;
    sc_buffer *out;
    sc_buffer label;
    unsigned width; // Inside the margins.
    size_t y;       // Where the next part begins.
} drawing;

// Draws `picture->label`, cut to fit `width`.
static void add_label(drawing *picture, double x, size_t y, double width)
{
    sc_span label = sc_buffer_span(&picture->label);
    size_t room = (size_t)(width / CHARACTER_WIDTH);
    size_t size = 0;
    size_t size_if_cut = 0;
    for (size_t count = 1; count <= room && size < label.size; count++) {
        size += SC_MAX(sc_utf8_character_size(sc_span_skip(label, size)), 1);
        if (count + 2 <= room)
            size_if_cut = size;
    }
    bool fits = size == label.size;
    sc_buffer_printf(picture->out, "<text x=\"%.1f\" y=\"%zu\">", x, y + BASELINE);
    sc_markup_add(picture->out, sc_span_head(label, fits ? size : size_if_cut));
    sc_buffer_add_text(picture->out, fits ? "</text>" : "..</text>");
}

static void add_heading(drawing *picture, const sc_flame_heading *heading)
{
    sc_buffer_printf(picture->out, "<text x=\"%d\" y=\"%d\" font-size=\"17\" font-weight=\"bold\">",
                     MARGIN, MARGIN + BASELINE);
    sc_markup_add(picture->out, sc_span_of(picture->style->title));
    sc_buffer_add_text(picture->out, "</text>\n<g fill=\"#57534e\">");
    picture->y = TITLE_HEIGHT;
    for (size_t i = 0; i < heading->count; i++, picture->y += ROW_HEIGHT) {
        picture->label.count = 0;
        sc_buffer_printf(&picture->label, "%s: ", heading->items[i].label);
        sc_buffer_add(&picture->label, sc_buffer_span(&heading->items[i].value));
        add_label(picture, MARGIN, picture->y, picture->width);
    }
    sc_buffer_add_text(picture->out, "</g>\n");
}

static void add_legend(drawing *picture, const sc_flame_boxes *boxes)
{
    bool is_drawn[SC_FLAME_KINDS] = {0};
    for (size_t i = 0; i < boxes->count; i++)
        if (boxes->items[i].function)
            is_drawn[sc_flame_kind_of(boxes->items[i].function->kind,
                                      boxes->items[i].function->is_inlined)] = true;
    unsigned x = MARGIN;
    for (sc_flame_kind kind = 0; kind < SC_FLAME_KINDS; kind++) {
        if (!is_drawn[kind])
            continue;
        sc_buffer_printf(picture->out, "<circle cx=\"%u\" cy=\"%zu\" r=\"5\" fill=\"", x + 5,
                         picture->y + ROW_HEIGHT / 2);
        sc_flame_add_kind_color(picture->out, kind);
        sc_buffer_printf(picture->out, "\"/><text x=\"%u\" y=\"%zu\">%s</text>\n", x + 15,
                         picture->y + BASELINE, sc_flame_kind_name(kind));
        x += LEGEND_STEP;
    }
}

// These two write a box's tooltip, and leave its label in `picture->label`.
static void name_thread(drawing *picture, const sc_flame_box *box, sc_flame_unit unit)
{
    const sc_thread *thread = box->thread;
    if (picture->style->one_graph || !picture->flame->has_real_samples)
        sc_buffer_add_text(&picture->label, "All threads: ");
    else
        sc_buffer_printf(&picture->label, "Thread %" PRId32 " (%s): ", (int32_t)thread->tid,
                         thread->name->text);
    sc_markup_add_weight(&picture->label, box->weight, unit);
    sc_markup_add(picture->out, sc_buffer_span(&picture->label));
}

static void name_function(drawing *picture, const sc_flame_box *box, sc_flame_unit unit,
                          double share)
{
    const sc_function *function = box->function;
    sc_buffer_add(&picture->label, sc_name_span(function->short_name));
    sc_markup_add(picture->out, sc_name_span(function->name));
    if (function->path->size)
        sc_buffer_add_text(picture->out, " | ");
    sc_markup_add(picture->out, sc_name_span(function->path));
    sc_buffer_add_text(picture->out, " (");
    sc_markup_add_weight(picture->out, box->weight, unit);
    sc_buffer_printf(picture->out, ": %.2f%%)", share * 100);
}

static void add_box(drawing *picture, const sc_flame_box *box, double graph_weight, size_t y)
{
    const sc_flame *flame = picture->flame;
    sc_flame_unit unit = sc_flame_unit_of(flame, flame->first_event);
    double share = (double)box->weight / graph_weight;
    double x = MARGIN + (double)box->start / graph_weight * picture->width;
    double width = share * picture->width;

    sc_buffer_add_text(picture->out, "<g><title>");
    picture->label.count = 0;
    if (box->level)
        name_function(picture, box, unit, share);
    else
        name_thread(picture, box, unit);
    sc_buffer_printf(picture->out,
                     "</title><rect x=\"%.2f\" y=\"%zu\" width=\"%.2f\" height=\"%d\" fill=\"", x,
                     y, width > 2 ? width - 1 : width, ROW_HEIGHT - 1);
    if (box->level)
        sc_flame_add_color(picture->out, picture->style->colors, box->function, share);
    else
        sc_buffer_add_text(picture->out, "#e7e5e4");
    sc_buffer_add_text(picture->out, "\"/>");
    if (width >= NARROWEST_LABEL)
        add_label(picture, x + LABEL_INSET, y, width - 2 * LABEL_INSET);
    sc_buffer_add_text(picture->out, "</g>\n");
    sc_writer_drain(picture->writer);
}

// Yields the number of boxes in the graph that starts at `first`, and the rows that it takes.
static size_t measure_graph(const sc_flame_boxes *boxes, size_t first, size_t *rows)
{
    size_t end = first + 1;
    uint32_t top = 0;
    for (; end < boxes->count && boxes->items[end].level; end++)
        top = SC_MAX(top, boxes->items[end].level);
    *rows = (size_t)top + 2; // With its own box, and a gap above.
    return end - first;
}

static void add_graphs(drawing *picture, const sc_flame_boxes *boxes)
{
    size_t rows;
    for (size_t first = 0, count; first < boxes->count; first += count) {
        count = measure_graph(boxes, first, &rows);
        picture->y += rows * ROW_HEIGHT;
        for (const sc_flame_box *box = &boxes->items[first]; box < &boxes->items[first + count];
             box++)
            add_box(picture, box, (double)boxes->items[first].weight,
                    picture->y - ((size_t)box->level + 1) * ROW_HEIGHT);
    }
}

static size_t count_rows(const sc_flame_boxes *boxes)
{
    size_t total = 0;
    for (size_t first = 0, rows; first < boxes->count; total += rows)
        first += measure_graph(boxes, first, &rows);
    return total;
}

void sc_flame_svg_write(const sc_flame *flame, const sc_flame_heading *heading,
                        const sc_flame_style *style, sc_writer *out)
{
    unsigned width = style->width ? style->width : USUAL_WIDTH;
    drawing picture = {flame, style, out, &out->buffer, .width = width - 2 * MARGIN};
    sc_flame_boxes boxes = {0};
    sc_flame_lay_out(flame, style, NARROWEST_BOX / picture.width, &boxes);
    bool has_legend = style->colors == SC_FLAME_COLORS_KIND;
    size_t height =
        TITLE_HEIGHT + (heading->count + has_legend + count_rows(&boxes)) * ROW_HEIGHT + MARGIN;

    sc_buffer_printf(picture.out,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%zu\" "
                     "viewBox=\"0 0 %u %zu\" font-family=\"monospace\" font-size=\"12\" "
                     "fill=\"#1c1917\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                     width, height, width, height);
    add_heading(&picture, heading);
    if (has_legend) {
        add_legend(&picture, &boxes);
        picture.y += ROW_HEIGHT;
    }
    add_graphs(&picture, &boxes);
    sc_buffer_add_text(picture.out, "</svg>\n");
    sc_buffer_deinit(&picture.label);
    SC_ARRAY_DEINIT(&boxes);
}
