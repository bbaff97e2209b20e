#include "browse/sheet.h"

#include "base/text_width.h"
#include "output/diff/diff.h"
#include "output/summary/summary.h"
#include "output/summary/waits.h"

enum { MOST_CHANGES = 15 };

void sc_sheet_add_findings(sc_sheet *sheet, const sc_study *study, size_t width)
{
    if (study->diff)
        sc_diff_add_text(study->diff,
                         (sc_diff_layout){false, width, MOST_CHANGES, .links = &sheet->links},
                         &sheet->text);
    else
        sc_summary_add_linked_text(study->summary, width, &sheet->text, &sheet->links);
}

void sc_sheet_add_waits(sc_sheet *sheet, const sc_study *study, size_t width)
{
    const sc_summary *summary = study->summary;
    const char *remark = "No waits are among these samples. To see why threads wait, record with "
                         "'scorch record --off-cpu'.";
    if (!summary)
        remark = "Waits are not compared one by one. If both sides have them, o narrows the other "
                 "views to the time off the CPU.";
    if (summary && summary->waits.list.count)
        sc_summary_add_waits_text(summary, summary->waits.list.count,
                                  sc_unit_for(summary->event, (double)summary->off_cpu.all.weight),
                                  width, &sheet->text, &sheet->links);
    else
        sc_screen_add_paragraph(&sheet->text, sc_span_of(remark), width);
}

void sc_sheet_add_folded(sc_sheet *sheet, sc_span text, size_t width)
{
    char *printable = sc_screen_printable(text);
    for (text = sc_span_of(printable); text.size;) {
        sc_span line = sc_text_head(text, SC_MAX(width, 2));
        sc_buffer_add(&sheet->text, line);
        sc_buffer_add_char(&sheet->text, '\n');
        text = sc_span_skip(text, line.size);
    }
    free(printable);
}

void sc_sheet_finish(sc_sheet *sheet)
{
    sc_span rest = sc_buffer_span(&sheet->text);
    for (; sc_span_starts_with(rest, "\n"); rest = sc_span_skip(rest, 1))
        for (size_t i = 0; i < sheet->links.count; i++)
            sheet->links.items[i].line--;
    while (rest.size)
        SC_PUSH(&sheet->lines, sc_span_next_field(&rest, '\n'));
}

void sc_sheet_deinit(sc_sheet *sheet)
{
    sc_buffer_deinit(&sheet->text);
    SC_ARRAY_DEINIT(&sheet->lines);
    SC_ARRAY_DEINIT(&sheet->links);
}

const sc_link *sc_sheet_link(const sc_sheet *sheet, size_t line)
{
    for (size_t i = 0; i < sheet->links.count; i++)
        if (sheet->links.items[i].line == line)
            return &sheet->links.items[i];
    return NULL;
}
