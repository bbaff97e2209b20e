#include "output/flame/svg.h"

#include <inttypes.h>

#include "base/text_width.h"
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
    NARROWEST_LABEL = 34,
};
enum { LONGEST_TOOLTIP_NAME = 240, FEWEST_BESIDE_SHARE = 6 }; // In columns.
static const double COLUMN_WIDTH = 6.65;                      // Of a monospace font at 11 pixels.
static const double NARROWEST_BOX = 1;
#define REST_COLOR "#d6d3d1"
#define WAITING_COLOR "#9cc2f5"

typedef struct {
    const sc_flame *flame;
    const sc_flame_style *style;
    sc_buffer body; // Its height must be known before it is written.
    sc_buffer label;
    unsigned width; // Inside the margins.
    size_t y;       // Where the next part begins.
} drawing;

static size_t columns_in(double width)
{
    return width > 0 ? (size_t)(width / COLUMN_WIDTH) : 0;
}

static bool fits(sc_span text, size_t room)
{
    return sc_text_head(text, room).size == text.size;
}

static void add_cut(sc_buffer *out, sc_span text, size_t room)
{
    bool is_whole = fits(text, room);
    sc_markup_add(out, is_whole ? text : sc_text_head(text, SC_MAX(room, 2) - 2));
    sc_buffer_add_text(out, is_whole ? "" : "..");
}

static void add_text(drawing *picture, double x, size_t y, sc_span text, size_t room)
{
    sc_buffer_printf(&picture->body, "<text x=\"%.1f\" y=\"%zu\">", x, y + BASELINE);
    add_cut(&picture->body, text, room);
    sc_buffer_add_text(&picture->body, "</text>");
}

// Gives up packages, namespaces and classes before the function's own name.
static sc_span abbreviated(const sc_function *function, size_t room)
{
    sc_span label = sc_name_span(function->short_name);
    bool is_java = function->kind != SC_CODE_NATIVE && function->kind != SC_CODE_KERNEL &&
                   function->is_named && !strpbrk(function->short_name->text, " /:");
    const char *separator = is_java ? "." : "::";
    for (sc_span scope, rest;
         !fits(label, room) && sc_span_split(label, separator, &scope, &rest) && rest.size;)
        label = rest;
    return label;
}

// Facts follow one another on a line, as far as they fit.
static void add_facts(drawing *picture, const sc_flame_facts *facts)
{
    size_t room = columns_in(picture->width);
    size_t used = 0;
    sc_buffer_add_text(&picture->body, "<g fill=\"#57534e\">");
    for (size_t i = 0; i < facts->count; i++) {
        picture->label.count = 0;
        sc_buffer_printf(&picture->label, "%s: ", facts->items[i].label);
        sc_buffer_add(&picture->label, sc_buffer_span(&facts->items[i].value));
        sc_span text = sc_buffer_span(&picture->label);
        if (used && used + sc_text_width(text) > room) {
            picture->y += ROW_HEIGHT;
            used = 0;
        }
        add_text(picture, MARGIN + (double)used * COLUMN_WIDTH, picture->y, text, room);
        used += sc_text_width(text) + 3;
    }
    sc_buffer_add_text(&picture->body, "</g>\n");
    picture->y += ROW_HEIGHT;
}

static void add_heading(drawing *picture, const sc_flame_heading *heading)
{
    sc_buffer_printf(&picture->body,
                     "<text x=\"%d\" y=\"%d\" font-size=\"17\" font-weight=\"bold\">", MARGIN,
                     MARGIN + BASELINE);
    sc_markup_add(&picture->body, sc_span_of(picture->style->title));
    sc_buffer_add_text(&picture->body, "</text>\n");
    picture->y = TITLE_HEIGHT;
    add_facts(picture, &heading->facts);
    sc_buffer_add_text(&picture->body, "<g fill=\"#92400e\">");
    for (size_t i = 0; i < heading->notices.count; i++, picture->y += ROW_HEIGHT)
        add_text(picture, MARGIN, picture->y, sc_buffer_span(&heading->notices.items[i].value),
                 columns_in(picture->width));
    sc_buffer_add_text(&picture->body, "</g>\n");
}

static void add_swatch(drawing *picture, double *x, const char *color, const char *name)
{
    double width = 30 + (double)sc_text_width(sc_span_of(name)) * COLUMN_WIDTH;
    if (*x > MARGIN && *x + width > picture->width) {
        *x = MARGIN;
        picture->y += ROW_HEIGHT;
    }
    sc_buffer_printf(&picture->body, "<circle cx=\"%.0f\" cy=\"%zu\" r=\"5\" fill=\"%s\"/>", *x + 5,
                     picture->y + ROW_HEIGHT / 2, color);
    add_text(picture, *x + 15, picture->y, sc_span_of(name), columns_in(picture->width));
    *x += width;
}

