#include "samples/frames/frame_maker.h"

#include "binary/proguard.h"
#include "binary/short_name.h"
#include "samples/frames/glue.h"
#include "samples/frames/runtimes.h"
#include "symbols/code_kind.h"
#include "symbols/positions.h"

void sc_frame_maker_deinit(sc_frame_maker *maker)
{
    SC_ARRAY_DEINIT(&maker->traits);
    SC_ARRAY_DEINIT(&maker->marks);
    SC_ARRAY_DEINIT(&maker->matched);
    sc_buffer_deinit(&maker->text);
}

static const sc_name *take_text(sc_frame_maker *maker)
{
    const sc_name *name = sc_name_of(maker->session->names, sc_buffer_span(&maker->text));
    maker->text.count = 0;
    return name;
}

static const sc_name *name_for_address(sc_frame_maker *maker, const sc_binary *home, uint64_t vaddr)
{
    sc_buffer_add(&maker->text, sc_span_base_name(sc_name_span(home->path)));
    sc_buffer_add_text(&maker->text, "[+");
    sc_buffer_add_hex(&maker->text, vaddr);
    sc_buffer_add_char(&maker->text, ']');
    return take_text(maker);
}

static const sc_name *name_for_unnamed(sc_frame_maker *maker, const sc_binary *home, uint64_t vaddr)
{
    sc_unnamed_style style = maker->session->rules.frames.unnamed;
    if (style == SC_UNNAMED_UNKNOWN || (style == SC_UNNAMED_AS_SCRIPT && !maker->modules))
        return sc_name_of_text(maker->session->names, "unknown");
    return name_for_address(maker, home, vaddr);
}

// "a.B.c" for "void a.B.c(int)".
static sc_span method_name(const sc_frame *frame)
{
    sc_span name = sc_name_span(frame->name);
    sc_span unused;
    if (sc_span_split(name, "(", &name, &unused))
        sc_span_split_last(name, ' ', &unused, &name);
    return name;
}

static sc_traits classify(const sc_frame *frame)
{
    sc_span path = sc_name_span(frame->binary->path);
    sc_span raw_name = frame->raw_name ? sc_name_span(frame->raw_name) : (sc_span){"", 0};
    sc_traits traits = frame->raw_name ? 0 : SC_TRAIT_UNNAMED;
    sc_binary_kind kind = frame->binary->kind;
    if (kind == SC_BINARY_UNKNOWN && !frame->raw_name)
        return traits | SC_TRAIT_UNMAPPED;
    if (kind == SC_BINARY_DEX || kind == SC_BINARY_JIT_CACHE)
        return traits | SC_TRAIT_JAVA | (frame->flags & SC_FRAME_OUTLINE ? SC_TRAIT_OUTLINE : 0);
    if (sc_span_is(raw_name, "ExecuteSwitchImplAsm"))
        traits |= SC_TRAIT_SWITCH_INTERPRETER;
    if (sc_span_ends_with(raw_name, "jni_trampoline"))
        return traits | SC_TRAIT_RUNTIME | SC_TRAIT_TRAMPOLINE;
    if (sc_span_ends_with(path, "/libart.so") || sc_span_ends_with(path, "/libartd.so"))
        return traits | SC_TRAIT_RUNTIME;
    if (sc_span_is(sc_span_base_name(path), "libc.so") &&
        (sc_span_is(sc_name_span(frame->name), "__libc_init") ||
         sc_span_is(sc_name_span(frame->name), "__start_thread")))
        return traits | SC_TRAIT_ENTRY;
    return traits;
}

static sc_traits merge_with_dex(sc_frame_maker *maker, sc_frame *frame)
{
    if (frame->binary->kind != SC_BINARY_JIT_CACHE || !maker->session->rules.frames.merge_jit ||
        !maker->modules)
        return 0;
    if (sc_modules_find_dex_method(maker->modules, method_name(frame), frame))
        return SC_TRAIT_MERGED;
    // Old recorders kept each piece of JIT code in a file with a random name.
    if (maker->session->rules.frames.jit_files != SC_JIT_AS_RECORDED &&
        sc_span_starts_with(sc_span_base_name(sc_name_span(frame->binary->path)), "TemporaryFile"))
        frame->binary = sc_finder_named_binary(maker->session->finder, sc_span_of("[JIT cache]"),
                                               SC_BINARY_JIT_CACHE);
    return 0;
}

static sc_traits deobfuscate(sc_frame_maker *maker, sc_frame *frame)
{
    sc_session *session = maker->session;
    sc_span path = sc_name_span(frame->binary->path);
    // Folded stacks do not say where a frame is from.
    bool may_be_java = sc_code_is_android_java(sc_code_kind_of(frame)) ||
                       sc_span_ends_with(path, ".dex") || frame->binary->kind == SC_BINARY_UNKNOWN;
    bool is_synthesized = frame->flags & SC_FRAME_SYNTHESIZED;
    if (!session->proguard || !may_be_java)
        return 0;
    if (!(frame->flags & SC_FRAME_RETRACED)) {
        if (!sc_proguard_rename(session->proguard, method_name(frame), true, &maker->text,
                                &is_synthesized))
            return 0;
        if (!sc_span_equal(sc_buffer_span(&maker->text), method_name(frame)))
            session->has_deobfuscated = true;
        frame->name = take_text(maker);
    }
    return is_synthesized && session->removes_synthesized ? SC_TRAIT_SYNTHESIZED : 0;
}

