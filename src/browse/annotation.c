#include "browse/annotation.h"

#include "analysis/events.h"
#include "analysis/load.h"
#include "analysis/model/part.h"
#include "analysis/reshape.h"
#include "analysis/source/code_lines.h"
#include "analysis/source/warnings.h"
#include "base/file.h"
#include "binary/short_name.h"
#include "output/annotate/screen.h"

enum { MESSAGE_WIDTH = 79 };

typedef struct {
    sc_annotator *annotator;
    sc_annotation *annotation;
    sc_buffer text; // Of the next row.
    sc_annotate_screen screen;
} sheet;

static void add_row(sheet *out, sc_annotated_row row)
{
    row.text = sc_arena_copy_span(&out->annotation->arena, sc_buffer_span(&out->text));
    out->text.count = 0;
    SC_PUSH(&out->annotation->rows, row);
}

static void add_remark(sheet *out, const char *text)
{
    sc_buffer_add_text(&out->text, text);
    add_row(out, (sc_annotated_row){SC_ROW_REMARK});
}

// In as many rows as it takes on the smallest screen.
static void add_message(sheet *out, const char *text)
{
    sc_buffer lines = {0};
    sc_screen_add_paragraph(&lines, sc_span_of(text), MESSAGE_WIDTH);
    for (sc_span rest = sc_buffer_span(&lines); rest.size;) {
        sc_buffer_add(&out->text, sc_span_next_field(&rest, '\n'));
        add_row(out, (sc_annotated_row){SC_ROW_REMARK});
    }
    sc_buffer_deinit(&lines);
}

static void add_warning(void *out, sc_log_level level SC_UNUSED, const char *text)
{
    add_message(out, text);
}

static void add_passage(sheet *out, const sc_passage *passage)
{
    if (passage->is_inlined) {
        sc_annotate_add_short_name(&out->screen, passage->function);
        sc_buffer_add_text(&out->text, ", inlined, from ");
    }
    sc_buffer_printf(&out->text, "%s%s", passage->file->path,
                     passage->file->is_readable ? "" : " (not found; see -s and --source-map)");
    add_row(out, (sc_annotated_row){SC_ROW_TITLE, passage->cost});
    for (size_t i = 0; i < passage->lines.count; i++) {
        const sc_listed_line *line = &passage->lines.items[i];
        if (i && line->number != line[-1].number + 1)
            add_remark(out, "  ...");
        sc_annotate_add_text(&out->screen, line->text);
        add_row(out, (sc_annotated_row){SC_ROW_SOURCE, line->cost, line->number});
    }
}

static void add_source(sheet *out, const sc_listing *listing)
{
    for (sc_line_outcome why = SC_LINE_NOT_LOGGED; why < SC_LINE_OUTCOMES; why++) {
        if (!listing->unplaced[why].total)
            continue;
        sc_buffer_printf(&out->text, "No line: %s.", sc_line_outcome_text(why));
        add_row(out, (sc_annotated_row){SC_ROW_REMARK, listing->unplaced[why]});
    }
    if (!listing->passages.count && listing->unplaced[SC_LINE_NOT_DESCRIBED].total)
        add_remark(out, "No line table was found for it; 'scorch symbols --all' says why.");
    for (size_t i = 0; i < listing->passages.count; i++) {
        if (i)
            add_remark(out, "");
        add_passage(out, &listing->passages.items[i]);
    }
}

static void add_origin(sheet *out, const sc_listing *listing, sc_level source)
{
    sc_annotate_add_place(&out->screen, source.file, source.line);
    if (source.function != listing->name) {
        sc_buffer_add_text(&out->text, " in ");
        sc_annotate_add_short_name(&out->screen, source.function);
    }
    sc_buffer_add_text(&out->text, "  ");
    sc_annotate_add_text(&out->screen, sc_span_trim(sc_source_line(source.file, source.line)));
    add_row(out, (sc_annotated_row){SC_ROW_ORIGIN});
}