// Names each colour that means something: with a library's, only where its boxes have labels.
static void add_legend(drawing *picture, const sc_flame_graphs *graphs)
{
    sc_flame_colors scheme = picture->style->colors;
    double x = MARGIN;
    sc_keys named = {0};
    for (size_t number = 0; number < graphs->count; number++) {
        const sc_flame_graph *graph = &graphs->items[number];
        for (size_t i = 0; i < graph->boxes.count; i++) {
            const sc_flame_box *box = &graph->boxes.items[i];
            const sc_function *function = box->function;
            double share = sc_share(box->weight, graph->boxes.items[0].weight);
            const char *name = NULL;
            sc_flame_color color = {WAITING_COLOR};
            if (!i) {
                name = box->off_cpu_weight ? "Off-CPU: waiting, not running" : NULL;
            } else if (!function) {
                name = "Too narrow or deep to draw";
                color = (sc_flame_color){REST_COLOR};
            } else if (scheme == SC_FLAME_COLORS_KIND) {
                sc_flame_kind kind = sc_flame_kind_of(function->kind, function->is_inlined);
                name = sc_flame_kind_name(kind);
                color = sc_flame_kind_color(kind);
            } else if (scheme == SC_FLAME_COLORS_DSO && share * picture->width >= NARROWEST_LABEL) {
                name = function->library->text;
                color = sc_flame_color_of(scheme, function, share);
            }
            size_t count = named.list.count;
            if (name && *name && sc_keys_number(&named, name, strlen(name)) == count)
                add_swatch(picture, &x, color.text, name);
        }
    }
    sc_keys_deinit(&named);
    picture->y += ROW_HEIGHT;
}

static void add_off_cpu_share(sc_buffer *out, const sc_flame_box *box)
{
    if (box->off_cpu_weight)
        sc_buffer_printf(out, ", %.1f%% of it off-CPU",
                         100 * sc_share(box->off_cpu_weight, box->weight));
}

// `y` is the top of the box's row. The part of it that was spent waiting is blue.
static void add_rectangle(drawing *picture, const sc_flame_box *box, double x, size_t y,
                          double width, const char *color)
{
    width -= width > 2;
    sc_buffer_printf(&picture->body,
                     "<rect x=\"%.2f\" y=\"%zu\" width=\"%.2f\" height=\"%d\" fill=\"%s\"/>", x, y,
                     width, ROW_HEIGHT - 1, color);
    if (box->function && box->off_cpu_weight)
        sc_buffer_printf(&picture->body,
                         "<path d=\"M%.2f %zuh%.2fv%dH%.2fz\" fill=\"" WAITING_COLOR "\"/>", x, y,
                         width * sc_share(box->off_cpu_weight, box->weight), ROW_HEIGHT - 1, x);
}

static void add_root(drawing *picture, const sc_flame_graph *graph, uint64_t whole, size_t y)
{
    const sc_flame_box *box = &graph->boxes.items[0];
    sc_buffer *label = &picture->label;
    label->count = 0;
    if (box->weight == whole && (picture->style->one_graph || !picture->flame->has_real_samples))
        sc_buffer_add_text(label, "All threads: ");
    else if (graph->thread)
        sc_buffer_printf(label, "Thread %" PRId32 " (%s): ", (int32_t)graph->thread->tid,
                         graph->thread->name->text);
    else
        sc_buffer_printf(label, "%zu lighter threads: ", graph->thread_count);
    sc_markup_add_weight(label, box->weight,
                         sc_flame_unit_of(picture->flame, picture->flame->first_event));
    add_off_cpu_share(label, box);
    sc_buffer_add_text(&picture->body, "<g font-weight=\"bold\"><title>");
    add_cut(&picture->body, sc_buffer_span(label), LONGEST_TOOLTIP_NAME);
    sc_buffer_add_text(&picture->body, "</title>");
    add_rectangle(picture, box, MARGIN, y, picture->width, "#e7e5e4");
    if (box->weight < whole)
        sc_buffer_printf(label, "; %.1f%% of all threads. The shares above are of this bar.",
                         100 * sc_share(box->weight, whole));
    add_text(picture, MARGIN + LABEL_INSET, y, sc_buffer_span(label),
             columns_in(picture->width - 2 * LABEL_INSET));
    sc_buffer_add_text(&picture->body, "</g>\n");
}