// Every command matches an unnamed frame by its address, whatever it then calls it.
static void match_address(sc_frame_maker *maker, sc_frame *frame, const sc_binary *home)
{
    const sc_reshaper *reshaper = &maker->session->reshaper;
    size_t count = reshaper->rewrites.count;
    bool *by_address = maker->matched.items + count;
    sc_frame addressed = *frame;
    addressed.name = name_for_address(maker, home, frame->vaddr);
    sc_reshaper_match(reshaper, &addressed, by_address);
    if (memcmp(maker->matched.items, by_address, count * sizeof *by_address) != 0)
        frame->flags |= SC_FRAME_PICKED;
    memcpy(maker->matched.items, by_address, count * sizeof *by_address);
}

// Some commands call JIT code "void a.B.c(int)", and those that merge it "a.B.c".
static void match_jit_names(sc_frame_maker *maker, sc_frame frame, const sc_frame *recorded)
{
    sc_session *session = maker->session;
    const sc_name *method = sc_name_of(session->names, method_name(recorded));
    if (frame.name != recorded->name && frame.name != method)
        return;
    frame.name = frame.name == method ? recorded->name : method;
    sc_reshaper_match(&session->reshaper, &frame, maker->matched.items);
}

static sc_traits match_patterns(sc_frame_maker *maker, sc_frame *frame, const sc_frame *recorded,
                                const sc_binary *home, sc_traits traits)
{
    const sc_reshaper *reshaper = &maker->session->reshaper;
    maker->matched.count = 0;
    SC_EXTEND(&maker->matched, 2 * reshaper->rewrites.count);
    bool *marks = maker->matched.items;
    sc_reshaper_match(reshaper, frame, marks);
    if (!frame->raw_name)
        match_address(maker, frame, home);
    else if (recorded->binary->kind == SC_BINARY_JIT_CACHE)
        match_jit_names(maker, *frame, recorded);
    else if (sc_tier_mark_offset(sc_name_span(recorded->name)))
        sc_reshaper_match(reshaper, recorded, marks);

    bool is_removed = traits & SC_TRAIT_SYNTHESIZED;
    bool is_pinned = false;
    for (size_t i = 0; i < reshaper->rewrites.count; i++) {
        sc_step_kind kind = reshaper->rewrites.items[i].kind;
        is_removed |= marks[i] && kind == SC_STEP_REMOVE;
        is_pinned |= marks[i] && (kind == SC_STEP_ROOT || kind == SC_STEP_PRUNE);
    }
    if (is_removed) // Filters run first, but must not see it.
        memset(marks, 0, maker->session->filter_count * sizeof *marks);
    return is_pinned ? SC_TRAIT_PINNED : 0;
}

// V8 names a function anew for each tier that compiles it.
static void join_tiers(sc_frame_maker *maker, sc_frame *frame)
{
    sc_span name = sc_name_span(frame->name);
    size_t offset = sc_tier_mark_offset(name);
    if (!offset)
        return;
    sc_buffer_add(&maker->text, sc_span_head(name, offset));
    sc_buffer_add(&maker->text, sc_span_skip(name, offset + 1));
    frame->name = take_text(maker);
}

static void coarsen(sc_frame *frame, sc_detail detail)
{
    if (detail < SC_DETAIL_PROCESS)
        frame->ip = frame->map_start = frame->map_end = frame->map_file_offset = 0;
    if (detail < SC_DETAIL_ADDRESS && !(frame->flags & SC_FRAME_PICKED))
        frame->vaddr = 0;
    if (detail < SC_DETAIL_ADDRESS) {
        frame->code = (sc_code_table){0};
        frame->outline_line = 0;
        frame->flags &= (uint16_t) ~(SC_FRAME_METHOD_ONLY | SC_FRAME_HANDED_OVER);
    }
}

static void add_one(sc_frame_maker *maker, sc_frame frame, const sc_binary *home,
                    sc_frame_list *out)
{
    sc_session *session = maker->session;
    const sc_frame recorded = frame;
    size_t mark_count = session->reshaper.rewrites.count;
    sc_traits traits = classify(&frame);
    // A trace's writer has hidden ART's frames or not, and a second pass would take real callees.
    if (!maker->modules && session->options->show_art_frames != SC_SWITCH_OFF)
        traits &= (sc_traits) ~(SC_TRAIT_RUNTIME | SC_TRAIT_TRAMPOLINE);
    traits |= merge_with_dex(maker, &frame);
    traits |= deobfuscate(maker, &frame);
    if (session->rules.chains.hide_glue)
        join_tiers(maker, &frame);
    if (mark_count)
        traits |= match_patterns(maker, &frame, &recorded, home, traits);
    if (session->options->short_names) {
        sc_short_name(sc_name_span(frame.name), &maker->text);
        frame.name = take_text(maker);
    }
    frame.name = sc_session_shown_name(session, frame.name);
    coarsen(&frame, session->rules.frames.detail);
    sc_frame_id id = sc_frames_add(session->frames, &frame);
    SC_EXTEND(&maker->traits, id.index + 1);
    sc_traits of_role = maker->traits.items[id.index] & SC_TRAITS_OF_ROLE;
    if (session->rules.chains.hide_glue && !of_role)
        of_role = SC_TRAIT_HAS_ROLE | sc_glue_traits_of(&frame);
    maker->traits.items[id.index] = traits | of_role;
    if (mark_count)
        memcpy(sc_reshaper_marks_of(&session->reshaper, &maker->marks, id), maker->matched.items,
               mark_count * sizeof(bool));
    SC_PUSH(out, id);
}

