#include "output/flame/page.h"

#include "output/flame/markup.h"
#include "web_templates.h" // Made from web/ by cmake/embed_web.cmake.

// Appends what precedes the template's next {{slot}} and yields the slot's name.
static bool next_slot(sc_span *template, sc_buffer *out, sc_span *slot)
{
    sc_span text = *template;
    bool found = sc_span_split(*template, "{{", &text, template) &&
                 sc_span_split(*template, "}}", slot, template);
    sc_buffer_add(out, text);
    return found;
}

static void add_facts(sc_buffer *out, const sc_flame_facts *facts, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        sc_buffer_printf(out, "<div><dt>%s</dt><dd>", facts->items[i].label);
        sc_markup_add(out, sc_buffer_span(&facts->items[i].value));
        sc_buffer_add_text(out, "</dd></div>");
    }
}

static void add_notices(sc_buffer *out, const sc_flame_facts *notices)
{
    for (size_t i = 0; i < notices->count; i++) {
        const sc_flame_fact *notice = &notices->items[i];
        sc_buffer_printf(out, "<li class=\"%s\">%s", notice->label,
                         notice->remedy.count ? "<details><summary>" : "");
        sc_markup_add(out, sc_buffer_span(&notice->value));
        if (notice->remedy.count) {
            sc_buffer_add_text(out, "</summary>");
            sc_markup_add(out, sc_buffer_span(&notice->remedy));
            sc_buffer_add_text(out, "</details>");
        }
        sc_buffer_add_text(out, "</li>");
    }
}

// The whole page goes into a frame, where neither its styles nor its keys reach the host.
static void add_embedded(sc_buffer *out, sc_span page)
{
    sc_span template = {(const char *)web_embedded, sizeof web_embedded};
    for (sc_span slot; next_slot(&template, out, &slot);)
        sc_markup_add(out, page);
}

void sc_flame_page_write(const sc_flame *flame, const sc_flame_data *data,
                         const sc_flame_heading *heading, const sc_flame_style *style,
                         const sc_listings *sources, sc_writer *out)
{
    sc_buffer page = {0};
    sc_span template = {(const char *)web_page, sizeof web_page};
    for (sc_span slot; next_slot(&template, &page, &slot);) {
        if (sc_span_is(slot, "title"))
            sc_markup_add(&page, sc_span_of(style->title));
        else if (sc_span_is(slot, "live"))
            add_facts(&page, &heading->facts, 0, heading->live_count);
        else if (sc_span_is(slot, "facts"))
            add_facts(&page, &heading->facts, heading->live_count, heading->facts.count);
        else if (sc_span_is(slot, "notices"))
            add_notices(&page, &heading->notices);
        else if (sc_span_is(slot, "data"))
            sc_flame_data_add(data, flame, style, sources, &page);
        else if (sc_span_is(slot, "style"))
            sc_buffer_add_bytes(&page, web_style, sizeof web_style);
        else if (sc_span_is(slot, "script"))
            sc_buffer_add_bytes(&page, web_script, sizeof web_script);
    }
    if (style->embedded)
        add_embedded(&out->buffer, sc_buffer_span(&page));
    else
        sc_writer_write(out, sc_buffer_span(&page));
    sc_buffer_deinit(&page);
}