static void add_tooltip(drawing *picture, const sc_flame_box *box, double share)
{
    sc_buffer *out = &picture->body;
    sc_buffer_add_text(out, "<title>");
    add_cut(out, sc_name_span(box->function->name), LONGEST_TOOLTIP_NAME);
    if (box->function->path->size)
        sc_buffer_add_text(out, " | ");
    add_cut(out, sc_name_span(box->function->path), LONGEST_TOOLTIP_NAME);
    sc_buffer_add_text(out, " (");
    sc_markup_add_weight(out, box->weight,
                         sc_flame_unit_of(picture->flame, picture->flame->first_event));
    sc_buffer_printf(out, ": %.2f%%)", share * 100);
    add_off_cpu_share(out, box);
    sc_buffer_add_text(out, "</title>");
}

// The share comes before the scope of the name, but not before the name itself.
static void add_label(drawing *picture, const sc_function *function, double share, double x,
                      size_t y, double width)
{
    size_t room = columns_in(width - 2 * LABEL_INSET);
    picture->label.count = 0;
    sc_buffer_printf(&picture->label, share < 0.1 ? "%.1f%%" : "%.0f%%", 100 * share);
    size_t beside = room - SC_MIN(room, picture->label.count + 1);
    if (beside >= FEWEST_BESIDE_SHARE &&
        (beside >= 2 * FEWEST_BESIDE_SHARE || fits(abbreviated(function, beside), beside))) {
        add_text(picture, x + width - LABEL_INSET - 1 - (double)picture->label.count * COLUMN_WIDTH,
                 y, sc_buffer_span(&picture->label), room);
        room = beside;
    }
    add_text(picture, x + LABEL_INSET, y, abbreviated(function, room), room);
}

static void add_box(drawing *picture, const sc_flame_box *box, uint64_t whole, size_t y)
{
    double share = sc_share(box->weight, whole);
    double x = MARGIN + sc_share(box->start, whole) * picture->width;
    double width = share * picture->width;
    if (!box->function) {
        add_rectangle(picture, box, x, y, width, REST_COLOR);
        return;
    }
    sc_buffer_add_text(&picture->body, "<g>");
    add_tooltip(picture, box, share);
    add_rectangle(picture, box, x, y, width,
                  sc_flame_color_of(picture->style->colors, box->function, share).text);
    if (width >= NARROWEST_LABEL)
        add_label(picture, box->function, share, x, y, width);
    sc_buffer_add_text(&picture->body, "</g>\n");
}

static void add_graphs(drawing *picture, const sc_flame_graphs *graphs)
{
    uint64_t whole = 0;
    for (size_t i = 0; i < graphs->count; i++)
        whole += graphs->items[i].boxes.items[0].weight;
    for (size_t i = 0; i < graphs->count; i++) {
        const sc_flame_graph *graph = &graphs->items[i];
        const sc_flame_box *boxes = graph->boxes.items;
        picture->y += (size_t)graph->rows * ROW_HEIGHT; // The first is a gap.
        add_root(picture, graph, whole, picture->y);
        for (const sc_flame_box *box = boxes + 1; box < boxes + graph->boxes.count; box++)
            add_box(picture, box, boxes[0].weight, picture->y - (size_t)box->level * ROW_HEIGHT);
        picture->y += ROW_HEIGHT;
    }
}

void sc_flame_svg_write(const sc_flame *flame, const sc_flame_heading *heading,
                        const sc_flame_style *style, sc_writer *out)
{
    unsigned width = style->width ? style->width : USUAL_WIDTH;
    drawing picture = {flame, style, .width = width - 2 * MARGIN};
    sc_flame_graphs graphs =
        sc_flame_lay_out(flame, style,
                         (sc_flame_narrowest){NARROWEST_BOX / picture.width,
                                              (double)NARROWEST_LABEL / picture.width});
    add_heading(&picture, heading);
    add_legend(&picture, &graphs);
    add_graphs(&picture, &graphs);
    sc_buffer_add_text(&picture.body, "</svg>\n");

    size_t height = picture.y + MARGIN;
    sc_buffer_printf(&out->buffer,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%zu\" "
                     "viewBox=\"0 0 %u %zu\" font-family=\"monospace\" font-size=\"11\" "
                     "fill=\"#1c1917\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                     width, height, width, height);
    sc_writer_write(out, sc_buffer_span(&picture.body));
    sc_buffer_deinit(&picture.body);
    sc_buffer_deinit(&picture.label);
    sc_flame_graphs_deinit(&graphs);
}
