#include "recording/script_line.h"

// The least that perf pads these to, with the space before them.
enum { PERIOD_WIDTH = 11, ADDRESS_WIDTH = 17 };

typedef struct {
    sc_span text;
    size_t width; // With the spaces before it.
} word;

static word next_word(sc_span *rest)
{
    size_t before = rest->size;
    sc_span text = sc_span_next_word(rest);
    return (word){text, before - rest->size};
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static word take_last_word(sc_span *rest)
{
    while (rest->size && is_blank(rest->data[rest->size - 1]))
        rest->size--;
    sc_span all = *rest;
    while (rest->size && !is_blank(rest->data[rest->size - 1]))
        rest->size--;
    sc_span text = sc_span_skip(all, rest->size);
    while (rest->size && is_blank(rest->data[rest->size - 1]))
        rest->size--;
    return (word){text, all.size - rest->size + !rest->size};
}

static bool parse_decimal(sc_span text, uint64_t *out)
{
    return !(text.size > 1 && text.data[1] > '9') && sc_span_parse_u64(text, out);
}

static bool is_address(word candidate)
{
    uint64_t address;
    return candidate.width >= ADDRESS_WIDTH && sc_span_parse_hex(candidate.text, &address);
}

// "SECONDS.FRACTION:"
static bool parse_time(sc_span text, uint64_t *out_ns)
{
    enum { NS_DIGITS = 9, NS_PER_S = 1000000000 };
    sc_span whole;
    sc_span fraction;
    uint64_t seconds;
    uint64_t ns;
    if (!sc_span_ends_with(text, ":") ||
        !sc_span_split_last(sc_span_head(text, text.size - 1), '.', &whole, &fraction) ||
        fraction.size > NS_DIGITS || !parse_decimal(whole, &seconds) ||
        !parse_decimal(fraction, &ns) || seconds >= UINT64_MAX / NS_PER_S)
        return false;
    for (size_t i = fraction.size; i < NS_DIGITS; i++)
        ns *= 10;
    *out_ns = seconds * NS_PER_S + ns;
    return true;
}

static bool parse_id(sc_span text, uint32_t *out)
{
    uint64_t id = UINT32_MAX;
    bool is_id = sc_span_is(text, "-1") || (parse_decimal(text, &id) && id <= UINT32_MAX);
    *out = (uint32_t)id;
    return is_id;
}

static bool parse_ids(sc_span text, sc_script_heading *out)
{
    sc_span pid_text = text;
    sc_span_split_last(text, '/', &pid_text, &text);
    uint32_t pid;
    uint32_t tid;
    if (!parse_id(pid_text, &pid) || !parse_id(text, &tid))
        return false;
    out->pid = pid;
    out->tid = tid;
    return out->has_ids = true;
}

static bool parse_cpu(sc_span text, sc_script_heading *out)
{
    return sc_span_starts_with(text, "[") && sc_span_ends_with(text, "]") &&
           parse_id((sc_span){text.data + 1, text.size - 2}, &out->cpu);
}

// -F misc gives letters, such as K and U for the kernel and the user.
static bool is_mode(sc_span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!text.data[i] || !strchr("KUHGgMESp", text.data[i]))
            return false;
    return text.size > 0;
}

// A thread's name may hold spaces and digits, so what follows it is read backwards.
static void parse_thread(sc_span text, sc_script_heading *out)
{
    sc_span rest = text;
    word last = take_last_word(&rest);
    if (!out->has_time && last.width >= PERIOD_WIDTH && parse_decimal(last.text, &out->period)) {
        out->has_period = true;
        text = rest;
        last = take_last_word(&rest);
    }
    if (is_mode(last.text) && rest.size)
        last = take_last_word(&rest);
    out->has_cpu = parse_cpu(last.text, out);
    if (out->has_cpu) {
        text = rest;
        last = take_last_word(&rest);
    } else {
        out->cpu = 0;
    }
    out->thread_name = sc_span_trim(parse_ids(last.text, out) ? rest : text);
}