static void add_instruction(sheet *out, const sc_code_lines *lines, const sc_code_line *line)
{
    sc_annotated_row row = {SC_ROW_INSTRUCTION, line->cost, line->instruction->vaddr, line->label,
                            line->target};
    sc_annotate_add_text(&out->screen, line->operation);
    if (line->target) {
        sc_buffer_printf(&out->text, "L%u", (unsigned)lines->items[line->target - 1].label);
    } else if (line->symbol.size) {
        sc_span name = line->symbol;
        sc_span offset;
        sc_span_split(line->symbol, "+0x", &name, &offset);
        sc_short_name(name, &out->text);
        sc_buffer_add(&out->text, sc_span_skip(line->symbol, name.size));
        row.symbol = sc_arena_copy_span(&out->annotation->arena, name);
    }
    add_row(out, row);
}

static void add_code(sheet *out, const sc_listing *listing, const sc_disassembly *code)
{
    sc_annotation *annotation = out->annotation;
    sc_code_lines lines =
        sc_code_lines_of(listing, code, out->annotator->session, out->annotator->files);
    sc_code_lines_link(&lines);
    size_t *rows = sc_alloc(lines.count, sizeof *rows);
    for (size_t i = 0; i < lines.count; i++) {
        if (lines.items[i].source.file)
            add_origin(out, listing, lines.items[i].source);
        rows[i] = annotation->rows.count;
        add_instruction(out, &lines, &lines.items[i]);
    }
    for (size_t i = 0; i < lines.count; i++)
        if (lines.items[i].target)
            annotation->rows.items[rows[i]].target = rows[lines.items[i].target - 1];
    annotation->has_instructions = true;
    free(rows);
    SC_ARRAY_DEINIT(&lines);
}

static sc_error *add_instructions(sheet *out, const sc_listing *listing)
{
    char *disassembler;
    SC_TRY(sc_disassembler_find(out->annotation->lens->subject->ndk, &disassembler));
    sc_disassembly code = {0};
    sc_error *error = sc_listing_disassemble(listing, disassembler, &code);
    if (!error)
        add_code(out, listing, &code);
    sc_disassembly_deinit(&code);
    free(disassembler);
    return error;
}

static void add_listing(sheet *out, const sc_listing *listing)
{
    sc_annotate_add_short_name(&out->screen, listing->name);
    sc_buffer_printf(&out->text, " in %s", listing->binary->shown->text);
    add_row(out, (sc_annotated_row){SC_ROW_TITLE, listing->cost});
    bool has_source = false;
    for (size_t i = 0; i < listing->passages.count; i++)
        has_source |= listing->passages.items[i].file->is_readable;
    if (has_source && !out->annotation->wants_instructions) {
        add_source(out, listing);
        return;
    }
    if (!has_source && listing->passages.count) {
        sc_buffer_printf(&out->text, "%s was not found; see -s and --source-map",
                         listing->passages.items[0].file->path);
        add_remark(out, "");
    }
    sc_error *error = add_instructions(out, listing);
    if (error) {
        add_message(out, error->message);
        add_source(out, listing);
    }
    sc_error_destroy(error);
}

// A diff may have left a version out of the library's name, so any is better than none.
static void add_listings(sheet *out, const sc_listings *listings)
{
    sc_span library = sc_name_span(out->annotation->function.library);
    size_t own = 0;
    for (size_t i = 0; i < listings->list.count; i++)
        own += sc_span_equal(sc_library_of(listings->list.items[i].binary), library);
    for (size_t i = 0; i < listings->list.count; i++)
        if (!own || sc_span_equal(sc_library_of(listings->list.items[i].binary), library))
            add_listing(out, &listings->list.items[i]);
    if (!listings->list.count)
        add_remark(out, "No sample that is chosen passes through this function.");
}

// Naming the binary spares reading the line tables of all the others.
static void add_function(sheet *out, const sc_profile *profile)
{
    sc_annotation *annotation = out->annotation;
    const sc_function *function = &annotation->function;
    uint32_t event = annotation->lens->narrowing.event;
    const char *path = function->path->text;
    bool has_path = function->path != function->library && !function->is_inlined;
    sc_patterns names = {0};
    sc_patterns_add_exact(&names, function->name->text);
    sc_listings listings;
    sc_listings_init(&listings, profile, event, out->annotator->files,
                     (sc_listing_request){&names, &(sc_text_list){&path, has_path}});
    annotation->whole = profile->events.items[event].weight;
    sc_listings_warn(&listings, &(sc_log){add_warning, .context = out});
    add_listings(out, &listings);
    sc_listings_deinit(&listings);
    sc_patterns_deinit(&names);
}

