#include "analysis/model/cut_off.h"

#include "base/map.h"

#define LEAST_SHARE_WITH_CALLERS 0.05

// What `root_of_frame` holds: these, or FIRST_ROOT plus an index into the roots.
enum { NOT_LOOKED_UP, NO_ROOT, FIRST_ROOT };

// A function that some stack starts in.
struct sc_root {
    uint64_t starts; // In samples.
    uint64_t calls;
    sc_visit visit;
    bool is_entry;
    bool is_telling; // Unnamed code is many functions, and the kernel has threads of its own.
};

bool sc_is_thread_entry(sc_span name)
{
    static const char *const entries[] = {"_start",
                                          "__libc_start_main",
                                          "__libc_start_call_main",
                                          "__libc_init",
                                          "main",
                                          "clone",
                                          "clone3",
                                          "__clone",
                                          "__clone3",
                                          "start_thread",
                                          "__start_thread",
                                          "runtime.goexit",
                                          "runtime.goexit.abi0",
                                          "runtime.main"};
    for (size_t i = 0; i < SC_COUNT(entries); i++)
        if (sc_span_is(name, entries[i]))
            return true;
    return false;
}

static bool chooses_roots(const sc_session *session)
{
    for (size_t i = 0; i < session->reshaper.rewrites.count; i++) {
        sc_step_kind kind = session->reshaper.rewrites.items[i].kind;
        if (kind != SC_STEP_FOCUS && kind != SC_STEP_IGNORE)
            return true;
    }
    return false;
}

uint32_t sc_stack_root_level(const sc_frames *frames, const sc_stack *stack)
{
    uint32_t level = stack->depth - 1;
    for (; level && stack->flags & SC_SAMPLE_UNMAPPED_CALLER; level--) {
        const sc_frame *frame = sc_frame_at(frames, stack->frames[level]);
        if (frame->raw_name || frame->binary->kind != SC_BINARY_UNKNOWN)
            break;
    }
    return level;
}

static void count_start(sc_cut_offs *cut_offs, sc_map *numbers, const sc_stack *stack)
{
    sc_frame_id id = stack->frames[sc_stack_root_level(cut_offs->frames, stack)];
    uint32_t *root = &cut_offs->root_of_frame[id.index];
    if (*root == NOT_LOOKED_UP) {
        const sc_frame *frame = sc_frame_at(cut_offs->frames, id);
        *root = FIRST_ROOT + sc_map_number(numbers, frame->name->index);
        if (*root - FIRST_ROOT == cut_offs->roots.count)
            SC_PUSH(&cut_offs->roots,
                    (struct sc_root){
                        .is_entry = sc_is_thread_entry(sc_name_span(frame->name)),
                        .is_telling = frame->raw_name && !(frame->flags & SC_FRAME_KERNEL),
                    });
    }
    cut_offs->roots.items[*root - FIRST_ROOT].starts += stack->samples;
}

static void count_calls(sc_cut_offs *cut_offs, const sc_map *numbers, const sc_stack *stack,
                        size_t position)
{
    for (uint32_t level = sc_stack_root_level(cut_offs->frames, stack); level--;) {
        uint32_t *root = &cut_offs->root_of_frame[stack->frames[level].index];
        if (SC_UNLIKELY(*root == NOT_LOOKED_UP)) {
            const sc_frame *frame = sc_frame_at(cut_offs->frames, stack->frames[level]);
            const uint32_t *number = sc_map_find(numbers, frame->name->index);
            *root = number ? FIRST_ROOT + *number : NO_ROOT;
        }
        if (*root == NO_ROOT)
            continue;
        struct sc_root *called = &cut_offs->roots.items[*root - FIRST_ROOT];
        called->calls += sc_is_first_visit(&called->visit, position) ? stack->samples : 0;
    }
}

void sc_cut_offs_init(sc_cut_offs *cut_offs, const sc_session *session, const sc_stack_list *stacks)
{
    *cut_offs = (sc_cut_offs){
        .frames = session->frames,
        .root_of_frame = sc_alloc_zeroed(sc_frames_count(session->frames), sizeof(uint32_t)),
        .is_reshaped = chooses_roots(session),
    };
    sc_map numbers = {0};
    for (size_t i = 0; i < stacks->count; i++)
        count_start(cut_offs, &numbers, sc_stack_list_at(stacks, i));
    for (size_t i = 0; i < stacks->count; i++)
        count_calls(cut_offs, &numbers, sc_stack_list_at(stacks, i), i);
    sc_map_deinit(&numbers);
}

void sc_cut_offs_deinit(sc_cut_offs *cut_offs)
{
    free(cut_offs->root_of_frame);
    SC_ARRAY_DEINIT(&cut_offs->roots);
}

bool sc_is_cut_off(const sc_cut_offs *cut_offs, const sc_stack *stack)
{
    uint32_t level = sc_stack_root_level(cut_offs->frames, stack);
    const struct sc_root *root =
        &cut_offs->roots.items[cut_offs->root_of_frame[stack->frames[level].index] - FIRST_ROOT];
    if (root->is_entry || stack->flags & SC_SAMPLE_STACKLESS)
        return false;
    if (stack->flags & SC_SAMPLE_CUT_SHORT)
        return true;
    if (cut_offs->is_reshaped)
        return false;
    // Folded stacks, which have no thread, may give a count to no stack at all.
    if (!*stack->thread->name->text && !sc_frame_at(cut_offs->frames, stack->frames[0])->raw_name)
        return false;
    bool is_alone = !level && !(stack->flags & SC_SAMPLE_GLUE_HIDDEN);
    return is_alone || (root->is_telling && sc_share(root->calls, root->calls + root->starts) >
                                                LEAST_SHARE_WITH_CALLERS);
}