static sc_frame at_position(const sc_rules *rules, sc_frame frame,
                            const sc_source_position *position)
{
    if (rules->frames.source_lines) {
        frame.source_file = position->file;
        frame.source_line = position->line;
    }
    return frame;
}

static void add_inlined(sc_frame_maker *maker, sc_frame frame, const sc_source_position *position,
                        sc_frame_list *out)
{
    bool keeps_mangled = maker->session->options->symbols.no_demangle;
    frame = at_position(&maker->session->rules, frame, position);
    frame.name = keeps_mangled ? position->raw_function : position->function;
    frame.raw_name = position->raw_function;
    frame.flags |= SC_FRAME_INLINED;
    add_one(maker, frame, frame.binary, out);
}

// Adds the inlined frames, and returns `frame` at the position that is left for it.
static sc_frame add_positions(sc_frame_maker *maker, sc_frame frame, const sc_binary *home,
                              sc_frame_list *out)
{
    sc_session *session = maker->session;
    sc_frame at_home = frame;
    at_home.binary = home;
    sc_positions found;
    sc_positions_find(&at_home, frame.vaddr, session->proguard, &found);
    if (!found.count)
        return frame;
    const sc_source_position *outermost = &found.items[found.count - 1];
    if (found.is_retraced) {
        if (outermost->function != frame.name)
            session->has_deobfuscated = true;
        frame.name = outermost->function;
        frame.flags |= SC_FRAME_RETRACED;
    }
    bool shows_inlined = session->rules.frames.inlined;
    for (size_t i = 0; shows_inlined && i + 1 < found.count; i++)
        if (found.items[i].function)
            add_inlined(maker, frame, &found.items[i], out);
    if (found.is_synthesized)
        frame.flags |= SC_FRAME_SYNTHESIZED;
    if (found.outline_line)
        frame.flags |= SC_FRAME_OUTLINE;
    return at_position(&session->rules, frame, shows_inlined ? outermost : found.items);
}

bool sc_frame_maker_finds_positions(const sc_frame_maker *maker)
{
    const sc_session *session = maker->session;
    return session->rules.frames.inlined || session->rules.frames.source_lines || session->proguard;
}

void sc_frame_maker_add(sc_frame_maker *maker, sc_frame frame, const sc_binary *home,
                        sc_frame_list *out)
{
    const sc_frame_rules *rules = &maker->session->rules.frames;
    if (!frame.name)
        frame.name = name_for_unnamed(maker, home, frame.vaddr);
    bool is_wanted = rules->inlined || rules->source_lines ||
                     (maker->session->proguard && home->kind == SC_BINARY_DEX);
    // Where no symbol covers it, the vaddr may be no more than an offset in the file.
    if (is_wanted && maker->modules && frame.raw_name)
        frame = add_positions(maker, frame, home, out);
    add_one(maker, frame, home, out);
}

void sc_frame_maker_describe(sc_frame_maker *maker, const sc_frame_id *frames, size_t count,
                             sc_buffer *out)
{
    const sc_reshaper *reshaper = &maker->session->reshaper;
    for (size_t i = 0; i < count; i++) {
        sc_buffer_add_bytes(out, &frames[i], sizeof frames[i]);
        sc_buffer_add_bytes(out, &maker->traits.items[frames[i].index], sizeof(sc_traits));
        if (reshaper->rewrites.count)
            sc_buffer_add_bytes(out, sc_reshaper_marks_of(reshaper, &maker->marks, frames[i]),
                                reshaper->rewrites.count * sizeof(bool));
    }
}

void sc_frame_maker_adopt(sc_frame_maker *maker, sc_span description, sc_frame_list *out)
{
    const sc_reshaper *reshaper = &maker->session->reshaper;
    size_t marks_size = reshaper->rewrites.count * sizeof(bool);
    for (const char *at = description.data; at < description.data + description.size;) {
        sc_frame_id id;
        memcpy(&id, at, sizeof id);
        at += sizeof id;
        SC_EXTEND(&maker->traits, id.index + 1);
        memcpy(&maker->traits.items[id.index], at, sizeof(sc_traits));
        at += sizeof(sc_traits);
        if (marks_size)
            memcpy(sc_reshaper_marks_of(reshaper, &maker->marks, id), at, marks_size);
        at += marks_size;
        SC_PUSH(out, id);
    }
}