static sc_error *load(sc_annotator *annotator, const sc_subject *subject)
{
    const sc_profile *first = subject->profiles[SC_NOW];
    for (size_t i = 0; i < first->inputs.count; i++)
        if (!sc_file_is_regular(first->inputs.items[i].info.path))
            return sc_error_create(SC_ERROR_UNSUPPORTED,
                                   "%s cannot be read again for its addresses; save it as a file",
                                   first->inputs.items[i].info.path);
    sc_rules rules = first->session->rules;
    rules.frames.detail = SC_DETAIL_ADDRESS;
    if (!annotator->files)
        SC_TRY(sc_source_files_create(subject->sources, &annotator->files));
    if (!annotator->session)
        SC_TRY(sc_session_create(first->session->options, rules, &annotator->log,
                                 &annotator->session));
    sc_profile *profile;
    SC_TRY(sc_profile_load(annotator->session, subject->paths,
                           (sc_profile_request){first->timeline.count > 0, true}, &profile));
    sc_events_merge_hybrid(profile);
    bool is_same = profile->events.count == first->events.count;
    for (size_t i = 0; is_same && i < first->events.count; i++)
        is_same = profile->events.items[i].weight == first->events.items[i].weight;
    if (is_same) {
        annotator->profile = profile;
        return NULL;
    }
    sc_profile_destroy(profile);
    return sc_error_create(SC_ERROR_SYSTEM, "%s has changed since it was opened; start again",
                           sc_profile_subject(first));
}

static sc_error *annotate(sheet *out)
{
    const sc_lens *lens = out->annotation->lens;
    if (!out->annotator->profile)
        SC_TRY(load(out->annotator, lens->subject));
    sc_step_list steps = {0};
    sc_lens_add_steps(lens, &steps);
    sc_profile *shaped = NULL;
    sc_error *error =
        steps.count ? sc_profile_reshape(out->annotator->profile, &steps, &shaped) : NULL;
    SC_ARRAY_DEINIT(&steps);
    SC_TRY(error);
    sc_profile *part = sc_part_create(shaped ? shaped : out->annotator->profile, lens->narrowing);
    add_function(out, part);
    sc_part_destroy(part);
    sc_profile_destroy(shaped);
    return NULL;
}

static int compare_hottest_first(const void *left, const void *right, void *context)
{
    const sc_annotated_row *a = (const sc_annotated_row *)context + *(const uint32_t *)left;
    const sc_annotated_row *b = (const sc_annotated_row *)context + *(const uint32_t *)right;
    int order = SC_COMPARE(b->cost.total, a->cost.total);
    order = order ? order : SC_COMPARE(b->cost.self, a->cost.self);
    return order ? order : SC_COMPARE(a, b);
}

void sc_annotator_fill(sc_annotator *annotator, sc_annotation *annotation)
{
    sheet out = {annotator, annotation};
    out.screen.out = &out.text;
    sc_error *error = annotation->function.is_named
                          ? annotate(&out)
                          : sc_error_create(SC_ERROR_UNSUPPORTED,
                                            "This code has no name; 'scorch symbols' says why.");
    if (error)
        add_message(&out, error->message);
    sc_error_destroy(error);
    sc_buffer_deinit(&out.text);

    sc_u32_list *hot = &annotation->hot_rows;
    for (uint32_t i = 0; i < annotation->rows.count; i++) {
        const sc_annotated_row *row = &annotation->rows.items[i];
        if (row->cost.total && (row->kind == SC_ROW_SOURCE || row->kind == SC_ROW_INSTRUCTION))
            SC_PUSH(hot, i);
    }
    sc_sort_with(hot->items, hot->count, sizeof *hot->items, compare_hottest_first,
                 annotation->rows.items);
}

void sc_annotator_deinit(sc_annotator *annotator)
{
    sc_profile_destroy(annotator->profile);
    sc_source_files_destroy(annotator->files);
    sc_session_destroy(annotator->session);
}

void sc_annotation_destroy(sc_annotation *annotation)
{
    SC_ARRAY_DEINIT(&annotation->rows);
    SC_ARRAY_DEINIT(&annotation->hot_rows);
    sc_arena_deinit(&annotation->arena);
    free(annotation);
}