// Other fields, such as a tracepoint's or a data address, come before the frame.
static sc_span find_frame(sc_span rest)
{
    sc_span frame = sc_span_trim(rest);
    uint64_t address;
    sc_span words = frame;
    // Text that was pasted may have lost its padding.
    if (!sc_span_ends_with(frame, ")") || !sc_span_parse_hex(sc_span_next_word(&words), &address))
        frame.size = 0;
    for (sc_span from = rest; sc_span_trim(rest).size; from = rest)
        if (is_address(next_word(&rest)))
            frame = sc_span_trim(from);
    return frame;
}

static void parse_event(sc_span rest, sc_script_heading *out)
{
    sc_span after = rest;
    word next = next_word(&after);
    if (out->has_time && !is_address(next) && parse_decimal(next.text, &out->period)) {
        out->has_period = true;
        rest = after;
        next = next_word(&after);
    }
    bool is_side_band = sc_span_starts_with(next.text, SC_SCRIPT_SIDE_BAND);
    if (is_side_band || sc_span_ends_with(next.text, ":")) {
        out->event = sc_span_head(next.text, next.text.size - !is_side_band);
        rest = after;
    }
    out->frame = find_frame(rest);
}

sc_script_heading sc_script_heading_parse(sc_span line)
{
    sc_script_heading heading = {.event = {"", 0}, .frame = {"", 0}};
    sc_span tail = sc_span_skip(line, line.size); // From the first word that follows the thread.
    sc_span rest = line;
    for (sc_span from = rest; sc_span_trim(rest).size; from = rest) {
        word next = next_word(&rest);
        if (parse_time(next.text, &heading.time_ns)) {
            heading.has_time = true;
            parse_thread(sc_span_head(line, line.size - from.size), &heading);
            parse_event(rest, &heading);
            return heading;
        }
        if (!tail.size && (sc_span_ends_with(next.text, ":") || is_address(next)))
            tail = from;
    }
    parse_thread(sc_span_head(line, line.size - tail.size), &heading);
    parse_event(tail, &heading);
    return heading;
}

// Both a symbol and a path may have brackets of their own.
static sc_span take_file(sc_span *text)
{
    size_t depth = 0;
    for (size_t at = sc_span_ends_with(*text, ")") ? text->size : 0; at--;) {
        depth += text->data[at] == ')';
        if (text->data[at] != '(' || --depth)
            continue;
        if (at && text->data[at - 1] != ' ')
            break;
        sc_span file = {text->data + at + 1, text->size - at - 2};
        *text = sc_span_trim(sc_span_head(*text, at));
        return file;
    }
    return sc_span_of("");
}

// scorch writes "libc.so[+1a2b]" where perf has "[unknown]".
static void set_symbol(sc_named_frame *frame, sc_span symbol)
{
    sc_span before;
    sc_span digits;
    uint64_t number;
    if (sc_span_split_last(symbol, '+', &before, &digits)) {
        if (sc_span_ends_with(before, "[") && sc_span_ends_with(digits, "]") &&
            sc_span_parse_hex(sc_span_head(digits, digits.size - 1), &frame->vaddr))
            return;
        if (sc_span_starts_with(digits, "0x") && sc_span_parse_hex(digits, &number))
            symbol = before;
    }
    if (!sc_span_is(symbol, "[unknown]") && !sc_span_is(symbol, "unknown"))
        frame->name = frame->raw_name = symbol;
}

bool sc_script_frame_parse(sc_span text, sc_named_frame *out)
{
    static const uint64_t least_kernel_address = 0xffff000000000000;
    uint64_t address;
    if (!sc_span_parse_hex(sc_span_next_word(&text), &address))
        return false;
    text = sc_span_trim(text);
    sc_span file = take_file(&text);
    bool is_inlined = sc_span_is(file, "inlined");
    *out = sc_named_frame_in(is_inlined                      ? sc_span_of("")
                             : sc_span_is(file, "[unknown]") ? sc_span_of("unknown")
                                                             : file);
    out->is_inlined = is_inlined;
    out->ip = out->vaddr = address;
    set_symbol(out, text);
    out->in_kernel |= address >= least_kernel_address && out->name.size;
    return true;
}

bool sc_script_is_chain_line(sc_span line)
{
    return sc_span_starts_with(line, "\t") && is_address(next_word(&line));
}
