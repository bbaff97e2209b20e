#include "output/screen/cells.h"

#include <math.h>
#include <stdio.h>

#define MILLION 1e6
#define LARGEST_FIGURE 1e24

sc_unit sc_unit_for(const sc_event *event, double whole)
{
    if (event->is_time)
        return (sc_unit){"ms", " ms of", MILLION, whole < 10 * MILLION ? 3 : 1};
    if (whole >= 100 * MILLION)
        return (sc_unit){"Millions", " million", MILLION, 1};
    return (sc_unit){"Count", "", 1, 0};
}

static sc_figure figure_of(sc_unit unit, double weight, const char *plus)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.*f", unit.decimals,
             fmin(fabs(weight) / unit.size, LARGEST_FIGURE));
    const char *sign = weight < 0 ? "-" : plus;
    sc_figure figure = {0};
    size_t size = 0;
    if (*sign && strpbrk(digits, "123456789"))
        figure.text[size++] = *sign;
    size_t whole_digits = strcspn(digits, ".");
    for (size_t i = 0; digits[i]; i++) {
        if (i && i < whole_digits && (whole_digits - i) % 3 == 0)
            figure.text[size++] = ',';
        figure.text[size++] = digits[i];
    }
    return figure;
}

sc_figure sc_figure_of(sc_unit unit, double weight)
{
    return figure_of(unit, weight, "");
}

sc_figure sc_figure_of_change(sc_unit unit, double weight)
{
    return figure_of(unit, weight, "+");
}

sc_figure sc_figure_of_count(uint64_t count)
{
    return sc_figure_of((sc_unit){.size = 1}, (double)count);
}

const char *sc_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

void sc_amount_add(sc_buffer *out, sc_unit unit, const sc_event *event, uint64_t weight)
{
    sc_buffer_printf(out, "%s%s %s", sc_figure_of(unit, (double)weight).text, unit.suffix,
                     event->name->text);
}

void sc_sample_count_add(sc_buffer *out, const sc_event *event, sc_tally all)
{
    if (!event->lacks_sample_counts && (all.samples != all.weight || !all.samples))
        sc_buffer_printf(out, " in %s sample%s", sc_figure_of_count(all.samples).text,
                         sc_plural(all.samples));
}

char *sc_files_label(const sc_profile *profile)
{
    const char *first = profile->inputs.items[0].info.path;
    return profile->inputs.count > 1
               ? sc_format("%s and %zu more", first, profile->inputs.count - 1)
               : sc_format("%s", first);
}

void sc_table_add_cost(sc_table *table, sc_unit unit, uint64_t weight, uint64_t whole)
{
    sc_table_add(table, "%5.1f%%", 100 * sc_share(weight, whole));
    // As wide as the whole, so that tables of one whole line up.
    int width = (int)strlen(sc_figure_of(unit, (double)whole).text);
    sc_table_add(table, "%*s", width, sc_figure_of(unit, (double)weight).text);
}

// A name that does not fit loses its beginning, which for a script's would leave only the path.
static bool has_long_folder(const sc_function *function, sc_span *before, sc_span *file)
{
    enum { LONGEST_WHOLE = 40 };
    sc_span name = sc_name_span(function->short_name);
    sc_span path;
    sc_span folder;
    return function->origin.is_script && function->origin.runtime && name.size > LONGEST_WHOLE &&
           sc_span_split(name, "/", before, &path) && sc_span_split_last(path, '/', &folder, file);
}

void sc_table_add_short_name(sc_table *table, int indent, const sc_function *function)
{
    sc_span before;
    sc_span file;
    if (function && has_long_folder(function, &before, &file))
        sc_table_add(table, "%*s%.*s../%.*s", indent, "", SC_SPAN_ARGS(before), SC_SPAN_ARGS(file));
    else
        sc_table_add(table, "%*s%s", indent, "", function ? function->short_name->text : "");
}

void sc_table_add_function(sc_table *table, int indent, const sc_function *function)
{
    sc_table_add_short_name(table, indent, function);
    sc_table_add(table, "%s", function->library->text);
}
